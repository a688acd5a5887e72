"""Several sheets in one photo, and photos that must be taken again."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import ImageOps

from sheetgen.errors import BadInput
from sheetgen.paper.geometry import Box
from sheetgen.scan import read_photo
from tests.scan.photos import ROWS, as_file, filled, image_of, photo_of, rows_of, snap, written
from tools.training.camera import cover

pytestmark = pytest.mark.slow

FOUR = [ROWS[:1], ROWS[:2], ROWS[2:4], ROWS[1:]]


def page_of(letters, **options):
    sheets = [filled(rows, letter) for rows, letter in zip(FOUR, letters, strict=False)]
    return written(sheets, per_page=len(sheets), **options)


def begun(reading):
    return reading.sheet.id, tuple(row for row in rows_of(reading) if row != "......")


def refusal(photo):
    with pytest.raises(BadInput) as error:
        read_photo(photo)
    return str(error.value)


@pytest.mark.parametrize("letters", ["AB", "AA", "AM", "ABCD", "AAAA"])
def test_sheets_on_an_uncut_page_are_never_mixed_even_with_equal_marks(letters):
    readings = read_photo(snap(page_of(letters)[0], size=(2400, 2400), tilt=15, turn=20))
    assert sorted(map(begun, readings)) == sorted(zip(letters, FOUR, strict=False))


def test_a_copy_does_not_lend_its_mark_to_its_neighbour():
    left, right = page_of("AA")
    for paper, corner in ((left, 2), (right, 0)):
        cover(paper, paper.boxes.marks[corner], np.random.default_rng(0))
    readings = read_photo(snap(left, size=(2400, 1800)))
    assert sorted(map(begun, readings)) == [("A", FOUR[0]), ("A", FOUR[1])]


def test_an_unreadable_sheet_is_not_dropped_in_silence():
    left, right = page_of("AB")
    cover(right, right.boxes.code.inset(3), np.random.default_rng(0))
    assert "each sheet on its own" in refusal(snap(left, size=(2400, 1800)))


def test_the_edge_of_a_neighbour_is_only_mentioned():
    paper = page_of("AB")[0]
    (reading,) = read_photo(snap(replace(paper, image=paper.image[:, :1500])))
    assert begun(reading) == ("A", FOUR[0])
    assert "another sheet" in str(reading.warnings[0])


def test_a_sheet_that_lies_on_another_is_refused():
    lower, upper = (paper.cut_out(4) for paper in page_of("AB"))
    height, width = lower.image.shape[:2]
    table = np.full((2 * height, 2 * width, 3), 120, np.uint8)
    table[:height, :width] = lower.image
    table[height - 400 : -400, width - 400 : -400] = upper.image
    assert "on top of each other" in refusal(snap(replace(lower, image=table), size=(2400, 3000)))


def test_a_photo_without_a_sheet_is_refused():
    noise = np.random.default_rng(0).integers(0, 256, (600, 800, 3), np.uint8)
    assert "No sheet was found" in refusal(as_file(noise, "PNG"))


@pytest.mark.parametrize("shape", [(1, 1), (2, 5000), (5000, 40)])
def test_a_sliver_of_a_picture_is_refused(shape):
    assert "No sheet was found" in refusal(as_file(np.zeros(shape, np.uint8), "PNG"))


@pytest.mark.parametrize("blur", [0.7, 2.5])
def test_a_blurred_photo_is_refused(blur):
    assert "blurred" in refusal(snap(written([filled()])[0].cut_out(6), blur=blur))


def test_a_dark_and_grainy_photo_is_refused():
    assert "better light" in refusal(snap(written([filled()])[0].cut_out(6), shadow=0.6, noise=40))


def test_a_sheet_without_its_lower_end_is_refused():
    assert "cut off" in refusal(as_file(written([filled()])[0].cut_out(6).image[:1200], "PNG"))


def test_a_corner_that_takes_cells_out_of_the_photo_is_refused():
    turned = image_of(snap(written([filled()])[0].cut_out(6), turn=35, tilt=0, size=(2000, 2000)))
    paper_starts = np.flatnonzero(np.asarray(turned.convert("L")).min(0) < 35)[0]
    cropped = turned.crop((paper_starts + 330, 0, 2000, 2000))
    assert "cut off" in refusal(as_file(np.asarray(cropped), "PNG"))


def test_a_sheet_under_a_napkin_is_refused():
    paper = written([filled()])[0].cut_out(6)
    cover(paper, Box(20, 60, 90, 80), np.random.default_rng(0))
    assert "covered" in refusal(snap(paper))


def test_a_mirrored_photo_is_read():
    (reading,) = read_photo(as_file(np.asarray(ImageOps.mirror(image_of(photo_of()))), "JPEG"))
    assert rows_of(reading) == ROWS
