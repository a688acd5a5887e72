"""The order in which the words of a line are printed, where some of them run to the left."""

import re
from unicodedata import bidirectional, combining

from sheetgen.errors import needs_extra

_TO_THE_RIGHT, _TO_THE_LEFT = "\u200e", "\u200f"  # Unicode's invisible direction marks
_LEFTWARD_SCRIPTS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"


def direction_mark(text: str) -> str:
    """Put in front of each line of a wrapped text, this makes it run as the first letter does."""
    first = next((kind for kind in map(bidirectional, text) if kind in ("L", "R", "AL")), "L")
    return _TO_THE_RIGHT if first == "L" else _TO_THE_LEFT


def visual_order(text: str) -> list[str]:
    """Words, numbers and signs from left to right, each with its letters in the order of typing.

    Letters are joined word by word, and for that a word that runs to the left is turned back.
    """
    with needs_extra("scripts"):
        from bidi import get_display

    shown = re.sub(f"[{_TO_THE_RIGHT}{_TO_THE_LEFT}]", "", get_display(text))
    leftward_word = rf"(?:(?!\d)[{_LEFTWARD_SCRIPTS}][\u200c\u200d]*)+"
    pieces = re.findall(rf"({leftward_word})|([^\s{_LEFTWARD_SCRIPTS}]+|\d+|\s)", shown)
    return [_turned_back(word) or other for word, other in pieces]


def _turned_back(word: str) -> str:
    """The letters from last to first. A vowel sign stays behind its letter."""
    letters: list[str] = []
    for character in word:
        letters.append((letters.pop() if letters and combining(character) else "") + character)
    return "".join(reversed(letters))
