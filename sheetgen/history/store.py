"""The game store: one SQLite file with every table's actions and every finished game.

It keeps SQLite's rollback journal, so the store is a single file that can be copied, and can be
read on a full disk. Several threads and several programs may use it at once.
"""

import json
import sqlite3
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict
from itertools import groupby
from pathlib import Path
from typing import Any

from sheetgen.errors import BadInput, IllegalMove, SheetgenError
from sheetgen.files.writing import data_folder
from sheetgen.game import Colour, Layout, Result
from sheetgen.history.records import PastGame, Score
from sheetgen.locales import Message, msg

FILE = "games.sqlite3"
VERSION = 1
_APPLICATION = int.from_bytes(b"T21G")
_PATIENCE = 10  # seconds to wait while another program writes

# A game without scores is not shown, but holds its number. It gets scores again when its table
# ends it again, unless its layout has been replaced with this.
_FORGOTTEN = ""

_SCHEMA = (
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "CREATE TABLE tables (id INTEGER PRIMARY KEY, touched REAL NOT NULL, closed INTEGER NOT NULL)",
    """CREATE TABLE actions (table_id INTEGER NOT NULL, number INTEGER NOT NULL,
        action TEXT NOT NULL, PRIMARY KEY (table_id, number)) WITHOUT ROWID""",
    """CREATE TABLE games (id INTEGER PRIMARY KEY AUTOINCREMENT, played REAL NOT NULL,
        layout TEXT NOT NULL, table_id INTEGER, round INTEGER, UNIQUE (table_id, round))""",
    """CREATE TABLE scores (game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        place INTEGER NOT NULL, name TEXT NOT NULL, rank INTEGER NOT NULL, total INTEGER NOT NULL,
        cells TEXT NOT NULL, PRIMARY KEY (game, place)) WITHOUT ROWID""",
    f"PRAGMA application_id = {_APPLICATION}",
    f"PRAGMA user_version = {VERSION}",
)

Action = dict[str, Any]


class StoreTrouble(SheetgenError):
    """A store that is damaged, too new, or cannot be written. It is left as it was."""


def record(result: Result, folder: Path | None = None) -> int:
    """Add a finished game to the history in this data folder, and give its number."""
    with closing(Store(folder)) as store:
        return store.record(result)


def past_games(folder: Path | None = None) -> list[PastGame]:
    """The history in this data folder. Where there is none, nothing is created."""
    folder = folder or data_folder()
    if not (folder.is_file() or (folder / FILE).exists()):
        return []
    with closing(Store(folder)) as store:
        return store.games()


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


class Store:
    """Whatever a method writes is on the disk, whole, when it returns."""

    def __init__(self, folder: Path | None = None) -> None:
        self.path = (folder or data_folder()) / FILE
        self._lock = threading.Lock()
        with self.reporting():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch(0o600)  # it holds the link's key
            self._db = sqlite3.connect(
                self.path, timeout=_PATIENCE, isolation_level=None, check_same_thread=False
            )
        try:
            self._prepare()
        except StoreTrouble:
            self.close()
            raise

    def close(self) -> None:
        with self._lock:
            self._db.close()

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
                if result:
                    self._put(result, table, round_)
                else:
                    db.execute(
                        "DELETE FROM scores WHERE game IN"
                        " (SELECT id FROM games WHERE table_id = ? AND round = ?)",
                        (table, round_),
                    )

    def record(self, result: Result) -> int:
        with self._transaction():
            return self._put(result)

    def forget(self, number: int) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM scores WHERE game = ?", (number,))
            db.execute("UPDATE games SET layout = ? WHERE id = ?", (_FORGOTTEN, number))

    def games(self) -> list[PastGame]:
        """Every finished game, the oldest first."""
        rows = self._read(
            "SELECT id, played, layout, name, rank, total, cells"
            " FROM games JOIN scores ON game = id ORDER BY id, place"
        )
        with self.decoding():
            layouts = {text: unpack_layout(json.loads(text)) for text in {row[2] for row in rows}}
            return [
                PastGame(number, float(played), layouts[layout], tuple(map(_score, scores)))
                for (number, played, layout), scores in groupby(rows, lambda row: row[:3])
            ]

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Word whatever the disk or SQLite refuses."""
        try:
            yield
        except (FileExistsError, NotADirectoryError):
            raise self._trouble(msg("files.file_in_the_way")) from None
        except OSError as error:
            raise self._trouble(msg("history.store.unwritable", reason=error.strerror)) from None
        except sqlite3.Error as error:
            raise self._trouble(_fault_of(error)) from None

    @contextmanager
    def decoding(self) -> Iterator[None]:
        """Report stored values that make no sense as damage."""
        try:
            yield
        except (ValueError, LookupError, TypeError, AttributeError, BadInput, IllegalMove):
            raise self._trouble(msg("history.store.damaged")) from None

    def _trouble(self, fault: Message) -> StoreTrouble:
        return StoreTrouble(fault.at(file=str(self.path)))

    def _prepare(self) -> None:
        """Check a store before anything is written to it, and set up an empty one."""
        with self.decoding():  # SQLite may quote the damage, in bytes that are no text
            if self._read("PRAGMA quick_check(1)") != [("ok",)]:
                raise self._trouble(msg("history.store.damaged"))
        self._read("PRAGMA foreign_keys = ON")
        self._read("PRAGMA synchronous = FULL")
        if not self._read("SELECT name FROM sqlite_master"):
            with self._transaction() as db:
                if not db.execute("SELECT name FROM sqlite_master").fetchall():  # we are first
                    for statement in _SCHEMA:
                        db.execute(statement)
        [(version,)] = self._read("PRAGMA user_version")
        if version > VERSION:
            raise self._trouble(msg("files.future_format", found=version, known=VERSION))
        if version != VERSION or self._read("PRAGMA application_id") != [(_APPLICATION,)]:
            raise self._trouble(msg("history.store.damaged"))

    def _read(self, query: str, *values: object) -> list[Any]:
        with self._lock, self.reporting():
            return self._db.execute(query, values).fetchall()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self.reporting(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield self._db

    def _put(self, result: Result, table: int | None = None, round_: int | None = None) -> int:
        """A corrected game keeps its number and its time."""
        db, layout = self._db, json.dumps(pack_layout(result.layout))
        known = db.execute(
            "SELECT id, played, layout FROM games WHERE table_id = ? AND round = ?", (table, round_)
        ).fetchone()
        game, played, former_layout = known or (None, time.time(), layout)
        if former_layout == _FORGOTTEN:
            return game or 0
        db.execute("DELETE FROM games WHERE id = ?", (game,))
        game = db.execute(
            "INSERT INTO games VALUES (?, ?, ?, ?, ?)", (game, played, layout, table, round_)
        ).lastrowid
        db.executemany(
            "INSERT INTO scores VALUES (?, ?, ?, ?, ?, ?)",
            [
                (game, place, player.name, player.rank, player.total, json.dumps(player.cells))
                for place, player in enumerate(result.players)
            ],
        )
        return game or 0


def _score(row: Sequence[Any]) -> Score:
    name, rank, total, cells = row[3:]
    return Score(str(name), int(rank), int(total), tuple(map(tuple, json.loads(cells))))


def _fault_of(error: sqlite3.Error) -> Message:
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
    if code == sqlite3.SQLITE_FULL:
        return msg("history.store.full")
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_CONSTRAINT):
        return msg("history.store.busy")
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
        return msg("history.store.damaged")
    return msg("history.store.unwritable", reason=str(error))
