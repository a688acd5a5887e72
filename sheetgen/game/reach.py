"""Whether legal play with known dice can lead to what a sheet shows.

A row is filled in one of 64 ways, each a number with a bit for every filled cell. The ways that
play can have reached are the bits of one larger number, so a turn costs the same whatever the dice.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from sheetgen.game.layout import COLUMNS, FACES, Layout
from sheetgen.game.rows import OPEN, STRUCK, Cell, fits
from sheetgen.game.sheet import Sheet

Turns = Sequence[Mapping[str, int]]  # the standing dice of every turn, by colour
Doubts = Mapping[tuple[int, int], Collection[Cell]]  # what a (row, column) may hold, from 0

ANYTHING = (*FACES, STRUCK, OPEN)
UNSEEN: Mapping[str, int] = {}  # a turn whose dice may have shown whatever was written

_WAYS = range(2**COLUMNS)
_EMPTY, _COMPLETE = 1, 1 << _WAYS[-1]
# For each column, the ways in which it is open, and those in which it is the leftmost open one.
_OPEN_AT = [sum(1 << way for way in _WAYS if not way & 2**at) for at in range(COLUMNS)]
_STRIKES_AT = [
    sum(1 << way for way in _WAYS if way % 2 ** (at + 1) == 2**at - 1) for at in range(COLUMNS)
]

_Wanted = Sequence[Collection[Cell]]  # for each cell of a row


class Reach(NamedTuple):
    fits: bool
    row: int  # the furthest that play gets to, from 0


def reach(sheet: Sheet, turns: Turns, doubts: Doubts | None = None) -> Reach:
    """Make one move a turn towards the sheet's cells. The last turn may be left unplayed."""
    ways, furthest = {0: _EMPTY}, 0
    before, wanted = ways, _WantedRows(sheet, doubts or {})
    for faces in turns:
        if not ways:
            return Reach(False, furthest)
        before, ways = ways, _after_turn(ways, sheet, faces, wanted)
        furthest = min(max([furthest, *ways]), len(sheet.cells) - 1)
    ends = [*before.items(), *ways.items()]
    return Reach(any(_shows_all(row, own, wanted) for row, own in ends), furthest)


def fitting_values(sheet: Sheet, turns: Turns, doubts: Doubts) -> dict[tuple[int, int], list[Cell]]:
    """For each doubtful cell, those of its values with which the whole sheet can fit."""
    possible = reach(sheet, turns, doubts).fits
    return {
        place: [v for v in values if possible and reach(sheet, turns, {**doubts, place: [v]}).fits]
        for place, values in doubts.items()
    }


class _WantedRows(dict[int, _Wanted]):
    """What each cell may come to hold. Most searches end in the first row, and need no other."""

    def __init__(self, sheet: Sheet, doubts: Doubts) -> None:
        self.sheet, self.doubts = sheet, doubts

    def __missing__(self, row: int) -> _Wanted:
        self[row] = [self.doubts.get((row, at), (c,)) for at, c in enumerate(self.sheet.cells[row])]
        return self[row]


def _after_turn(
    ways: Mapping[int, int], sheet: Sheet, faces: Mapping[str, int], wanted: _WantedRows
) -> dict[int, int]:
    """The ways in each row after one more move. A full sheet has no move."""
    after: dict[int, int] = {}
    for row in ways.keys() - {len(sheet.cells)}:
        written = struck = 0
        for at, values in enumerate(wanted[row]):
            face = faces[sheet.colours[row][at]] if faces else next(filter(None, values), None)
            if face and face in values and fits(face, sheet.layout.rows[row][at]):
                written |= ((ways[row] | written) & _OPEN_AT[at]) << 2**at
            if STRUCK in values:
                struck |= (ways[row] & _STRIKES_AT[at]) << 2**at
        if unfinished := (written | struck) & ~_COMPLETE:
            after[row] = after.get(row, 0) | unfinished
        if (written | struck) & _COMPLETE:
            after[row + 1] = after.get(row + 1, 0) | _EMPTY
    return after


def _shows_all(row: int, ways: int, wanted: _WantedRows) -> bool:
    """Whether one of these ways leaves no cell open that the sheet shows filled."""
    for below in range(row, len(wanted.sheet.cells)):
        for at, values in enumerate(wanted[below]):
            if OPEN not in values:
                ways &= ~_OPEN_AT[at] if below == row else 0
    return bool(ways)


def have_colours_of(turns: Turns, layout: Layout) -> bool:
    """Whether every turn was thrown with this layout's dice."""
    return all(faces.keys() == set(layout.colour_ids) for faces in turns)
