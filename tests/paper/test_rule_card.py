from dataclasses import replace

import pytest

from sheetgen.game import CLASSIC, Colour
from sheetgen.sets import arrange
from tests.paper.pictures import Printed


def card(language="en", **changes):
    printed = Printed(arrange(replace(CLASSIC, **changes), 2).sheets, rules=True, language=language)
    assert len(printed.pdf) == printed.document.pages == 2
    return printed


@pytest.mark.parametrize(
    ("rerolls", "words"), [(0, "no second throw"), (1, "once more"), (4, "up to 4 times")]
)
def test_the_card_tells_the_layouts_rerolls(rerolls, words):
    assert words in card(rerolls=rerolls).text(2)


def test_the_example_is_scored_with_the_layouts_numbers_and_bonus():
    text = card(rows=((1, 2, 3, 4, 5, 6),), bonus=(2, 4, 50, 60, 70, 80)).text(2)
    assert "2 + 1 + 4 + 6 = 13. Its 3 hits earn a bonus of 50, so the row scores 63." in text
    assert {"60", "70", "80"} <= set(text.split())


@pytest.mark.parametrize(("language", "hit"), [("en", "hit"), ("de", "Treffer"), ("es", "acierto")])
def test_the_card_fits_above_its_credit_in_every_language(language, hit):
    long_names = tuple(Colour(f"Wide Colour Name {c.hex[1:4]}", c.hex) for c in CLASSIC.colours)
    printed = card(language, colours=long_names)
    assert hit in printed.text(2)
    foot = printed.text(2, (0, 0, 600, 50))
    assert (printed.picture(2)[-66:-63] == 255).all()  # a clear strip above the credit
    assert foot.startswith("Twenty One")
    assert "Steffen Benndorf" in foot
    assert "17" not in foot.replace("2017", "")


def test_the_card_says_what_is_needed_for_how_many_and_who_starts():
    text = card().text(2)
    for words in ("2 to 6 players", "a pencil", "six dice: yellow, blue", "youngest player starts"):
        assert words in text
    assert "Nobody may pass" in text
