"""A printed seating becomes tables, on a real store."""

import asyncio
from contextlib import closing

import pytest

from sheetgen.errors import BadInput, IllegalMove
from sheetgen.game import CLASSIC
from sheetgen.history import Store
from sheetgen.paper.order import PrintOrder
from sheetgen.sets import arrange
from sheetgen.table import events
from sheetgen.table.open_tables import OpenTables
from sheetgen.table.taps import act

NAMES = ["Ana", "Ben", "Cem", "Dora", "Emil", "Fay", "Gil"]


@pytest.fixture
def tables(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield OpenTables(store)


def lesson(tables, names=NAMES, event=None, **order):
    order = PrintOrder(names=names, **{"tables": 2, "rounds": 2, "title": "5b", **order})
    printed = order.sheet_set()
    return printed, asyncio.run(events.seat_everybody(tables, printed, event=event))


def seated(tables, event="5b"):
    return {
        (room.table.round, room.table.number): [seat.name for seat in room.table.seats.present]
        for room in events.rooms_of(tables, event)
    }


def finish(room):
    for seat in room.table.seats.present:
        asyncio.run(room.act(lambda _, id=seat.id: act("total", seat=id, value=50 + id)))


def test_every_game_of_a_set_gets_its_table_once_and_outlasts_a_restart(tables):
    printed, event = lesson(tables)
    lesson(tables)
    wanted = {where: [sheet.player for sheet in sheets] for where, sheets in printed.games.items()}
    assert (event, len(tables.rooms)) == ("5b", 4)
    assert seated(tables) == seated(OpenTables(tables.store)) == wanted


def test_a_corrected_list_replaces_the_rounds_that_have_not_begun(tables):
    lesson(tables, NAMES[1:])
    lesson(tables)
    finish(tables.rooms[5])
    lesson(tables, [*NAMES, "Hana"])
    assert sorted(tables.rooms) == [5, 6, 9, 10]
    assert (rounds_with(tables, "Ana"), rounds_with(tables, "Hana")) == ([1, 2], [2])


def test_a_second_lesson_of_the_day_gets_all_its_rounds(tables):
    lesson(tables)
    for room in tables.rooms.values():
        finish(room)
    lesson(tables, seed=1)
    assert [room.table.round for room in tables.rooms.values()][4:] == [1, 1, 2, 2]


def test_two_classes_do_not_mix_even_without_a_title(tables):
    first, second = (lesson(tables, names, title="")[1] for names in (NAMES, NAMES[1:]))
    for event in (first, second):
        finish(events.rooms_of(tables, event)[0])
    assert [len(tables.store.games(event=event)) for event in (first, second)] == [1, 1]


def rounds_with(tables, name):
    return [round_ for (round_, _), names in seated(tables).items() if name in names]


def test_the_absent_leave_every_open_round_in_one_step_and_come_back_to_their_seats(tables):
    lesson(tables)
    before = seated(tables)
    asyncio.run(events.leave_out(tables, "5b", "Cem"))
    assert rounds_with(tables, "Cem") == []
    for _ in range(2):
        asyncio.run(events.take_in(tables, "5b", "cem"))
    assert seated(tables) == before


def test_a_latecomer_joins_the_smallest_table_of_the_rounds_to_come(tables):
    lesson(tables)
    for room in events.rounds_of(tables, "5b")[1]:
        finish(room)
    asyncio.run(events.take_in(tables, "5b", "Hana"))
    asyncio.run(events.leave_out(tables, "5b", "Ana"))
    assert (rounds_with(tables, "Hana"), rounds_with(tables, "Ana")) == ([2], [1])
    assert sorted(len(names) for (n, _), names in seated(tables).items() if n == 2) == [3, 4]
    assert events.current_round(events.rounds_of(tables, "5b")) == 2


@pytest.mark.parametrize("name", ["Hana", "Ana"])
def test_nobody_joins_a_slow_table_of_a_round_whose_sheets_are_coming_in(tables, name):
    lesson(tables)
    asyncio.run(events.leave_out(tables, "5b", "Ana"))
    finish(next(room for room in events.rounds_of(tables, "5b")[1] if room.table.named("Ana")))
    asyncio.run(events.take_in(tables, "5b", name))
    assert rounds_with(tables, name) == [2]


def test_a_latecomer_is_told_where_to_sit_and_refused_when_no_round_is_left(tables):
    lesson(tables)
    rooms = events.rooms_of(tables, "5b")
    asyncio.run(events.take_in(tables, "5b", "Hana"))
    told = {n: [(t.round, t.number) for t in at] for n, at in events.latecomers(rooms).items()}
    assert told == {"Hana": [where for where, names in seated(tables).items() if "Hana" in names]}
    for room in rooms[:-1]:
        finish(room)
    with pytest.raises(BadInput, match="Add the name at a table"):
        asyncio.run(events.take_in(tables, "5b", "Ivo"))


def test_a_name_is_corrected_in_every_round_and_in_the_history(tables):
    lesson(tables)
    for room in events.rounds_of(tables, "5b")[1]:
        finish(room)
    asyncio.run(events.rename(tables, "5b", "Cem", "Cem Öz"))
    assert rounds_with(tables, "Cem Öz") == [1, 2]
    assert "Cem Öz" in [p.name for game in tables.store.games() for p in game.players]
    with pytest.raises(BadInput, match="already has a seat"):
        asyncio.run(events.rename(tables, "5b", "Ana", "Gil"))


def test_a_long_list_without_tables_is_split_evenly(tables):
    printed = arrange(CLASSIC, 50, names=[f"No. {n}" for n in range(50)])
    event = asyncio.run(events.seat_everybody(tables, printed))
    assert [len(names) for names in seated(tables, event).values()] == [25, 25]


def test_more_tables_than_can_be_open_are_refused_and_none_is_opened(tables):
    printed = arrange(CLASSIC, 202, tables=101)
    with pytest.raises(BadInput, match="needs 101 tables"):
        asyncio.run(events.seat_everybody(tables, printed))
    assert tables.rooms == {}


def test_what_was_on_its_way_to_a_table_is_refused_once_that_is_closed(tables):
    lesson(tables)
    room = tables.rooms[1]
    asyncio.run(room.act(lambda _: act("close")))
    with pytest.raises(IllegalMove):
        finish(room)
    assert [action["do"] for action in tables.store.actions(1)] == ["open", "close"]
