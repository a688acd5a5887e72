"""Taps that give, move and free seats."""

from itertools import count

from sheetgen.errors import BadInput
from sheetgen.files.names import clean_name, name_key, split_names
from sheetgen.history.store import Action
from sheetgen.locales import msg
from sheetgen.table import opponents
from sheetgen.table.actions import act
from sheetgen.table.actions.seats import names_taken
from sheetgen.table.fields import outdated
from sheetgen.table.state import Seat
from sheetgen.table.taps.tap import NotYours, Tap


def join(tap: Tap) -> Action | None:
    """A name that the host has already put down is claimed."""
    name = clean_name(tap.form.text("name"))
    for seat in tap.table.present:
        if name_key(seat.name) == name_key(name) and tap.phone == (seat.phone or tap.phone):
            return claimed(tap, seat)
    return act("sit", names=[name], phone=tap.phone)


def add(tap: Tap) -> Action:
    tap.as_host()
    if not (names := split_names(tap.form.text("names"))):
        raise BadInput(msg("files.name_empty"))
    return act("sit", names=names)


def opponent(tap: Tap) -> Action:
    tap.as_host()
    if not tap.table.paperless:
        raise outdated()
    strength, taken = tap.form.choice("strength", opponents.NAMES), names_taken(tap.table)
    names = (opponents.NAMES[strength] + (f" {n}" if n > 1 else "") for n in count(1))
    return act("sit", names=[next(n for n in names if name_key(n) not in taken)], opponent=strength)


def claimed(tap: Tap, seat: Seat) -> Action | None:
    """A seat that is taken, a sheet that is begun and a second seat must be asked for."""
    if seat.opponent:
        raise NotYours(msg("web.no.not_yours", name=seat.name))
    if seat.phone == tap.phone or (tap.phone, seat.id) in tap.table.asks:
        return None
    begun = seat.id in tap.table.lineup or bool(seat.cells)
    free = tap.phone == tap.table.host or not (seat.phone or begun or tap.table.seats_of(tap.phone))
    return act("assign" if free else "ask", seat=seat.id, phone=tap.phone)


def release(tap: Tap) -> Action:
    tap.acting_for(tap.seat)
    return act("assign", seat=tap.seat.id, phone=None)


def answer(tap: Tap) -> Action | None:
    table, seat = tap.table, tap.seat
    if not tap.presence.may_answer(table, tap.phone, seat):
        raise NotYours(msg("web.no.host_only"))
    if not (asker := next((phone for phone, wish in table.asks if wish == seat.id), None)):
        return None
    if tap.form.text("do") == "refuse":
        return act("dismiss", seat=seat.id)
    lost_host = seat.phone == table.host and tap.phone != table.host
    return act("assign", seat=seat.id, phone=asker, host=lost_host)


def remove(tap: Tap) -> Action:
    tap.as_host()
    return act("remove", seat=tap.seat.id)


def hand_over(tap: Tap) -> Action:
    tap.as_host()
    if tap.seat.phone is None:
        raise outdated()
    return act("host", phone=tap.seat.phone)


def take_over(tap: Tap) -> Action | None:
    if tap.phone == tap.table.host:
        return None
    if not tap.presence.may_take_over(tap.table, tap.phone):
        raise NotYours(msg("web.no.host_is_here"))
    return act("host", phone=tap.phone)
