from dataclasses import replace
from itertools import product
from pathlib import Path

import cv2
import numpy as np
import pypdfium2
import pytest
import zxingcpp
from hypothesis import given
from hypothesis import strategies as st

from sheetgen import BadInput
from sheetgen.game import CLASSIC, Layout
from sheetgen.paper.code import decode, encode
from sheetgen.paper.marks import mark_modules
from sheetgen.paper.qr import sheet_modules
from sheetgen.sets import arrange
from tests.games import layouts
from tests.helpers import sheetgen
from tests.paper.pictures import MM, Printed, crop

pytestmark = pytest.mark.slow

DICTIONARY = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)


def marks_in(picture):
    corners, ids, _ = cv2.aruco.ArucoDetector(DICTIONARY).detectMarkers(picture)
    found = {} if ids is None else dict(zip(ids.ravel().tolist(), corners, strict=True))
    if cv2.__version__.startswith("4."):  # which takes some oblong shapes for marks
        found = {mark: at for mark, at in found.items() if np.ptp(np.ptp(at[0], axis=0)) < 4}
    return found


@pytest.mark.parametrize(
    ("paper", "per_page", "style"),
    list(product(["a4", "letter"], [1, 2, 4], ["colour", "ink-saver", "mono"])),
)
def test_real_detectors_find_four_marks_and_the_code_at_full_size(paper, per_page, style):
    rows = {"colour": 5, "ink-saver": 1, "mono": 6}[style]
    layout = Layout(CLASSIC.rows[:1] * rows)
    sheets = arrange(layout, per_page, names=["Zoë"]).sheets
    printed = Printed(sheets, dpi=300, paper=paper, per_page=per_page, style=style, marks=True)
    page, millimetre = printed.picture(), MM * printed.scale
    least_mark, least_code = (7.5, 14) if (paper, per_page) == ("letter", 4) else (8, 15)
    for index, (place, sheet) in enumerate(zip(printed.places, sheets, strict=True)):
        picture = np.ascontiguousarray(crop(page, printed.scale, place["frame"], -0.02))
        marks = marks_in(picture)
        assert sorted(marks) == list(range(4 * index, 4 * index + 4))
        assert (
            min(np.ptp(corners[0, :, 0]) + 1 for corners in marks.values())
            >= least_mark * millimetre
        )
        [code] = zxingcpp.read_barcodes(picture)
        assert code.position.top_right.x - code.position.top_left.x >= least_code * millimetre
        read = decode(code.bytes)
        assert (read.sheet.id, read.sheet.player) == (sheet.id, sheet.player)
        assert (read.sheet.colours, read.sheet.layout.rows) == (sheet.colours, layout.rows)
        assert read.small == (per_page == 4)


def test_our_marks_are_opencvs():
    for mark in range(48):
        theirs = cv2.aruco.generateImageMarker(DICTIONARY, mark, 6) == 0
        assert (np.array(mark_modules(mark)) == theirs).all()


def marked(*arguments):
    """Whether this call prints the marks and the code. It never prints one without the other."""
    said = sheetgen("generate", "--per-page", 1, *arguments).stdout
    pdf = pypdfium2.PdfDocument(Path("output/sheets.pdf").read_bytes())
    picture = pdf[len(pdf) - 1].render(1.5).to_numpy()
    found = len(marks_in(picture)), len(zxingcpp.read_barcodes(picture))
    assert found in ((4, 1), (0, 0))
    assert "print them with --marks" not in said or found == (0, 0)
    return found == (4, 1)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ([], False),
        (["--names", "Ana,Ben", "--title", "Sunday"], False),
        (["--marks"], True),
        (["--tables", 1], True),
        (["--rounds", 1], True),
        (["--names-file", "class.txt"], True),
        (["--names-file", "class.txt", "--tables", 1, "--no-marks"], False),
    ],
)
def test_only_a_class_gets_marks_unasked_and_a_reprint_is_like_the_first_print(arguments, expected):
    Path("class.txt").write_text("Ana\nBen\n")
    assert marked(*arguments) == expected
    assert marked("--only", "B") == expected
    assert marked("--only", "B", "--no-marks" if expected else "--marks") != expected


def test_generate_says_how_to_get_the_marks_unless_they_were_declined():
    assert "print them with --marks" in sheetgen("generate", "--players", 1).stdout
    assert "--marks" not in sheetgen("generate", "--players", 1, "--no-marks").stdout


@given(layouts(), st.integers(0, 719), st.text(st.characters(categories=["L"]), max_size=30))
def test_the_code_holds_all_that_scoring_needs(layout, index, name):
    sheet = replace(arrange(layout, index + 1).sheets[index], player=name or None)
    modules = np.pad(np.array(sheet_modules(sheet, True)), 4)
    [code] = zxingcpp.read_barcodes(np.kron(~modules, np.full((4, 4), 255)).astype(np.uint8))
    read = decode(code.bytes).sheet
    assert (read.layout.rows, read.layout.bonus) == (layout.rows, layout.bonus)
    assert (read.id, read.colours) == (sheet.id, sheet.colours)
    assert read.player in (name, None)


def test_the_code_of_format_1_never_changes():
    sheet = arrange(CLASSIC, 1, names=["Ana"]).sheets[0]
    assert encode(sheet, False) == ("T21:1:L:A:YK6::0054CQIB91:", b"Ana")
    assert decode(b"T21:1:L:A:YK6::0054CQIB91:Ana").sheet == sheet


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"T21:3:whatever", "newer sheetgen"),
        (b"hello", "not from a Twenty One sheet"),
        (b"T21:1:L:A:YK6::ZZ:", "not from a Twenty One sheet"),
    ],
)
def test_a_code_that_is_not_ours_is_refused(data, reason):
    with pytest.raises(BadInput, match=reason):
        decode(data)
