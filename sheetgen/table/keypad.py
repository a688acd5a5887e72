"""Typing in a paper sheet: which cell is marked, and which keys would make a slip.

The mark counts cells in reading order, and may stand behind the last one. A key fills the marked
cell and moves the mark one on.
"""

from dataclasses import replace

from sheetgen.game import COLUMNS, OPEN, STRUCK, Cell, Layout, Row
from sheetgen.game.layout import FACES
from sheetgen.game.rows import sheet_faults
from sheetgen.locales import Message
from sheetgen.table.state import CellIndex, Seat, Slip, Table

KEYS: dict[str, Cell] = {**{str(face): face for face in FACES}, "x": STRUCK, ".": OPEN}


def with_cell(rows: tuple[Row, ...], place: CellIndex, value: Cell) -> tuple[Row, ...]:
    row, column = place
    changed = (*rows[row][:column], value, *rows[row][column + 1 :])
    return (*rows[:row], changed, *rows[row + 1 :])


def for_picking(slip: Message) -> Message:
    """Without the advice on what to type, since a page has keys or a list to pick from."""
    advises = slip.key in ("game.above", "game.below_unfinished")
    return replace(slip, key=f"web.tally.picked.{slip.key}") if advises else slip


def slips(layout: Layout, rows: tuple[Row, ...]) -> dict[Slip, Message]:
    """A row that is begun too early is one slip, whichever of its cells are filled."""
    return {
        (f.key, f.place.row, None if f.key == "game.below_unfinished" else f.place.cell): (
            for_picking(f)
        )
        for f in sheet_faults(layout, rows)
    }


def faults(table: Table, seat: Seat) -> list[Message]:
    """The slips that nobody has agreed to count."""
    found = slips(table.layout, seat.cells)
    return [fault for slip, fault in found.items() if slip not in seat.slips]


def slips_of_key(table: Table, seat: Seat, place: CellIndex, value: Cell) -> dict[Slip, Message]:
    """What this value would add. While a photo is in doubt, other cells rule nothing out."""
    rows = table.tally(seat)
    before, after = slips(table.layout, rows), slips(table.layout, with_cell(rows, place, value))
    added = {slip: fault for slip, fault in after.items() if slip not in before}
    return {s: f for s, f in added.items() if not seat.doubts or s[0] == "game.above"}


def allowed(table: Table, seat: Seat, place: CellIndex) -> list[Cell]:
    """What the cell can hold beside the others."""
    return [value for value in KEYS.values() if not slips_of_key(table, seat, place, value)]


def mark_of(place: CellIndex) -> int:
    return place[0] * COLUMNS + place[1]


def marked(layout: Layout, mark: int | None) -> CellIndex | None:
    inside = mark is not None and 0 <= mark < len(layout.rows) * COLUMNS
    return divmod(mark or 0, COLUMNS) if inside else None


def resume_at(table: Table, seat: Seat) -> int:
    """The first doubt, or else the cell behind the last one that is filled."""
    if seat.doubts:
        return mark_of(seat.doubts[0])
    cells = [cell for row in table.tally(seat) for cell in row]
    return max((mark for mark, cell in enumerate(cells, 1) if cell is not OPEN), default=0)


def erased_by_backspace(table: Table, seat: Seat, mark: int) -> CellIndex | None:
    """The marked cell if it is filled, or else the one before. The mark goes there."""
    place = marked(table.layout, mark)
    if place and table.tally(seat)[place[0]][place[1]] is not OPEN:
        return place
    return marked(table.layout, mark - 1)
