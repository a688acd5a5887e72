"""The first page: the open tables, and the ways to begin."""

from datetime import datetime
from io import BytesIO

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from sheetgen.locales import LANGUAGES
from sheetgen.web import forms, render, responses
from sheetgen.web.visitor import LANGUAGE_COOKIE, cookie, visitor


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
    return render.page(request, "home", rooms=recent, earlier=earlier, rung=house.bell.rung)


async def events(request: Request) -> Response:
    return responses.events(request, visitor(request).site.house.bell)


async def health(request: Request) -> Response:
    return Response(status_code=204)


async def qr_code(request: Request) -> Response:
    import segno

    site, table = visitor(request).site, forms.query(request).maybe_number("table")
    if site.link is None:
        raise HTTPException(404)
    link, svg = f"{site.link}/tables/{table}" if table in site.house.rooms else site.link, BytesIO()
    segno.make_qr(link).save(svg, "svg", light="#fff", omitsize=True)
    return Response(svg.getvalue(), media_type="image/svg+xml")


async def open_table(request: Request) -> Response:
    who = visitor(request)
    kind = (await forms.posted(request)).choice("kind", ("paper", "tally", "paperless"))
    room = await who.site.house.open(who.phone, kind == "paperless", who.site.default_layout)
    return responses.redirect(request, f"/tables/{room.id}" + ("/tally" if kind == "tally" else ""))


async def choose_language(request: Request) -> Response:
    site, form = visitor(request).site, await forms.posted(request)
    back = form.text("back").removeprefix(site.root)
    response = responses.redirect(request, back if back.startswith("/") else "")
    language = form.choice("language", LANGUAGES)
    response.headers.append("set-cookie", cookie(site, LANGUAGE_COOKIE, language))
    return response
