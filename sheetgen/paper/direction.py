"""The order in which the words of a line are printed, where some of them run to the left.

This is the part of Unicode's bidirectional algorithm that names and titles need.
"""

from itertools import groupby
from unicodedata import bidirectional

_MARKS = {"L": "\u200e", "R": "\u200f"}
_KINDS = {"L": "L", "R": "R", "AL": "R", "EN": "digit", "AN": "digit"}
_MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")


def direction_mark(text: str) -> str:
    """What gives each line of this text, put in front of it, the direction of the whole."""
    return _MARKS[_direction(text)]


def visual_order(text: str) -> list[str]:
    """Words, numbers and signs from left to right. The letters of each stay as they were typed."""
    pieces, base = _pieces(text), _direction(text)
    # A number reads to the right, but takes its place as the word before it does.
    sides: list[str] = []
    brackets: list[tuple[int, str]] = []
    last = base
    for kind, piece in pieces:
        if piece in "([{":
            brackets.append((len(sides), last))
        last = kind if kind in ("L", "R") else last
        sides.append(last if kind else "")
        if piece in ")]}" and brackets:  # a pair turns one way, with what is in and before it
            start, before = brackets.pop()
            inside = set(sides[start:]) - {""}
            last = sides[start] = sides[-1] = before if inside == {before} else base
    sides = _with_signs(sides, base)
    placed = zip(sides, (piece.strip("".join(_MARKS.values())) for _, piece in pieces), strict=True)
    runs = [
        [piece.translate(_MIRRORED) for _, piece in run][::-1]
        if side == "R"
        else [piece for _, piece in run]
        for side, run in groupby(placed, lambda pair: pair[0])
    ]
    return [piece for run in (runs[::-1] if base == "R" else runs) for piece in run]


def _direction(text: str) -> str:
    """That of the first letter."""
    kinds = (_KINDS.get(bidirectional(character)) for character in text)
    return next((kind for kind in kinds if kind in ("L", "R")), "L")


def _pieces(text: str) -> list[tuple[str, str]]:
    """Each word, number and single sign, behind its kind. A sign has none."""
    pieces: list[tuple[str, str]] = []
    for character, following in zip(text, [*text[1:], " "], strict=True):
        category = bidirectional(character)
        kind, (last, piece) = _KINDS.get(category, ""), pieces[-1] if pieces else ("", "")
        in_number = last == "digit" and category in ("CS", "ES") and following.isdigit()
        if last and (kind == last or in_number or category in ("NSM", "BN")):
            pieces[-1] = last, piece + character
        elif (last, kind) == ("digit", "L"):  # the class 5b
            pieces[-1] = kind, piece + character
        else:
            pieces.append((kind, character))
    return pieces


def _with_signs(sides: list[str], base: str) -> list[str]:
    """Signs and spaces run as both their neighbours do, or else as the line does."""
    filled: list[str] = []
    for side, run in groupby(sides):
        count = len(list(run))
        before, after = [base, *filled][-1], [*sides, base][len(filled) + count]
        filled += [side or (before if before == after else base)] * count
    return filled
