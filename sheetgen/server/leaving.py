"""Cancelling a long job when the client that asked for it disconnects."""

import asyncio
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, TypeVar

from starlette.requests import ClientDisconnect
from starlette.types import Receive

from sheetgen.table.runner import Runner

_T = TypeVar("_T")

# The ASGI ``receive`` of the request that is being answered. The gate sets it.
asker: ContextVar[Receive] = ContextVar("asker")


def while_wanted(runner: Runner) -> Runner:
    """A runner whose job is cancelled if the client disconnects.

    The job must change nothing, and the request's body must have been read: watching for the
    disconnect would swallow it.
    """

    async def run(job: Callable[..., _T], /, *arguments: Any) -> _T:
        work = asyncio.create_task(runner(job, *arguments))
        gone = asyncio.create_task(_disconnected())
        try:
            await asyncio.wait([work, gone], return_when=asyncio.FIRST_COMPLETED)
            if not work.done():
                raise ClientDisconnect
            return work.result()
        finally:
            work.cancel()
            gone.cancel()

    return run


async def _disconnected() -> None:
    while (await asker.get()())["type"] != "http.disconnect":
        pass
