"""A lesson or a club night at the served tables: one table for each place of its seating."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from sheetgen.errors import BadInput
from sheetgen.files.names import clean_name, join_names, name_key, split_names
from sheetgen.game import Layout
from sheetgen.history import lessons, players, table_log
from sheetgen.history.packing import pack_layout, pack_sheet
from sheetgen.history.past_game import Event
from sheetgen.history.rights import Asker
from sheetgen.history.seating import Seating, Where, nearest
from sheetgen.history.store import Store
from sheetgen.history.table_log import Action
from sheetgen.locales import msg
from sheetgen.sets import SheetSet
from sheetgen.table import seats
from sheetgen.table.fields import Fields
from sheetgen.table.open_tables import OpenTables
from sheetgen.table.rooms import Room
from sheetgen.table.state import MAX_PAPER_SEATS, Seat, Table
from sheetgen.table.taps import NotYours, RefusalWithChoices, act


async def start(
    tables: OpenTables, printed: SheetSet, name: str | None = None, by: Asker | None = None
) -> lessons.Started:
    """Go on with the lesson of these sheets, or begin it. Without ``by``, the server asks."""
    return await _start(tables, _seating_of(printed), printed.layout, name, by)


async def start_anew(tables: OpenTables, event: Event, layout: Layout, by: Asker) -> Event:
    """End this lesson, and begin another with the same seating. ``layout`` is the default one."""
    seating = await tables.disk(tables.store.printed_seating, event)
    if seating is None:
        return event
    return (await _start(tables, seating, layout, None, by, instead_of=event)).event


async def go_on(tables: OpenTables, event: Event, layout: Layout, by: Asker | None) -> None:
    """Let phones into a lesson again, and open the tables that it lacks."""

    def job(store: Store) -> None:
        lessons.open_to_phones(store, event, _organiser(by))
        _open_missing_tables(store, event, layout)

    await tables.change(job)


async def _start(
    tables: OpenTables,
    seating: Seating,
    layout: Layout,
    name: str | None,
    by: Asker | None,
    instead_of: Event | None = None,
) -> lessons.Started:
    def job(store: Store) -> lessons.Started:
        started = lessons.start(store, seating, name, _organiser(by), instead_of)
        _open_missing_tables(store, started.event, layout)
        return started

    return await tables.change(job)


def _organiser(by: Asker | None) -> str | None:
    return None if by is None or by.local else by.phone


def _seating_of(printed: SheetSet) -> Seating:
    """The seating of these sheets. A set without tables is split into as few as can hold it."""
    if not any(sheet.table for sheet in printed.sheets):
        count = len(printed.sheets)
        size = math.ceil(count / math.ceil(count / MAX_PAPER_SEATS))
        sheets = (replace(s, table=1 + index // size) for index, s in enumerate(printed.sheets))
        printed = replace(printed, sheets=tuple(sheets))
    return Seating.of_sheets(printed)


def _open_missing_tables(store: Store, event: Event, layout: Layout) -> None:
    if not (seating := store.seating(event)):
        return
    waiting = store.unfinished(event)
    for where in seating.tables:
        # A finished table without a round is not reopened, since it could not show its game.
        if (where.round or where in waiting) and not table_log.open_at(store, event, [where]):
            table_log.add_table(store, _opening(event, seating, where, layout), event, where)


def _opening(event: Event, seating: Seating, where: Where, layout: Layout) -> Action:
    sheets = seating.sheets.get(where, ())
    return act(
        "open",
        number=where.table or 1,
        paperless=False,
        layout=pack_layout(seating.layout or layout),
        host=event.organiser,
        event=event.name,
        plan=True,
        plan_round=where.round,
        names=seating.present(where),
        printed=[
            pack_sheet(replace(s, player=s.player and seating.pupil(s.player))) for s in sheets
        ],
    )


def rooms_of(tables: OpenTables, event: str) -> list[Room]:
    """The event's open tables, by round and number."""
    rooms = [r for r in tables.rooms.values() if name_key(r.table.event) == name_key(event)]
    return sorted(rooms, key=lambda r: (r.table.round or 0, r.table.number)) if event else []


def onward(tables: OpenTables, table: Table) -> list[tuple[Seat, Room]]:
    """Where this table's players sit in the next round."""
    rooms = rooms_of(tables, table.event) if table.round else []
    following = (room for room in rooms if room.table.round == (table.round or 0) + 1)
    seated = {name_key(s.name): room for room in following for s in room.table.seats.present}
    return [
        (s, seated[name_key(s.name)]) for s in table.seats.present if name_key(s.name) in seated
    ]


