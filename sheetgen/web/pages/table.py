"""The pages of one table, and the taps on them."""

from dataclasses import replace
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from sheetgen.errors import MissingExtra
from sheetgen.game import COLUMNS, OPEN, Layout
from sheetgen.game.scoring import total_of
from sheetgen.history.store import Action, pack_layout
from sheetgen.locales import msg
from sheetgen.table import coaching, keypad, opponents
from sheetgen.table.actions import act
from sheetgen.table.fields import Fields
from sheetgen.table.presence import AWAY_MINUTES
from sheetgen.table.rooms import Room, Snapshot
from sheetgen.table.state import CellIndex, Seat, Table
from sheetgen.table.taps import Tap, action_for
from sheetgen.web import forms, render, responses
from sheetgen.web.jobs import photos
from sheetgen.web.views import Keypad, Play, state_of
from sheetgen.web.visitor import visitor

_VIEWS = ("", "/tally", "/players", "/screen")
_NO_CURSOR = -1


class Visit:
    """One request to one table, which is held as it was when the request began."""

    def __init__(self, request: Request) -> None:
        self.request, self.who = request, visitor(request)
        room = self.who.site.house.rooms.get(request.path_params["table"])
        if room is None:
            raise HTTPException(404)
        self.room: Room = room
        self.table, self.rung = room.table, room.bell.rung
        self.coach = self.who.site.house.coach
        self.query = forms.query(request)
        if self.who.phone in self.table.phones:
            room.presence.saw(self.who.phone)

    @property
    def chosen(self) -> Seat | None:
        number = self.query.maybe_number("seat")
        return next((seat for seat in self.table.present if seat.id == number), None)

    def tap(self, form: Fields) -> Tap:
        return Tap(self.table, self.who.phone, form, self.room.presence, self.who.site.layouts)

    def page(self, template: str, view: str, **values: Any) -> Response:
        return render.page(
            self.request,
            template,
            room=self.room,
            table=self.table,
            rung=self.rung,
            base=f"{self.who.site.root}/tables/{self.room.id}",
            view=view,
            hosting=self.who.phone == self.table.host,
            OPPONENT_NAMES=opponents.NAMES,
            **values,
        )

    def redirect(self, view: str = "", **query: object) -> Response:
        return responses.redirect(self.request, f"/tables/{self.room.id}{view}", **query)

    def to_sheet(self, seat: int, cell: int | None = None) -> Response:
        return self.redirect("/tally", round=self.table.round, seat=seat, cell=cell)


async def play(request: Request) -> Response:
    visit = Visit(request)
    table = visit.table
    view = Play(table, visit.who.phone, visit.chosen)
    if not table.paperless:
        return visit.page("dice", "", play=view)
    if not table.game:
        return visit.page("gathering", "")
    if table.game.over:
        return await _game_over(visit, view)
    return visit.page("game", "", play=view, hint=await _hint(visit, view))


async def _hint(visit: Visit, view: Play) -> coaching.Hint | None:
    """A hint lasts until the dice change or the move is made."""
    table = visit.table
    asked = visit.query.maybe_number("hint") == table.moment
    if not (asked and table.hints and table.game and view.seat and view.to_move):
        return None
    try:
        return await visit.coach(coaching.hint, table.game, table.lineup.index(view.seat.id))
    except MissingExtra as error:
        return coaching.Hint((msg("web.play.no_hint"), *error.faults), ())


async def _game_over(visit: Visit, view: Play) -> Response:
    seat = view.chosen if view.seat == view.chosen else None
    seat = seat or next(iter(view.held), None)
    try:
        lessons = await visit.coach(coaching.review, visit.table, seat) if seat else []
    except MissingExtra as error:
        lessons = [coaching.Lesson(fault) for fault in error.faults]
    return visit.page("game_over", "", play=view, seat=seat, lessons=lessons)


async def tally(request: Request) -> Response:
    """An address names its round, so that a rematch takes every phone back to the dice."""
    visit = Visit(request)
    table, seat, round_ = visit.table, visit.chosen, visit.query.maybe_number("round")
    if table.paperless or round_ not in (None, table.round):
        return visit.redirect()
    if round_ is None:
        own = table.seats_of(visit.who.phone)
        if len(own) == 1 and not own[0].done:
            return visit.to_sheet(own[0].id)
        return visit.redirect("/tally", round=table.round)
    if seat is None:
        return visit.page("tally", "/tally", total_of=total_of)
    editable = table.may(visit.who.phone, seat)
    view = Keypad(table, seat, _cursor(visit, seat) if editable else None)
    snapshot = visit.room.snapshots.get(seat.id) or Snapshot({}, ())
    return visit.page("keypad", "/tally", keypad=view, editable=editable, snapshot=snapshot)


