"""The pages on one device, with its one visitor and its store."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from starlette.applications import Starlette
from starlette.formparsers import MultiPartParser
from starlette.requests import Request
from starlette.routing import Mount, Route
from starlette.types import Message, Receive, Scope, Send

from sheetgen.errors import SheetgenError
from sheetgen.files.layouts import built_in, load_layout
from sheetgen.game import CLASSIC, Layout
from sheetgen.offline_app import backup
from sheetgen.offline_app.games import Games
from sheetgen.offline_app.runners import Loading
from sheetgen.offline_app.worker import Worker
from sheetgen.web import refusals, responses
from sheetgen.web.app import application
from sheetgen.web.site import Site
from sheetgen.web.visitor import admit

PHONE = "device"  # the same everywhere, so that a backup's tables go on wherever it is restored

# Starlette writes a larger upload to a file on a thread, and Pyodide has no threads.
MultiPartParser.spool_max_size = 2**31


class _LayoutsWhenNeeded(Mapping[str, Layout]):
    """The built-in layouts, the default first. Each is loaded on first use, for a quick start."""

    def __init__(self) -> None:
        self._names = [CLASSIC.name, *(name for name in built_in() if name != CLASSIC.name)]
        self._loaded = {CLASSIC.name: CLASSIC}

    def __getitem__(self, name: str) -> Layout:
        if name in self._names and name not in self._loaded:
            self._loaded[name] = load_layout(name)
        return self._loaded[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


@dataclass(frozen=True, kw_only=True)
class DeviceSite(Site):
    games: Games  # for the app's own templates


class Device:
    """An ASGI app. ``root`` ends in #, so that a static host sees one address for all pages."""

    def __init__(self, worker: Worker, games: Games, root: str) -> None:
        self._worker, self._root, self._layouts = worker, root, _LayoutsWhenNeeded()
        self._games = games
        self._app = Starlette(
            routes=[
                *(Route(root + path, page, methods=[how]) for how, path, page in backup.ROUTES),
                Mount("", application(self._site)),
            ],
            exception_handlers={SheetgenError: refusals.refusal},
        )

    @property
    def _site(self) -> Site:
        return DeviceSite(
            self._games.tables,
            self._root,
            self._layouts,
            printer=Loading(self._worker),
            games=self._games,
        )

    def _phone_at(self, page: str) -> str:
        """At a table that came from a computer's store, the device takes its host's place."""
        table = re.match(r"/tables/(\d{1,18})\b", page)
        room = self._games.tables.rooms.get(int(table[1])) if table else None
        return (room.table.seats.host if room else None) or PHONE

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope["games"] = self._games
        request, page = Request(scope), scope["path"].removeprefix(self._root)
        admit(request, self._site, self._phone_at(page), local=True)

        async def send_with_header(message: Message) -> None:
            """Tell the page until when a game is going on, so that it can put off an update."""
            if message["type"] == "http.response.start":
                until = b"%d" % self._games.playing_until
                message["headers"] = [*message["headers"], (b"x-playing-until", until)]
            await send(message)

        if self._games.trouble and not page.startswith(("/backup", "/language")):
            await responses.redirect(request, "/backup")(scope, receive, send_with_header)
        else:
            await self._app(scope, receive, send_with_header)
