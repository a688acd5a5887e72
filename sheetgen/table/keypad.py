"""Typing in a paper sheet: what a cell may hold, and which cell comes next."""

from itertools import product

from sheetgen.game import COLUMNS, OPEN, STRUCK, Cell, Layout, Row
from sheetgen.game.layout import FACES
from sheetgen.game.rows import fits, sheet_faults
from sheetgen.locales import Message
from sheetgen.table.state import CellIndex, Seat, Table


def with_cell(rows: tuple[Row, ...], place: CellIndex, value: Cell) -> tuple[Row, ...]:
    row, column = place
    changed = (*rows[row][:column], value, *rows[row][column + 1 :])
    return (*rows[:row], changed, *rows[row + 1 :])


def faults(table: Table, seat: Seat) -> list[Message]:
    return list(sheet_faults(table.layout, seat.cells))


def allowed(table: Table, seat: Seat, place: CellIndex) -> list[Cell]:
    """What the cell can hold beside the others.

    While a photo's guesses are open to doubt, the other cells rule nothing out.
    """
    printed = table.layout.rows[place[0]][place[1]]
    values = [*(face for face in FACES if fits(face, printed)), STRUCK, OPEN]
    if seat.doubts or faults(table, seat):
        return values
    rows = table.tally(seat)
    return [v for v in values if not any(sheet_faults(table.layout, with_cell(rows, place, v)))]


def places(layout: Layout) -> list[CellIndex]:
    return list(product(range(len(layout.rows)), range(COLUMNS)))


def reachable(table: Table, seat: Seat, place: CellIndex) -> bool:
    """Whether there is anything to type here: not so below an unfinished row."""
    return allowed(table, seat, place) != [OPEN]


def resume_at(table: Table, seat: Seat) -> CellIndex | None:
    """The first doubt, or else the cell behind the last one that is filled."""
    if seat.doubts:
        return seat.doubts[0]
    rows = table.tally(seat)
    filled = [
        (row, column) for row, column in places(table.layout) if rows[row][column] is not OPEN
    ]
    return after(table, seat, filled[-1]) if filled else (0, 0)


def after(table: Table, seat: Seat, place: CellIndex) -> CellIndex | None:
    """The next cell in reading order, if there can be anything in it."""
    following = next((other for other in places(table.layout) if other > place), None)
    return following if following and reachable(table, seat, following) else None
