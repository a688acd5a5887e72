"""What a player has put into the rows of a sheet, and what no real game can leave there."""

from collections.abc import Iterator, Sequence
from typing import Final

from sheetgen.game.layout import COLUMNS, Layout
from sheetgen.locales import Message, msg

Cell = int | None  # a written number, STRUCK or OPEN
Row = tuple[Cell, ...]

OPEN: Final = None
STRUCK: Final = 0
OPEN_ROW: Row = (OPEN,) * COLUMNS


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
    return fault.key in ("game.above", "game.open_before_struck", "game.below_unfinished")


def row_faults(numbers: Sequence[int], row: Sequence[Cell]) -> Iterator[Message]:
    """What one row cannot show, each with its cell."""
    for index, (printed, cell) in enumerate(zip(numbers, row, strict=False)):
        if cell is not OPEN and not fits(cell, printed):
            yield msg("game.above", value=cell, count=printed).at(cell=index + 1)
        if cell is OPEN and STRUCK in row[index:]:
            struck = row.index(STRUCK, index) + 1
            yield msg("game.open_before_struck", struck=struck).at(cell=index + 1)


def sheet_faults(layout: Layout, rows: Sequence[Sequence[Cell]]) -> Iterator[Message]:
    """What a sheet cannot show, each with its row and cell."""
    unfinished = None
    for number, (numbers, row) in enumerate(zip(layout.rows, padded(layout, rows), strict=True), 1):
        yield from (fault.at(row=number) for fault in row_faults(numbers, row))
        if unfinished and row != OPEN_ROW:
            cell = next(index for index, cell in enumerate(row, 1) if cell is not OPEN)
            yield msg("game.below_unfinished", above=unfinished).at(row=number, cell=cell)
        if not unfinished and not is_complete(row):
            unfinished = number