# Who is here


async def leave_out(tables: OpenTables, event: Event, name: str, by: Asker) -> None:
    """Mark a pupil as absent, and remove them from each table that has no sheet of theirs."""
    pupil = await tables.change(lambda store: lessons.leave_out(store, event, name))

    def absent(table: Table) -> Action | None:
        seat = table.named(pupil)
        stays = not seat or seat.left or table.tally.is_begun(seat) or seat.id in table.tally.ranked
        return act("remove", seat=seat.id) if seat and not stays else None

    for room in rooms_of(tables, event.name):
        if room.where.table:
            await room.act(absent, by)


async def take_in(tables: OpenTables, event: Event, names: Sequence[str], by: Asker) -> None:
    """Seat absent pupils again, and latecomers for the rounds to come."""
    places = await tables.change(
        lambda store: {name: lessons.take_in(store, event, name) for name in names}
    )
    for room in rooms_of(tables, event.name):
        await room.act(_decider_to_seat([name for name in names if room.where in places[name]]), by)


def _decider_to_seat(names: Sequence[str]) -> Callable[[Table], Action | None]:
    def decide(table: Table) -> Action | None:
        missing = [name for name in names if table.named(name) not in table.seats.present]
        return seats.sit_action(table, missing) if missing else None

    return decide


def pupils_meant(seating: Seating, form: Fields, field: str, expects_new: bool) -> list[str]:
    """The names in a form's field, spelt as the seating spells its pupils.

    A name that means no pupil raises a question, unless the form holds the answer. If the form
    ``expects_new`` names, only a name that is very like a pupil's raises one.
    """
    typed = form.text(field)
    whole = " ".join(typed.split())
    surname, _, first_name = whole.partition(",")
    if (pupil := seating.pupil(f"{first_name} {surname}")) and pupil in seating.absent:
        return [seating.pupil(whole) or pupil]
    names = [clean_name(typed)] if field == "name" or seating.pupil(whole) else split_names(typed)
    if not names:
        raise BadInput(msg("files.name_empty"))
    meant = [seating.pupil(name) or name for name in names]
    strangers = [] if "admitted" in form else seating.strangers(names)
    may_be_one = len(strangers) == len(names) == 2 and whole.count(",") == 1  # "Surname, Name"

    def instead(others: Sequence[str]) -> Fields:
        return form.with_values(**{field: others[0] if field == "name" else join_names(others)})

    for name in [whole] if may_be_one else strangers:
        offered = nearest(name, seating.pupils, only_if_alike=expects_new)
        if offered or may_be_one:
            choices = []
            if offered:
                rest = [] if may_be_one else [other for other in meant if other != name]
                choices.append((msg("web.event.means", name=offered), instead([*rest, offered])))
            if may_be_one:
                one = instead([whole]).with_values(admitted=1)
                choices.append((msg("web.event.admit", count=1, names=[whole]), one))
            admit = msg("web.event.admit", count=len(strangers), names=strangers)
            choices.append((admit, form.with_values(admitted=1)))
            question = seating.unknown(name) if offered else msg("web.event.one_or_two", text=whole)
            raise RefusalWithChoices(question, choices=choices)
    return meant


async def with_pupils_names(tables: OpenTables, table: Table, form: Fields) -> Fields:
    """The form of a tap that seats somebody at a lesson's table, with the pupils' own names."""
    seating = await tables.disk(_seating_at, tables.store, table)
    if not seating:
        return form
    if form.text("do") == "join":
        return form.with_values(name=pupils_meant(seating, form, "name", expects_new=False)[0])
    names = pupils_meant(seating, form, "names", expects_new=False)
    return form.with_values(names=join_names(names))


async def rename_pupil(tables: OpenTables, table: Table, old: str, new: str, by: Asker) -> None:
    """Rename a pupil of the seating in every round. Any other name is left to its table."""

    def job(store: Store) -> None:
        seating, event = _seating_at(store, table), store.find_event(table.event)
        if seating and seating.pupil(old):
            if not tables.rights.organises(by, table.event):
                raise NotYours(msg("web.no.rename_in_lesson"))
            if other := players.would_join(store, event, old, new):
                raise BadInput(msg("web.no.name_in_lesson", name=other))
            players.rename(store, event, old, new)

    await tables.change(job)


def _seating_at(store: Store, table: Table) -> Seating | None:
    return store.seating(store.find_event(table.event))
