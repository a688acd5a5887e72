"""The game store: every table's actions and every finished game."""

import json
import sqlite3
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import asdict
from itertools import groupby
from pathlib import Path
from typing import Any

from sheetgen.errors import BadInput
from sheetgen.files.names import clean_name, name_key
from sheetgen.files.writing import data_folder
from sheetgen.game import Colour, Layout, Result
from sheetgen.history.database import Database
from sheetgen.history.database import StoreTrouble as StoreTrouble
from sheetgen.history.past_game import PastGame, Score
from sheetgen.locales import msg

FILE = "games.sqlite3"
_LARGEST_NUMBER = 2**63 - 1  # that SQLite takes

Action = dict[str, Any]


def store_path(data: Path | None = None) -> Path:
    """The store that ``--data`` means: the one in a folder, or a backup under any name."""
    data = data or data_folder()
    return data if data.is_file() and data.stat().st_size else data / FILE


def has_store(data: Path | None = None) -> bool:
    return bool(data and data.is_file()) or store_path(data).exists()


def past_games(data: Path | None = None, event: str | None = None) -> list[PastGame]:
    """The history, or one event's part of it. Where there is no store, none is created."""
    if not has_store(data):
        return []
    with closing(Store(data)) as store:
        return store.games(event=event)


def pack_layout(layout: Layout) -> dict[str, Any]:
    return asdict(layout)


def unpack_layout(packed: Mapping[str, Any]) -> Layout:
    return Layout(
        rows=tuple(map(tuple, packed["rows"])),
        name=packed["name"],
        bonus=tuple(packed["bonus"]),
        rerolls=packed["rerolls"],
        colours=tuple(Colour(**colour) for colour in packed["colours"]),
    )


class Store(Database):
    """Whatever a method writes is on the disk, whole, when it returns."""

    def __init__(self, data: Path | None = None) -> None:
        super().__init__(store_path(data))

    def setting(self, name: str) -> str | None:
        rows = self._read("SELECT value FROM settings WHERE name = ?", name)
        return str(rows[0][0]) if rows else None

    def remember(self, name: str, value: str) -> None:
        if self.setting(name) != value:
            with self._transaction() as db:
                db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, value))

    def open_tables(self) -> dict[int, float]:
        """When each table that is not closed was last used, by its id."""
        return dict(self._read("SELECT id, touched FROM tables WHERE NOT closed"))

    def actions(self, table: int) -> list[Action]:
        rows = self._read("SELECT action FROM actions WHERE table_id = ? ORDER BY number", table)
        with self.decoding():
            return [json.loads(action) for (action,) in rows]

    def add_table(self, opening: Action) -> int:
        """The table's games will belong to the opening's ``event``, if it has one."""
        with self._transaction() as db:
            table = db.execute("INSERT INTO tables VALUES (NULL, ?, 0)", (time.time(),)).lastrowid
            db.execute("INSERT INTO actions VALUES (?, 1, ?)", (table, json.dumps(opening)))
        return table or 0

    def add_action(
        self,
        table: int,
        number: int,
        action: Action,
        results: Mapping[int, Result | None],
        closed: bool = False,
    ) -> None:
        """Store an action together with the results that it changes, by round. None withdraws."""
        with self._transaction() as db:
            db.execute("INSERT INTO actions VALUES (?, ?, ?)", (table, number, json.dumps(action)))
            db.execute(
                "UPDATE tables SET touched = ?, closed = ? WHERE id = ?",
                (time.time(), closed, table),
            )
            for round_, result in results.items():
                _follow_table(db, table, round_, result)

    def record(self, result: Result, event: str | None = None) -> int:
        """Add a game that was played at none of the store's tables, and give its number."""
        with self._transaction() as db:
            number = _new_game(db, event)
            _put(db, number, result)
        return number

    def correct(self, number: int, correction: Callable[[PastGame], Result]) -> None:
        """Replace a game's scores for good: its table no longer changes them."""
        with self._transaction() as db:
            _put(db, number, correction(self.game(number)))
            db.execute("UPDATE games SET corrected = 1 WHERE id = ?", (number,))

    def rename(self, number: int, title: str, event: str) -> None:
        """Both are given as they were typed, and either may be blank."""
        title, event = (clean_name(name) if name.strip() else "" for name in (title, event))
        with self._transaction() as db:
            db.execute("UPDATE games SET title = ?, event = ? WHERE id = ?", (title, event, number))

    def forget(self, number: int) -> None:
        with self._transaction() as db:
            db.execute("UPDATE games SET removed = 1 WHERE id = ?", (number,))

    def restore(self, number: int) -> None:
        with self._transaction() as db:
            db.execute("UPDATE games SET removed = 0 WHERE id = ?", (number,))

    def games(self, *, table: int | None = None, event: str | None = None) -> list[PastGame]:
        """The games that count, the oldest first: all, one table's or one event's."""
        if table is not None:
            return self._games("NOT removed AND table_id = ?", table)
        if event is not None:
            return self._games("NOT removed AND name_key(event) = ?", name_key(event))
        return self._games("NOT removed")

    def removed_games(self) -> list[PastGame]:
        return self._games("removed")

    def game(self, number: int) -> PastGame:
        """The game of this number, even if it is removed."""
        if found := self._games("id = ?", min(number, _LARGEST_NUMBER)):
            return found[0]
        raise BadInput(msg("history.no_such_game", number=number))

    def twin(self, number: int) -> PastGame | None:
        """The latest other game that counts and has the same players with the same sheets."""
        game = self.game(number)
        candidates = self._games(
            "NOT removed AND id != ? AND id IN (SELECT game FROM scores WHERE total = ?)",
            number,
            game.players[0].total,
        )
        return next((other for other in reversed(candidates) if other.same_as(game)), None)

    def _games(self, condition: str, *values: object) -> list[PastGame]:
        rows = self._read(
            "SELECT id, played, layout, event, title, table_id, round, corrected, removed,"
            f" name, rank, total, cells FROM {self._games_table()} JOIN scores ON game = id"
            f" WHERE {condition} ORDER BY id, place",
            *values,
        )
        with self.decoding():
            layouts = {text: unpack_layout(json.loads(text)) for text in {row[2] for row in rows}}
            return [
                PastGame(number, float(played), layouts[layout], tuple(map(_score, scores)), *more)
                for (number, played, layout, *more), scores in groupby(rows, lambda row: row[:-4])
            ]


