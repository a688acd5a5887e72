"""Connections that say nothing are dropped, so that the server never runs out of sockets."""

import asyncio
import socket
import sys
from contextlib import suppress
from typing import cast

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

SILENCE = 10  # seconds
ACCEPTED_AT_ONCE = 8

_WANTED_FILES = 10_240  # the most that macOS grants
_SELECTABLE = 512  # on Windows, one socket more is the end of the event loop
_SPARE_FILES = 96  # for the store, templates, jobs, and connections on their way in or out


def make_room() -> int:
    """Raise the limit on open files where that is allowed, and say how many connections fit."""
    if sys.platform == "win32":
        return _SELECTABLE - _SPARE_FILES
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files, most = (
        _WANTED_FILES if limit == resource.RLIM_INFINITY else min(limit, _WANTED_FILES)
        for limit in (soft, hard)
    )
    if files < most:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
            files = most
    return max(files - _SPARE_FILES, files // 4)


def let_all_queue(listener: socket.socket) -> None:
    """asyncio takes one number for how many it accepts at once and how many may wait for that."""
    listener.listen(socket.SOMAXCONN)


def protocol(room: int) -> type[asyncio.Protocol]:
    """HTTP for at most this many connections. When full, the longest silent one makes way."""

    class Connection(_Watched):
        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            if len(self.connections) > room:
                watched = cast(set[_Watched], self.connections)
                silent = (one for one in watched if one.is_waited_for)
                min(silent, key=lambda one: one.patience.when()).transport.abort()

    return Connection


class _Watched(H11Protocol):
    """A client that waits for its answer, or listens to events, may be silent for ever."""

    patience: asyncio.TimerHandle

    @property
    def is_waited_for(self) -> bool:
        its_turn = self.conn.their_state in (h11.IDLE, h11.SEND_BODY)
        return its_turn and not self.transport.is_closing()

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.patience = self.loop.call_later(SILENCE, self._give_up)

    def data_received(self, data: bytes) -> None:
        self._wait_anew()
        super().data_received(data)

    def on_response_complete(self) -> None:
        self._wait_anew()
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self.patience.cancel()
        super().connection_lost(exc)

    def _wait_anew(self) -> None:
        self.patience.cancel()
        self.patience = self.loop.call_later(SILENCE, self._give_up)

    def _give_up(self) -> None:
        if self.is_waited_for:
            self.transport.close()
