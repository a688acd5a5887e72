"""Whether legal play with known dice can lead to what a sheet shows.

A "way" says which cells of a row are filled: a number below 64, with one bit for each cell. A set
of ways is an integer whose bit w is set if it holds way w. Filling column c adds 2**c to a way, so
one shift fills it in a whole set, and a turn costs the same however many moves the dice allow.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from sheetgen.game.layout import COLUMNS, FACES, Layout
from sheetgen.game.rows import OPEN, STRUCK, Cell, Place, fits
from sheetgen.game.sheet import Sheet

Turns = Sequence[Mapping[str, int]]  # the standing dice of every turn, by colour
Doubts = Mapping[Place, Collection[Cell]]  # the values that each doubtful cell may hold

ANYTHING = (*FACES, STRUCK, OPEN)

_WAYS = range(2**COLUMNS)
_EMPTY, _COMPLETE = 1, 1 << _WAYS[-1]
# For each column, the ways in which it is open, and those in which it is the leftmost open one.
_OPEN_AT = [sum(1 << way for way in _WAYS if not way & 2**at) for at in range(COLUMNS)]
_STRIKES_AT = [
    sum(1 << way for way in _WAYS if way % 2 ** (at + 1) == 2**at - 1) for at in range(COLUMNS)
]

_Wanted = Sequence[Collection[Cell]]  # for each cell of a row, the values that it may hold


class Reach(NamedTuple):
    fits: bool
    row: int  # the furthest row that play gets to, from 0


def reach(
    sheet: Sheet, turns: Turns, doubts: Doubts | None = None, *, lenient: bool = False
) -> Reach:
    """Make one move a turn towards the sheet's cells. The last turn may be left unplayed.

    If ``lenient``, so may any number of turns at the end, and one more turn anywhere.
    """
    wanted, furthest = _WantedRows(sheet, doubts or {}), 0
    ways: dict[int, int] = {0: _EMPTY}  # by row
    skipping_one: dict[int, int] = {}  # the same, if one turn was left unplayed
    ends = dict(ways)  # where play may have stopped
    for faces in turns:
        before, ways = ways, _after_turn(ways, sheet, faces, wanted)
        if lenient:
            skipping_one = _union(before, _after_turn(skipping_one, sheet, faces, wanted))
            ends = _union(ends, ways, skipping_one)
        else:
            ends = _union(before, ways)
        furthest = max([furthest, *ends])
        if not before and not skipping_one:
            break
    shown = any(_shows_all(row, own, wanted) for row, own in ends.items())
    return Reach(shown, min(furthest, len(sheet.cells) - 1))


def fitting_values(
    sheet: Sheet, turns: Turns, doubts: Doubts, *, lenient: bool = False
) -> dict[Place, list[Cell]]:
    """For each doubtful cell, those of its values with which the whole sheet can fit."""

    def can_fit(narrowed: Doubts) -> bool:
        return reach(sheet, turns, {**doubts, **narrowed}, lenient=lenient).fits

    possible = can_fit({})
    return {
        place: [value for value in values if possible and can_fit({place: [value]})]
        for place, values in doubts.items()
    }


def _union(first: Mapping[int, int], *others: Mapping[int, int]) -> dict[int, int]:
    joined = dict(first)
    for other in others:
        for row, ways in other.items():
            joined[row] = joined.get(row, 0) | ways
    return joined


class _WantedRows(dict[int, _Wanted]):
    """The values that each cell may hold, by row. Built lazily: most searches end in row 1."""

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
            face = faces[sheet.colours[row][at]]
            if face in values and fits(face, sheet.layout.rows[row][at]):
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
