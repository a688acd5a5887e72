"""Weighing ink, ticks and rules, on answers of the networks that are written out here."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetgen.game import Layout
from sheetgen.game.rows import sheet_faults
from sheetgen.scan import network
from sheetgen.scan.judge import THRESHOLD, judge
from sheetgen.tally.notation import format_row

CLASSES = {"x": network.CROSSED, ".": network.EMPTY, "/": network.SLASHED, "?": network.MUDDLED}


def verdict(*rows, twins=()):
    """Rows of cells. ``1/`` is half a 1 and half a slash, ``+`` a tick and ``#`` a struck die."""
    cells = " ".join(rows).split()
    writing = np.full((len(cells), network.WRITING_CLASSES), 1e-4)
    heads = np.full((len(cells), network.HEAD_CLASSES), 1e-4)
    for index, cell in enumerate(cells):
        shapes = [
            CLASSES.get(shape) if shape in CLASSES else int(shape) for shape in cell.strip("+#")
        ]
        writing[index, shapes] = 1
        heads[index, 2 * ("#" in cell) + ("+" in cell)] = 1
    layout = Layout(((6, 5, 4, 3, 2, 1),) * len(rows))
    shapes = np.eye(len(cells))
    shapes[list(twins)] = shapes[list(twins)].sum(0)
    found = judge(layout, *(part / part.sum(1, keepdims=True) for part in (writing, heads)), shapes)
    asked = np.argwhere(found.confidence < THRESHOLD).tolist()
    return [format_row(row, "") for row in found.cells], asked


def test_a_forgotten_tick_is_no_question():
    assert verdict("6+ 5+ 4+ 3 2+ 1+") == (["654321"], [])


def test_a_tick_on_a_number_that_is_no_hit_is_a_question():
    assert verdict("6+ 3+ 4+ 3+ 2+ 1+") == (["634321"], [[0, 1]])


def test_a_tick_alone_is_a_question():
    assert verdict("6+ 5+ .+ . . .")[1] == [[0, 2]]
    assert verdict("6+ 5+ .+ . . .", twins=(2, 3))[1] == [[0, 2]]


def test_a_tick_decides_between_a_slash_and_a_1():
    assert verdict("6+ 5+ 4+ 3+ 2+ 1/+") == (["654321"], [])


def test_a_stroke_is_a_slash_among_slashes_and_a_1_among_crosses():
    assert verdict("/ / / 1/ / /")[0] == ["xxxxxx"]
    assert verdict("x x x 1/ x x")[0] == ["xxx1xx"]


@pytest.mark.parametrize("strike", ["x", ".#"])
def test_slanted_1s_are_not_struck_in_silence_where_the_player_strikes_otherwise(strike):
    _, asked = verdict(f"{strike} 1/ {strike} 1/ {strike} 1/", "1/ 1/ . . . .")
    assert [0, 1] in asked and [1, 0] in asked


def test_a_stroke_behind_an_open_cell_cannot_be_a_strike():
    assert verdict("6+ . 1/ . . .")[0] == ["6.1..."]


def test_the_cap_does_not_make_the_legal_reading_sure():
    assert verdict("6+ 5+ 35 3+ 2+ 1+") == (["653321"], [[0, 2]])
    assert verdict("6+ 5+ 45+ 3+ 2+ 1+") == (["654321"], [[0, 2]])


def test_a_tick_does_not_settle_a_correction():
    assert verdict("6+ 5+ 4?+ 3+ 2+ 1+") == (["654321"], [[0, 2]])


@pytest.mark.parametrize("ink", ["14", "1?", "14?"])
def test_a_tick_under_a_printed_1_settles_an_odd_1(ink):
    assert verdict(f"6+ 5+ 4+ 3+ 2+ {ink}+") == (["654321"], [])
    assert verdict(f"6+ 5+ 4+ 3+ 2+ {ink}")[1] == [[0, 5]]


def test_a_tick_under_a_printed_1_does_not_settle_a_clear_4():
    assert verdict("6+ 5+ 4+ 3+ 2+ 4+")[1] == [[0, 5]]


def test_an_odd_digit_is_settled_by_its_twin_in_the_same_hand():
    assert verdict("6+ 14 4+ 3+ 2+ 14+")[1] == [[0, 1]]
    assert verdict("6+ 14 4+ 3+ 2+ 14+", twins=(1, 5)) == (["614321"], [])


def test_a_struck_die_strikes_an_empty_cell_and_casts_doubt_on_a_digit():
    assert verdict(".# .# 2 2# . .") == (["xx22.."], [[0, 3]])


def test_an_empty_cell_above_a_begun_row_is_a_question():
    assert verdict("6+ 5+ . 3+ 2+ 1+", "4 3 2 . . .") == (["65x321", "432..."], [[0, 2]])


@given(st.integers(0, 10**6), st.lists(st.tuples(*[st.integers(1, 6)] * 6), min_size=1, max_size=6))
def test_the_best_guess_is_always_a_legal_sheet(seed, rows):
    rng, layout = np.random.default_rng(seed), Layout(tuple(rows))
    writing, heads = (
        rng.dirichlet([0.1] * classes, 6 * len(rows))
        for classes in (network.WRITING_CLASSES, network.HEAD_CLASSES)
    )
    assert not list(sheet_faults(layout, judge(layout, writing, heads).cells))


def test_the_model_is_small_and_of_the_format_that_we_read():
    assert network.MODEL.stat().st_size < 1_000_000
    with np.load(network.MODEL) as model:
        assert model["format"] == network.MODEL_FORMAT
