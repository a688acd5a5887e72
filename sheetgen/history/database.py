"""The store's SQLite file: its schema and versions, its transactions, and what can go wrong.

It keeps SQLite's rollback journal, so the store is a single file that can be copied, and can be
read on a full disk. Several threads and several programs may use it at once. Reading never changes
the file: one of an earlier version is migrated by the first write.
"""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Any

from sheetgen.errors import BadInput, IllegalMove, SheetgenError
from sheetgen.files.names import name_key
from sheetgen.locales import Message, msg

VERSION = 2
_APPLICATION = int.from_bytes(b"T21G")
_PATIENCE = 10  # seconds to wait while another program writes

# The statements that lead to each version from the one before it.
_MIGRATIONS = {
    1: (
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        """CREATE TABLE tables (id INTEGER PRIMARY KEY, touched REAL NOT NULL,
        closed INTEGER NOT NULL)""",
        """CREATE TABLE actions (table_id INTEGER NOT NULL, number INTEGER NOT NULL,
        action TEXT NOT NULL, PRIMARY KEY (table_id, number)) WITHOUT ROWID""",
        """CREATE TABLE games (id INTEGER PRIMARY KEY AUTOINCREMENT, played REAL NOT NULL,
        layout TEXT NOT NULL, table_id INTEGER, round INTEGER, UNIQUE (table_id, round))""",
        """CREATE TABLE scores (game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        place INTEGER NOT NULL, name TEXT NOT NULL, rank INTEGER NOT NULL, total INTEGER NOT NULL,
        cells TEXT NOT NULL, PRIMARY KEY (game, place)) WITHOUT ROWID""",
        f"PRAGMA application_id = {_APPLICATION}",
    ),
    # From here on, a score's cells may hold slips, and a total alone has no cells.
    2: (
        "ALTER TABLE games ADD event TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD title TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD corrected INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD removed INTEGER NOT NULL DEFAULT 0",
        "UPDATE games SET removed = 1 WHERE layout = ''",  # how version 1 forgot a game
    ),
}
_GAMES_OF_VERSION_1 = (
    "(SELECT *, '' AS event, '' AS title, 0 AS corrected, 0 AS removed FROM games)"
)


class StoreTrouble(SheetgenError):
    """A store that is damaged, too new, or cannot be written. It is left as it was."""


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.RLock()  # a transaction may read
        with self.reporting():
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.touch(0o600)  # it holds the link's key
            self._db = sqlite3.connect(
                path, timeout=_PATIENCE, isolation_level=None, check_same_thread=False
            )
        self._db.create_function("name_key", 1, name_key)
        try:
            self._check()
        except StoreTrouble:
            self.close()
            raise

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def outside_changes(self) -> int:
        """A number that changes whenever another program has written to the file."""
        return self._pragma("data_version")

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

    def _read(self, query: str, *values: object) -> list[Any]:
        with self._lock, self.reporting():
            return self._db.execute(query, values).fetchall()

    def _games_table(self) -> str:
        """What to select from to get games with the columns of the present version."""
        return _GAMES_OF_VERSION_1 if self._pragma("user_version") == 1 else "games"

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self.reporting(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            self._migrate()
            yield self._db

    def _pragma(self, name: str) -> int:
        return int(self._read(f"PRAGMA {name}")[0][0])

    def _trouble(self, fault: Message) -> StoreTrouble:
        return StoreTrouble(fault.at(file=str(self.path)))

    def _check(self) -> None:
        """Check a store before anything is written to it, and set up an empty one."""
        with self.decoding():  # SQLite may quote the damage, in bytes that are no text
            if self._read("PRAGMA quick_check(1)") != [("ok",)]:
                raise self._trouble(msg("history.store.damaged"))
        self._read("PRAGMA foreign_keys = ON")
        self._read("PRAGMA synchronous = FULL")
        if not self._read("SELECT name FROM sqlite_master") and not self._pragma("user_version"):
            with self._transaction():
                pass  # which migrates from nothing
        version = self._pragma("user_version")
        if version < 1 or self._pragma("application_id") != _APPLICATION:
            raise self._trouble(msg("history.store.damaged"))
        if version > VERSION:
            raise self._trouble(msg("files.future_format", found=version, known=VERSION))

    def _migrate(self) -> None:
        [(found,)] = self._db.execute("PRAGMA user_version")
        if 0 < found < VERSION:
            self._keep_copy(f"{self.path.stem}-v{found}-{date.today()}{self.path.suffix}")
        for version in range(found + 1, VERSION + 1):
            for statement in (*_MIGRATIONS[version], f"PRAGMA user_version = {version}"):
                self._db.execute(statement)

    def _keep_copy(self, name: str) -> None:
        """The bytes come from SQLite: to open and close the file here would drop its lock."""
        copy = self.path.with_name(name)
        copy.touch(0o600)
        with copy.open("wb") as file:
            file.write(self._db.serialize())
            file.flush()
            os.fsync(file.fileno())


def _fault_of(error: sqlite3.Error) -> Message:
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
    if code == sqlite3.SQLITE_FULL:
        return msg("history.store.full")
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_CONSTRAINT):
        return msg("history.store.busy")
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
        return msg("history.store.damaged")
    return msg("history.store.unwritable", reason=str(error))