def _follow_table(db: sqlite3.Connection, table: int, round_: int, result: Result | None) -> None:
    """A round keeps its game's number and time. While it has no scores, it is shown nowhere."""
    number, corrected = db.execute(
        "SELECT id, corrected FROM games WHERE table_id = ? AND round = ?", (table, round_)
    ).fetchone() or (None, False)
    if corrected:
        return
    if result is None:
        db.execute("DELETE FROM scores WHERE game = ?", (number,))
        return
    if number is None:
        query = "SELECT action FROM actions WHERE table_id = ? AND number = 1"
        [(opening,)] = db.execute(query, (table,))
        number = _new_game(db, json.loads(opening).get("event"), table, round_)
    _put(db, number, result)


def _new_game(
    db: sqlite3.Connection, event: str | None, table: int | None = None, round_: int | None = None
) -> int:
    added = db.execute(
        "INSERT INTO games (played, layout, event, table_id, round) VALUES (?, '', ?, ?, ?)",
        (time.time(), event or "", table, round_),
    )
    return added.lastrowid or 0


def _put(db: sqlite3.Connection, number: int, result: Result) -> None:
    layout = json.dumps(pack_layout(result.layout))
    db.execute("UPDATE games SET layout = ? WHERE id = ?", (layout, number))
    db.execute("DELETE FROM scores WHERE game = ?", (number,))
    db.executemany(
        "INSERT INTO scores VALUES (?, ?, ?, ?, ?, ?)",
        [
            (number, place, player.name, player.rank, player.total, json.dumps(player.cells))
            for place, player in enumerate(result.players)
        ],
    )


def _score(row: Sequence[Any]) -> Score:
    name, rank, total, cells = row[-4:]
    return Score(str(name), int(rank), int(total), tuple(map(tuple, json.loads(cells))))
