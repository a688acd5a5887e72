"""A cell that only looks empty is a question, and not a silent loss of points."""

from pathlib import Path

import cv2
import numpy as np
import pytest

from sheetgen.scan import read_photo
from tests.helpers import sheetgen
from tests.paper.pictures import Printed, crop
from tests.scan.photos import ROWS, as_file, filled, photo_of, rows_of, snap, written

pytestmark = pytest.mark.slow

LAST = (4, 3)  # the 3 of the unfinished last row


def doubts_after(change, rows=ROWS, style="colour"):
    """Change the last writing box on the paper, and read a photo of it."""
    paper = written([filled(rows)], style=style)[0].cut_out(6)
    box = paper.boxes.rows[LAST[0]].cells[LAST[1]].write
    centre = paper.origin + np.array(box.centre) * paper.scale
    change(paper.image, tuple(map(round, centre)), paper.scale)
    (reading,) = read_photo(snap(paper))
    return [(doubt.row, doubt.column) for doubt in reading.unsure]


@pytest.mark.parametrize("style", ["colour", "ink-saver", "mono"])
@pytest.mark.parametrize("colour", [(222, 170, 140), (255, 255, 255)], ids=["thumb", "glare"])
def test_a_hidden_writing_box_is_asked_about(colour, style):
    def hide(image, centre, scale):
        cv2.ellipse(image, centre, (round(10 * scale), round(7.5 * scale)), 0, 0, 360, colour, -1)

    assert LAST in doubts_after(hide, style=style)


def test_a_trace_of_pale_pencil_is_asked_about_and_clean_paper_is_not():
    def pale(image, centre, scale):
        cv2.circle(image, centre, round(2.5 * scale), (228, 228, 228), round(0.4 * scale))

    rows = (*ROWS[:4], "x5")
    assert LAST in doubts_after(pale, rows)
    assert doubts_after(lambda *_: None, rows) == []


def test_a_row_that_cannot_be_begun_yet_hides_nothing():
    def tint(image, centre, scale):
        x, y, reach = *centre, round(9 * scale)
        image[y - reach : y + reach, x - reach : x + reach, 2] //= 2

    assert doubts_after(tint, (*ROWS[:4], "x5")) == [LAST]
    assert doubts_after(tint, (*ROWS[:3], "x5")) == []


def test_a_scan_that_is_cropped_right_at_the_code_is_read():
    printed = Printed(dpi=300, per_page=2, style="ink-saver", marks=True)
    for place in printed.places:
        (reading,) = read_photo(
            as_file(crop(printed.picture(), printed.scale, place["frame"]), "PNG")
        )
        assert (reading.sheet.id, rows_of(reading)) == (place["id"], ("......",) * 5)


@pytest.mark.parametrize(("rows", "letter", "note"), [((), "B", "Nothing is"), (ROWS, "A", "same")])
def test_a_game_with_an_empty_or_repeated_sheet_is_not_recorded(rows, letter, note):
    Path("a.jpg").write_bytes(photo_of())
    Path("b.jpg").write_bytes(photo_of(filled(rows, letter)))
    done = sheetgen("scan", "a.jpg", "b.jpg", "--record", "--data", "games", code=1)
    assert note in done.stderr
    assert "empty or appears twice" in done.stderr
    assert not Path("games").exists()
