"""The styles, scripts and pictures that pages refer to."""

import gzip
import zlib
from functools import cache
from pathlib import Path

import font_fredoka_one
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import (
    Response,
)

_FONT = Path(font_fredoka_one.font_directory) / "FredokaOne-Regular.ttf"
_KINDS = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".ttf": "font/ttf"}
FILES = {path.name: path for path in sorted(Path(__file__).with_name("static").iterdir())}
FILES["display.ttf"] = _FONT


@cache
def edition() -> str:
    """A checksum of the files. It is part of their addresses, so phones may cache them for good."""
    return f"{zlib.crc32(b''.join(path.read_bytes() for path in FILES.values())):08x}"


async def static(request: Request) -> Response:
    if not (path := FILES.get(request.path_params["name"])):
        raise HTTPException(404)
    data = path.read_bytes()
    headers = {"cache-control": "private, max-age=31536000, immutable", "vary": "accept-encoding"}
    if "gzip" in request.headers.get("accept-encoding", ""):
        data, headers["content-encoding"] = gzip.compress(data), "gzip"
    return Response(data, 200, headers, _KINDS[path.suffix])
