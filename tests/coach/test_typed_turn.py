import pytest

from sheetgen.cli.typed_turn import read_dice, read_sheet, read_turn
from sheetgen.errors import BadInput
from sheetgen.game import CLASSIC
from sheetgen.sets import arrange
from tests.coach.tables import ODD

SHEETS = arrange(CLASSIC, names=["Ana"]).sheets
THROW = {"yellow": 3, "blue": 6, "white": 4, "red": 1, "green": 2, "black": 5}


@pytest.mark.parametrize(
    "typed",
    [
        "364125",
        " 3 6 4  1,2;5 ",
        "black 5, green 2, red 1, white 4, blue 6 and yellow 3",
        "GELB=3 blau:6 weiss4 rot 1 grün 2 schwarz 5",
        "3 amarillo, 6 azul, 4 blanco, 1 rojo, 2 verde y 5 negro",
        "y3 blu6 w4 r1 g2 bla5",
    ],
)
def test_dice_are_read_as_people_type_them(typed):
    assert read_dice(CLASSIC, typed, "en") == THROW


def test_a_layouts_own_colours_are_understood():
    typed = "gold 1, Light Blue 2, red 3, mi 4"
    assert read_dice(ODD, typed, "en") == {"Gold": 1, "light blue": 2, "Rot": 3, "mint": 4}


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "not a throw"),
        ("36412", "six numbers in the order yellow, blue"),
        ("3641255", "not a throw"),
        ("red 12", "not a throw"),
        ("red 1 blue", "not a throw"),
        ("364127", "no die shows 7"),
        ("bl 3", "does not name one die"),
        ("pink 3", "does not name one die"),
        ("red 3 rot 4", "red is given twice"),
    ],
)
def test_dice_that_are_not_clear_are_refused(typed, reason):
    with pytest.raises(BadInput, match=reason):
        read_dice(CLASSIC, typed, "en")


@pytest.mark.parametrize(
    "words",
    [
        ["A", "x523x1", "4.4"],
        ["a", "x 5 2 3 x 1", "4,,4"],
        ["ana", "+17", "4", ".", "4"],
        ["A", *"x523x14.4"],
    ],
)
def test_a_sheet_is_read_as_people_type_it(words):
    sheet = read_sheet(SHEETS, words)
    assert (sheet.id, sheet.total) == ("A", 17 + 9)
    assert sheet.cells[1] == (4, None, 4, None, None, None)


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ([], "letter on your sheet, A to F"),
        (["654321"], "letter on your sheet"),
        (["A", "66"], "sheet A, row 1, cell 2: 6 is above the printed 5"),
        (["B", "65", "65"], "sheet B, row 2, cell 1: This row has been started"),
        (["A", "+41"], "row 1: This row cannot come to 41"),
        (["A", *["+42"] * 5], "is full"),
        (["A", *["+42"] * 6], "6 rows, and the sheet has 5"),
    ],
)
def test_a_sheet_that_cannot_be_is_refused(words, reason):
    with pytest.raises(BadInput, match=reason):
        read_sheet(SHEETS, words)


def test_only_the_dice_of_open_cells_are_needed():
    assert read_turn(SHEETS, [["A", "65432"]], "black 1", 0, "en").throw.faces["black"] == 1
    with pytest.raises(BadInput, match=r"Add green\."):
        read_turn(SHEETS, [["A", "6543"]], "black 1", 0, "en")
    with pytest.raises(BadInput, match=r"Add yellow, blue, white, red, green\."):
        read_turn(SHEETS, [["A", "65432"], ["B"]], "black 1", 0, "en")


def test_two_players_cannot_share_a_sheet():
    with pytest.raises(BadInput, match="Sheet A is given twice"):
        read_turn(SHEETS, [["A"], ["Ana"]], "364125", 0, "en")
