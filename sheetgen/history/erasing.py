"""Deleting a game or an event for good, so that its names are in no file of the data folder."""

from collections.abc import Collection
from contextlib import suppress

from sheetgen.errors import BadInput, SheetgenError
from sheetgen.files.names import name_key
from sheetgen.files.writing import PARTS
from sheetgen.history import table_log
from sheetgen.history.past_game import Event
from sheetgen.history.store import Store
from sheetgen.locales import msg
from sheetgen.tally.reading import read_tally

DRAFTS = "unfinished-tally*.yaml"  # what the prompt keeps of a game that is half typed


def erase_game(store: Store, number: int) -> None:
    """Delete a game, and close its table, whose actions hold the same names and sheets.

    The names stay in other games that have them, and in the seating of a lesson.
    """
    with store.transaction():
        game = store.game(number)
        query = "SELECT unrecorded FROM tables WHERE id = ? AND game != ?"
        if store.one(query, game.live_table, game.game_at_table):
            raise BadInput(msg("history.erase.table_in_use", number=number))
        event, names = store.find_event(game.event), _names(store)
        table_log.close_tables(store, "id = ?", game.live_table)
        store.sql("INSERT OR IGNORE INTO erased SELECT uid FROM games WHERE id = ?", number)
        query = "INSERT OR IGNORE INTO erased SELECT uid FROM tables WHERE id = ?"
        store.sql(query, game.live_table)
        store.sql("DELETE FROM games WHERE id = ?", number)
        _delete_unused_players(store)
        store.sql(
            """DELETE FROM events WHERE id = ?1 AND printed ISNULL
            AND NOT EXISTS (SELECT 1 FROM games WHERE event = ?1)
            AND NOT EXISTS (SELECT 1 FROM tables WHERE event = ?1 AND NOT closed)""",
            event and event.id,
        )
    _clear_traces(store, names - _names(store))


def erase_event(store: Store, event: Event) -> None:
    """Delete an event with its seating, its players, its tables and its games."""
    with store.transaction():
        names = _names(store)
        games = store.games("event = ?", event.id)
        for id in {game.live_table for game in games}:
            table_log.close_tables(store, "id = ? AND NOT unrecorded", id)
        table_log.close_tables(store, "event = ?", event.id)
        for table, column in (("events", "id"), ("games", "event"), ("tables", "event")):
            query = f"INSERT OR IGNORE INTO erased SELECT uid FROM {table} WHERE {column} = ?"
            store.sql(query, event.id)
        store.sql("DELETE FROM events WHERE id = ?", event.id)
        _delete_unused_players(store)
    _clear_traces(store, names - _names(store))


def _names(store: Store) -> set[str]:
    return {key for (key,) in store.sql("SELECT name_key(name) FROM players")}


def _delete_unused_players(store: Store) -> None:
    store.sql(
        """WITH RECURSIVE used (id) AS (
            SELECT player FROM results UNION SELECT player FROM seats WHERE player NOTNULL
            UNION SELECT became FROM players JOIN used USING (id) WHERE became NOTNULL
        ) DELETE FROM players WHERE id NOT IN used"""
    )


def _clear_traces(store: Store, gone: Collection[str]) -> None:
    """Clear the store's free space, its copies from before migrations, and drafts with the names.

    ``gone`` are the keys of the names that the store no longer holds.
    """
    with store.reporting():
        half_written = store.path.parent.glob(PARTS)
        for copy in (*store.copies_before_migrations(), *half_written):
            copy.unlink()
        for draft in store.path.parent.glob(DRAFTS):
            with suppress(SheetgenError):
                if any(name_key(name) in gone for name in read_tally(draft).players):
                    draft.unlink()
    store.sql("VACUUM")
