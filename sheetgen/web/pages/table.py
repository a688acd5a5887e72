"""The pages on which a table plays: its dice, its players, its rules and its big screen."""

from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from sheetgen.errors import MissingExtra
from sheetgen.game.rulebook import Rulebook
from sheetgen.locales import msg
from sheetgen.table import coaching
from sheetgen.table.state import Paperless, Seat
from sheetgen.web import responses
from sheetgen.web.views import Play, state_of
from sheetgen.web.visit import Visit, turn_name
from sheetgen.web.visitor import visitor


async def play(request: Request) -> Response:
    visit = Visit(request)
    table, watched, helped = visit.table, visit.seat(), visit.seat("for")
    if (watched or helped) and visit.query.text("turn") != turn_name(table):
        return visit.redirect()
    view = Play(table, visit.who.phone, watched, helped)
    if not table.paperless:
        return await visit.page("dice", "", play=view)
    if not table.play.game:
        # A guest may have been reading the review when the host began the rematch.
        reading = table.previous and table.previous.result and not table.seats.hosted_by(view.phone)
        return await visit.page("gathering", "", review=await _review(visit) if reading else None)
    if table.play.game.over:
        return await visit.page("game_over", "", play=view, review=await _review(visit))
    return await visit.page("game", "", play=view, hint=await _hint(visit, view))


async def _hint(visit: Visit, view: Play) -> coaching.Hint | None:
    """The hint, if the address asks for one. It lasts until the dice change or the move is made."""
    table = visit.table
    asked = visit.query.maybe_number("hint") == table.dice.moment
    if not (asked and table.hints and table.play.game and view.seat and view.to_move):
        return None
    try:
        return await visit.tables.coach(
            coaching.hint, table.play.game, table.play.lineup.index(view.seat.id)
        )
    except MissingExtra as error:
        return coaching.Hint(msg("web.play.no_hint"), error.faults)


class Review(NamedTuple):
    """A game that has ended, and what the coach says about one of its sheets."""

    played: Paperless
    seat: Seat | None
    remarks: list[coaching.Remark]


async def _review(visit: Visit) -> Review | None:
    """The latest game that has ended, for the seat in the address or else for this phone's."""
    table, phone = visit.table, visit.who.phone
    if not (played := table.play if table.paperless and table.result else table.last_played):
        return None
    own = (seat for seat in table.seats.present if table.seats.holds(phone, seat))
    seat = next((seat for seat in (visit.seat(), *own) if seat and played.sheet(seat)), None)
    if seat is None or seat.opponent:
        return Review(played, seat, [])
    try:
        return Review(played, seat, await visit.tables.coach(coaching.review, played, seat))
    except MissingExtra as error:
        return Review(played, seat, [coaching.Remark(fault) for fault in error.faults])


async def last_game(request: Request) -> Response:
    visit = Visit(request)
    review = await _review(visit)
    return await visit.page("last_game", "", review=review) if review else visit.redirect()


async def players(request: Request) -> Response:
    visit = Visit(request)
    return await visit.page("players", "/players", outcome=await visit.outcome())


async def rules(request: Request) -> Response:
    visit = Visit(request)
    book, wall = Rulebook(visit.who.t, visit.table.layout), "screen" in visit.query
    return await visit.page("table_rules", "/rules", book=book, wall=wall)


async def screen(request: Request) -> Response:
    visit = Visit(request)
    table, who = visit.table, visit.who
    directing = who.local or table.seats.hosted_by(who.phone)
    view = Play(table, table.seats.host if directing else who.phone, big_screen=True)
    return await visit.page("screen", "/screen", play=view, directing=directing)


async def events(request: Request) -> Response:
    visit = Visit(request)
    return responses.events(request, visit.room.changes, visit.room.watching(visit.who.phone))


async def state(request: Request) -> Response:
    await visitor(request).site.tables.catch_up_if_changed()
    visit = Visit(request)
    result = (await visit.outcome()).result
    return JSONResponse(state_of(visit.table, visit.who.t.language, result))
