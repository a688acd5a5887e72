"""The store's SQLite file: opening it, its transactions, and what can go wrong.

It keeps SQLite's rollback journal, so the store is a single file that can be copied, and can be
read on a full disk. Several threads and several programs may use it at once.
"""

import glob
import re
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import Any

from sheetgen.errors import BadInput, CannotWrite, IllegalMove, SheetgenError
from sheetgen.files.names import name_key
from sheetgen.files.writing import data_folder, write_files
from sheetgen.history.schema import APPLICATION, SCHEMA, VERSION
from sheetgen.locales import Message, msg

_BUSY_TIMEOUT = 10  # seconds to wait while another program writes
_KEY_FORMAT = "sheetgen link key format 1"


class StoreTrouble(SheetgenError):
    """A store that is damaged, too new, or cannot be written. It is left as it was."""


class Database:
    """Opened for ``writing``, a missing store is created and one of an earlier version migrated.

    Otherwise the file is never changed: a copy in memory is migrated instead. ``image`` gives
    the bytes of such a copy, and ``path`` is then only its name in messages.
    """

    def __init__(self, path: Path, writing: bool = True, image: bytes | None = None) -> None:
        self.path, self.is_migrated_copy = path, False
        self._lock = threading.RLock()
        with self.reporting():
            if writing and image is None:
                _create_privately(path)
            self._db = _connect(path if image is None else None)
        try:
            with self.reporting(), self.decoding():  # SQLite may quote damaged bytes
                if image:
                    self._db.deserialize(image)
                self._bring_up_to_date(writing)
        except StoreTrouble:
            self.close()
            raise

    @property
    def link_key(self) -> str | None:
        """The key at the end of the served link. It has a file of its own, so that a backup of
        the store does not carry it."""
        with self.reporting(), suppress(FileNotFoundError):
            text = self.path.with_suffix(".key").read_text("ascii", "replace")
            return found[1] if (found := re.match(rf"{_KEY_FORMAT}\s+([a-z0-9]+)", text)) else None
        return None

    def keep_link_key(self, key: str) -> None:
        with self.reporting():
            line = f"{_KEY_FORMAT}\n{key}\n"
            write_files({self.path.with_suffix(".key"): line.encode()}, private=True)

    def copies_before_migrations(self) -> list[Path]:
        name = glob.escape(self.path.stem) + "-v[0-9]-[0-9]*-??-??" + glob.escape(self.path.suffix)
        return list(self.path.parent.glob(name))

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def sql(self, statement: str, *values: object) -> list[Any]:
        with self._lock, self.reporting():
            return self._db.execute(statement, values).fetchall()

    def one(self, query: str, *values: object) -> Any:
        """The first value of the first row, or None."""
        rows = self.sql(query, *values)
        return rows[0][0] if rows else None

    def insert(self, table: str, **columns: object) -> int:
        """Add a row, and give its id."""
        marks = ", ".join("?" * len(columns))
        statement = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})"
        with self._lock, self.reporting():
            return self._db.execute(statement, list(columns.values())).lastrowid or 0

    @contextmanager
    def transaction(self, writing: bool = True) -> Iterator[None]:
        """All that is written inside is on the disk when the outermost one ends, or none of it."""
        with self._lock, self.reporting():
            if self._db.in_transaction:
                yield
                return
            with self._db:
                self._db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                yield

    def outside_changes(self) -> int:
        """A number that changes whenever another program has written to the file."""
        return int(self.one("PRAGMA data_version"))

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Turn an error of the disk or of SQLite into a ``StoreTrouble`` that the user can read."""
        try:
            yield
        except (FileExistsError, NotADirectoryError):
            raise self.trouble(msg("files.file_in_the_way")) from None
        except OSError as error:
            raise self.trouble(msg("history.store.unwritable", reason=error.strerror)) from None
        except CannotWrite as error:
            raise StoreTrouble(*error.faults) from None
        except sqlite3.Error as error:
            raise self.trouble(_fault_of(error)) from None

    @contextmanager
    def decoding(self) -> Iterator[None]:
        """Report stored values that make no sense as damage."""
        try:
            yield
        except (ValueError, LookupError, TypeError, AttributeError, BadInput, IllegalMove):
            raise self.trouble(msg("history.store.damaged")) from None

    def trouble(self, fault: Message) -> StoreTrouble:
        return StoreTrouble(fault.at(file=str(self.path)))

    def create_schema(self) -> None:
        """Statement by statement, since ``executescript`` would end the transaction."""
        for statement in SCHEMA.split(";\n"):
            self.sql(statement)

    def _bring_up_to_date(self, writing: bool) -> None:
        if self._checked_version(writing) < VERSION:
            if not writing:
                self.is_migrated_copy = True
                with closing(self._db) as file:
                    self._db = _connect(None)
                    self._db.deserialize(file.serialize())
            self.sql("PRAGMA secure_delete = ON")  # or the link's key would stay in free space
            with self.transaction():
                self._migrate(self.one("PRAGMA user_version"), writing)
        for setting in ("foreign_keys = ON", "synchronous = FULL", "secure_delete = ON"):
            self.sql(f"PRAGMA {setting}")

    def _checked_version(self, writing: bool) -> int:
        """The store's version, or 0 for an empty file that is about to become one."""
        with self.transaction(writing=False):
            if self.sql("PRAGMA quick_check(1)") != [("ok",)]:
                raise self.trouble(msg("history.store.damaged"))
            version = int(self.one("PRAGMA user_version"))
            if not version and not self.sql("SELECT name FROM sqlite_master"):
                if writing:
                    return 0
                raise self.trouble(msg("history.store.empty"))
            if version < 1 or self.one("PRAGMA application_id") != APPLICATION:
                raise self.trouble(msg("history.store.damaged"))
        if version > VERSION:
            raise self.trouble(msg("files.future_format", found=version, known=VERSION))
        return version

    def _migrate(self, version: int, on_disk: bool) -> None:
        if version == 0:
            self.create_schema()
        elif version < VERSION:  # checked again, since another program may have migrated it
            from sheetgen.history.migration import migrate

            if on_disk:
                # The bytes come from SQLite: to open and close the file here would drop its lock.
                copy = self.path.with_stem(f"{self.path.stem}-v{version}-{date.today()}")
                write_files({copy: self._db.serialize()}, private=True)
                if key := self.one("SELECT value FROM settings WHERE name = 'key'"):
                    self.keep_link_key(key)
            migrate(self, version)


def _connect(path: Path | None) -> sqlite3.Connection:
    db = sqlite3.connect(
        path or ":memory:", timeout=_BUSY_TIMEOUT, isolation_level=None, check_same_thread=False
    )
    db.create_function("name_key", 1, name_key, deterministic=True)
    return db


def _create_privately(path: Path) -> None:
    """Create the file for this user alone, and its folder too unless that holds other files."""
    folder = path.parent
    folder.mkdir(0o700, parents=True, exist_ok=True)
    own = (path.stem, "serve.lock", "unfinished-tally")
    with suppress(OSError):  # another user's folder, or a disk without permissions
        if folder == data_folder() or all(file.name.startswith(own) for file in folder.iterdir()):
            folder.chmod(folder.stat().st_mode & 0o700)
    if not path.exists():
        path.touch(0o600)


def _fault_of(error: sqlite3.Error) -> Message:
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
    if code == sqlite3.SQLITE_FULL:
        return msg("history.store.full")
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return msg("history.store.busy")
    damage = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CONSTRAINT)
    if code in (*damage, sqlite3.SQLITE_ERROR):
        return msg("history.store.damaged")
    return msg("history.store.unwritable", reason=str(error))
