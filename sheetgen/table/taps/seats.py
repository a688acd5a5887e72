"""Taps that give, move and free seats."""

from collections.abc import Sequence
from itertools import count

from sheetgen.errors import BadInput, IllegalMove
from sheetgen.files.names import clean_name, name_key, split_names
from sheetgen.history.store import Action
from sheetgen.locales import msg
from sheetgen.table import opponents
from sheetgen.table.actions import act
from sheetgen.table.actions.seats import names_taken
from sheetgen.table.fields import outdated
from sheetgen.table.state import Seat, Table
from sheetgen.table.taps.tap import NotYours, Offer, Tap


def seating(table: Table, names: Sequence[str], **more: object) -> Action:
    """A name that had been removed gets its seat back."""
    back = {name: seat.id for name in names if (seat := table.named(name)) and seat.left}
    new = [name for name in names if name not in back]
    return act("sit", names=new, back=list(back.values()), **more)


def renaming(table: Table, seat: Seat, name: str) -> Action | None:
    """Two people must not become one, in this game or in an earlier one."""
    earlier = ({p.name for p in result.players} for result in table.earlier if result)
    taken = names_taken(table).union(*(map(name_key, met) for met in earlier if seat.name in met))
    taken |= {name_key(other.name) for other in table.counted}
    if name_key(name) in taken - {name_key(seat.name)}:
        raise BadInput(msg("web.no.name_taken", name=name))
    return None if name == seat.name else act("rename", seat=seat.id, name=name)


def join(tap: Tap) -> Action | None:
    """A name that is already down is claimed, and one on another phone is offered."""
    name = clean_name(tap.form.text("name"))
    seat = tap.table.named(name)
    if seat and seat.left and seat in tap.table.counted and _has_sheet(tap.table, seat):
        raise BadInput(msg("web.no.name_taken", name=seat.name))
    if seat is None or seat.opponent or (seat.left and _has_sheet(tap.table, seat)):
        return act("sit", names=[name], phone=tap.phone)
    if seat.left:
        return seating(tap.table, [name], phone=tap.phone)
    if seat.phone in (None, tap.phone):
        return claimed(tap, seat)
    mine = tap.choice(msg("web.seats.i_am", name=seat.name), do="claim", seat=seat.id)
    raise Offer(msg("web.no.name_taken", name=seat.name), choices=[mine])


def add(tap: Tap) -> Action:
    tap.as_host()
    if not (names := split_names(tap.form.text("names"))):
        raise BadInput(msg("files.name_empty"))
    return seating(tap.table, names)


def bring_back(tap: Tap) -> Action | None:
    tap.as_host()
    table = tap.table
    seat = table.seats[tap.form.number("seat", range(len(table.seats)))]
    return seating(table, [seat.name]) if seat.left else None


def opponent(tap: Tap) -> Action:
    tap.as_host()
    if not tap.table.paperless:
        raise outdated()
    strength, taken = tap.form.choice("strength", opponents.NAMES), names_taken(tap.table)
    names = (opponents.NAMES[strength] + (f" {n}" if n > 1 else "") for n in count(1))
    return act("sit", names=[next(n for n in names if name_key(n) not in taken)], opponent=strength)


def rename(tap: Tap) -> Action | None:
    tap.acting_for(tap.seat)
    return renaming(tap.table, tap.seat, clean_name(tap.form.text("name")))


def reorder(tap: Tap) -> Action | None:
    """The seat changes places with the one before it, or with the one behind."""
    tap.as_host()
    present, own = tap.table.present, tap.seat
    at = present.index(own) + (-1 if tap.form.text("do") == "earlier" else 1)
    if at not in range(len(present)):
        return None
    swap = {own.id: present[at].id, present[at].id: own.id}
    return act("reorder", order=[swap.get(id, id) for id in tap.table.order])


def remove(tap: Tap) -> Action:
    tap.as_host()
    table = tap.table
    seat = table.seats[tap.form.number("seat", [seat.id for seat in table.counted])]
    playing = [person for person in table.people if table.sheet(person)]
    if playing == [seat] and not table.result:
        raise IllegalMove(msg("web.no.last_person", name=seat.name))
    if seat.done and seat.id in table.ranked and "played" not in tap.form:
        went_home = tap.choice(msg("web.seats.went_home"), played="yes")
        absent = tap.choice(msg("web.seats.did_not_play"), played="no")
        raise Offer(msg("web.seats.is_ranked", name=seat.name), choices=[went_home, absent])
    return act("remove", seat=seat.id, played=tap.form.text("played") != "no")


def claimed(tap: Tap, seat: Seat) -> Action | None:
    """A seat that is taken, a sheet that is begun and a second seat must be asked for."""
    table = tap.table
    if seat.opponent:
        raise NotYours(msg("web.no.not_yours", name=seat.name))
    if seat.phone == tap.phone:
        return None
    free = not (seat.phone or _has_sheet(table, seat) or table.seats_of(tap.phone))
    if free or table.hosted_by(tap.phone):
        return act("assign", seat=seat.id, phone=tap.phone)
    return None if (tap.phone, seat.id) in table.asks else act("ask", seat=seat.id, phone=tap.phone)


def _has_sheet(table: Table, seat: Seat) -> bool:
    return seat.id in table.lineup or seat.begun


def withdraw(tap: Tap) -> Action | None:
    asking = tap.phone in (wish[0] for wish in (*tap.table.asks, *tap.table.answers))
    return act("withdraw", phone=tap.phone) if asking else None


def release(tap: Tap) -> Action:
    tap.acting_for(tap.seat)
    return act("assign", seat=tap.seat.id, phone=None)


def answer(tap: Tap) -> Action | None:
    table, seat = tap.table, tap.seat
    if not tap.presence.may_answer(table, tap.phone, seat):
        raise NotYours(msg("web.no.host_only"))
    if not (asker := next((phone for phone, wish in table.asks if wish == seat.id), None)):
        return None
    lost_host = seat.phone == table.host and tap.phone != table.host
    allowed = tap.form.text("do") == "allow"
    return act("answer", seat=seat.id, phone=asker, allowed=allowed, host=lost_host)


def hand_over(tap: Tap) -> Action:
    tap.as_host()
    if tap.seat.phone is None or tap.table.plan:
        raise outdated()
    return act("host", phone=tap.seat.phone)


def take_over(tap: Tap) -> Action | None:
    if tap.table.hosted_by(tap.phone):
        return None
    if not tap.presence.may_take_over(tap.table, tap.phone):
        raise NotYours(msg("web.no.host_is_here"))
    return act("host", phone=tap.phone)
