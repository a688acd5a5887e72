from itertools import groupby
from pathlib import Path

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from sheetgen import BadInput
from sheetgen.game import CLASSIC
from sheetgen.paper.direction import direction_mark, visual_order
from sheetgen.sets import arrange
from tests.paper.pictures import Printed


def named(name, **options):
    return Printed(arrange(CLASSIC, 1, names=[name], tables=1).sheets, **options)


@pytest.fixture
def own_font(tmp_path):
    """A font that has a few Chinese, Hebrew, Arabic and Latin signs, as bars of three heights."""
    heights = {".notdef": 0, "li": 700, "alef": 700, "bet": 200, "l": 450, "space": 0}
    glyphs = {}
    for name, height in heights.items():
        pen = TTGlyphPen(None)
        pen.moveTo((100, 0))
        for point in ((100, height), (500, height), (500, 0)):
            pen.lineTo(point)
        pen.closePath()
        glyphs[name] = pen.glyph()
    font = FontBuilder(1000, isTTF=True)
    font.setupGlyphOrder(list(heights))
    font.setupCharacterMap(
        {
            ord("李"): "li",
            ord("א"): "alef",
            ord("ב"): "bet",
            ord("l"): "l",
            32: "space",
            0x661: "alef",
            0x662: "bet",
        }
    )
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(heights, (600, 100)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Bars", "styleName": "Regular", "psName": "Bars"})
    font.setupOS2(fsType=0)
    font.setupPost()
    font.save(path := tmp_path / "bars.ttf")
    return path


@pytest.mark.parametrize("per_page", [1, 4])
@pytest.mark.parametrize(
    "name",
    [
        "Łucja Żółć-Ștefănescu",
        "Αλέξανδρος Παπαδόπουλος",
        "Ярослава Щербачёва-Қасым",
        "Nguyễn Thị Əli",
        "<b>(Ana)</b> \\ &amp; %s {0}",
        "María de los Ángeles Fernández-Villaverde y García de la Torre del Campo y Santa Cruz",
        "W" * 120,
    ],
)
def test_a_name_is_printed_in_full_and_stays_on_its_line(name, per_page):
    printed, blank = (
        named(name, per_page=per_page, marks=False),
        named("", per_page=per_page, marks=False),
    )
    assert name.replace(" ", "") in printed.text().replace(" ", "")
    changed = (printed.picture() != blank.picture()).any(axis=2)
    assert changed.any()
    assert (blank.picture()[changed] == 255).all()


def test_a_missing_glyph_is_named_in_an_error(own_font):
    with pytest.raises(BadInput, match=r"李 \(U\+674E .*--font"):
        named("Ana 李")
    with pytest.raises(BadInput, match=r"your font also lacks 明 \(U\+660E"):
        named("李明", font=own_font)


def test_an_own_font_fills_in_what_ours_lacks(own_font):
    assert "Ana 李" in named("Ana 李", font=own_font).text()


def test_a_name_that_runs_to_the_left_is_printed_so(own_font):
    blank = named("", marks=False).picture()
    ink = (named("אב", font=own_font, marks=False).picture() != blank).any(axis=2).sum(axis=0)
    heights = ink[ink > 0]
    assert heights[2] * 2 < heights[-3]  # the short second letter stands on the left


@pytest.mark.parametrize(
    ("name", "bars"),
    [
        ("l אב", "l.|"),
        ("אב l", "l.|"),
        ("l אב בב", "l...|"),
        ("אב l בב", "..l.|"),
        ("١٢ אב", ".||."),
    ],
)
def test_each_word_of_a_mixed_name_runs_its_own_way(name, bars, own_font):
    """The font's l is a bar of middle height, alef and the 1 are tall, bet and the 2 short."""
    blank = named("", marks=False).picture()
    ink = (named(name, font=own_font, marks=False).picture() != blank).any(axis=2).sum(axis=0)
    heights = [max(run) for inked, run in groupby(ink, bool) if inked]
    assert "".join("." if h < 10 else "l" if h < 19 else "|" for h in heights) == bars


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("Ana Li אב גד", ["Ana", "Li", "גד", "אב"]),
        ("אב גד Ana Li", ["Ana", "Li", "גד", "אב"]),
        ("אב (2)", ["(2)", "אב"]),
        ("אב Ana (2)", ["Ana", "(2)", "אב"]),
        ("Ana שָׁלוֹם", ["Ana", "שָׁלוֹם"]),
        ("مُحَمَّد عَلي", ["عَلي", "مُحَمَّد"]),
        ("אב 5b", ["5b", "אב"]),
        ("אב-גד, Ana", ["Ana", ",", "גד", "-", "אב"]),
        (direction_mark("אב Ana גד") + "Ana גד", ["גד", "Ana"]),
    ],
)
def test_words_numbers_and_brackets_take_their_places(typed, printed):
    assert [piece for piece in visual_order(typed) if piece.strip()] == printed


def test_a_file_that_is_no_font_is_refused(tmp_path):
    (tmp_path / "text.ttf").write_text("not a font")
    for name, reason in (("text.ttf", "not a font that can be"), ("none.ttf", "cannot be opened")):
        with pytest.raises(BadInput, match=f"{name}: .*{reason}"):
            named("Ana", font=Path(name))