def _cursor(visit: Visit, seat: Seat) -> CellIndex | None:
    cell = visit.query.maybe_number("cell")
    if cell is None:
        return None if seat.done else keypad.resume_at(visit.table, seat)
    place = divmod(cell, COLUMNS)
    known = place in keypad.places(visit.table.layout)
    return place if known and keypad.reachable(visit.table, seat, place) else None


async def players(request: Request) -> Response:
    return Visit(request).page("players", "/players", AWAY_MINUTES=AWAY_MINUTES)


async def screen(request: Request) -> Response:
    visit = Visit(request)
    return visit.page("screen", "/screen", play=Play(visit.table, visit.who.phone, visit.chosen))


async def events(request: Request) -> Response:
    visit = Visit(request)
    watching = visit.room.presence.watching(visit.who.phone)
    return responses.events(request, visit.room.bell, watching)


async def state(request: Request) -> Response:
    visit = Visit(request)
    return JSONResponse(state_of(visit.table, visit.who.t.language))


async def tap(request: Request) -> Response:
    form = await forms.posted(request)
    visit, do = Visit(request), form.text("do")
    if do == "opponent":
        await visit.coach(coaching.load)
    table = await visit.room.act(lambda now: action_for(replace(visit.tap(form), table=now)))
    if table.closed:
        return responses.redirect(request, "/home")
    if do == "cell":
        return _next_cell(visit, table, visit.tap(form))
    if do == "clear":
        return visit.to_sheet(visit.tap(form).seat.id)
    view = form.text("view") if form.text("view") in _VIEWS else ""
    if view == "/tally":
        return visit.redirect(view, round=table.round)
    # A host who moves for somebody stays with that seat until it has moved.
    chosen = form.maybe_number("chosen")
    throws = do in ("throw", "reroll", "keep") and table.active and table.active.id == chosen
    return visit.redirect(
        view,
        seat=chosen if throws or do == "take_back" else None,
        hint=form.maybe_number("hint") if do == "keep" else None,
    )


def _next_cell(visit: Visit, table: Table, tap: Tap) -> Response:
    """On to the next doubt or cell. A correction goes back to where the typing left off."""
    before, seat = tap.seat, table.seats[tap.seat.id]
    place = tap.form.maybe_number("row") or 0, tap.form.maybe_number("column") or 0
    if seat.doubts:
        return visit.to_sheet(seat.id)
    if before.doubts or seat.done:
        cursor = None
    elif visit.table.tally(before)[place[0]][place[1]] is OPEN:
        cursor = keypad.after(table, seat, place)
    else:
        cursor = keypad.resume_at(table, seat)
    return visit.to_sheet(seat.id, cursor[0] * COLUMNS + cursor[1] if cursor else _NO_CURSOR)


async def photo(request: Request) -> Response:
    """The body is the picture itself, so it is never written to a file."""
    picture = await request.body()
    visit = Visit(request)
    tap, site = visit.tap(visit.query), visit.who.site
    seat = tap.tallying()
    if site.reader is None:
        raise HTTPException(404)
    read = await site.reader(photos.read, picture, seat.name)

    def entered(table: Table) -> Action:
        replace(tap, table=table).tallying()
        layout = _named(read.sheet.layout, list(site.layouts.values()))
        cells, doubts = read.sheet.cells, sorted(read.crops)
        return act("photo", seat=seat.id, layout=pack_layout(layout), cells=cells, doubts=doubts)

    table = await visit.room.act(entered)
    twins = (s for s in table.seats if s.id != seat.id and s.cells == read.sheet.cells)
    notes = (*read.notes, *(msg("web.tally.same_as", name=twin.name) for twin in twins))
    visit.room.snapshots[seat.id] = Snapshot(read.crops, notes, visit.room.version)
    return visit.to_sheet(seat.id, None if read.crops else _NO_CURSOR)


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
