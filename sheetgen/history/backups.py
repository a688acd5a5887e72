"""Adding what another store or a backup has, and this store lacks."""

import json
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from sheetgen.errors import BadInput
from sheetgen.files.names import name_key
from sheetgen.history import lessons, table_log
from sheetgen.history.database import StoreTrouble
from sheetgen.history.notices import show_at_table
from sheetgen.history.past_game import Event, PastGame
from sheetgen.history.players import enrol
from sheetgen.history.store import Store
from sheetgen.history.table_log import Action
from sheetgen.locales import Message, msg

_SQLITE = b"SQLite format 3\0"


@dataclass
class Imported:
    """What an import did, in counts."""

    added: int = 0  # games
    corrected: int = 0  # games of which the backup had a later result
    already_there: int = 0
    erased: int = 0  # games that stay erased
    tables: int = 0
    renamed_events: tuple[tuple[str, str], ...] = ()  # the name in the backup, and the new one

    def messages(self) -> list[Message]:
        """What to tell the user."""
        said = [msg("history.imported.added", count=self.added)]
        for kind in ("corrected", "already_there", "erased", "tables"):
            if count := getattr(self, kind):
                said.append(msg(f"history.imported.{kind}", count=count))
        renamed = (msg("history.imported.renamed", old=o, new=n) for o, n in self.renamed_events)
        return [*said, *renamed]


def import_backup(
    store: Store, name: str, image: bytes, replay: Callable[[Sequence[Action]], object]
) -> Imported:
    """Add the missing games and open tables of the store in ``image``, which is called ``name``.

    ``replay`` plays a table's actions, and raises if they are damaged. Then nothing is added.
    """
    with closing(_checked_backup(name, image, replay)) as backup, store.transaction():
        return _Import(store, backup).run()


def _checked_backup(name: str, image: bytes, replay: Callable[[Sequence[Action]], object]) -> Store:
    try:
        if not image.startswith(_SQLITE):
            raise StoreTrouble(msg("history.imported.not_a_backup"))
        backup = Store(Path(name), writing=False, image=image)
        with backup.decoding():
            if backup.sql("PRAGMA foreign_key_check"):
                raise StoreTrouble(msg("history.imported.not_a_backup"))
            for game in backup.games("1"):
                for version in backup.versions(game.number):
                    version.as_dict()
            for event in backup.events():
                backup.seating(event)
            for table in table_log.open_tables(backup):
                replay(table_log.actions(backup, table))
        return backup
    except StoreTrouble as error:
        newer = error.faults[0].key == "files.future_format"
        key = "history.imported.too_new" if newer else "history.imported.not_a_backup"
        raise BadInput(msg(key).at(file=name)) from None


