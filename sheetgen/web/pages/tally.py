"""The pages on which paper sheets are entered: by keys, as a total, or from a photo."""

from dataclasses import dataclass, replace
from functools import cached_property

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from sheetgen.game import OPEN, Result
from sheetgen.game.rows import Place
from sheetgen.game.scoring import Fit
from sheetgen.locales import Message, msg
from sheetgen.table import keypad
from sheetgen.table.paper_tally import decide_photo, seat_of
from sheetgen.table.photos import Photo
from sheetgen.table.state import Seat, Table
from sheetgen.tally.scorecard import Scorecard
from sheetgen.web.jobs import photos
from sheetgen.web.visit import Visit

NO_MARK = -1  # in an address, for a sheet that is only looked over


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
        """Whether the next key changes its cell alone, and then takes the mark away.

        A second tap on the key must not reach the cell behind it.
        """
        settled = self.table.tally.is_done(self.seat) or bool(self.card.doubts)
        return self.mark is not None and (settled or self.mark < self.end)

    @property
    def hides_keys(self) -> bool:
        """A photo gets the whole screen until one of its cells is tapped."""
        return self.photo is not None and self.mark is None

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
        """The slips that nobody has agreed to, except those of the gap that is being filled."""
        card = self.card
        slips = () if card.doubts else card.uncounted
        if self.cursor and card.cell(self.cursor) is OPEN:
            slips = tuple(slip for slip in card.fill(self.cursor, 1).slips if slip in slips)
        return [keypad.wording(slip) for slip in slips]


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
    editable, card = await visit.may_change(seat, outcome), table.card(seat)
    if card.total is not None or (editable and "total" in visit.query and card.is_blank):
        return await visit.page("total", "/tally", seat=seat, editable=editable, outcome=outcome)
    snapshot = visit.room.photos.entered.get(seat.id) if editable else None
    view = Keypad(table, seat, _mark(visit, seat) if editable else None, outcome.result, snapshot)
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

    table = await visit.act(
        lambda now: decide_photo(visit.tap(visit.query, now), read.sheet, list(read.crops))
    )
    twins = (s for s in table.counted if s != seat and table.card(s).cells == read.sheet.cells)
    notes = (*read.notes, *(msg("web.tally.same_as", name=twin.name) for twin in twins))
    if table.round and read.sheet.round not in (None, table.round):
        notes += (msg("web.tally.other_round", round=read.sheet.round),)
    visit.room.photos.entered[seat.id] = replace(read, notes=notes)
    return visit.to_sheet(seat.id, cell=None if read.crops else NO_MARK)


async def crop(request: Request) -> Response:
    visit, path = Visit(request), request.path_params
    snapshot = visit.room.photos.entered.get(path["seat"])
    jpeg = snapshot.crops.get((path["row"], path["column"])) if snapshot else None
    if jpeg is None or not visit.table.seats.may(visit.who.phone, visit.table.seats[path["seat"]]):
        raise HTTPException(404)
    return Response(jpeg, media_type="image/jpeg")
