"""A printed seating becomes tables, on a real store."""

import asyncio
import time
from contextlib import closing
from datetime import date

import pytest

from sheetgen.errors import BadInput, IllegalMove
from sheetgen.game import CLASSIC
from sheetgen.history import players, table_log
from sheetgen.history import record as records
from sheetgen.history.record import record
from sheetgen.history.rights import Asker
from sheetgen.history.store import Store
from sheetgen.paper.order import PrintOrder
from sheetgen.sets import arrange
from sheetgen.table import lesson_tables
from sheetgen.table.open_tables import MAX_TABLES, OpenTables
from sheetgen.table.taps import act
from tests.history.stores import new_game, totals

NAMES = ["Ana", "Ben", "Cem", "Dora", "Emil", "Fay", "Gil"]
TEACHER = Asker("teacher", local=True)
YEAR = 365 * 24 * 3600


@pytest.fixture
def tables(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield OpenTables(store)


def lesson(tables, /, names=NAMES, event=None, **order):
    order = PrintOrder(names=names, **{"tables": 2, "rounds": 2, "title": "5b", **order})
    printed = order.sheet_set()
    return printed, asyncio.run(lesson_tables.start(tables, printed, event)).event.name


def rooms(tables, round_=None, event="5b"):
    return [r for r in lesson_tables.rooms_of(tables, event) if round_ in (None, r.table.round)]


def seated(tables, event="5b"):
    return {
        (room.table.round, room.table.number): [seat.name for seat in room.table.seats.present]
        for room in rooms(tables, event=event)
    }


def enter(room, seat, total):
    asyncio.run(room.act(lambda _: act("total", seat=seat, value=total)))


def finish(*rooms):
    for room in rooms:
        for seat in room.table.seats.present:
            enter(room, seat.id, 50 + seat.id)


def leave_out(tables, name):
    asyncio.run(lesson_tables.leave_out(tables, tables.store.event("5b"), name, TEACHER))


def take_in(tables, name):
    asyncio.run(lesson_tables.take_in(tables, tables.store.event("5b"), [name], TEACHER))


def rounds_with(tables, name):
    return [round_ for (round_, _), names in seated(tables).items() if name in names]


def points(room):
    return {seat.name: room.table.card(seat).points for seat in room.table.counted}


def later(monkeypatch, seconds):
    now = time.time
    monkeypatch.setattr("time.time", lambda: now() + seconds)


def test_every_game_of_a_set_gets_its_table_once_and_outlasts_a_restart(tables):
    printed, event = lesson(tables)
    lesson(tables)
    wanted = {where: [sheet.player for sheet in sheets] for where, sheets in printed.games.items()}
    assert (event, len(tables.rooms)) == ("5b", 4)
    assert seated(tables) == seated(OpenTables(tables.store)) == wanted


def test_an_unfinished_lesson_goes_on_after_a_year_and_another_class(tables, monkeypatch):
    lesson(tables)
    leave_out(tables, "Cem")
    take_in(tables, "Nora")
    finish(*rooms(tables, 1))
    enter(rooms(tables, 2)[0], 0, 77)
    before = {room.id: points(room) for room in rooms(tables)}
    later(monkeypatch, YEAR)
    lesson(tables, NAMES[1:], title="5c")
    restarted = OpenTables(tables.store)
    assert lesson(restarted)[1] == "5b"
    assert {room.id: points(room) for room in rooms(restarted)} == before
    assert len(tables.store.games()) == 2


def test_another_list_replaces_the_seating_only_while_nothing_is_entered(tables):
    lesson(tables, NAMES[1:])
    assert (lesson(tables)[1], rounds_with(tables, "Ana"), len(tables.rooms)) == ("5b", [1, 2], 4)
    enter(rooms(tables)[0], 0, 77)
    before = seated(tables)
    assert lesson(tables, [*NAMES, "Hana"])[1] == f"5b {date.today()}"
    assert (seated(tables), points(rooms(tables)[0])[before[1, 1][0]]) == (before, 77)


def test_a_finished_lesson_that_is_started_again_is_a_new_one(tables):
    lesson(tables, event="Maths")
    finish(*rooms(tables, event="Maths"))
    second = lesson(tables, event="Maths")[1]
    finish(rooms(tables, event=second)[0])
    assert (second, lesson(tables, event="Maths")[1]) == (f"Maths {date.today()}", second)
    assert [len(tables.store.history([name]).games) for name in ("Maths", second)] == [4, 1]


def test_two_classes_do_not_mix_even_without_a_title(tables):
    events = []
    for names in (NAMES, NAMES[1:]):
        events.append(lesson(tables, names, title="")[1])
        finish(rooms(tables, event=events[-1])[0])
    assert [len(tables.store.history([event]).games) for event in events] == [1, 1]


def test_the_absent_leave_every_open_round_in_one_step_and_come_back_to_their_seats(tables):
    lesson(tables)
    before = seated(tables)
    leave_out(tables, "cem")
    assert rounds_with(tables, "Cem") == []
    for _ in range(2):
        take_in(tables, "Cem")
    assert seated(tables) == before


def test_a_table_that_only_waited_for_the_absent_pupil_is_recorded(tables):
    lesson(tables)
    room = rooms(tables)[0]
    *others, last = room.table.seats.present
    for seat in others:
        enter(room, seat.id, 9)
    leave_out(tables, last.name)
    assert totals(tables.store.games()) == [[(seat.name, 9) for seat in others]]


def test_a_latecomer_joins_the_smallest_table_of_the_rounds_to_come(tables):
    lesson(tables)
    finish(*rooms(tables, 1))
    take_in(tables, "Hana")
    leave_out(tables, "Ana")
    assert (rounds_with(tables, "Hana"), rounds_with(tables, "Ana")) == ([2], [1])
    assert sorted(len(names) for (n, _), names in seated(tables).items() if n == 2) == [3, 4]


@pytest.mark.parametrize("name", ["Hana", "Ana"])
def test_nobody_joins_a_slow_table_of_a_round_whose_sheets_are_coming_in(tables, name):
    lesson(tables)
    leave_out(tables, "Ana")
    finish(next(room for room in rooms(tables, 1) if room.table.named("Ana")))
    take_in(tables, name)
    assert rounds_with(tables, name) == [2]


def test_a_latecomer_is_in_the_seating_and_refused_when_no_round_is_left(tables):
    lesson(tables)
    take_in(tables, "Hana")
    late = tables.store.seating(tables.store.event("5b")).late
    assert late == {(where, "Hana") for where, names in seated(tables).items() if "Hana" in names}
    finish(*rooms(tables)[:-1])
    with pytest.raises(BadInput, match="Add the name at a table"):
        take_in(tables, "Ivo")


def test_a_rename_in_the_record_reaches_the_tables_of_every_round(tables):
    lesson(tables)
    finish(*rooms(tables, 1))
    event = tables.store.event("5b")
    asyncio.run(tables.change(lambda store: players.rename(store, event, "Cem", "Cem Öz")))
    assert rounds_with(tables, "Cem Öz") == [1, 2]
    finish(*rooms(tables, 2))
    assert sum("Cem Öz" in game.sheets for game in tables.store.games()) == 2


def test_a_table_shows_what_a_file_recorded_and_keeps_its_own_edits(tables):
    lesson(tables)
    room = rooms(tables)[0]
    first, second, *rest = points(room)
    record(tables.store, [new_game({first: [[6, 5]], second: 2}, 1, 1)], "5b")
    asyncio.run(room.act(lambda _: act("erase", seat=0, row=0, column=1)))  # before any look
    record(tables.store, [new_game({second: 20}, 1, 1, replace=True)], "5b")
    assert totals(tables.store.games()) == [[(second, 20), (first, 14)]]
    asyncio.run(room.act(lambda _: act("done", seat=0)))
    assert totals(tables.store.games()) == [[(second, 20), (first, 7)]]
    assert points(room) == {first: 7, second: 20, **dict.fromkeys(rest, 0)}


def test_the_table_of_a_removed_game_is_blank_until_the_game_is_restored(tables):
    lesson(tables)
    finish(room := rooms(tables)[0])
    before = points(room)
    asyncio.run(tables.change(lambda store: records.remove(store, 1)))
    assert set(points(room).values()) == {0}
    asyncio.run(tables.change(lambda store: records.restore(store, 1)))
    assert points(room) == before


def test_a_long_list_without_tables_is_split_evenly(tables):
    printed = arrange(CLASSIC, 50, names=[f"No. {n}" for n in range(50)])
    event = asyncio.run(lesson_tables.start(tables, printed)).event
    assert [len(names) for names in seated(tables, event.name).values()] == [25, 25]


def test_twenty_rounds_at_six_tables_are_served_and_leave_room_for_another_table(tables):
    lesson(tables, [f"No. {n}" for n in range(12)], tables=6, rounds=20)
    asyncio.run(tables.open(TEACHER, "paper", CLASSIC))
    assert len(tables.rooms) == 121


def test_only_tables_without_entries_make_way_for_a_new_one(tables, monkeypatch):
    for number in range(MAX_TABLES):
        room = asyncio.run(tables.open(Asker(str(number)), "tally", CLASSIC))
        if number != 7:
            asyncio.run(room.act(lambda _: act("sit", names=["Ana", "Ben"])))
            enter(room, 0, 61)
    with pytest.raises(BadInput, match="100 tables are open"):
        asyncio.run(tables.open(TEACHER, "paper", CLASSIC))
    later(monkeypatch, YEAR)
    for number in range(MAX_TABLES):
        asyncio.run(tables.open(Asker(f"later {number}"), "paper", CLASSIC))
    assert set(range(1, MAX_TABLES + 1)) - set(tables.rooms) == {8}


def test_what_was_on_its_way_to_a_table_is_refused_once_that_is_closed(tables):
    lesson(tables)
    room = tables.rooms[1]
    table_log.close_tables(tables.store, "id = 1")
    with pytest.raises(IllegalMove, match="has been closed"):
        finish(room)
    assert (table_log.actions(tables.store, 1), 1 in tables.rooms) == ([], False)


def test_a_list_without_rounds_goes_on_in_the_middle_of_its_rematch(tables):
    printed = arrange(CLASSIC, names=["Ana", "Ben"])
    first = asyncio.run(lesson_tables.start(tables, printed)).event
    finish(tables.rooms[1])
    asyncio.run(tables.rooms[1].act(lambda _: act("rematch")))
    assert asyncio.run(lesson_tables.start(tables, printed)) == (first, True)
