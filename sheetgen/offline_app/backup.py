"""The page that saves the games to a file, and adds those of a file or of a set-aside store."""

from collections.abc import Sequence
from datetime import date

from starlette.datastructures import UploadFile
from starlette.requests import Request
from starlette.responses import Response

from sheetgen.errors import BadInput
from sheetgen.files.text import excerpt
from sheetgen.locales import Message, msg
from sheetgen.offline_app.games import Games
from sheetgen.offline_app.runners import Unreadable
from sheetgen.table.fields import Fields
from sheetgen.web import forms, render, responses


def _games(request: Request) -> Games:
    games: Games = request.scope["games"]
    return games


async def overview(request: Request, done: Sequence[Message] = ()) -> Response:
    games, count = _games(request), 0
    try:
        count = len(await games.tables.disk(games.tables.store.games))
    except Unreadable as error:  # damage that opening the store did not show
        games.trouble = error
    return render.page(
        request,
        "backup",
        trouble=games.trouble,
        unreadable=isinstance(games.trouble, Unreadable),
        count=count,
        tables=len(games.tables.rooms),
        done=done,
    )


async def save(request: Request) -> Response:
    games, query = _games(request), forms.query(request)
    if "store" in query:
        name = query.choice("store", games.set_aside)
        image = games.read_set_aside(name)
    else:
        name = f"{date.today()}.sqlite3"
        image = await games.tables.disk(games.file.read_bytes)
    headers = {"content-disposition": f'attachment; filename="twenty-one-{name}"'}
    return Response(image, 200, headers, "application/vnd.sqlite3")


async def change(request: Request) -> Response:
    games = _games(request)
    async with request.form(max_files=1) as values:
        form, file = Fields(values.multi_items()), values.get("backup")
        match form.choice("do", ("restore", "add", "delete", "afresh")):
            case "restore":
                if not (isinstance(file, UploadFile) and file.filename):
                    raise BadInput(msg("app.backup.no_file"))
                done = await games.restore(excerpt(file.filename), await file.read())
            case "add":
                name = form.choice("store", games.set_aside)
                done = await games.restore(name, games.read_set_aside(name))
                await games.delete_set_aside(name)
            case "delete":
                await games.delete_set_aside(form.choice("store", games.set_aside))
                done = [msg("app.aside.deleted")]
            case _:
                if isinstance(games.trouble, Unreadable):
                    await games.start_afresh()
                return responses.redirect(request, "/home")
    return await overview(request, done)


ROUTES = (
    ("GET", "/backup", overview),
    ("GET", "/backup/file", save),
    ("POST", "/backup", change),
)
