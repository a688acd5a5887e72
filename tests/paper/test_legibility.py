"""The size and the contrast of every text, read back from the PDF."""

import ctypes
from itertools import product

import numpy as np
import pypdfium2
import pytest
from pypdfium2 import raw

from sheetgen.files.layouts import typed_colours
from sheetgen.game import CLASSIC, Layout
from sheetgen.locales import LANGUAGES
from sheetgen.paper.document import render_order
from sheetgen.paper.options import STYLES, PrintOptions
from sheetgen.paper.order import PrintOrder

pytestmark = pytest.mark.slow

OTHER_DICE = typed_colours("orange,purple,pink,brown,grey,turquoise")
WIDEST = Layout(CLASSIC.rows[:1] * 6, bonus=(40, 50, 60, 70, 80, 99), colours=OTHER_DICE)


def letters(page):
    """Each visible character with its size in points, its ink and its box."""
    text = page.get_textpage()
    for index in range(text.count_chars()):
        if (character := chr(raw.FPDFText_GetUnicode(text, index))).strip():
            matrix, ink = raw.FS_MATRIX(), [ctypes.c_uint() for _ in "rgba"]
            raw.FPDFText_GetMatrix(text, index, matrix)
            raw.FPDFText_GetFillColor(text, index, *ink)
            size = raw.FPDFText_GetFontSize(text, index) * matrix.a
            yield character, size, [part.value for part in ink[:3]], text.get_charbox(index)


def luminance(rgb):
    parts = np.array(rgb) / 255
    linear = np.where(parts <= 0.04045, parts / 12.92, ((parts + 0.055) / 1.055) ** 2.4)
    return linear @ (0.2126, 0.7152, 0.0722)


@pytest.mark.parametrize(("per_page", "least"), [(1, 11), (2, 8), (4, 6)])
@pytest.mark.parametrize(("language", "marks"), list(product(LANGUAGES, [False, True])))
@pytest.mark.parametrize("layout", [CLASSIC, WIDEST], ids=["classic", "widest"])
def test_no_text_is_too_small_even_on_letter(layout, language, marks, per_page, least):
    options = PrintOptions("letter", per_page, language=language, marks=marks, rules=True)
    order = PrintOrder(options, names=["Ana"], rounds=12, title="5b", layout=layout)
    pages = list(pypdfium2.PdfDocument(render_order(order).pdf))
    wall_plan, by_name, sheet, card = pages[11], pages[13], pages[-2], pages[-1]
    for page, limit in ((wall_plan, 11), (by_name, 11), (sheet, least), (card, 11)):
        found = list(letters(page))
        assert len(found) > 10
        assert "".join(character for character, size, *_ in found if size < limit) == ""


@pytest.mark.parametrize("colours", [(), OTHER_DICE], ids=["classic", "other dice"])
@pytest.mark.parametrize(("style", "marks"), list(product(STYLES, [False, True])))
def test_every_text_has_a_contrast_of_four_and_a_half(style, marks, colours):
    options = PrintOptions("a4", 1, style, marks=marks, rules=True)
    order = PrintOrder(options, names=["Ana"], rounds=1, title="5b", colours=colours)
    for page in pypdfium2.PdfDocument(render_order(order).pdf):
        picture, height = page.render(3, rev_byteorder=True).to_numpy(), page.get_height()
        for character, _, ink, (left, bottom, right, top) in letters(page):
            rows = slice(round((height - top - 1) * 3), round((height - bottom + 1) * 3))
            around = picture[rows, round((left - 1) * 3) : round((right + 1) * 3), :3]
            shades, counts = np.unique(around.reshape(-1, 3) @ (65536, 256, 1), return_counts=True)
            grounds = [list(int(shade).to_bytes(3)) for shade in shades[np.argsort(-counts)]]
            ground = next(rgb for rgb in grounds if np.abs(np.subtract(rgb, ink)).max() > 2)
            dark, light = sorted([luminance(ink), luminance(ground)])
            assert (light + 0.05) / (dark + 0.05) >= 4.5, character
