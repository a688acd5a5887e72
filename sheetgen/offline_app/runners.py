"""How jobs run in the browser: directly, fetching missing packages and saving what they write."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from sheetgen.errors import MissingExtra
from sheetgen.history.database import StoreTrouble
from sheetgen.locales import msg
from sheetgen.offline_app.worker import Worker

_T = TypeVar("_T")


class Unreadable(StoreTrouble):
    """The store is damaged, or from a newer version."""


class Unsaved(StoreTrouble):
    """The browser refused a write, and the data folder is as it was before."""


class Loading:
    """Runs a job. If it fails to import a heavy package, that is fetched and the job runs again."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker

    async def __call__(self, job: Callable[..., _T], /, *arguments: Any) -> _T:
        while True:
            try:
                return job(*arguments)
            except (ModuleNotFoundError, MissingExtra) as error:
                package = _missing_package(error)
                if not self._worker.lacks(package):
                    raise
            if not await self._worker.load(package):
                raise MissingExtra(msg("app.no.download"))


def _missing_package(error: BaseException | None) -> str:
    if isinstance(error, ModuleNotFoundError):
        return (error.name or "").partition(".")[0]
    return _missing_package(error.__context__) if error else ""


class Saving:
    """Runs a job on the store, and returns only when its writes are in the browser's storage."""

    def __init__(self, worker: Worker) -> None:
        self._worker, self._run = worker, Loading(worker)
        self._one_at_a_time = asyncio.Lock()

    async def __call__(self, job: Callable[..., _T], /, *arguments: Any) -> _T:
        async with self._one_at_a_time:
            try:
                outcome = await self._run(job, *arguments)
            except StoreTrouble as error:  # its advice is about files on a computer
                too_new = error.faults[0].key == "files.future_format"
                fault = msg("app.store.too_new" if too_new else "app.store.damaged")
                raise Unreadable(fault) from error
            if failure := await self._worker.save():
                raise Unsaved(msg(f"app.unsaved.{failure}"))
            return outcome
