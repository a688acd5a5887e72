"""The first page: the open tables, and the ways to begin."""

from datetime import datetime
from io import BytesIO

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from sheetgen.game.rulebook import Rulebook
from sheetgen.history.past_game import Event
from sheetgen.history.seating import Where
from sheetgen.history.store import Store
from sheetgen.locales import LANGUAGES
from sheetgen.table.rooms import RECENT_SECONDS, Room
from sheetgen.web import forms, render, responses
from sheetgen.web.views import entrance
from sheetgen.web.visitor import LANGUAGE_COOKIE, Visitor, cookie, visitor


async def arrive(request: Request) -> Response:
    """The link that the server prints. It takes a phone back to its table, if it has one."""
    who = visitor(request)
    if room := who.site.tables.room_of(who.asker):
        return responses.redirect(request, f"/tables/{room.id}{entrance(room.table)}")
    return await home(request)


async def home(request: Request) -> Response:
    who = visitor(request)
    tables = who.site.tables
    revision = tables.changes.revision
    lessons = await tables.disk(_lessons, tables.store, who)
    by_hand = sorted(
        (room for room in tables.visible_to(who.asker) if not room.table.in_lesson),
        key=lambda room: (who.phone not in room.table.seats.phones, room.table.number),
    )
    going_on = [r for r in by_hand if r.listed] if who.site.link else _on_one_device(by_hand)
    others = sorted((r for r in by_hand if r not in going_on), key=lambda room: -room.touched)
    return render.page(
        request,
        "home",
        events=[(event, waiting[0].round) for event, waiting in lessons if waiting],
        rooms=[
            (room, None if who.site.link else datetime.fromtimestamp(room.touched))
            for room in going_on
        ],
        earlier=[
            (room, datetime.fromtimestamp(room.touched))
            for room in others
            if (room.table.begun or room.table.seats.present)
            and (who.phone in room.table.seats.phones or not (room.recent or room.table.result))
        ],
        past_events=[event for event, waiting in lessons if not waiting],
        revision=revision,
    )


def _on_one_device(rooms: list[Room]) -> list[Room]:
    """The latest unfinished game however old it is, and the others of the last evening played.

    This does not depend on the present time, since the offline app caches its start page.
    """
    latest_first = sorted(rooms, key=lambda room: -room.touched)
    unfinished = [
        room
        for room in latest_first
        if (room.table.begun or room.table.seats.present) and not room.table.result
    ]
    return unfinished[:1] + [
        room for room in unfinished[1:] if latest_first[0].touched - room.touched < RECENT_SECONDS
    ]


def _lessons(store: Store, who: Visitor) -> list[tuple[Event, list[Where]]]:
    """The lessons that have not been ended, each with its unfinished tables."""
    lessons = (e for e in store.events("printed NOTNULL AND NOT ended") if who.may_see(e.name))
    return [(event, store.unfinished(event)) for event in lessons]


async def rules(request: Request) -> Response:
    who = visitor(request)
    return render.page(request, "rules", book=Rulebook(who.t, who.site.default_layout))


async def events(request: Request) -> Response:
    return responses.events(request, visitor(request).site.tables.changes)


async def health(request: Request) -> Response:
    return Response(status_code=204)


async def qr_code(request: Request) -> Response:
    import segno

    site, query = visitor(request).site, forms.query(request)
    if site.link is None:
        raise HTTPException(404)
    link = site.link
    if query.text("other"):
        link = site.other_links[query.number("other", range(len(site.other_links)))]
    if room := site.tables.rooms.get(query.maybe_number("table") or 0):
        link += f"/tables/{room.id}{entrance(room.table)}"
    svg = BytesIO()
    segno.make_qr(link).save(svg, "svg", light="#fff", omitsize=True)
    return Response(svg.getvalue(), media_type="image/svg+xml")


async def open_table(request: Request) -> Response:
    who = visitor(request)
    kind = (await forms.posted(request)).choice("kind", ("paper", "tally", "paperless"))
    room = await who.site.tables.open(who.asker, kind, who.site.default_layout, who.site.event)
    return responses.redirect(request, f"/tables/{room.id}{entrance(room.table)}")


async def choose_language(request: Request) -> Response:
    site, form = visitor(request).site, await forms.posted(request)
    back = form.text("back").removeprefix(site.root)
    response = responses.redirect(request, back if back.startswith("/") else "")
    language = form.choice("language", LANGUAGES)
    response.headers.append("set-cookie", cookie(site, LANGUAGE_COOKIE, language))
    return response
