"""The device's store: opening it, and putting another in its place."""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from sheetgen.errors import BadInput
from sheetgen.history.database import StoreTrouble
from sheetgen.history.store import FILE, Store
from sheetgen.locales import Message, msg
from sheetgen.offline_app.host import Host
from sheetgen.offline_app.runners import Loading, Saving
from sheetgen.table.open_tables import OpenTables
from sheetgen.table.rooms import RECENT_HOURS

_SET_ASIDE = "set-aside.sqlite3"
_SQLITE = b"SQLite format 3\0"


class Games:
    """While there is ``trouble``, the store is left as it is and no table is open."""

    def __init__(self, host: Host, folder: Path) -> None:
        self._disk, self._coach = Saving(host), Loading(host)
        self.file, self.set_aside = folder / FILE, folder / _SET_ASIDE
        self._open()

    @property
    def playing_until(self) -> float:
        """The time at which no begun game counts as going on, unless it is touched again."""
        return max(
            (
                room.touched + RECENT_HOURS * 3600
                for room in self.tables.rooms.values()
                if room.table.result is None and room.table.begun
            ),
            default=0,
        )

    async def restore(self, name: str, backup: bytes) -> None:
        if not backup.startswith(_SQLITE):
            raise BadInput(msg("app.backup.not_one").at(file=name))
        with TemporaryDirectory() as folder:
            (Path(folder) / FILE).write_bytes(backup)
            try:
                with closing(Store(Path(folder))) as store:
                    OpenTables(store)
                    store.games()
            except StoreTrouble as error:
                key = "app.backup.too_new" if _too_new(error) else "app.backup.not_one"
                raise BadInput(msg(key).at(file=name)) from None
        await self.replace(backup)

    async def replace(self, image: bytes) -> None:
        """The present store is set aside, so that this can be undone."""

        def swap() -> None:
            self.tables.stop()
            self.tables.store.close()
            self.set_aside.write_bytes(self.file.read_bytes())
            self.file.write_bytes(image)

        try:
            await self._disk(swap)
        finally:
            self._open()

    def _open(self) -> None:
        self.trouble: Message | None = None
        try:
            self.tables = OpenTables(Store(self.file.parent), self._disk, self._coach)
        except StoreTrouble as error:
            self.trouble = msg("app.store.too_new" if _too_new(error) else "app.store.damaged")
            self.tables = OpenTables(Store(Path(mkdtemp())), self._disk, self._coach)
        self.tables.start()


def _too_new(error: StoreTrouble) -> bool:
    return error.faults[0].key == "files.future_format"
