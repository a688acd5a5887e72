"""Which of many printed sheets are worth a search: those whose colours showed the numbers."""

from collections.abc import Sequence

from sheetgen.game.layout import COLUMNS
from sheetgen.game.reach import Turns
from sheetgen.game.rows import Row
from sheetgen.game.sheet import Sheet


class Shortlist:
    """Sets of sheets are the bits of a number, so that hundreds cost little more than six."""

    def __init__(self, printed: Sequence[Sheet], turns: Turns) -> None:
        self.printed = printed
        self._showing: dict[tuple[int, int, int], int] = {}  # by row, column and face
        for bit, sheet in enumerate(printed):
            for row, colours in enumerate(sheet.colours):
                # A row takes one to six turns, and one more may be a stray.
                during = turns[row : (row + 1) * COLUMNS + 1]
                for column, colour in enumerate(colours):
                    for face in {faces[colour] for faces in during}:
                        place = row, column, face
                        self._showing[place] = self._showing.get(place, 0) | 1 << bit

    def of(self, cells: Sequence[Row], but_one: bool = False) -> list[Sheet]:
        """The sheets on which every written number was thrown in time, or all but one."""
        every = nearly = -1
        for row, values in enumerate(cells):
            for column, value in enumerate(values):
                showing = self._showing.get((row, column, value), 0) if value else -1
                every, nearly = every & showing, every | nearly & showing
        chosen = nearly if but_one else every
        return [sheet for bit, sheet in enumerate(self.printed) if chosen >> bit & 1]
