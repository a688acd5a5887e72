"""The pages on which paper sheets are entered: by keys, as a total, or from a photo."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from sheetgen.game import Layout
from sheetgen.history.store import Action, pack_layout
from sheetgen.locales import msg
from sheetgen.table import keypad
from sheetgen.table.actions import act
from sheetgen.table.actions.tally import pack_sheet
from sheetgen.table.rooms import Snapshot
from sheetgen.table.state import Seat, Table
from sheetgen.web import responses
from sheetgen.web.jobs import photos
from sheetgen.web.views import Keypad
from sheetgen.web.visit import Visit

NO_MARK = -1  # in an address, for a sheet that is only looked over


async def tally(request: Request) -> Response:
    """An address names its round, so that a rematch takes every phone on to the next game."""
    visit = Visit(request)
    table, seat, round_ = visit.table, visit.seat(), visit.query.maybe_number("round")
    if table.paperless or (round_ not in (None, table.round) and not table.for_tally):
        return visit.redirect()
    if round_ != table.round:
        own = table.seats_of(visit.who.phone)
        if len(own) == 1 and not own[0].done and not table.result and round_ is None:
            return visit.to_sheet(own[0].id)
        return visit.redirect("/tally", round=table.round)
    outcome = await visit.outcome()
    if seat is None:
        return await visit.page("tally", "/tally", outcome=outcome)
    if outcome.game and outcome.game.corrected:
        return responses.redirect(request, f"/games/{outcome.game.number}")
    editable = table.may(visit.who.phone, seat)
    if seat.total is not None or (editable and "total" in visit.query and not seat.begun):
        return await visit.page("total", "/tally", seat=seat, editable=editable, outcome=outcome)
    view = Keypad(table, seat, _mark(visit, seat) if editable else None, outcome.result)
    snapshot = visit.room.snapshots.get(seat.id) or Snapshot({}, ())
    return await visit.page(
        "keypad", "/tally", keypad=view, editable=editable, snapshot=snapshot, outcome=outcome
    )


def _mark(visit: Visit, seat: Seat) -> int | None:
    if "cell" not in visit.query:
        return None if seat.done else keypad.resume_at(visit.table, seat)
    mark = visit.query.maybe_number("cell")
    known = mark == 0 or (mark and keypad.marked(visit.table.layout, mark - 1))
    return mark if known else None


async def photo(request: Request) -> Response:
    """The body is the picture itself, so it is never written to a file."""
    picture = await request.body()
    visit = Visit(request)
    site, before = visit.who.site, visit.table
    seat = visit.tap(visit.query, before).tallying()
    if site.reader is None:
        raise HTTPException(404)
    read = await site.reader(photos.read, picture, seat.name, before.turns, before.layout)

    def entered(table: Table) -> Action:
        visit.tap(visit.query, table).tallying()
        return act(
            "photo",
            seat=seat.id,
            layout=pack_layout(_named(read.sheet.layout, list(site.layouts.values()))),
            cells=read.sheet.cells,
            doubts=sorted(read.crops),
            sheet=pack_sheet(read.sheet),
        )

    table = await visit.room.act(entered)
    twins = (s for s in table.counted if s.id != seat.id and s.cells == read.sheet.cells)
    notes = (*read.notes, *(msg("web.tally.same_as", name=twin.name) for twin in twins))
    if table.plan_round and read.sheet.round not in (None, table.plan_round):
        notes += (msg("web.tally.other_round", round=read.sheet.round),)
    visit.room.snapshots[seat.id] = Snapshot(read.crops, notes, visit.room.version)
    return visit.to_sheet(seat.id, cell=None if read.crops else NO_MARK)


def _named(read: Layout, known: list[Layout]) -> Layout:
    """A sheet's code holds its numbers, but not its layout's name."""
    return next((one for one in known if (one.rows, one.bonus) == (read.rows, read.bonus)), read)


async def crop(request: Request) -> Response:
    visit, path = Visit(request), request.path_params
    snapshot = visit.room.snapshots.get(path["seat"])
    jpeg = snapshot.crops.get((path["row"], path["column"])) if snapshot else None
    if jpeg is None or not visit.table.may(visit.who.phone, visit.table.seats[path["seat"]]):
        raise HTTPException(404)
    return Response(jpeg, media_type="image/jpeg")
