"""Connections that say nothing are dropped, so that the server never runs out of sockets."""

import asyncio
import socket
import sys
from contextlib import suppress
from typing import cast

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

SILENCE = 10  # seconds that a client may take to send the next part of a request
ACCEPTED_AT_ONCE = 8

_WANTED_FILES = 10_240  # the most that macOS grants
_SELECTABLE = 512  # the most sockets that select() takes on Windows; one more crashes the loop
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
    """Let many connections wait to be accepted.

    asyncio uses ``backlog`` both for that queue and for how many it accepts at once. We keep the
    second small, so the queue is made long again after the start.
    """
    listener.listen(socket.SOMAXCONN)


def protocol(room: int) -> type[asyncio.Protocol]:
    """HTTP for at most this many connections. When full, the longest silent one makes way."""

    class Connection(_Watched):
        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            if len(self.connections) > room:
                watched = cast(set[_Watched], self.connections)
                silent = (one for one in watched if one.owes_request)
                min(silent, key=lambda one: one.silence_timer.when()).transport.abort()

    return Connection


class _Watched(H11Protocol):
    """A connection that is closed if the client is silent while we wait for its request.

    A client that waits for its answer, or listens to events, may be silent for ever.
    """

    silence_timer: asyncio.TimerHandle

    @property
    def owes_request(self) -> bool:
        its_turn = self.conn.their_state in (h11.IDLE, h11.SEND_BODY)
        return its_turn and not self.transport.is_closing()

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.silence_timer = self.loop.call_later(SILENCE, self._close_if_silent)

    def data_received(self, data: bytes) -> None:
        self._restart_timer()
        super().data_received(data)

    def on_response_complete(self) -> None:
        self._restart_timer()
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self.silence_timer.cancel()
        super().connection_lost(exc)

    def _restart_timer(self) -> None:
        self.silence_timer.cancel()
        self.silence_timer = self.loop.call_later(SILENCE, self._close_if_silent)

    def _close_if_silent(self) -> None:
        if self.owes_request:
            self.transport.close()
