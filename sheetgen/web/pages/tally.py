"""The pages on which paper sheets are entered: by keys, as a total, or from a photo."""

import zlib
from dataclasses import dataclass
from functools import cached_property

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from sheetgen.game import COLUMNS, OPEN, Result
from sheetgen.game.rows import Place
from sheetgen.game.scoring import Fit
from sheetgen.locales import Message
from sheetgen.paper.geometry import geometry
from sheetgen.table import keypad
from sheetgen.table.paper_tally import decide_photo, seat_of
from sheetgen.table.photos import Photo
from sheetgen.table.state import Seat, Table
from sheetgen.table.taps import RefusalWithChoices
from sheetgen.tally.scorecard import Scorecard
from sheetgen.web import forms
from sheetgen.web.jobs import photos
from sheetgen.web.visit import Visit

NO_MARK = -1  # in an address, for a sheet that is only looked over
_FORM = "application/x-www-form-urlencoded"


@dataclass(frozen=True)
class Keypad:
    """One paper sheet being entered. Without a ``mark`` it is only looked over."""

    table: Table
    seat: Seat
    mark: int | None
    result: Result | None = None
    photo: Photo | None = None  # that is still to be confirmed

    @cached_property
    def card(self) -> Scorecard:
        return self.table.card(self.seat)

    @cached_property
    def cursor(self) -> Place | None:
        return keypad.marked(self.table.layout, self.mark)

    @property
    def end(self) -> int:
        """The mark at which typing goes on."""
        return keypad.resume_at(self.card)

    @property
    def can_go_on(self) -> bool:
        return keypad.marked(self.table.layout, self.end) is not None

    @property
    def correcting(self) -> bool:
        """Whether the next key only corrects its cell, after which no cell is marked.

        Otherwise a double tap on the key would overwrite the next cell too.
        """
        settled = self.table.tally.is_done(self.seat) or bool(self.card.doubts)
        return self.mark is not None and (settled or self.mark < self.end)

    @property
    def hides_keys(self) -> bool:
        """A photo gets the whole screen until one of its cells is tapped."""
        return self.photo is not None and self.mark is None

    @cached_property
    def photo_version(self) -> int:
        """Goes into the picture's address, so that a browser does not show the photo before."""
        return zlib.crc32(self.photo.picture) if self.photo else 0

    @property
    def cell_shape(self) -> float:
        """A printed cell's width over its height."""
        card = geometry(len(self.table.layout.rows), small=False).rows[0].cells[0].card
        return round(card.w / card.h, 3)

    @cached_property
    def keys(self) -> list[str]:
        """What the marked cell allows, as it is typed."""
        values = keypad.allowed(self.card, self.cursor) if self.cursor else []
        return [key for key, value in keypad.KEYS.items() if value in values]

    @property
    def erased(self) -> Place | None:
        if self.mark is None or self.card.doubts:
            return None
        return keypad.erased_by_backspace(self.card, self.mark)

    @property
    def fit(self) -> Fit | None:
        players = self.result.players if self.result else ()
        return next((player.fit for player in players if player.name == self.seat.name), None)

    @cached_property
    def faults(self) -> list[Message]:
        """The slips that nobody has agreed to, except those that filling the marked cell ends."""
        card = self.card
        slips = () if card.doubts else card.uncounted
        if self.cursor and card.cell(self.cursor) is OPEN:
            slips = tuple(slip for slip in card.fill(self.cursor, 1).slips if slip in slips)
        return [keypad.wording(slip) for slip in slips]


async def tally(request: Request) -> Response:
    """The list of sheets, or one sheet. An address from before a rematch leads to the new game."""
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
    editable, card = await visit.may_change(seat, outcome), table.card(seat)
    if card.total is not None or (editable and "total" in visit.query and card.is_blank):
        return await visit.page("total", "/tally", seat=seat, editable=editable, outcome=outcome)
    photo = visit.room.photos.entered.get(seat.id) if editable else None
    mark = _mark(visit, seat, photo) if editable else None
    view = Keypad(table, seat, mark, outcome.result, photo)
    return await visit.page("keypad", "/tally", keypad=view, editable=editable, outcome=outcome)


def _mark(visit: Visit, seat: Seat, photo: Photo | None) -> int | None:
    """The cell that the address names, or else where typing goes on. None for a complete sheet."""
    if "cell" not in visit.query:
        card = visit.table.card(seat)
        whole = visit.table.tally.is_done(seat) or (photo and not card.doubts)
        return None if whole else keypad.resume_at(card)
    mark = visit.query.maybe_number("cell")
    cells = len(visit.table.layout.rows) * COLUMNS
    return mark if mark in range(cells + 1) else None  # it may stand behind the last cell


async def photo(request: Request) -> Response:
    """Read a photo. The body is the picture itself, so it is never written to a file.

    If the body is a form instead, it answers a question about the picture that was sent before.
    """
    body = await request.body()
    answering = request.headers.get("content-type", "").startswith(_FORM)
    form = await forms.posted(request) if answering else forms.query(request)
    visit = Visit(request)
    reader, before, held = visit.who.site.reader, visit.table, visit.room.photos
    seat = seat_of(visit.tap(form, before))
    if reader is None:
        raise HTTPException(404)
    read = held.questioned.pop(seat.id, None)
    if not answering:
        read = await reader(photos.read, body, seat.name, before.dice.turns, before.layout)
    if read is None or "drop" in form:
        return visit.to_sheet(seat.id)
    try:
        await visit.act(lambda now: decide_photo(visit.tap(form, now), read))
    except RefusalWithChoices:
        held.questioned[seat.id] = read
        raise
    held.entered[seat.id] = read
    return visit.to_sheet(seat.id)


async def picture(request: Request) -> Response:
    visit, seat = Visit(request), request.path_params["seat"]
    photo = visit.room.photos.entered.get(seat)
    if photo is None or not visit.table.seats.may(visit.who.phone, visit.table.seats[seat]):
        raise HTTPException(404)
    return Response(photo.picture, media_type="image/jpeg")
