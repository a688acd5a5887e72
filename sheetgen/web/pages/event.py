"""A lesson's page: its rounds and tables, who is absent or late, and its end."""

from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import Response

from sheetgen.files.names import name_key
from sheetgen.history import lessons
from sheetgen.history.past_game import Event, History, PastGame
from sheetgen.history.seating import Seating, Where
from sheetgen.history.store import Store
from sheetgen.locales import msg
from sheetgen.table import lesson_tables
from sheetgen.table.rooms import Room
from sheetgen.table.taps import NotYours
from sheetgen.web import forms, render, responses
from sheetgen.web.visitor import Visitor, visitor


class TableLine(NamedTuple):
    """One table in the list. It leads to its room or, where that is closed, to its game."""

    number: int | None
    names: list[str]
    finished: bool
    room: Room | None = None
    game: PastGame | None = None


def _read(store: Store, who: Visitor, name: str) -> tuple[Event, Seating, History] | None:
    with store.transaction(writing=False):
        event = store.find_event(name)
        if event and who.may_see(event.name) and (seating := store.seating(event)):
            return event, seating, store.history([event.name])
    return None


async def overview(request: Request) -> Response:
    who, query = visitor(request), forms.query(request)
    tables = who.site.tables
    await tables.catch_up_if_changed()
    revision = tables.changes.revision
    if not (found := await tables.disk(_read, tables.store, who, query.text("name"))):
        return responses.redirect(request, "/home")
    event, seating, history = found
    waiting = [where for _, where in history.unfinished]
    rounds = _lines(seating, history, lesson_tables.rooms_of(tables, event.name))
    open_rounds, asked = [where.round for where in waiting], query.maybe_number("round")
    latecomers: dict[str, list[Where]] = {}
    for where, name in sorted(seating.late, key=lambda seat: (seat[1], seat[0].order)):
        if where in waiting and name not in seating.absent:
            latecomers.setdefault(name, []).append(where)
    present = {name for where in waiting for name in seating.present(where)}
    lacks_tables = any(not (line.room or line.finished) for own in rounds.values() for line in own)
    return render.page(
        request,
        "event",
        event=event,
        rounds=rounds,
        current=asked if asked in open_rounds else next(iter(open_rounds), None),
        finished=not waiting,
        present=sorted(present, key=name_key),
        absent=sorted(seating.absent, key=name_key),
        latecomers=latecomers,
        goes_on="goes_on" in query and bool(waiting),
        is_running=event.open_to_phones and not lacks_tables,
        organises=who.organises(event.name),
        may_enter=who.may_enter(event.name),
        revision=revision,
    )


def _lines(
    seating: Seating, history: History, rooms: list[Room]
) -> dict[int | None, list[TableLine]]:
    """The tables by round. Those that were opened by hand belong to no round, and come last."""
    waiting = {where for _, where in history.unfinished}
    room_at, game_at = {r.where: r for r in rooms}, {g.where: g for g in history.games}
    rounds: dict[int | None, list[TableLine]] = {}
    for where in seating.tables:
        room, game = room_at.get(where), game_at.get(where)
        names = list(game.sheets if game else seating.present(where))
        names = [seat.name for seat in room.table.counted] if room else names
        line = TableLine(where.table, names, where not in waiting, room, game)
        rounds.setdefault(where.round, []).append(line)
    for room in (room for room in rooms if not room.where.table):
        table, names = room.table, [seat.name for seat in room.table.counted]
        rounds.setdefault(None, []).append(TableLine(table.number, names, bool(table.result), room))
    return rounds


async def tap(request: Request) -> Response:
    who, form = visitor(request), await forms.posted(request)
    tables, layout = who.site.tables, who.site.default_layout
    do = form.choice("do", ("absent", "back", "late", "end", "go_on", "anew"))
    if not (found := await tables.disk(_read, tables.store, who, form.text("event"))):
        return responses.redirect(request, "/home")
    event, seating, _ = found
    if not who.may_enter(event.name):
        raise NotYours(msg("web.no.lesson_over"))
    if do in ("end", "go_on", "anew") and not who.organises(event.name):
        raise NotYours(msg("history.page.organiser_only"))
    match do:
        case "absent":
            await lesson_tables.leave_out(tables, event, form.text("name"), who.asker)
        case "back" if pupil := seating.pupil(form.text("name")):
            await lesson_tables.take_in(tables, event, [pupil], who.asker)
        case "late":
            names = lesson_tables.pupils_meant(seating, form, "names", expects_new=True)
            await lesson_tables.take_in(tables, event, names, who.asker)
        case "end":
            await tables.change(lambda store: lessons.end(store, event))
        case "go_on":
            await lesson_tables.go_on(tables, event, layout, who.asker)
        case "anew":
            event = await lesson_tables.start_anew(tables, event, layout, who.asker)
    return responses.redirect(request, "/event", name=event.name)
