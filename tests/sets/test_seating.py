from collections import Counter, defaultdict
from dataclasses import replace
from itertools import combinations
from zlib import crc32

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sheetgen import BadInput
from sheetgen.game import CLASSIC
from sheetgen.sets import arrange, set_faults, set_warnings


def seated(players, tables, rounds, **more):
    names = [f"P{number}" for number in range(players)]
    return arrange(CLASSIC, players, names=names, tables=tables, rounds=rounds, **more)


def tables_of(sheet_set):
    tables = defaultdict(list)
    for sheet in sheet_set.sheets:
        tables[sheet.round, sheet.table].append(sheet)
    return tables


def repeats(sheet_set):
    met, again = set(), 0
    for sheets in tables_of(sheet_set).values():
        for pair in combinations(sorted(sheet.player for sheet in sheets), 2):
            again += pair in met
            met.add(pair)
    return again


def check(sheet_set, players, rounds):
    """Everybody sits once in every round, and nobody at a table shares a cell with another."""
    places = Counter((sheet.round, sheet.player) for sheet in sheet_set.sheets)
    assert places == {(r + 1, f"P{p}"): 1 for r in range(rounds) for p in range(players)}
    for sheets in tables_of(sheet_set).values():
        for rows in zip(*(sheet.colours for sheet in sheets), strict=True):
            assert all(len(set(cell)) == len(sheets) for cell in zip(*rows, strict=True))
    assert list(set_faults(sheet_set.sheets)) == []
    assert sheet_set.repeats == repeats(sheet_set)


# Where a table has more chairs than there are tables, each later round must keep some together:
# a six spread over five tables leaves one pair, a five over four one, a six over two six.
@pytest.mark.parametrize("seed", [0, 1, 2])
@pytest.mark.parametrize(
    ("players", "tables", "rounds", "fewest"),
    [
        *[(16, 4, 5, 0), (30, 6, 4, 0), (28, 7, 6, 0), (30, 5, 2, 5), (28, 6, 3, 0), (9, 3, 4, 0)],
        *[(25, 5, 6, 0), (20, 5, 5, 0), (24, 6, 5, 0), (32, 8, 8, 0), (36, 6, 3, 0), (36, 9, 9, 0)],
        *[
            (35, 7, 7, 0),
            (24, 5, 6, 0),
            (30, 5, 3, 10),
            (20, 4, 2, 4),
            (12, 2, 2, 12),
            (4, 1, 3, 12),
        ],
    ],
)
def test_rounds_reach_the_fewest_repeats_possible(players, tables, rounds, fewest, seed):
    sheet_set = seated(players, tables, rounds, seed=seed)
    assert repeats(sheet_set) == fewest


@pytest.mark.slow
@settings(max_examples=20)
@given(st.data())
def test_every_round_has_everybody_at_even_tables(data):
    players, rounds = data.draw(st.integers(1, 40)), data.draw(st.integers(1, 5))
    tables = data.draw(st.integers(-(-players // 6), players))
    sheet_set = seated(players, tables, rounds)
    check(sheet_set, players, rounds)
    sizes = {len(sheets) for sheets in tables_of(sheet_set).values()}
    assert sizes <= {players // tables, -(-players // tables)}
    assert list(set_warnings(sheet_set.sheets)) == []


def test_a_seed_repeats_its_seating_for_good_and_another_gives_another():
    def order(seed):
        return " ".join(sheet.player for sheet in seated(28, 6, 4, seed=seed).sheets)

    assert crc32(order(7).encode()) == 499872876
    assert order(7) != order(8)


def test_round_one_is_the_set_without_rounds_and_no_sheet_comes_twice():
    sheets = seated(28, 6, 3).sheets
    assert tuple(replace(sheet, round=None) for sheet in sheets[:28]) == seated(28, 6, None).sheets
    assert len({sheet.colours for sheet in sheets}) == 84


@pytest.mark.slow
@pytest.mark.parametrize(
    "size", [(30, 6, 24), (360, 60, 2), (6, 2, 120), (1, 1, 720), (720, 120, 1)]
)
def test_the_largest_sets_are_seated(size):
    check(seated(*size), size[0], size[2])


def test_more_than_720_sheets_are_refused_with_the_rounds_that_fit():
    with pytest.raises(BadInput, match="Choose 1 to 25 rounds"):
        seated(28, 6, 26)


@pytest.mark.parametrize(("tables", "later"), [(None, {1, 2, 4}), (4, {1, 2, 3, 4})])
def test_a_lists_tables_set_round_one_and_further_players_fill_them_up(tables, later):
    sheet_set = seated(9, tables, 2, first_tables=[4, 1, 4, 2, 4, 1, 4, 4])
    check(sheet_set, 9, 2)
    games = {where: [s.player for s in sheets] for where, sheets in sheet_set.games.items()}
    assert [games[1, table] for table in (1, 2, 4)] == [
        ["P1", "P5"],
        ["P3", "P8"],
        ["P0", "P2", "P4", "P6", "P7"],
    ]
    assert {table for number, table in games if number == 2} == later
