"""What Python asks of the worker that it runs in: see static/worker.js."""

from collections.abc import Awaitable
from typing import Literal, Protocol

Failure = Literal["full", "forbidden", "elsewhere"]


class Buffer(Protocol):
    """A JavaScript ArrayBuffer."""

    def to_bytes(self) -> bytes: ...


class Worker(Protocol):
    def save(self) -> Awaitable[Failure | None]:
        """Write the data folder to the browser's storage. On failure, undo its unsaved changes."""

    def erased(self) -> None:
        """Names have been erased, so the page must drop what it remembers."""

    def load(self, package: str) -> Awaitable[bool]:
        """Fetch and unpack a heavy package. False where the network fails."""

    def lacks(self, package: str) -> bool:
        """Whether this package is one of the heavy ones, and not yet unpacked."""

    def answer(self, id: int, head: str, body: bytes, more: bool) -> None:
        """Hand the page a piece of the answer to a request."""
