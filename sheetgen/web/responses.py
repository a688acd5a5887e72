"""Pages, downloads, event streams and refusals."""

import gzip
import zlib
from collections.abc import AsyncIterator, Callable, Hashable, MutableMapping
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import font_fredoka_one
import jinja2
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import (
    HTMLResponse,
    PlainTextResponse,
    RedirectResponse,
    Response,
    StreamingResponse,
)

from sheetgen.errors import IllegalMove, MissingExtra, SheetgenError
from sheetgen.files.names import MAX_NAME
from sheetgen.game import MAX_REROLLS, OPEN_ROW, PALETTE, STRUCK, score_row
from sheetgen.game.dice import PIPS
from sheetgen.game.rows import is_hit
from sheetgen.history import records as history
from sheetgen.history.store import StoreTrouble
from sheetgen.locales import LANGUAGES, Translator, msg
from sheetgen.tally.notation import format_row
from sheetgen.web import limits
from sheetgen.web.gate import TooLarge, visitor
from sheetgen.web.intents import NotYours
from sheetgen.web.jobs import Busy
from sheetgen.web.rooms import Bell

_HERE = Path(__file__).parent
_HEARTBEAT = 10  # seconds; table.js takes a longer silence for a lost connection
_FAULTS_SHOWN = 8
_LONGEST_QUERY = 100
_FRAGMENTS_KEPT = 3000
_STATIC = {
    "table.css": (_HERE / "static" / "table.css", "text/css"),
    "table.js": (_HERE / "static" / "table.js", "text/javascript"),
    "icon.svg": (_HERE / "static" / "icon.svg", "image/svg+xml"),
    "display.ttf": (Path(font_fredoka_one.font_directory) / "FredokaOne-Regular.ttf", "font/ttf"),
}
_STATUS = {
    NotYours: 403,
    IllegalMove: 409,
    TooLarge: 413,
    MissingExtra: 501,
    Busy: 503,
    StoreTrouble: 507,
}


@cache
def _static(name: str) -> tuple[bytes, bytes]:
    data = _STATIC[name][0].read_bytes()
    return data, gzip.compress(data)


@cache
def _edition() -> str:
    """Changes with the static files, so that phones may keep them for good."""
    return f"{zlib.crc32(b''.join(_static(name)[0] for name in _STATIC)):08x}"


async def static(request: Request) -> Response:
    if (name := request.path_params["name"]) not in _STATIC:
        raise HTTPException(404)
    plain, packed = _static(name)
    headers = {"cache-control": "private, max-age=31536000, immutable", "vary": "accept-encoding"}
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(packed, 200, headers | {"content-encoding": "gzip"}, _STATIC[name][1])
    return Response(plain, 200, headers, _STATIC[name][1])


def with_query(path: str, **query: object) -> str:
    given = {name: value for name, value in query.items() if value is not None}
    return f"{path}?{urlencode(given)}" if given else path


class _Fragments:
    """``{% call once(key...) %}`` draws its body once for all phones that share the key.

    The key must hold everything that the body depends on, but for the language.
    """

    def __init__(self) -> None:
        self._drawn: dict[Hashable, str] = {}

    def once(self, *key: Hashable, caller: Callable[[], str]) -> str:
        drawn = self._drawn[key] = self._drawn.pop(key, "") or caller()
        if len(self._drawn) > _FRAGMENTS_KEPT:
            del self._drawn[next(iter(self._drawn))]
        return drawn


class _Templates(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict: Jinja's ChainMap is copied for every page, and slowly."""
        return {**self.globals, **(d or {})}


@cache
def _templates(language: str, root: str) -> jinja2.Environment:
    """One environment for each language, so that macros have the translator at hand."""
    templates = _Templates(
        loader=jinja2.FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals |= {
        "t": Translator(language),
        "root": root,
        "static": f"{root}/static/{_edition()}",
        "limits": limits,
        "history": history,
        "once": _Fragments().once,
        "url": with_query,
        "score_row": score_row,
        "format_row": format_row,
        "is_hit": is_hit,
        "LANGUAGES": LANGUAGES,
        "MAX_NAME": MAX_NAME,
        "MAX_REROLLS": MAX_REROLLS,
        "OPEN_ROW": OPEN_ROW,
        "PALETTE": PALETTE,
        "PIPS": PIPS,
        "STRUCK": STRUCK,
    }
    return templates


def page(request: Request, template: str, status: int = 200, **values: Any) -> HTMLResponse:
    who = visitor(request)
    found = _templates(who.t.language, who.site.root).get_template(f"{template}.html")
    query = request.scope["query_string"][:_LONGEST_QUERY].decode(errors="replace")
    here = request.scope["path"] + (f"?{query}" if query else "")
    return HTMLResponse(found.render(values, here=here, phone=who.phone, site=who.site), status)


def redirect(request: Request, path: str = "", **query: object) -> RedirectResponse:
    return RedirectResponse(with_query(visitor(request).site.root + path, **query), 303)


def download(name: str, data: bytes) -> Response:
    kinds = {".pdf": "application/pdf", ".csv": "text/csv", ".yaml": "application/yaml"}
    headers = {"content-disposition": f'attachment; filename="{name}"'}
    return Response(data, 200, headers, kinds[Path(name).suffix])


def events(
    request: Request, bell: Bell, watching: AbstractContextManager[None] | None = None
) -> Response:
    """The bell's count: at once, whenever it changes, and as a heartbeat."""
    site = visitor(request).site

    async def counts() -> AsyncIterator[str]:
        with watching or nullcontext():
            while not site.stopping:
                heard = bell.rung
                yield f"retry: 1000\ndata: {heard}\n\n"
                await bell.wait(heard, _HEARTBEAT)

    return StreamingResponse(counts(), media_type="text/event-stream")


def sentences(t: Translator, error: SheetgenError) -> list[str]:
    faults = list(error.faults[:_FAULTS_SHOWN])
    if len(error.faults) > _FAULTS_SHOWN:
        faults.append(msg("files.more_faults", count=len(error.faults) - _FAULTS_SHOWN))
    return [t.say(fault) for fault in faults]


async def refusal(request: Request, error: Exception) -> Response:
    """The one place where errors are worded: as a page, or as text for table.js and scripts."""
    t = visitor(request).t
    if isinstance(error, SheetgenError):
        status, lines = _STATUS.get(type(error), 400), sentences(t, error)
    else:
        status = error.status_code if isinstance(error, HTTPException) else 400
        lines = [t("web.no.page") if status == 404 else t("web.no.outdated")]
    if "text/html" in request.headers.get("accept", ""):
        return page(request, "refusal", status, lines=lines)
    return PlainTextResponse("\n".join(lines), status)
