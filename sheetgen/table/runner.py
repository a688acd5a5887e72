"""Where slow work runs is for the caller to say: in a process, on a thread, or on the spot."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

_T = TypeVar("_T")


class Runner(Protocol):
    async def __call__(self, job: Callable[..., _T], /, *arguments: Any) -> _T: ...


async def directly(job: Callable[..., _T], /, *arguments: Any) -> _T:
    return job(*arguments)
