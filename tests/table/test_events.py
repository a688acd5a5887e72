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
from sheetgen.table.actions import act
from sheetgen.table.house import House

NAMES = ["Ana", "Ben", "Cem", "Dora", "Emil", "Fay", "Gil"]


@pytest.fixture
def house(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield House(store)


def lesson(house, names=NAMES, event=None, **order):
    order = PrintOrder(names=names, **{"tables": 2, "rounds": 2, "title": "5b", **order})
    printed = order.sheet_set()
    return printed, asyncio.run(events.seat_everybody(house, printed, event=event))


def seated(house, event="5b"):
    return {
        (room.table.plan_round, room.table.number): [seat.name for seat in room.table.present]
        for room in events.rooms_of(house, event)
    }


def finish(room):
    for seat in room.table.present:
        asyncio.run(room.act(lambda _, id=seat.id: act("total", seat=id, value=50 + id)))


def test_every_game_of_a_set_gets_its_table_once_and_outlasts_a_restart(house):
    printed, event = lesson(house)
    lesson(house)
    wanted = {where: [sheet.player for sheet in sheets] for where, sheets in printed.games.items()}
    assert (event, len(house.rooms)) == ("5b", 4)
    assert seated(house) == seated(House(house.store)) == wanted


def test_a_corrected_list_replaces_the_rounds_that_have_not_begun(house):
    lesson(house, NAMES[1:])
    lesson(house)
    finish(house.rooms[5])
    lesson(house, [*NAMES, "Hana"])
    assert sorted(house.rooms) == [5, 6, 9, 10]
    assert (rounds_with(house, "Ana"), rounds_with(house, "Hana")) == ([1, 2], [2])


def test_a_second_lesson_of_the_day_gets_all_its_rounds(house):
    lesson(house)
    for room in house.rooms.values():
        finish(room)
    lesson(house, seed=1)
    assert [room.table.plan_round for room in house.rooms.values()][4:] == [1, 1, 2, 2]


def test_two_classes_do_not_mix_even_without_a_title(house):
    first, second = (lesson(house, names, title="")[1] for names in (NAMES, NAMES[1:]))
    for event in (first, second):
        finish(events.rooms_of(house, event)[0])
    assert [len(house.store.games(event=event)) for event in (first, second)] == [1, 1]


def rounds_with(house, name):
    return [round_ for (round_, _), names in seated(house).items() if name in names]


def test_the_absent_leave_every_open_round_in_one_step_and_come_back_to_their_seats(house):
    lesson(house)
    before = seated(house)
    asyncio.run(events.leave_out(house, "5b", "Cem"))
    assert rounds_with(house, "Cem") == []
    for _ in range(2):
        asyncio.run(events.take_in(house, "5b", "cem"))
    assert seated(house) == before


def test_a_latecomer_joins_the_smallest_table_of_the_rounds_to_come(house):
    lesson(house)
    for room in events.rounds_of(house, "5b")[1]:
        finish(room)
    asyncio.run(events.take_in(house, "5b", "Hana"))
    asyncio.run(events.leave_out(house, "5b", "Ana"))
    assert (rounds_with(house, "Hana"), rounds_with(house, "Ana")) == ([2], [1])
    assert sorted(len(names) for (n, _), names in seated(house).items() if n == 2) == [3, 4]
    assert events.current_round(events.rounds_of(house, "5b")) == 2


@pytest.mark.parametrize("name", ["Hana", "Ana"])
def test_nobody_joins_a_slow_table_of_a_round_whose_sheets_are_coming_in(house, name):
    lesson(house)
    asyncio.run(events.leave_out(house, "5b", "Ana"))
    finish(next(room for room in events.rounds_of(house, "5b")[1] if room.table.named("Ana")))
    asyncio.run(events.take_in(house, "5b", name))
    assert rounds_with(house, name) == [2]


def test_a_latecomer_is_told_where_to_sit_and_refused_when_no_round_is_left(house):
    lesson(house)
    rooms = events.rooms_of(house, "5b")
    asyncio.run(events.take_in(house, "5b", "Hana"))
    told = {n: [(t.plan_round, t.number) for t in at] for n, at in events.latecomers(rooms).items()}
    assert told == {"Hana": [where for where, names in seated(house).items() if "Hana" in names]}
    for room in rooms[:-1]:
        finish(room)
    with pytest.raises(BadInput, match="Add the name at a table"):
        asyncio.run(events.take_in(house, "5b", "Ivo"))


def test_a_name_is_corrected_in_every_round_and_in_the_history(house):
    lesson(house)
    for room in events.rounds_of(house, "5b")[1]:
        finish(room)
    asyncio.run(events.rename(house, "5b", "Cem", "Cem Öz"))
    assert rounds_with(house, "Cem Öz") == [1, 2]
    assert "Cem Öz" in [p.name for game in house.store.games() for p in game.players]
    with pytest.raises(BadInput, match="already has a seat"):
        asyncio.run(events.rename(house, "5b", "Ana", "Gil"))


def test_a_long_list_without_tables_is_split_evenly(house):
    printed = arrange(CLASSIC, 50, names=[f"No. {n}" for n in range(50)])
    event = asyncio.run(events.seat_everybody(house, printed))
    assert [len(names) for names in seated(house, event).values()] == [25, 25]


def test_more_tables_than_can_be_open_are_refused_and_none_is_opened(house):
    printed = arrange(CLASSIC, 202, tables=101)
    with pytest.raises(BadInput, match="needs 101 tables"):
        asyncio.run(events.seat_everybody(house, printed))
    assert house.rooms == {}


def test_what_was_on_its_way_to_a_table_is_refused_once_that_is_closed(house):
    lesson(house)
    room = house.rooms[1]
    asyncio.run(room.act(lambda _: act("close")))
    with pytest.raises(IllegalMove):
        finish(room)
    assert [action["do"] for action in house.store.actions(1)] == ["open", "close"]
