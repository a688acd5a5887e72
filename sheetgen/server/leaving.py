"""A job whose answer nobody waits for any more is ended."""

import asyncio
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, TypeVar

from starlette.requests import ClientDisconnect
from starlette.types import Receive

from sheetgen.table.runner import Runner

_T = TypeVar("_T")

asker: ContextVar[Receive] = ContextVar("asker")  # of the request being answered; set by the gate


def while_wanted(runner: Runner) -> Runner:
    """For jobs that change nothing, and that start when their request has been read."""

    async def run(job: Callable[..., _T], /, *arguments: Any) -> _T:
        work, left = asyncio.create_task(runner(job, *arguments)), asyncio.create_task(_left())
        try:
            await asyncio.wait([work, left], return_when=asyncio.FIRST_COMPLETED)
            if not work.done():
                raise ClientDisconnect
            return work.result()
        finally:
            work.cancel()
            left.cancel()

    return run


async def _left() -> None:
    while (await asker.get()())["type"] != "http.disconnect":
        pass
