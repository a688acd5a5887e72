"""One player's sheet, and the two moves that can be made on it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from sheetgen.errors import IllegalMove
from sheetgen.game.colours import colour_name
from sheetgen.game.layout import Layout
from sheetgen.game.rows import OPEN, STRUCK, Row, fits, is_complete, padded
from sheetgen.game.scoring import total_of
from sheetgen.locales import Message, msg


@dataclass(frozen=True)
class Write:
    """Write the dice of these colours into the current row."""

    colours: tuple[str, ...]


@dataclass(frozen=True)
class Strike:
    """Strike the leftmost open cell of the current row."""


Move = Write | Strike


@dataclass(frozen=True)
class Sheet:
    """``colours`` holds the colour id of every cell, and ``cells`` what has been put there."""

    layout: Layout
    id: str
    colours: tuple[tuple[str, ...], ...]
    player: str | None = None
    table: int | None = None
    cells: tuple[Row, ...] = ()
    round: int | None = None  # in a printed set with rounds

    def __post_init__(self) -> None:
        if len(self.cells) < len(self.layout.rows):
            object.__setattr__(self, "cells", padded(self.layout, self.cells))

    @property
    def name(self) -> str:
        """The player's name or, without one, the sheet's id."""
        return self.player or self.id

    @property
    def finished(self) -> bool:
        return is_complete(self.cells[-1])

    @property
    def current_row(self) -> int:
        """The index of the first row that is not complete."""
        for index, row in enumerate(self.cells):
            if not is_complete(row):
                return index
        raise IllegalMove(msg("game.sheet_finished"))

    @property
    def strike_column(self) -> int:
        """The cell of the current row that a strike takes: its leftmost open one."""
        return self.cells[self.current_row].index(OPEN)

    @property
    def strike_colour(self) -> str:
        return self.colours[self.current_row][self.strike_column]

    @property
    def total(self) -> int:
        return total_of(self.layout, self.cells)

    def writable(self, faces: Mapping[str, int]) -> tuple[str, ...]:
        """The colours whose dice may be written now, from left to right."""
        if self.finished:
            return ()
        row = self.current_row
        cells = zip(self.colours[row], self.cells[row], self.layout.rows[row], strict=True)
        return tuple(
            colour
            for colour, cell, printed in cells
            if cell is OPEN and fits(faces[colour], printed)
        )

    def write(self, faces: Mapping[str, int], colours: tuple[str, ...]) -> "Sheet":
        row = self.current_row
        if not colours:
            raise IllegalMove(msg("game.nothing_written"))
        writable = self.writable(faces)
        if refused := [colour for colour in colours if colour not in writable]:
            raise IllegalMove(*(self._why_not(faces, colour) for colour in refused))
        if len(set(colours)) < len(colours):
            raise IllegalMove(msg("game.die_twice"))
        return self._put(row, {self.colours[row].index(c): faces[c] for c in colours})

    def strike(self) -> "Sheet":
        return self._put(self.current_row, {self.strike_column: STRUCK})

    def play(self, faces: Mapping[str, int], move: Move) -> "Sheet":
        return self.write(faces, move.colours) if isinstance(move, Write) else self.strike()

    def _why_not(self, faces: Mapping[str, int], colour: str) -> Message:
        row, name = self.current_row, colour_name(colour)
        if colour not in self.colours[row]:
            return msg("game.no_such_die", colour=name)
        column = self.colours[row].index(colour)
        if self.cells[row][column] is not OPEN:
            return msg("game.cell_taken", colour=name)
        printed = self.layout.rows[row][column]
        return msg("game.die_too_high", colour=name, face=faces[colour], printed=printed)

    def _put(self, row: int, entries: Mapping[int, int]) -> "Sheet":
        filled = tuple(entries.get(column, cell) for column, cell in enumerate(self.cells[row]))
        return replace(self, cells=(*self.cells[:row], filled, *self.cells[row + 1 :]))
