"""How jobs run in the browser: directly, fetching missing packages and saving what they write."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from sheetgen.errors import MissingExtra
from sheetgen.history.database import StoreTrouble
from sheetgen.locales import msg
from sheetgen.offline_app.host import Host

_T = TypeVar("_T")


class Unreadable(StoreTrouble):
    """The store is damaged, or from a newer version."""


class Unsaved(StoreTrouble):
    """The browser refused a write, and the data folder is as it was before."""


class Loading:
    """Runs a job. If it fails to import a heavy package, that is fetched and the job runs again."""

    def __init__(self, host: Host) -> None:
        self._host = host

    async def __call__(self, job: Callable[..., _T], /, *arguments: Any) -> _T:
        while True:
            try:
                return job(*arguments)
            except (ModuleNotFoundError, MissingExtra) as error:
                package = _missing_package(error)
                if not self._host.lacks(package):
                    raise
            if not await self._host.load(package):
                raise MissingExtra(msg("app.no.download"))


def _missing_package(error: BaseException | None) -> str:
    if isinstance(error, ModuleNotFoundError):
        return (error.name or "").partition(".")[0]
    return _missing_package(error.__context__) if error else ""


class Saving:
    """Runs a job on the store, and returns only when its writes are in the browser's storage."""

    def __init__(self, host: Host) -> None:
        self._host, self._run = host, Loading(host)
        self._one_at_a_time = asyncio.Lock()

    async def __call__(self, job: Callable[..., _T], /, *arguments: Any) -> _T:
        async with self._one_at_a_time:
            try:
                outcome = await self._run(job, *arguments)
            except StoreTrouble as error:  # its advice is about files on a computer
                too_new = error.faults[0].key == "files.future_format"
                fault = msg("app.store.too_new" if too_new else "app.store.damaged")
                raise Unreadable(fault) from error
            if failure := await self._host.save():
                raise Unsaved(msg(f"app.unsaved.{failure}"))
            return outcome
