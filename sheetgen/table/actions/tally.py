"""Entering the sheets of a paper game."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sheetgen.errors import BadInput, IllegalMove, refuse
from sheetgen.game import (
    OPEN_ROW,
    Cell,
)
from sheetgen.history.store import unpack_layout
from sheetgen.locales import msg
from sheetgen.table import keypad
from sheetgen.table.state import Table


def cell(table: Table, seat: int, row: int, column: int, value: Cell) -> Table:
    own, place = table.seats[seat], (row, column)
    if value not in keypad.allowed(table, own, place):
        raise IllegalMove(msg("web.no.not_in_cell").at(row=row + 1, cell=column + 1))
    cells = keypad.with_cell(table.tally(own), place, value)
    doubts = tuple(doubt for doubt in own.doubts if doubt != place)
    if set(cells) == {OPEN_ROW}:
        return table.with_seat(seat, cells=(), doubts=doubts, done=False)
    return table.with_seat(seat, cells=cells, doubts=doubts)


def photo(
    table: Table,
    seat: int,
    layout: dict[str, Any],
    cells: Sequence[Sequence[Cell]],
    doubts: Sequence[Sequence[int]],
) -> Table:
    """A sheet as it was read. The first one of a game tells the table its numbers."""
    table, printed = clear(table, seat), unpack_layout(layout)
    if (printed.rows, printed.bonus) != (table.layout.rows, table.layout.bonus):
        if table.layout_fixed:
            raise BadInput(msg("web.no.other_layout"))
        ours = replace(table.layout, name=printed.name, rows=printed.rows, bonus=printed.bonus)
        table = replace(table, layout=ours)
    if set(rows := tuple(map(tuple, cells))) == {OPEN_ROW} and not doubts:
        raise BadInput(msg("web.no.empty_sheet"))
    return table.with_seat(seat, cells=rows, doubts=tuple(map(tuple, doubts)))


def clear(table: Table, seat: int) -> Table:
    return table.with_seat(seat, cells=(), doubts=(), done=False)


def done(table: Table, seat: int) -> Table:
    own = table.seats[seat]
    if own.doubts:
        raise IllegalMove(msg("web.tally.doubts", count=len(own.doubts)))
    if not own.cells:
        raise IllegalMove(msg("web.no.empty_sheet"))
    refuse(keypad.faults(table, own))
    return table.with_seat(seat, done=True)
