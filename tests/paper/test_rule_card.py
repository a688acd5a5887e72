from dataclasses import replace

import pytest
from hypothesis import given

from sheetgen.game import CLASSIC, OPEN, STRUCK, Colour
from sheetgen.game.rulebook import Rulebook
from sheetgen.locales import Translator
from sheetgen.sets import arrange
from sheetgen.tally.notation import format_row
from tests.games import layouts
from tests.paper.pictures import Printed


def card(language="en", **changes):
    printed = Printed(arrange(replace(CLASSIC, **changes), 2).sheets, rules=True, language=language)
    assert len(printed.pdf) == printed.document.pages == 2
    return printed


@pytest.mark.parametrize(
    ("rerolls", "words"),
    [(0, "no second throw"), (1, "again once."), (2, "once or twice"), (4, "up to 4 times")],
)
def test_the_card_tells_the_layouts_rerolls(rerolls, words):
    assert words in card(rerolls=rerolls).text(2)


def test_the_example_is_scored_with_the_layouts_numbers_and_bonus():
    text = card(rows=((1, 2, 3, 4, 5, 6),), bonus=(2, 4, 50, 60, 70, 80)).text(2)
    assert "2 + 4 + 5 + 4 = 15, plus a bonus of 50 for 3 exact hits: the row scores 65." in text
    assert {"60", "70", "80"} <= set(text.split())


@pytest.mark.parametrize(("language", "hit"), [("en", "hit"), ("de", "Treffer"), ("es", "acierto")])
def test_the_card_fits_above_its_credit_in_every_language(language, hit):
    long_names = tuple(Colour(f"Wide Colour Name {c.hex[1:4]}", c.hex) for c in CLASSIC.colours)
    printed = card(language, colours=long_names)
    assert hit in printed.text(2)
    foot = printed.text(2, (0, 0, 600, 58))
    assert (printed.picture(2)[-124:-120] == 255).all()  # a clear strip above the credit
    assert foot.startswith("Twenty One")
    assert "Steffen Benndorf" in foot
    assert "19" not in foot


def test_the_card_says_what_is_needed_for_how_many_and_who_starts():
    text = card().text(2)
    for words in ("2 to 6 players", "a pencil", "six dice: yellow, blue", "youngest player starts"):
        assert words in text
    for words in ("Everybody uses the same dice", "not used up", "write or strike, never both"):
        assert words in text


def test_the_pictures_of_the_classic_card():
    book = Rulebook(Translator("en"))
    writing, striking = book.example_turns
    assert list(writing.faces.values()) == [4, 5, 5, 4, 3, 2]
    assert format_row(writing.after.cells[0], "") == "45...."
    assert list(striking.faces.values()) == [5, 2, 6, 5, 4, 3]
    assert format_row(striking.after.cells[0], "") == "45x..."
    assert format_row(book.example_row, "") == "45x3x1"
    assert "filled filled too high too high too high too high" in card().text(2)


@given(layouts())
def test_each_picture_shows_one_legal_move_in_any_layout(layout):
    book = Rulebook(Translator("en"), layout)
    writing, striking = book.example_turns
    faces, printed = list(writing.faces.values()), layout.rows[0]
    written = {at: cell for at, cell in enumerate(writing.after.cells[0]) if cell is not OPEN}
    assert len(written) == 2
    assert all(cell == faces[at] <= printed[at] for at, cell in written.items())
    leftmost = min(set(range(6)) - set(written))
    after = {at: cell for at, cell in enumerate(striking.after.cells[0]) if cell is not OPEN}
    assert after == written | {leftmost: STRUCK}
    assert OPEN not in book.example_row
    assert after.items() <= dict(enumerate(book.example_row)).items()
