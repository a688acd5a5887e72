"""The device's store: opening it, adding a backup's games, and the stores that are set aside."""

from collections.abc import Callable
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from sheetgen.errors import BadInput
from sheetgen.history.backups import Imported, import_backup
from sheetgen.history.erasing import erase_event, erase_game
from sheetgen.history.store import FILE, Store
from sheetgen.locales import Message, msg
from sheetgen.offline_app.runners import Loading, Saving, Unreadable, Unsaved
from sheetgen.offline_app.worker import Worker
from sheetgen.table.actions import replayed
from sheetgen.table.open_tables import OpenTables
from sheetgen.table.rooms import RECENT_SECONDS

_T = TypeVar("_T")


class Games:
    """The store and its tables. While there is ``trouble``, the file is left as it is.

    A store is set aside when it cannot be read. The first release of the app also set a good one
    aside at each restore, and that may be a family's only copy. So only the user deletes one.
    """

    tables: OpenTables
    trouble: Unreadable | Unsaved | None
    set_aside: dict[str, Imported | None]  # what each file holds, or None if it cannot be read

    def __init__(self, worker: Worker, folder: Path) -> None:
        self._worker, self._saving, self._coach = worker, Saving(worker), Loading(worker)
        self._folder, self.file = folder, folder / FILE

    async def open(self) -> None:
        """A store of an earlier release is migrated, and counts as open once that is saved."""
        self.trouble = None
        try:
            self.tables = await self._disk(self._open_tables)
        except (Unreadable, Unsaved) as error:
            self.trouble = error
            self.tables = OpenTables(Store.empty(self.file), self._disk, self._coach)
        self.tables.start()
        files = sorted(self._folder.glob("set-aside*.sqlite3"))
        self.set_aside = {file.name: _holdings_if_readable(file) for file in files}
        for name, holds in list(self.set_aside.items()):
            if holds == Imported():  # empty: the first release set one aside on a new device
                with suppress(Unsaved):
                    await self.delete_set_aside(name)

    async def _disk(self, job: Callable[..., _T], /, *arguments: Any) -> _T:
        """Run a job on the store and save it. An erase also clears what the page remembers."""
        erasing = job in (erase_game, erase_event)
        if erasing and self.set_aside:
            raise BadInput(msg("app.aside.before_erasing"))
        outcome = await self._saving(job, *arguments)
        if erasing:
            self._worker.erased()
        return outcome

    def _open_tables(self) -> OpenTables:
        return OpenTables(Store(self._folder), self._disk, self._coach)

    @property
    def playing_until(self) -> float:
        """When the last unfinished game stops counting as going on, unless it is used again."""
        return max(
            (
                room.touched + RECENT_SECONDS
                for room in self.tables.rooms.values()
                if room.table.result is None and room.table.begun
            ),
            default=0,
        )

    async def restore(self, name: str, backup: bytes) -> list[Message]:
        """Add the backup's games, and say what was added."""
        if isinstance(self.trouble, Unsaved):
            raise self.trouble
        if self.trouble:
            _holdings(name, backup)  # refuses a bad file before anything changes
            await self.start_afresh()
        imported = await self.tables.change(lambda own: import_backup(own, name, backup, replayed))
        return imported.messages()

    async def start_afresh(self) -> None:
        """Set the unreadable store aside, and open an empty one."""
        names = (self._folder / f"set-aside-{number}.sqlite3" for number in count(1))
        self.tables.stop()
        self.tables.store.close()
        try:
            await self._disk(self.file.rename, next(name for name in names if not name.exists()))
        finally:
            await self.open()

    def read_set_aside(self, name: str) -> bytes:
        return (self._folder / name).read_bytes()

    async def delete_set_aside(self, name: str) -> None:
        await self._disk((self._folder / name).unlink)
        del self.set_aside[name]


def _holdings(name: str, backup: bytes) -> Imported:
    """What a backup would add to an empty store."""
    with closing(Store.empty(Path(name))) as empty:
        return import_backup(empty, name, backup, replayed)


def _holdings_if_readable(file: Path) -> Imported | None:
    try:
        return _holdings(file.name, file.read_bytes())
    except BadInput:
        return None
