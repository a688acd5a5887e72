"""The page that saves the games to a file, and brings them back from one."""

from datetime import date

from starlette.datastructures import UploadFile
from starlette.requests import Request
from starlette.responses import Response

from sheetgen.errors import BadInput
from sheetgen.files.text import excerpt
from sheetgen.locales import msg
from sheetgen.offline_app.games import Games
from sheetgen.web import forms, render, responses


def _games(request: Request) -> Games:
    games: Games = request.scope["games"]
    return games


async def overview(request: Request) -> Response:
    games = _games(request)
    return render.page(
        request,
        "backup",
        trouble=games.trouble,
        count=len(await games.tables.disk(games.tables.store.games)),
        tables=len(games.tables.rooms),
        can_undo=games.set_aside.exists(),
        done="done" in forms.query(request),
    )


async def save(request: Request) -> Response:
    games = _games(request)
    headers = {"content-disposition": f'attachment; filename="twenty-one-{date.today()}.sqlite3"'}
    image = await games.tables.disk(games.file.read_bytes)
    return Response(image, 200, headers, "application/vnd.sqlite3")


async def restore(request: Request) -> Response:
    async with request.form(max_files=1) as form:
        file = form.get("backup")
        if not (isinstance(file, UploadFile) and file.filename):
            raise BadInput(msg("app.backup.no_file"))
        await _games(request).restore(excerpt(file.filename), await file.read())
    return responses.redirect(request, "/backup", done=1)


async def undo(request: Request) -> Response:
    games = _games(request)
    if games.set_aside.exists():
        await games.replace(games.set_aside.read_bytes())
    return responses.redirect(request, "/backup", done=1)


async def start_afresh(request: Request) -> Response:
    """The way on from a store that does not open."""
    if (games := _games(request)).trouble:
        await games.replace(b"")
    return responses.redirect(request, "/home")


ROUTES = (
    ("GET", "/backup", overview),
    ("GET", "/backup/file", save),
    ("POST", "/backup", restore),
    ("POST", "/backup/undo", undo),
    ("POST", "/backup/afresh", start_afresh),
)
