import zlib
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from sheetgen import BadInput
from sheetgen.game import CLASSIC, Layout
from sheetgen.sets import arrange, distance, set_faults, set_warnings, sheet_id, sheet_index

SIX_ROWS = Layout(CLASSIC.rows[:1] * 6)
LETTERS = {"yellow": "Y", "blue": "B", "white": "W", "red": "R", "green": "G", "black": "K"}


def closest(rows):
    """The most places in which two of these rows agree, by comparing every pair."""
    grid = np.array([[CLASSIC.colour_ids.index(colour) for colour in row] for row in rows])
    equal = (grid[:, None] == grid[None]).sum(axis=2)
    np.fill_diagonal(equal, 0)
    return equal.max()


def shared(sheets):
    return max(closest(rows) for rows in zip(*(sheet.colours for sheet in sheets), strict=True))


def spelt(sheet):
    return " ".join("".join(LETTERS[colour] for colour in row) for row in sheet.colours)


def test_the_standard_sheets_never_change():
    assert {sheet.id: spelt(sheet) for sheet in arrange(CLASSIC).sheets} == {
        "A": "YBWRGK BRGKYW RKYWBG KWBGRY WGRYKB",
        "B": "BWGYKR WYKRBG YRBGWK RGWKYB GKYBRW",
        "C": "WGKBRY GBRYWK BYWKGR YKGRBW KRBWYG",
        "D": "GKRWYB KWYBGR WBGRKY BRKYWG RYWGBK",
        "E": "KRYGBW RGBWKY GWKYRB WYRBGK YBGKWR",
        "F": "RYBKWG YKWGRB KGRBYW GBYWKR BWKRGY",
    }


def test_what_a_seed_gives_never_changes():
    sets = [arrange(CLASSIC, count, seed=7) for count in (6, 18, 120, 360, 720)]
    sets.append(arrange(CLASSIC, 30, seed=7, tables=5))
    text = "".join(spelt(sheet) for one in sets for sheet in one.sheets)
    assert zlib.crc32(text.encode()) == 4074760335


def test_fewer_players_and_fewer_rows_get_the_first_of_the_standard_set():
    standard = arrange(CLASSIC).sheets
    assert arrange(CLASSIC, 4).sheets == standard[:4]
    short = arrange(Layout(CLASSIC.rows[:3])).sheets
    assert [sheet.colours for sheet in short] == [sheet.colours[:3] for sheet in standard]


def test_each_seed_gives_another_set():
    assert len({arrange(CLASSIC, seed=seed).sheets for seed in range(-50, 50)}) == 100


@pytest.mark.parametrize("seed", [0, 1, -5, 10**30])
@pytest.mark.parametrize(
    ("count", "most"),
    [(2, 0), (6, 0), (7, 1), (18, 1), (19, 2), (120, 2), (121, 3), (360, 3), (361, 4), (720, 4)],
)
def test_sheets_share_as_few_cells_as_their_number_allows(count, most, seed):
    sheets = arrange(SIX_ROWS, count, seed=seed).sheets
    apart = distance(sheets)
    assert len(sheets) == count
    assert shared(sheets) == apart.shared == apart.best == most
    assert all(len(set(column)) == 6 for s in sheets for column in zip(*s.colours, strict=True))
    assert [*set_faults(sheets), *set_warnings(sheets)] == []


@pytest.mark.parametrize("seed", range(20))
def test_any_two_rows_of_six_sheets_share_at_most_two_cells(seed):
    assert closest([row for s in arrange(SIX_ROWS, seed=seed).sheets for row in s.colours]) == 2


@pytest.mark.parametrize(("count", "tables"), [(30, 5), (31, 7), (8, 2), (120, 20), (150, 25)])
def test_tables_are_even_and_share_no_cell(count, tables):
    sheets = arrange(CLASSIC, count, seed=count, tables=tables).sheets
    sizes = Counter(sheet.table for sheet in sheets)
    assert sorted(sizes) == list(range(1, tables + 1))
    assert max(sizes.values()) - min(sizes.values()) <= 1
    assert {shared([s for s in sheets if s.table == table]) for table in sizes} == {0}
    assert shared(sheets) <= (2 if tables <= 20 else 4)
    assert list(set_warnings(sheets)) == []


@pytest.mark.parametrize(
    ("count", "tables", "reason"),
    [(721, None, "only 720 different sheets"), (31, 5, "Choose 6 to 31"), (3, 4, "Choose 1 to 3")],
)
def test_an_impossible_set_is_refused_with_the_reason(count, tables, reason):
    with pytest.raises(BadInput, match=reason):
        arrange(CLASSIC, count, tables=tables)


def test_ids_go_on_after_z():
    assert [sheet_id(index) for index in (0, 25, 26, 701, 719)] == ["A", "Z", "AA", "ZZ", "AAR"]
    assert [sheet_index(sheet_id(index)) for index in range(720)] == list(range(720))


def test_a_set_that_could_be_more_varied_gets_a_warning():
    first, second = arrange(CLASSIC, 2).sheets
    second = replace(second, colours=(first.colours[0], *second.colours[1:]))
    assert distance([first, second]).shared == 6
    assert {w.key for w in set_warnings([first, second])} == {
        "sets.column_repeats",
        "sets.too_close",
    }
