"""A quick filter before the search in ``reach``: which printed sheets can a player have had?

A sheet is ruled out if a written number never came up on the die of its cell's colour.
"""

from collections.abc import Sequence

from sheetgen.game.layout import COLUMNS
from sheetgen.game.reach import Turns
from sheetgen.game.rows import Row
from sheetgen.game.sheet import Sheet


class Shortlist:
    """A set of sheets is an integer with a bit for each, so hundreds cost little more than six."""

    def __init__(self, printed: Sequence[Sheet], turns: Turns) -> None:
        self.printed = printed
        self._showing: dict[tuple[int, int, int], int] = {}  # sheets by (row, column, face)
        for bit, sheet in enumerate(printed):
            for row, colours in enumerate(sheet.colours):
                # A row takes one to six turns, and one more turn may be left unplayed.
                during = turns[row : (row + 1) * COLUMNS + 1]
                for column, colour in enumerate(colours):
                    for face in {faces[colour] for faces in during}:
                        place = row, column, face
                        self._showing[place] = self._showing.get(place, 0) | 1 << bit

    def of(self, cells: Sequence[Row], but_one: bool = False) -> list[Sheet]:
        """The sheets whose dice showed every written number in a turn that its row can have had.

        With ``but_one``, one number may be wrong.
        """
        every = nearly = -1
        for row, values in enumerate(cells):
            for column, value in enumerate(values):
                showing = self._showing.get((row, column, value), 0) if value else -1
                every, nearly = every & showing, every | nearly & showing
        chosen = nearly if but_one else every
        return [sheet for bit, sheet in enumerate(self.printed) if chosen >> bit & 1]
