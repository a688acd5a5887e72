"""The embedded fonts, and which of them prints which character."""

import re
import unicodedata
import zlib
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any, cast

import font_fredoka_one
import font_source_sans_pro
from reportlab.pdfbase import pdfmetrics, ttfonts

from sheetgen.errors import BadInput, needs_extra
from sheetgen.locales import Message, msg
from sheetgen.paper.direction import visual_order

TEXT = "SourceSansPro-Semibold"
BODY = "SourceSansPro-Regular"  # for running text
DISPLAY = "FredokaOne-Regular"
_MAX_FONT_BYTES = 100_000_000
_SHAPED = re.compile("[\u0590-\u109f\u1780-\u17ff\ufb1d-\ufdff\ufe70-\ufefc]")
_JOINERS = "\u200c\u200d\u200e\u200f"  # steer their neighbours, and have no shape of their own


@cache
def load_packaged(name: str) -> None:
    package = font_fredoka_one if name == DISPLAY else font_source_sans_pro
    pdfmetrics.registerFont(ttfonts.TTFont(name, str(Path(package.font_directory, f"{name}.ttf"))))


def _register_own(path: Path) -> str:
    try:
        if path.stat().st_size > _MAX_FONT_BYTES or not path.is_file():
            raise BadInput(msg("paper.bad_font").at(file=str(path)))
        name = f"Own{zlib.crc32(path.read_bytes())}"
    except OSError as error:
        raise BadInput(msg("paper.font_unreadable").at(file=str(path))) from error
    if name not in pdfmetrics.getRegisteredFontNames():
        try:
            pdfmetrics.registerFont(ttfonts.TTFont(name, str(path)))
        except Exception as error:  # a damaged font fails in the parser in any number of ways
            raise BadInput(msg("paper.bad_font").at(file=str(path))) from error
    return name


def _has(font: str, text: str) -> bool:
    glyphs = cast(Any, pdfmetrics.getFont(font)).face.charToGlyph
    return all(glyphs.get(ord(character)) or character in _JOINERS for character in text)


def _needs_shaping(text: str) -> bool:
    """Whether the text is in a script whose letters join, swap places or run to the left."""
    return bool(_SHAPED.search(text))


class Fonts:
    """The packaged fonts, with the user's own for whatever they lack."""

    def __init__(self, own: Path | None = None) -> None:
        load_packaged(TEXT)
        load_packaged(DISPLAY)
        self._fallbacks = [TEXT, *([_register_own(own)] if own else [])]

    def faults(self, text: str) -> Iterator[Message]:
        """Name the characters that would print as boxes."""
        if missing := [c for c in dict.fromkeys(text) if self._font_for(c) is None]:
            named = [f"{c} (U+{ord(c):04X} {unicodedata.name(c, '?')})" for c in missing]
            key = "paper.missing_glyph" if len(self._fallbacks) == 1 else "paper.own_font_lacks"
            yield msg(key, text=text, glyphs=named, characters=" ".join(missing))

    def runs(self, text: str, font: str, size: float) -> list[tuple[str, str, float]]:
        """The text from left to right as ``(font, piece, width)``, in one font if any has it."""
        whole = next((name for name in (font, *self._fallbacks) if _has(name, text)), None)
        pieces: list[tuple[str | None, str]] = []
        for word in visual_order(text) if _needs_shaping(text) else [text]:
            pieces += [(whole, word)] if whole else self._by_font(word)
        return [_measured(name or TEXT, piece, size) for name, piece in pieces]

    def width(self, text: str, font: str, size: float) -> float:
        return sum(width for _, _, width in self.runs(text, font, size))

    def _by_font(self, word: str) -> list[tuple[str | None, str]]:
        """A word is shaped as a whole, so it stays in one font if it can."""
        if one := next((name for name in self._fallbacks if _has(name, word)), None):
            return [(one, word)]
        return [(name, "".join(piece)) for name, piece in groupby(word, self._font_for)]

    def _font_for(self, character: str) -> str | None:
        return next((name for name in self._fallbacks if _has(name, character)), None)


def _measured(font: str, text: str, size: float) -> tuple[str, str, float]:
    if _needs_shaping(text) and not text[0].isdigit():  # Arabic digits run left to right
        with needs_extra("scripts"):
            import uharfbuzz  # noqa: F401
        shaped = ttfonts.shapeStr(text, font, size, force=True)
        return font, shaped, sum(glyph.x_advance for glyph in shaped.__shapeData__) * size / 1000
    text = "".join(character for character in text if character not in _JOINERS)
    return font, text, pdfmetrics.stringWidth(text, font, size)
