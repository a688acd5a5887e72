"""From a photo to cells, through real PDFs and the simulated hand and camera."""

import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from sheetgen.game import STRUCK, Colour, Layout
from sheetgen.game.colours import NAMED
from sheetgen.scan import read_photo
from tests.scan.photos import ROWS, TOTAL, filled, photo_of, rows_of, snap, written
from tools.training import glyphs
from tools.training.camera import cover
from tools.training.hand import Hand, continental
from tools.training.paper import Pen
from tools.training.trials import run_trials

pytestmark = pytest.mark.slow


def read(photo):
    (reading,) = read_photo(photo)
    return reading


def unsure(reading):
    return [(doubt.row, doubt.column) for doubt in reading.unsure]


def test_a_tidy_sheet_is_read_without_a_question():
    reading = read(photo_of(filled(letter="C", player="Zoë")))
    assert (reading.sheet.id, reading.sheet.player) == ("C", "Zoë")
    assert (rows_of(reading), reading.sheet.total, reading.unsure) == (ROWS, TOTAL, ())
    assert reading.sheet.colours == filled(letter="C").colours


@pytest.mark.parametrize("style", ["colour", "ink-saver", "mono"])
@pytest.mark.parametrize(("paper", "per_page"), [("a4", 1), ("letter", 2), ("a4", 4)])
def test_every_style_and_size_is_read(style, paper, per_page):
    assert rows_of(read(photo_of(style=style, paper=paper, per_page=per_page))) == ROWS


@pytest.mark.parametrize("count", [1, 3, 6])
def test_numbers_and_bonus_come_from_the_code(count):
    layout = Layout(((2, 6, 6, 3, 5, 4),) * count, bonus=(2, 4, 8, 16, 32, 64))
    reading = read(photo_of(filled(["265x14"] * count, layout=layout)))
    assert reading.sheet.total == count * (18 + 8)


def test_a_layout_with_its_own_colours_says_so():
    colours = tuple(Colour(name, NAMED[name]) for name in list(NAMED)[6:])
    reading = read(
        photo_of(filled(["x523x1"], layout=Layout(((6, 5, 4, 3, 2, 1),), colours=colours)))
    )
    assert (reading.own_colours, rows_of(reading)) == (True, ("x523x1",))


@pytest.mark.parametrize(
    "shot",
    [
        {"turn": 90},
        {"turn": 180},
        {"turn": 235},
        {"tilt": 38},
        {"shadow": 0.6, "noise": 7, "quality": 50},
        {"shadow": 0.7, "noise": 16},
        {"curl": 0.08, "tilt": 20},
        {"size": (750, 1000)},
        {"size": (3000, 4000), "fill": 0.45},
    ],
    ids=str,
)
def test_a_hard_photo_is_read(shot):
    assert rows_of(read(snap(written([filled()])[0].cut_out(6), **shot))) == ROWS


@pytest.mark.parametrize("corner", range(4))
def test_one_mark_may_be_covered(corner):
    paper = written([filled()])[0].cut_out(6)
    cover(paper, paper.boxes.marks[corner], np.random.default_rng(0))
    assert rows_of(read(snap(paper, tilt=25, curl=0.04))) == ROWS


@pytest.mark.parametrize(
    "hand",
    [
        Hand(pen=Pen((0.62,) * 3, 0.35, grain=0.3)),
        Hand(pen=Pen((0.8, 0.1, 0.1), 1.2)),
        Hand(size=0.42, stray=1),
        Hand(ticks=0),
    ],
    ids=["faint pencil", "red felt pen", "small and off-centre", "no ticks"],
)
def test_other_hands_are_read(hand):
    assert rows_of(read(snap(written([filled()], hand=hand)[0].cut_out(6)))) == ROWS


@pytest.mark.parametrize(
    "way",
    [
        (glyphs.slash, "write"),
        (glyphs.dash, "write"),
        (glyphs.cross, "die"),
        (glyphs.slash, "card"),
    ],
    ids=lambda way: f"{way[0].__name__} on {way[1]}",
)
def test_other_ways_to_strike_are_read(way):
    paper = written([filled()], hand=Hand(strike_with=way))[0]
    assert rows_of(read(snap(paper.cut_out(6)))) == ROWS


def test_continental_ones_and_plain_xs_bring_hardly_a_question():
    rows, questions = ("1x31x1", "x111x1", "41x211", "1x1xx1", "x1x1.1"), 0
    for seed in range(5):
        hand = continental(Hand(), np.random.default_rng(seed))
        reading = read(snap(written([filled(rows)], hand=hand, seed=seed)[0].cut_out(6)))
        assert rows_of(reading) == rows
        questions += len(reading.unsure)
    assert questions <= 2  # of 150 cells


def test_a_scribble_is_a_strike_or_a_question_since_it_may_be_a_correction():
    paper = written([filled()], hand=Hand(strike_with=(glyphs.scribble, "write")))[0]
    reading = read(snap(paper.cut_out(6)))
    assert len(reading.unsure) <= 3  # of six scribbles
    assert rows_of(reading.answered(dict.fromkeys(unsure(reading), STRUCK))) == ROWS


def test_an_overwritten_digit_is_asked_about_with_its_picture():
    reading = read(photo_of(doubtful=[(1, 2)]))
    assert unsure(reading) == [(1, 2)]
    picture = Image.open(io.BytesIO(reading.picture))
    assert picture.format == "JPEG" and 75 < picture.width / 6 < picture.height / 5 < 225
    settled = reading.answered({(1, 2): 2})
    assert (settled.unsure, settled.sheet.total) == ((), TOTAL)


def test_digits_above_the_printed_number_are_asked_about():
    sheet = replace(filled(), cells=((6, 6, 5, 5, 3, 4),))
    assert unsure(read(photo_of(sheet))) == [(0, column) for column in range(1, 6)]


@pytest.mark.parametrize("part", ["card", "write"])
def test_a_covered_cell_is_asked_about(part):
    paper = written([filled()])[0].cut_out(6)
    cover(paper, getattr(paper.boxes.rows[4].cells[3], part).inset(1.5), np.random.default_rng(1))
    assert (4, 3) in unsure(read(snap(paper)))


def test_a_blank_sheet_is_all_open():
    reading = read(photo_of(filled([])))
    assert (rows_of(reading), reading.unsure) == (("......",) * 5, ())


def test_photos_can_be_read_in_several_threads_at_once():
    photos = [photo_of(filled(ROWS[:count], letter)) for count, letter in enumerate("ABCD", 1)]
    with ThreadPoolExecutor(4) as pool:
        assert [r.sheet.total for r in pool.map(read, photos)] == [42, 59, 77, 87]


def test_hard_photos_of_any_sheet_in_any_hand_are_rarely_wrong():
    outcomes = run_trials([glyphs.made_up_digit], photos=12, seed=1)
    assert outcomes.found == 12
    assert outcomes.right[~outcomes.overwritten].mean() > 0.985
