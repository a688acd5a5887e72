"""The dice of a game settle doubts, and the sheets in photos are checked against them."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from sheetgen.game import CLASSIC, Colour
from sheetgen.game.colours import NAMED
from sheetgen.scan import Doubt, Reading, read_photo
from sheetgen.scan.throws import settled
from sheetgen.web.jobs import photos
from tests.helpers import sheetgen, sheetgen_json
from tests.scan.photos import filled, photo_of, rows_of

FULL = ("654321", "543211", "432111")
PLACE = (1, 2)  # its 3
OWN = replace(CLASSIC, colours=tuple(Colour(name, NAMED[name]) for name in list(NAMED)[6:]))


def turns_for(sheet):
    """One turn for each written row, which shows just the dice of that row."""
    rows = [dict(zip(*row, strict=True)) for row in zip(sheet.colours, sheet.cells, strict=True)]
    return [{c: row[c] for c in sheet.layout.colour_ids} for row in rows if all(row.values())]


def throws_file(turns):
    lines = (json.dumps({"turn": n, "dice": dice}) for n, dice in enumerate(turns, 1))
    Path("throws.jsonl").write_text("\n".join(lines))
    return "throws.jsonl"


def after_throws(guess, odds, clear=False, turns=None):
    """Settle a doubt about the 3, whose odds go by digit, with 8 for a muddle."""
    shares = np.full(9, 1e-6)
    shares[list(odds)] = list(odds.values())
    doubt = Doubt(*PLACE, tuple(shares), guess, clear)
    sheet = Reading(filled(FULL), (), False, ()).answered({PLACE: guess}).sheet
    reading = settled(Reading(sheet, (doubt,), False, ()), turns or turns_for(filled(FULL)))
    return reading.sheet.cells[1][2], bool(reading.unsure)


def test_the_dice_choose_between_two_readings():
    assert after_throws(2, {2: 0.6, 3: 0.4}) == (3, False)


def test_the_dice_tell_what_a_correction_ended_in():
    assert after_throws(2, {2: 0.1, 3: 0.05, 8: 0.85}) == (3, False)


def test_the_dice_put_nothing_into_a_cell_that_its_ink_does_not_hint_at():
    assert after_throws(2, {2: 0.6, 1: 0.2, 8: 0.2}) == (2, True)


def test_the_dice_never_override_a_clear_digit():
    assert after_throws(2, {2: 0.6, 3: 0.4}, clear=True) == (2, True)


def test_the_dice_of_another_game_settle_nothing():
    other = turns_for(filled(FULL, "B"))
    assert after_throws(2, {2: 0.6, 3: 0.4}, turns=other) == (2, True)


@pytest.mark.slow
@pytest.mark.parametrize("layout", [CLASSIC, OWN], ids=["classic", "own colours"])
def test_an_overwritten_digit_needs_no_question_once_the_dice_are_known(layout):
    sheet = filled(FULL, layout=layout)
    photo = photo_of(sheet, overwritten=[PLACE])
    assert [doubt.place for doubt in read_photo(photo)[0].unsure] == [PLACE]
    read = photos.read(photo, "Ana", turns_for(sheet), layout)
    assert (rows_of(read)[:3], read.doubts, read.sheet.colours) == (FULL, (), sheet.colours)
    Path("a.jpg").write_bytes(photo)
    (player,) = sheetgen_json("scan", "a.jpg", "--throws", throws_file(turns_for(sheet)))["players"]
    assert (player["total"], player["unsure"], player["fits"]) == (42 + 17 + 13, [], True)


@pytest.mark.slow
def test_a_miscopied_digit_counts_as_written_and_gets_a_hint():
    turns = turns_for(filled(FULL, "K"))
    Path("a.jpg").write_bytes(photo_of(filled(FULL, "K", "Ana")))
    Path("b.jpg").write_bytes(photo_of(filled(("654321", "542211", "432111"), "K", "Ben")))
    call = ("scan", "a.jpg", "b.jpg", "--throws", throws_file(turns))
    result = sheetgen_json(*call)
    told = [(p["name"], p["total"], p["fits"], p["sheet"]) for p in result["players"]]
    assert told == [("Ana", 72, True, "K"), ("Ben", 71, False, "K")]
    assert any(w.startswith("Ben, row 2") and "cell 3" in w for w in result["warnings"])
    ranking = [line for line in sheetgen(*call).stdout.splitlines() if line[:2] in ("1.", "2.")]
    assert [line.split()[-1] for line in ranking] == ["72", "?"]
