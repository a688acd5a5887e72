"""One paper sheet as it is being entered, whether it is typed, tapped, read or photographed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from sheetgen.errors import refuse
from sheetgen.game import OPEN, OPEN_ROW, Cell, Layout, Row
from sheetgen.game.rows import Place, Rule, Slip, padded, sheet_slips
from sheetgen.game.scoring import HandedIn, total_faults, total_of


@dataclass(frozen=True)
class Scorecard:
    """A sheet's cells, or only its total. Every edit gives a new scorecard.

    An edit may make a slip. The card is then not whole until the slip is mended or counted.
    """

    layout: Layout
    cells: tuple[Row, ...] = ()  # filled up with open cells
    total: int | None = None  # entered instead of the cells
    doubts: tuple[Place, ...] = ()  # cells that a photo left unclear
    counted: frozenset[Slip] = frozenset()  # slips that the players agreed to count

    def __post_init__(self) -> None:
        object.__setattr__(self, "cells", padded(self.layout, self.cells))

    @classmethod
    def of(cls, layout: Layout, sheet: HandedIn) -> "Scorecard":
        """The card of these rows or this total, with no slip counted."""
        if isinstance(sheet, int):
            return cls(layout).with_total(sheet)
        return cls(layout, tuple(map(tuple, sheet)))

    # What it shows

    @property
    def is_blank(self) -> bool:
        return self.total is None and not self.doubts and not self.begun_rows

    @property
    def is_whole(self) -> bool:
        """Whether it can be ranked: it has entries, no doubts, and every slip is counted."""
        return not (self.is_blank or self.doubts or self.uncounted)

    @property
    def begun_rows(self) -> tuple[Row, ...]:
        """The rows down to the last one that holds anything."""
        begun = (number for number, row in enumerate(self.cells, 1) if row != OPEN_ROW)
        return self.cells[: max(begun, default=0)]

    @property
    def handed_in(self) -> tuple[Row, ...] | int:
        return self.cells if self.total is None else self.total

    @property
    def points(self) -> int:
        return total_of(self.layout, self.handed_in)

    @cached_property
    def slips(self) -> tuple[Slip, ...]:
        return tuple(sheet_slips(self.layout, self.cells))

    @property
    def uncounted(self) -> tuple[Slip, ...]:
        return tuple(slip for slip in self.slips if slip not in self.counted)

    def cell(self, place: Place) -> Cell:
        return self.cells[place[0]][place[1]]

    def slips_since(self, before: "Scorecard") -> tuple[Slip, ...]:
        """The slips that the edits since ``before`` have made.

        While cells were in doubt, only a number above the printed one is surely a slip.
        """
        return tuple(
            slip
            for slip in self.slips
            if slip not in before.slips and (slip.rule is Rule.ABOVE_PRINTED or not before.doubts)
        )

    # Edits

    def fill(self, place: Place, value: Cell) -> "Scorecard":
        """Set one cell. That settles a doubt about it, and a total gives way to the cells."""
        row, column = place
        changed = (*self.cells[row][:column], value, *self.cells[row][column + 1 :])
        cells = (*self.cells[:row], changed, *self.cells[row + 1 :])
        doubts = tuple(doubt for doubt in self.doubts if doubt != place)
        card = replace(self, cells=cells, total=None, doubts=doubts)
        return replace(card, counted=self.counted.intersection(card.slips if self.counted else ()))

    def fill_row(self, index: int, row: Sequence[Cell]) -> "Scorecard":
        card = self
        for column, value in enumerate(row):
            card = card.fill((index, column), value)
        return replace(card, counted=self.counted.intersection(card.slips))

    def erase(self, place: Place) -> "Scorecard":
        return self.fill(place, OPEN)

    def count(self, slips: Sequence[Slip] | None = None) -> "Scorecard":
        """Let these slips count as they stand, or else all that the card has."""
        agreed = set(self.slips if slips is None else slips).intersection(self.slips)
        return replace(self, counted=self.counted | agreed)

    def with_total(self, total: int) -> "Scorecard":
        """Only this total, instead of any cells. A total that no sheet can have is refused."""
        refuse(total_faults(self.layout, total))
        return Scorecard(self.layout, total=total)

    def cleared(self) -> "Scorecard":
        return Scorecard(self.layout)
