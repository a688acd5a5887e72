"""How jobs run in the browser: on the spot, with their packages fetched and their writes kept."""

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
    """A job that stops at the import of a heavy package runs again once that is there."""

    def __init__(self, host: Host) -> None:
        self._host = host

    async def __call__(self, job: Callable[..., _T], /, *arguments: Any) -> _T:
        while True:
            try:
                return job(*arguments)
            except (ModuleNotFoundError, MissingExtra) as error:
                package = _missed(error)
                if not self._host.lacks(package):
                    raise
            if not await self._host.load(package):
                raise MissingExtra(msg("app.no.download"))


def _missed(error: BaseException | None) -> str:
    if isinstance(error, ModuleNotFoundError):
        return (error.name or "").partition(".")[0]
    return _missed(error.__context__) if error else ""


class Saving:
    """A job counts as done when what it wrote is in the browser's storage."""

    def __init__(self, host: Host) -> None:
        self._host, self._run = host, Loading(host)
        self._one_at_a_time = asyncio.Lock()

    async def __call__(self, job: Callable[..., _T], /, *arguments: Any) -> _T:
        async with self._one_at_a_time:
            try:
                outcome = await self._run(job, *arguments)
            except StoreTrouble as error:  # its own words advise on a computer's files
                too_new = error.faults[0].key == "files.future_format"
                fault = msg("app.store.too_new" if too_new else "app.store.damaged")
                raise Unreadable(fault) from error
            if failure := await self._host.save():
                raise Unsaved(msg(f"app.unsaved.{failure}"))
            return outcome
