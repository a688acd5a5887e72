"""Taps on the keypad."""

from sheetgen.errors import BadInput, refuse
from sheetgen.game import COLUMNS
from sheetgen.game.scoring import total_faults
from sheetgen.history.store import Action
from sheetgen.locales import Message, msg
from sheetgen.table import keypad
from sheetgen.table.actions import act
from sheetgen.table.state import CellIndex
from sheetgen.table.taps.tap import Offer, Tap


def place_of(tap: Tap) -> CellIndex:
    """A key names its cell, so it does no harm to send it twice."""
    rows = range(len(tap.table.layout.rows))
    return tap.form.number("row", rows), tap.form.number("column", range(COLUMNS))


def cell(tap: Tap) -> Action:
    seat, place = tap.tallying(), place_of(tap)
    value = keypad.KEYS[tap.form.choice("value", keypad.KEYS)]
    _agree_on(tap, list(keypad.slips_of_key(tap.table, seat, place, value).values()))
    return act("cell", seat=seat.id, row=place[0], column=place[1], value=value)


def erase(tap: Tap) -> Action:
    seat, (row, column) = tap.tallying(), place_of(tap)
    return act("erase", seat=seat.id, row=row, column=column)


def total(tap: Tap) -> Action:
    seat, value = tap.tallying(), tap.form.maybe_number("total")
    if value is None:
        raise BadInput(msg("web.no.total", most=tap.table.layout.maximum))
    refuse(total_faults(tap.table.layout, value))
    return act("total", seat=seat.id, value=value)


def clear(tap: Tap) -> Action:
    return act("clear", seat=tap.tallying().id)


def done(tap: Tap) -> Action:
    seat = tap.tallying()
    _agree_on(tap, [] if seat.doubts else keypad.faults(tap.table, seat))
    return act("done", seat=seat.id, anyway="anyway" in tap.form)


def _agree_on(tap: Tap, slips: list[Message]) -> None:
    if slips and "anyway" not in tap.form:
        raise Offer(*slips, choices=[tap.choice(msg("web.tally.anyway"), anyway=1)])
