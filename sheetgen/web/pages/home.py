"""The first page: the open tables, and the ways to begin."""

from datetime import datetime

from starlette.requests import Request
from starlette.responses import Response

from sheetgen.locales import LANGUAGES
from sheetgen.web import responses
from sheetgen.web.fields import Fields
from sheetgen.web.gate import LANGUAGE_COOKIE, cookie, visitor
from sheetgen.web.qr import as_svg


async def arrive(request: Request) -> Response:
    """The printed link takes a phone back to its table."""
    who = visitor(request)
    if room := who.site.house.room_of(who.phone):
        return responses.redirect(request, f"/tables/{room.id}")
    return await home(request)


async def home(request: Request) -> Response:
    who = visitor(request)
    house = who.site.house
    rooms = sorted(
        house.rooms.values(),
        key=lambda room: (who.phone not in room.table.phones, room.table.number),
    )
    recent = [room for room in rooms if room.recent]
    earlier = [
        (room, datetime.fromtimestamp(room.touched))
        for room in sorted(rooms, key=lambda room: -room.touched)
        if not room.recent
    ]
    return responses.page(request, "home", rooms=recent, earlier=earlier, rung=house.bell.rung)


async def events(request: Request) -> Response:
    return responses.events(request, visitor(request).site.house.bell)


async def health(request: Request) -> Response:
    return Response(status_code=204)


async def qr_code(request: Request) -> Response:
    site, table = visitor(request).site, Fields(request.query_params).maybe_number("table")
    link = f"{site.link}/tables/{table}" if table in site.house.rooms else site.link
    return Response(as_svg(link), media_type="image/svg+xml")


async def open_table(request: Request) -> Response:
    who = visitor(request)
    kind = Fields(await request.form(max_files=0)).choice("kind", ("paper", "tally", "paperless"))
    room = await who.site.house.open(who.phone, kind == "paperless", who.site.default_layout)
    return responses.redirect(request, f"/tables/{room.id}" + ("/tally" if kind == "tally" else ""))


async def choose_language(request: Request) -> Response:
    site, form = visitor(request).site, Fields(await request.form(max_files=0))
    back = form.text("back").removeprefix(site.root)
    response = responses.redirect(request, back if back.startswith("/") else "")
    language = form.choice("language", LANGUAGES)
    response.headers.append("set-cookie", cookie(site, LANGUAGE_COOKIE, language))
    return response
