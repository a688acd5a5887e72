"""What a player has put into the rows of a sheet, and what no real game can leave there."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Final

from sheetgen.game.layout import COLUMNS, Layout
from sheetgen.locales import Message, msg

Cell = int | None  # a written number, STRUCK or OPEN
Row = tuple[Cell, ...]
Place = tuple[int, int]  # a row and a column, from 0

OPEN: Final = None
STRUCK: Final = 0
OPEN_ROW: Row = (OPEN,) * COLUMNS


class Rule(Enum):
    """What no real game can leave on a sheet. Each value is the key of its message."""

    ABOVE_PRINTED = "game.above"
    OPEN_BEFORE_STRUCK = "game.open_before_struck"
    BELOW_UNFINISHED = "game.below_unfinished"


@dataclass(frozen=True)
class Slip:
    """A place where a sheet breaks a rule. ``causes`` are the cells of which one must be wrong.

    A row that is begun too early is one slip, whichever of its cells are filled: it has no column.
    """

    rule: Rule
    row: int
    column: int | None
    value: Cell
    message: Message = field(compare=False)
    causes: tuple[Place, ...] = field(compare=False)


def fits(face: int, printed: int) -> bool:
    """Whether a die may be written under this printed number."""
    return face <= printed


def is_hit(cell: Cell, printed: int) -> bool:
    return cell == printed


def is_complete(row: Row) -> bool:
    return OPEN not in row


def padded(layout: Layout, rows: Sequence[Sequence[Cell]]) -> tuple[Row, ...]:
    """The rows with every cell and row that was left out filled in as open."""
    full = tuple((*row, *OPEN_ROW[len(row) :]) for row in rows)
    return full + (OPEN_ROW,) * (len(layout.rows) - len(full))


def is_slip(fault: Message) -> bool:
    """Whether a sheet with this fault can still be scored as it stands."""
    return any(fault.key == rule.value for rule in Rule)


def row_slips(numbers: Sequence[int], row: Sequence[Cell], index: int = 0) -> Iterator[Slip]:
    """The slips within the sheet's row ``index``. Their messages name the cell."""
    for column, (printed, cell) in enumerate(zip(numbers, row, strict=False)):
        if cell is not OPEN and not fits(cell, printed):
            rule = Rule.ABOVE_PRINTED
            message = msg(rule.value, value=cell, count=printed).at(cell=column + 1)
            yield Slip(rule, index, column, cell, message, ((index, column),))
        if cell is OPEN and STRUCK in row[column:]:
            rule, struck = Rule.OPEN_BEFORE_STRUCK, row.index(STRUCK, column)
            message = msg(rule.value, struck=struck + 1).at(cell=column + 1)
            yield Slip(rule, index, column, cell, message, ((index, column), (index, struck)))


def sheet_slips(layout: Layout, rows: Sequence[Sequence[Cell]]) -> Iterator[Slip]:
    """Every slip of a sheet. Their messages name the row and the cell."""
    gaps: list[Place] = []  # the open cells of the first unfinished row
    for index, (numbers, row) in enumerate(zip(layout.rows, padded(layout, rows), strict=True)):
        for slip in row_slips(numbers, row, index):
            yield replace(slip, message=slip.message.at(row=index + 1))
        if gaps and row != OPEN_ROW:
            rule = Rule.BELOW_UNFINISHED
            column = next(column for column, cell in enumerate(row) if cell is not OPEN)
            message = msg(rule.value, above=gaps[0][0] + 1).at(row=index + 1, cell=column + 1)
            yield Slip(rule, index, None, OPEN, message, (*gaps, (index, column)))
        gaps = gaps or [(index, column) for column, cell in enumerate(row) if cell is OPEN]


def row_faults(numbers: Sequence[int], row: Sequence[Cell]) -> Iterator[Message]:
    return (slip.message for slip in row_slips(numbers, row))


def sheet_faults(layout: Layout, rows: Sequence[Sequence[Cell]]) -> Iterator[Message]:
    return (slip.message for slip in sheet_slips(layout, rows))
