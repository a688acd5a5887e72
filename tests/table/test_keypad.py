"""Entering a paper sheet: keys, totals alone, slips, and the check against the dice."""

import random
from dataclasses import replace

import pytest

from sheetgen.errors import BadInput
from sheetgen.game import CLASSIC
from sheetgen.history.packing import pack_layout
from sheetgen.sets import arrange
from sheetgen.table import keypad
from sheetgen.table.checking import checked
from sheetgen.table.paper_tally import pack_sheet
from sheetgen.table.taps import RefusalWithChoices
from sheetgen.tally.notation import format_row
from tests.games import paper_game
from tests.table.tables import ONE_ROW, Evening, do


def test_a_total_alone_ranks_beside_a_typed_sheet_and_can_be_changed_either_way():
    game = Evening("Ana", "Ben")
    game.enter(0, "654321")
    game.tap("host", "total", seat=1, total=" 61 ")
    assert game.totals == [("Ben", 61), ("Ana", 42)]
    game.tap("host", "total", seat=1, total=0)
    assert game.totals == [("Ana", 42), ("Ben", 0)]
    game.enter(1, "6", done=False)
    assert game.totals is None
    game.tap("host", "done", seat=1)
    assert game.totals == [("Ana", 42), ("Ben", 7)]


@pytest.mark.parametrize("typed", ["211", "-1", "6x", "", "9" * 5000])
def test_a_total_that_no_sheet_can_have_is_refused(typed):
    assert "0 to 210" in str(Evening("Ana").refusal(BadInput, "host", "total", seat=0, total=typed))


@pytest.mark.parametrize(
    ("before", "key", "total"),
    [
        ("65", {"row": 0, "column": 2, "value": 5}, 16 + 3),
        ("6.", {"row": 0, "column": 2, "value": "x"}, 6 + 1),
        ("65", {"row": 1, "column": 0, "value": 6}, 11 + 3 + 6 + 1),
    ],
)
def test_a_slip_is_refused_and_then_counted_with_one_tap(before, key, total):
    game = Evening("Ana")
    game.enter(0, before, done=False)
    [(label, form)] = game.refusal(RefusalWithChoices, "host", "cell", seat=0, **key).choices
    game.send("host", form)
    game.tap("host", "done", seat=0)
    assert (str(label), game.totals) == ("Count it anyway", [("Ana", total)])
    assert len(game.table.result.players[0].slips) == 1
    game.refusal(
        RefusalWithChoices, "host", "cell", seat=0, row=0, column=1, value=6
    )  # the next one asks again


def test_a_slip_in_a_photo_or_a_gap_left_by_erasing_is_asked_about_at_the_end():
    game = Evening("Ana", "Ben", layout=ONE_ROW)
    cells = [[6, None, 0, 3, 2, 1]]
    game.table = do(
        game.table, "photo", seat=0, layout=pack_layout(ONE_ROW), cells=cells, doubts=[]
    )
    game.enter(1, "65x", done=False)
    game.tap("host", "erase", seat=1, row=0, column=1)
    for seat in (0, 1):
        game.send("host", game.refusal(RefusalWithChoices, "host", "done", seat=seat).choices[0][1])
    assert game.totals == [("Ana", 12 + 10), ("Ben", 6 + 1)]


def sheet_of(row, layout=ONE_ROW, letter=0):
    return replace(arrange(layout).sheets[letter], cells=(row,))


def test_a_photo_of_another_variant_changes_the_table_only_after_a_yes():
    game, sheet = Evening("Ana"), sheet_of((6, 5, 4, 3, 2, 1))
    with pytest.raises(RefusalWithChoices, match="another variant"):
        game.photograph(0, sheet)
    game.photograph(0, sheet, anyway=1)
    assert game.table.layout.rows == ONE_ROW.rows


def test_the_same_sheet_is_known_after_a_doubt_was_answered_and_a_cell_corrected():
    game, sheet = Evening("Ana", "Ben", layout=ONE_ROW), sheet_of((6, 5, 4, 3, 2, 1))
    game.photograph(0, sheet, doubts=((0, 0),))
    game.enter(0, "12")
    with pytest.raises(RefusalWithChoices, match="already entered for Ana"):
        game.photograph(1, sheet, doubts=((0, 0),))
    game.photograph(0, sheet)  # her own photo, once more
    game.photograph(1, sheet_of((6, 5, 4, 3, 1, 1), letter=1))  # another sheet, played much alike
    assert [game.table.card(seat).points for seat in game.table.seats] == [42, 35]


def test_backspace_takes_the_marked_cell_if_it_is_filled_and_else_the_one_before():
    game = Evening("Ana")
    game.enter(0, "654", done=False)
    erased = [keypad.erased_by_backspace(game.table.tally.cards[0], m) for m in (1, 3, 30)]
    assert erased == [(0, 1), (0, 2), (4, 5)]


def played(printed, seed):
    """A table that has thrown a whole game, and what its players' sheets show."""
    sheets, turns = paper_game(printed, random.Random(seed))
    game = Evening("Ana", "Ben", "Cy")
    for faces in turns:
        game.throw(*faces.values())
    return game, [[format_row(row, "") for row in sheet.cells] for sheet in sheets]


def fits(game):
    return {player.name: player.fit.fits for player in checked(game.table).players}


def test_honest_sheets_fit_the_tables_dice_and_a_wrong_number_gets_a_note():
    game, sheets = played(arrange(CLASSIC).sheets[2:5], seed=3)
    for seat, rows in enumerate(sheets):
        game.enter(seat, *rows)
    assert fits(game) == {"Ana": True, "Ben": True, "Cy": True}
    noted = set()
    for value in "123456":
        game.tap("host", "cell", seat=1, row=0, column=0, value=value)
        result = checked(game.table)
        noted |= {note.place.player for note in result.warnings}
        assert [p.total for p in result.players] == [p.total for p in game.table.result.players]
    assert noted == {"Ben"}


def test_a_photo_of_another_set_is_judged_and_the_typed_sheets_are_not():
    printed = arrange(CLASSIC, seed=5).sheets[:3]
    game, sheets = played(printed, seed=3)
    for seat, rows in enumerate(sheets):
        game.enter(seat, *rows)
    shown = {
        "cells": game.table.tally.cards[0].cells,
        "doubts": [],
        "sheet": pack_sheet(printed[0]),
    }
    game.table = do(game.table, "photo", seat=0, layout=pack_layout(CLASSIC), **shown)
    game.tap("host", "done", seat=0)
    assert fits(game) == {"Ana": True, "Ben": None, "Cy": None}
    assert checked(game.table).warnings == ()


def test_somebody_who_came_in_the_middle_of_the_game_is_not_judged():
    sheets, turns = paper_game(arrange(CLASSIC).sheets[:1], random.Random(1))
    game = Evening("Ana")
    for number, faces in enumerate(turns):
        game.throw(*faces.values())
        if number == 5:
            game.tap("host", "add", names="Ben")
    game.enter(0, *(format_row(row, "") for row in sheets[0].cells))
    game.enter(1, "654321")
    assert fits(game) == {"Ana": True, "Ben": None}
