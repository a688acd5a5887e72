"""A tap on a table's page, and the page that comes after it."""

from starlette.requests import Request
from starlette.responses import Response

from sheetgen.files.names import clean_name
from sheetgen.table import coaching, keypad, lesson_tables
from sheetgen.table.actions import action_for
from sheetgen.table.paper_tally import place_of, seat_of
from sheetgen.table.state import Table
from sheetgen.table.taps import Tap
from sheetgen.web import forms, responses
from sheetgen.web.pages.tally import NO_MARK
from sheetgen.web.visit import Visit, turn_name

_VIEWS = ("", "/tally", "/players", "/rules", "/screen")


async def tap(request: Request) -> Response:
    form = await forms.posted(request)
    visit, do = Visit(request), form.text("do")
    made = visit.tap(form, visit.table)
    if do == "opponent":
        await visit.tables.coach(coaching.load)
    if visit.table.in_lesson and visit.who.may_enter(visit.table.event):
        if do in ("join", "add"):
            form = await lesson_tables.with_pupils_names(visit.tables, visit.table, form)
        if do == "rename" and action_for(made):
            names = made.seat.name, clean_name(form.text("name"))
            await lesson_tables.rename_pupil(visit.tables, visit.table, *names, visit.who.asker)
    table = await visit.act(lambda now: action_for(visit.tap(form, now)))
    if table.closed:
        return responses.redirect(request, "/home")
    if do in ("cell", "erase", "clear", "total"):
        return _after_entry(visit, table, made)
    view = form.text("view") if form.text("view") in _VIEWS else ""
    if do == "resume" and table.layout_fixed and not table.paperless and view != "/screen":
        view = "/tally"
    if view == "/tally":
        return visit.redirect(view, game=None if do in ("claim", "join") else table.game_number)
    # A phone that moves for several seats goes on showing this one, until somebody else throws.
    helped = form.maybe_number("for")
    throws = do in ("throw", "reroll", "keep") and table.active and table.active.id == helped
    stays = helped is not None and (throws or do in ("write", "strike", "take_back"))
    chosen = {"for": helped, "turn": turn_name(table)} if stays else {}
    return visit.redirect(view, **chosen, hint=form.maybe_number("hint") if do == "keep" else None)


def _after_entry(visit: Visit, table: Table, made: Tap) -> Response:
    """Where to go after an entry. The cell comes from the tap, so a key can be sent twice."""
    seat, do = table.seats[seat_of(made).id], made.form.text("do")
    if do == "total":
        at = [other.id for other in table.counted].index(seat.id)
        others = (*table.counted[at:], *table.counted[:at])
        due = next(
            (s for s in others if not table.tally.is_begun(s) and table.seats.holds(made.phone, s)),
            None,
        )
        if due and not table.result:
            return visit.to_sheet(due.id, total=1)
        return visit.redirect("/tally", game=table.game_number)
    if do == "clear" or table.card(seat).doubts:
        return visit.to_sheet(seat.id)
    if "correcting" in made.form:
        return visit.to_sheet(seat.id, cell=NO_MARK)
    mark = keypad.mark_of(place_of(made))
    return visit.to_sheet(seat.id, cell=mark + 1 if do == "cell" else mark)
