"""Answers that are no page: redirects, downloads and event streams."""

import re
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, nullcontext
from urllib.parse import quote, urlencode

from starlette.requests import Request
from starlette.responses import (
    RedirectResponse,
    Response,
    StreamingResponse,
)

from sheetgen.table.rooms import ChangeSignal
from sheetgen.web.visitor import visitor

_HEARTBEAT = 10  # seconds; asking.js takes a longer silence for a lost connection


def with_query(path: str, **query: object) -> str:
    given = {name: value for name, value in query.items() if value is not None}
    return f"{path}?{urlencode(given, doseq=True)}" if given else path


def redirect(request: Request, path: str = "", **query: object) -> RedirectResponse:
    return RedirectResponse(with_query(visitor(request).site.root + path, **query), 303)


def download(name: str, data: bytes) -> Response:
    kinds = {".pdf": "application/pdf", ".csv": "text/csv", ".yaml": "application/yaml"}
    kinds[".xlsx"] = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
    name = re.sub(r'[\\/:*?"<>|]', "-", name)  # an event's name may hold what no file's can
    plain = re.sub(r"[^\w .+()-]", "_", name, flags=re.ASCII)
    encoded = "" if plain == name else f"; filename*=utf-8''{quote(name)}"
    headers = {"content-disposition": f'attachment; filename="{plain}"{encoded}'}
    return Response(data, 200, headers, kinds["." + name.rpartition(".")[2]])


def events(
    request: Request, changes: ChangeSignal, watching: AbstractContextManager[None] | None = None
) -> Response:
    """A stream of the signal's revision: at once, on each change, and as a heartbeat."""
    tables = visitor(request).site.tables

    async def counts() -> AsyncIterator[str]:
        with watching or nullcontext():
            while not tables.stopped:
                heard = changes.revision
                yield f"retry: 1000\ndata: {heard}\n\n"
                await changes.wait(heard, _HEARTBEAT)

    return StreamingResponse(counts(), media_type="text/event-stream")
