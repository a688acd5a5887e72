"""Entering the sheets of a paper game."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sheetgen.errors import BadInput, IllegalMove, refuse
from sheetgen.game import OPEN, OPEN_ROW, Cell, Sheet
from sheetgen.history.store import unpack_layout
from sheetgen.locales import msg
from sheetgen.table import keypad
from sheetgen.table.state import Table


def cell(table: Table, seat: int, row: int, column: int, value: Cell) -> Table:
    """A slip that gets this far has been agreed to."""
    own, place = table.seats[seat], (row, column)
    slips = own.slips.union(keypad.slips_of_key(table, own, place, value))
    cells = keypad.with_cell(table.tally(own), place, value)
    cells = () if set(cells) == {OPEN_ROW} else cells
    doubts = tuple(doubt for doubt in own.doubts if doubt != place)
    done = own.done and bool(cells and own.cells)
    return table.with_seat(own, cells=cells, total=None, doubts=doubts, slips=slips, done=done)


def erase(table: Table, seat: int, row: int, column: int) -> Table:
    """The gap is no slip that anybody agreed to, and the sheet is no longer done."""
    after = cell(table, seat, row, column, OPEN)
    return after.with_seat(after.seats[seat], slips=table.seats[seat].slips, done=False)


def total(table: Table, seat: int, value: int) -> Table:
    return table.with_seat(table.seats[seat].cleared(), total=value, done=True)


def photo(
    table: Table,
    seat: int,
    layout: dict[str, Any],
    cells: Sequence[Sequence[Cell]],
    doubts: Sequence[Sequence[int]],
    sheet: dict[str, Any] | None = None,
) -> Table:
    """A sheet as it was read. The first one of a game tells the table its numbers."""
    table, printed = clear(table, seat), unpack_layout(layout)
    if (printed.rows, printed.bonus) != (table.layout.rows, table.layout.bonus):
        if table.layout_fixed:
            raise BadInput(msg("web.no.other_layout"))
        ours = replace(table.layout, name=printed.name, rows=printed.rows, bonus=printed.bonus)
        table = replace(table, layout=ours, printed=())
    if set(rows := tuple(map(tuple, cells))) == {OPEN_ROW} and not doubts:
        raise BadInput(msg("web.no.empty_sheet"))
    return table.with_seat(
        table.seats[seat],
        cells=rows,
        doubts=tuple(map(tuple, doubts)),
        photographed=unpack_sheet(table, sheet) if sheet else None,
    )


def clear(table: Table, seat: int) -> Table:
    return table.with_seat(table.seats[seat].cleared())


def done(table: Table, seat: int, anyway: bool = False) -> Table:
    own = table.seats[seat]
    if own.doubts:
        raise IllegalMove(msg("web.tally.doubts", count=len(own.doubts)))
    if not own.begun:
        raise IllegalMove(msg("web.no.empty_sheet"))
    if not anyway:
        refuse(keypad.faults(table, own))
    return table.with_seat(own, slips=frozenset(keypad.slips(table.layout, own.cells)), done=True)


def pack_sheet(sheet: Sheet) -> dict[str, Any]:
    return {"id": sheet.id, "colours": sheet.colours, "player": sheet.player}


def unpack_sheet(table: Table, packed: dict[str, Any]) -> Sheet:
    colours = tuple(map(tuple, packed["colours"]))
    return Sheet(table.layout, packed["id"], colours, packed["player"])
