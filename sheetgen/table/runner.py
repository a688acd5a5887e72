"""A runner decides where a slow job runs: in another process, on a thread, or directly."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

_T = TypeVar("_T")


class Runner(Protocol):
    async def __call__(self, job: Callable[..., _T], /, *arguments: Any) -> _T: ...


async def directly(job: Callable[..., _T], /, *arguments: Any) -> _T:
    return job(*arguments)
