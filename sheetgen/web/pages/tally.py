"""The pages on which paper sheets are entered: by keys, as a total, or from a photo."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from sheetgen.locales import msg
from sheetgen.table import keypad
from sheetgen.table.paper_tally import decide_photo, seat_of
from sheetgen.table.rooms import Snapshot
from sheetgen.table.state import Seat
from sheetgen.web import responses
from sheetgen.web.jobs import photos
from sheetgen.web.views import Keypad
from sheetgen.web.visit import Visit

NO_MARK = -1  # in an address, for a sheet that is only looked over


async def tally(request: Request) -> Response:
    """An address names its game, so that a rematch takes every phone on to the next one."""
    visit = Visit(request)
    table, seat, game = visit.table, visit.seat(), visit.query.maybe_number("game")
    if table.paperless or (game not in (None, table.game_number) and not table.for_tally):
        return visit.redirect()
    if game != table.game_number:
        own = table.seats.claimed_by(visit.who.phone)
        if len(own) == 1 and not table.tally.is_done(own[0]) and not table.result and game is None:
            return visit.to_sheet(own[0].id)
        return visit.redirect("/tally", game=table.game_number)
    outcome = await visit.outcome()
    if seat is None:
        return await visit.page("tally", "/tally", outcome=outcome)
    if outcome.game and outcome.game.corrected:
        return responses.redirect(request, f"/games/{outcome.game.number}")
    editable, card = table.seats.may(visit.who.phone, seat), table.card(seat)
    if card.total is not None or (editable and "total" in visit.query and card.is_blank):
        return await visit.page("total", "/tally", seat=seat, editable=editable, outcome=outcome)
    view = Keypad(table, seat, _mark(visit, seat) if editable else None, outcome.result)
    snapshot = visit.room.snapshots.get(seat.id) or Snapshot({}, ())
    return await visit.page(
        "keypad", "/tally", keypad=view, editable=editable, snapshot=snapshot, outcome=outcome
    )


def _mark(visit: Visit, seat: Seat) -> int | None:
    if "cell" not in visit.query:
        return None if visit.table.tally.is_done(seat) else keypad.resume_at(visit.table.card(seat))
    mark = visit.query.maybe_number("cell")
    known = mark == 0 or (mark and keypad.marked(visit.table.layout, mark - 1))
    return mark if known else None


async def photo(request: Request) -> Response:
    """The body is the picture itself, so it is never written to a file."""
    picture = await request.body()
    visit = Visit(request)
    site, before = visit.who.site, visit.table
    seat = seat_of(visit.tap(visit.query, before))
    if site.reader is None:
        raise HTTPException(404)
    read = await site.reader(photos.read, picture, seat.name, before.dice.turns, before.layout)

    table = await visit.room.act(
        lambda now: decide_photo(visit.tap(visit.query, now), read.sheet, list(read.crops))
    )
    twins = (s for s in table.counted if s != seat and table.card(s).cells == read.sheet.cells)
    notes = (*read.notes, *(msg("web.tally.same_as", name=twin.name) for twin in twins))
    if table.round and read.sheet.round not in (None, table.round):
        notes += (msg("web.tally.other_round", round=read.sheet.round),)
    visit.room.snapshots[seat.id] = Snapshot(read.crops, notes, visit.room.version)
    return visit.to_sheet(seat.id, cell=None if read.crops else NO_MARK)


async def crop(request: Request) -> Response:
    visit, path = Visit(request), request.path_params
    snapshot = visit.room.snapshots.get(path["seat"])
    jpeg = snapshot.crops.get((path["row"], path["column"])) if snapshot else None
    if jpeg is None or not visit.table.seats.may(visit.who.phone, visit.table.seats[path["seat"]]):
        raise HTTPException(404)
    return Response(jpeg, media_type="image/jpeg")
