"""Taps on the keypad."""

from sheetgen.game import COLUMNS
from sheetgen.game.layout import FACES
from sheetgen.history.store import Action
from sheetgen.table.actions import act
from sheetgen.table.taps.tap import Tap
from sheetgen.tally.notation import parse_row


def cell(tap: Tap) -> Action:
    seat, rows = tap.tallying(), tap.table.layout.rows
    row, column = (
        tap.form.number("row", range(len(rows))),
        tap.form.number("column", range(COLUMNS)),
    )
    typed = tap.form.choice("value", list("123456x."))
    value = parse_row([max(FACES)] * COLUMNS, typed)[0]
    return act("cell", seat=seat.id, row=row, column=column, value=value)
