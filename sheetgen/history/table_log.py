"""The served tables as the store keeps them: each is a list of actions, played in order."""

import json
import time
from collections.abc import Iterable
from typing import Any, NamedTuple

from sheetgen.history.notices import show_at_table
from sheetgen.history.past_game import Event, PastGame
from sheetgen.history.schema import new_uid
from sheetgen.history.seating import Where
from sheetgen.history.store import Store

Action = dict[str, Any]


class StoredTable(NamedTuple):
    touched: float  # when it was last used
    version: int  # the number of its actions
    event: int | None
    where: Where  # empty, unless it is a table of its event's seating


def open_tables(store: Store) -> dict[int, StoredTable]:
    rows = store.sql(
        "SELECT id, touched, (SELECT MAX(number) FROM actions WHERE table_id = id),"
        " event, round, table_number FROM tables WHERE NOT closed"
    )
    with store.decoding():
        return {
            id: StoredTable(float(touched), int(version), event, Where(*where))
            for id, touched, version, event, *where in rows
        }


def version(store: Store, table: int) -> int | None:
    """The number of the table's last action, or None if it is closed."""
    last: int | None = store.one("SELECT MAX(number) FROM actions WHERE table_id = ?", table)
    return last


def actions(store: Store, table: int, after: int = 0) -> list[Action]:
    query = "SELECT action FROM actions WHERE table_id = ? AND number > ? ORDER BY number"
    rows = store.sql(query, table, after)
    with store.decoding():
        return [json.loads(action) for (action,) in rows]


def add_table(
    store: Store, opening: Action, event: Event | None = None, where: Where | None = None
) -> int:
    """Open a table at this place of the seating. It shows any game already recorded there."""
    where = where or Where()
    with store.transaction():
        table = store.insert(
            "tables",
            uid=new_uid(),
            event=event and event.id,
            round=where.round,
            table_number=where.table,
            touched=time.time(),
        )
        store.insert("actions", table_id=table, number=1, action=json.dumps(opening))
        if game := store.game_at(event, where):
            show_at_its_place(store, game.number)
        return table


def add_action(
    store: Store, table: int, number: int, action: Action, *, game: int, unrecorded: bool
) -> bool:
    """Store the table's action of this number. False if the table changed or closed meanwhile.

    ``game`` and ``unrecorded`` describe the table after the action.
    """
    with store.transaction():
        if version(store, table) != number - 1:
            return False
        store.insert("actions", table_id=table, number=number, action=json.dumps(action))
        store.sql(
            "UPDATE tables SET touched = ?, game = ?, unrecorded = ? WHERE id = ?",
            *(time.time(), game, unrecorded, table),
        )
        return True


def close_tables(store: Store, condition: str, *values: object) -> None:
    """Close the tables that meet this SQL condition. Their actions go, and their games stay."""
    with store.transaction():
        store.sql(f"UPDATE tables SET closed = 1, unrecorded = 0 WHERE {condition}", *values)
        store.sql("DELETE FROM actions WHERE table_id IN (SELECT id FROM tables WHERE closed)")


def open_at(store: Store, event: Event, places: Iterable[Where]) -> list[int]:
    """The open tables at these places of the event's seating."""
    query = (
        "SELECT id FROM tables WHERE event = ? AND round IS ? AND table_number = ? AND NOT closed"
    )
    return [id for where in places for (id,) in store.sql(query, event.id, *where)]


def places_with_unrecorded(store: Store, event: Event) -> list[Where]:
    """The places of the event's tables that hold sheets which are in no game yet."""
    query = "SELECT round, table_number FROM tables WHERE event = ? AND unrecorded"
    return [Where(*where) for where in store.sql(query, event.id)]


def games_at(store: Store, table: int) -> list[PastGame]:
    """The table's games, the removed ones too."""
    return store.games("live_table = ?", table)


def show_at_its_place(store: Store, number: int) -> None:
    """Link a game to the open table of its round, if there is one, and have it shown there."""
    found = store.sql(
        "SELECT tables.id, game FROM tables JOIN games USING (event, round, table_number)"
        " WHERE games.id = ? AND NOT closed",
        number,
    )
    for table, game in found:
        if earlier := store.one("SELECT live_table FROM games WHERE id = ?", number):
            store.sql(
                "INSERT OR IGNORE INTO phones SELECT ?, ?, phone, entered FROM phones"
                " WHERE table_id = ?",
                *(table, game, earlier),
            )
        store.sql(
            "UPDATE games SET live_table = ?, game_at_table = ? WHERE id = ?", table, game, number
        )
        show_at_table(store, store.game(number))


def move_host(store: Store, table: int, old: str, new: str) -> None:
    """A host who has moved to another phone can still correct the games that they hosted."""
    store.sql("UPDATE games SET host = ? WHERE live_table = ? AND host = ?", new, table, old)


def note_phone(store: Store, table: int, game: int, phone: str, entered: bool) -> None:
    """Remember that a phone took part in the table's game, and whether it entered a sheet."""
    store.sql(
        "INSERT INTO phones VALUES (?, ?, ?, ?) ON CONFLICT (table_id, game, phone)"
        " DO UPDATE SET entered = 1 WHERE excluded.entered AND NOT entered",
        *(table, game, phone, entered),
    )
