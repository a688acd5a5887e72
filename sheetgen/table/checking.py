"""Checking a table's paper sheets against the dice that were thrown there."""

from dataclasses import replace

from sheetgen.game import Result
from sheetgen.game.typos import check_throws
from sheetgen.table.state import Seat, Table
from sheetgen.tally.throws import standard_sheets


def checked(table: Table) -> Result | None:
    """The ranking, with what the throws say of each sheet."""
    result = table.result
    if result is None or table.paperless or not table.dice.throws:
        return result
    printed = table.tally.printed or standard_sheets(table.layout, len(table.seats))
    known = {sheet.colours for sheet in printed}
    shown = {
        seat.name: replace(sheet, layout=table.layout, player=seat.name)
        for seat in table.counted
        if (sheet := table.tally.photographed.get(seat.id))
    }
    taken = {sheet.colours for sheet in shown.values()}
    others = [sheet for sheet in printed if sheet.colours not in taken]
    seats = [
        seat
        for seat in table.counted
        if _cannot_be_checked(table, seat, other_set=bool(taken - known))
    ]
    return check_throws(
        result, table.dice.turns, [*shown.values(), *others], [s.name for s in seats]
    )


def _cannot_be_checked(table: Table, seat: Seat, other_set: bool) -> bool:
    """Whether the player missed turns, or the colours of their sheet are unknown.

    They are unknown for a latecomer's spare sheet, and when a photo has shown that the table plays
    with an ``other_set`` of sheets.
    """
    spare = table.tally.needs_spare_sheet(seat)
    missed_turns = 1 < seat.came_in < table.dice.turn_number
    return missed_turns or (seat.id not in table.tally.photographed and (other_set or spare))