class _Import:
    """One import. In names, "there" means the backup, and "here" the store that is added to."""

    def __init__(self, store: Store, backup: Store) -> None:
        self.store, self.backup, self.report = store, backup, Imported()
        self.event_here, self.player_here = cache(self._event_here), cache(self._player_here)
        self.tables: dict[int, int] = {}  # the tables that were added, by their ids there

    def run(self) -> Imported:
        games = self.backup.games("1")
        for id, table in table_log.open_tables(self.backup).items():
            own = [game for game in games if game.live_table == id]
            if not any(self._is_erased("games", game.number) for game in own):
                self._add_table(id, table)
        for game in games:
            self._merge_game(game)
        for id in self.tables.values():
            self._show_recorded_games(id)
        return self.report

    def _is_erased(self, table: str, id: int | None) -> bool:
        uid = self.backup.one(f"SELECT uid FROM {table} WHERE id = ?", id)
        return bool(self.store.one("SELECT 1 FROM erased WHERE uid = ?", uid))

    def _id_here(self, table: str, id: int) -> int | None:
        uid = self.backup.one(f"SELECT uid FROM {table} WHERE id = ?", id)
        found: int | None = self.store.one(f"SELECT id FROM {table} WHERE uid = ?", uid)
        return found

    def _copy(self, table: str, id: int, **changes: object) -> int:
        """Copy a row under a new id."""
        columns = [row[1] for row in self.store.sql(f"PRAGMA table_info({table})")][1:]
        [row] = self.backup.sql(f"SELECT {', '.join(columns)} FROM {table} WHERE id = ?", id)
        return self.store.insert(table, **dict(zip(columns, row, strict=True)) | changes)

    # Events and players

    def _event_here(self, there: int | None) -> Event | None:
        if there is None:
            return None
        if id := self._id_here("events", there):
            return self.store.events("id = ?", id)[0]
        [theirs] = self.backup.events("id = ?", there)
        if (name := lessons.unused_name(self.store, theirs.name)) != theirs.name:
            self.report.renamed_events += ((theirs.name, name),)
        id = self._copy("events", there, name=name, open_to_phones=False)
        rows = self.backup.sql("SELECT id, became FROM players WHERE event = ?", there)
        players = {old: self._copy("players", old, event=id, became=None) for old, _ in rows}
        for old, became in rows:
            query = "UPDATE players SET became = ? WHERE id = ?"
            self.store.sql(query, players.get(became), players[old])
        query = "SELECT round, table_number, player, late FROM seats WHERE event = ? ORDER BY rowid"
        for round_, table, player, late in self.backup.sql(query, there):
            seat = {"round": round_, "table_number": table, "player": players.get(player)}
            self.store.insert("seats", event=id, **seat, late=late)
        return self.store.event(name)

    def _player_here(self, there: int, event: Event | None) -> int:
        """The store's row for the name that a result was entered under, so that renames apply."""
        name = self.backup.one("SELECT name FROM players WHERE id = ?", there)
        known = self.store.one(
            "SELECT id FROM players WHERE event IS ? AND name_key(name) = ?"
            " ORDER BY became NOTNULL",
            *(event and event.id, name_key(name)),
        )
        if known:
            return int(known)
        today = enrol(self.store, event, self.backup.player(there).name)
        if name_key(name) == name_key(self.store.player(today).name):
            return today
        return self.store.insert("players", event=event and event.id, name=name, became=today)

    # Tables

    def _add_table(self, there: int, table: table_log.StoredTable) -> None:
        # By prefix, since a migrated table's uid grows as it is used: see ``_OldTable.uid``.
        is_known = self.store.one(
            "SELECT 1 FROM (SELECT uid FROM tables UNION ALL SELECT uid FROM erased)"
            " WHERE INSTR(uid, ?) = 1",
            self.backup.one("SELECT uid FROM tables WHERE id = ?", there),
        )
        if is_known or self._is_erased("events", table.event):
            return
        event = self.event_here(table.event)
        if event and table_log.open_at(self.store, event, [table.where]):
            return
        id = self.tables[there] = self._copy("tables", there, event=event and event.id)
        actions = table_log.actions(self.backup, there)
        actions[0] |= {"event": event.name} if event else {}
        for number, action in enumerate(actions, 1):
            self.store.insert("actions", table_id=id, number=number, action=json.dumps(action))
        query = "SELECT game, phone, entered FROM phones WHERE table_id = ?"
        for game, phone, entered in self.backup.sql(query, there):
            table_log.note_phone(self.store, id, game, phone, entered)
        self.report.tables += 1

    def _show_recorded_games(self, table: int) -> None:
        """Have an imported table show the store's results, including one at its round and table."""
        query = "SELECT games.id FROM games JOIN tables USING (event, round, table_number)"
        for (number,) in self.store.sql(f"{query} WHERE tables.id = ? AND NOT removed", table):
            table_log.show_at_its_place(self.store, number)
        for game in table_log.games_at(self.store, table):
            show_at_table(self.store, game)

    # Games

    def _merge_game(self, theirs: PastGame) -> None:
        there = theirs.number
        event_there = self.backup.one("SELECT event FROM games WHERE id = ?", there)
        number = self._id_here("games", there)
        if not number and (
            self._is_erased("games", there) or self._is_erased("events", event_there)
        ):
            self.report.erased += 1
            return
        if not number:
            event = self.event_here(event_there)
            same_place = None if theirs.removed else self.store.game_at(event, theirs.where)
            if not same_place:
                return self._add_game(theirs, event)
            number = same_place.number  # both stores recorded this round and table
        before = self.store.game(number)
        self._merge_versions(theirs, number, self.store.find_event(before.event))
        relabelled = self.backup.one("SELECT relabelled FROM games WHERE id = ?", there)
        self.store.sql(
            "UPDATE games SET played = ?1, title = ?2, relabelled = ?3"
            " WHERE id = ?4 AND relabelled < ?3",
            *(theirs.played, theirs.title, relabelled, number),
        )
        if table := self.tables.get(theirs.live_table or 0):
            query = "UPDATE games SET live_table = ?, game_at_table = ? WHERE id = ?"
            self.store.sql(query, table, theirs.game_at_table, number)
        if (after := self.store.game(number)).version == before.version:
            self.report.already_there += 1
        else:
            self.report.corrected += 1
            show_at_table(self.store, after)

    def _add_game(self, theirs: PastGame, event: Event | None) -> None:
        table = self.tables.get(theirs.live_table or 0)
        number = self._copy("games", theirs.number, event=event and event.id, live_table=table)
        self._merge_versions(theirs, number, event)
        if theirs.removed:
            return
        self.report.added += 1
        if not table:
            table_log.show_at_its_place(self.store, number)

    def _merge_versions(self, theirs: PastGame, number: int, event: Event | None) -> None:
        """Keep every result of both sides. The one that was made last counts."""
        ours = {content: id for id, _, content in _versions(self.store, number)}
        latest = self.store.one("SELECT MAX(made) FROM versions WHERE game = ?", number)
        for there, made, content in _versions(self.backup, theirs.number):
            if made == latest:  # on a tie, the store's own result still counts
                made -= 0.001
            if content in ours:
                query = "UPDATE versions SET made = MAX(made, ?) WHERE id = ?"
                self.store.sql(query, made, ours[content])
                continue
            version = ours[content] = self._copy("versions", there, game=number, made=made)
            query = "SELECT place, player, total, cells FROM results WHERE version = ?"
            for place, player, total, cells in self.backup.sql(query, there):
                result = {"player": self.player_here(player, event), "total": total, "cells": cells}
                self.store.insert("results", version=version, place=place, **result)


def _versions(store: Store, game: int) -> list[tuple[int, float, frozenset[object]]]:
    """Each version's id, its time, and its results under the names as they were entered."""
    query = "SELECT name_key(name), total, cells FROM results JOIN players ON id = player"
    return [
        (id, float(made), frozenset(store.sql(f"{query} WHERE version = ?", id)))
        for id, made in store.sql(
            "SELECT id, made FROM versions WHERE game = ? ORDER BY made", game
        )
    ]
