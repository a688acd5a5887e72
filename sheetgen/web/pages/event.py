"""An event's rounds and tables, and who is absent or late."""

from starlette.requests import Request
from starlette.responses import Response

from sheetgen.errors import BadInput
from sheetgen.files.names import name_key, split_names
from sheetgen.locales import msg
from sheetgen.table import events
from sheetgen.table.rooms import Room
from sheetgen.table.taps import NotYours
from sheetgen.web import forms, render, responses
from sheetgen.web.visitor import Visitor, visitor


def _may_close(who: Visitor, rooms: list[Room]) -> bool:
    return who.local or all(room.table.seats.host == who.phone for room in rooms)


async def overview(request: Request) -> Response:
    who = visitor(request)
    tables, query = who.site.tables, forms.query(request)
    if not (rooms := events.rooms_of(tables, query.text("name"))):
        return responses.redirect(request, "/home")
    event = rooms[0].table.event
    seats = [seat for room in rooms if not room.table.result for seat in room.table.seats]
    here = {seat.name for seat in seats if not seat.left}
    rounds, asked = events.rounds_of(tables, event), query.maybe_number("round")
    is_open = asked and any(map(events.unfinished, rounds.get(asked, ())))
    return render.page(
        request,
        "event",
        event=event,
        rounds=rounds,
        current=asked if is_open else events.current_round(rounds),
        present=sorted(here, key=name_key),
        absent=sorted({seat.name for seat in seats} - here, key=name_key),
        latecomers=events.latecomers(rooms),
        may_close=_may_close(who, rooms),
        revision=tables.changes.revision,
    )


async def tap(request: Request) -> Response:
    who, form = visitor(request), await forms.posted(request)
    tables, event = who.site.tables, form.text("event")
    match form.choice("do", ("absent", "back", "late", "close")):
        case "absent":
            await events.leave_out(tables, event, form.text("name"))
        case "back" if any(
            r.table.named(form.text("name")) for r in events.rooms_of(tables, event)
        ):
            await events.take_in(tables, event, form.text("name"))
        case "late":
            if not (names := split_names(form.text("names"))):
                raise BadInput(msg("files.name_empty"))
            for name in names:
                await events.take_in(tables, event, name)
        case "close":
            if not _may_close(who, rooms := events.rooms_of(tables, event)):
                raise NotYours(msg("web.no.host_only"))
            for room in rooms:
                await room.close()
    return responses.redirect(request, "/event", name=event)
