"""Events and their seatings: finding the one that is meant, and starting and ending a lesson."""

import json
import re
import time
from collections.abc import Iterator
from datetime import date
from itertools import count
from typing import NamedTuple

from sheetgen.errors import BadInput
from sheetgen.files.names import MAX_NAME, name_key
from sheetgen.history import table_log
from sheetgen.history.past_game import Event
from sheetgen.history.players import enrol
from sheetgen.history.schema import new_uid
from sheetgen.history.seating import Seating, Where
from sheetgen.history.store import Store
from sheetgen.locales import msg

_DATE_AT_THE_END = re.compile(r" ?\d{4}-\d\d-\d\d( \(\d+\))?$")


class Target(NamedTuple):
    """The event and the seating that games are to be recorded in. Either may not be stored yet."""

    name: str | None = None  # None for games outside any event
    event: Event | None = None  # if it exists
    seating: Seating | None = None  # with its renames, absences and latecomers
    is_new_seating: bool = False


class Started(NamedTuple):
    event: Event
    goes_on: bool  # whether the lesson already had entries, and so is continued


def find_target(store: Store, name: str | None, given: Seating | None = None) -> Target:
    """The event that the user means by this name and this seating, either of which may be None.

    A seating with rounds always needs an event. Without a name, the latest event with the same
    seating is taken, or else a new one is named.
    """
    given = given if given and given.has_tables else None
    if not name and not (given and given.rounds):
        return Target(seating=given)
    if not name and given:
        event = next(_seated_like(store, given), None)
        name = event.name if event else _new_name(store, given.title)
    event = store.find_event(name)
    if not event:
        return Target(name, None, given, bool(given))
    printed = store.printed_seating(event)
    if not given or (printed and printed.same_tables(given, store.renamed(event))):
        return Target(event.name, event, store.seating(event))
    if printed and has_entries(store, event):
        raise BadInput(msg("history.seating.another", event=event.name))
    if any(len(given.strangers(g.sheets)) == len(g.sheets) for g in store.games_of(event)):
        raise BadInput(msg("history.seating.other_players", event=event.name))
    return Target(event.name, event, given, True)


def save_target(store: Store, target: Target) -> Event | None:
    """Store the target's event and its seating, if they are new."""
    if not target.name:
        return None
    event = target.event or _add_event(store, target.name)
    if target.seating and target.is_new_seating:
        _seat(store, event, target.seating)
    return store.event(event.name)


def _add_event(store: Store, name: str, wanted: str | None = None) -> Event:
    """``wanted`` is the name that finds the event later. It defaults to ``name`` without a date."""
    wanted = _DATE_AT_THE_END.sub("", name) if wanted is None else wanted
    store.insert("events", uid=new_uid(), name=name, wanted_name=wanted, begun=time.time())
    return store.event(name)


def find_or_add_event(store: Store, name: str | None) -> Event | None:
    """The event of this name, which is added if need be. No name means no event."""
    return (store.find_event(name) or _add_event(store, name)) if name else None


def has_entries(store: Store, event: Event) -> bool:
    return bool(
        store.one("SELECT 1 FROM games WHERE event = ? AND NOT removed", event.id)
        or store.one("SELECT 1 FROM tables WHERE event = ? AND unrecorded", event.id)
    )


def start(
    store: Store,
    seating: Seating,
    name: str | None,
    phone: str | None,
    instead_of: Event | None = None,
) -> Started:
    """Go on with the lesson that has this seating if it is unfinished, or else begin one.

    ``phone`` is the browser that asks, or None on the serving computer. The lesson ``instead_of``
    is ended, and a new one begun.
    """

    def organises(event: Event) -> bool:
        return phone is None or phone == event.organiser

    with store.transaction():
        wanted = name or seating.title or ""
        same = (e for e in _seated_like(store, seating, name) if organises(e) or e.open_to_phones)
        event = next(same, None)
        if instead_of:
            end(store, instead_of)
            wanted = _wanted_name(store, instead_of)
        if instead_of or not event or store.is_finished(event):
            unused = (
                e for e in _named(store, wanted) if organises(e) and not has_entries(store, e)
            )
            event = next(unused, None) or _add_event(store, _new_name(store, wanted), wanted)
            store.sql("UPDATE events SET organiser = ? WHERE id = ?", phone or "", event.id)
            _seat(store, event, seating)
        elif organises(event) and _is_reprint_before_play(store, event, seating):
            _seat(store, event, seating)
        open_to_phones(store, event, phone)
        return Started(store.event(event.name), has_entries(store, event))


def name_of_next(store: Store, event: Event, day: date | None = None) -> str:
    """The name for another lesson with this seating: a later one that is open, or a new one."""
    wanted, seating = _wanted_name(store, event), store.printed_seating(event)
    for other in _seated_like(store, seating, wanted) if seating else ():
        if other.id > event.id and not store.is_finished(other):
            return other.name
    return _dated_name(store, wanted, day)


def open_to_phones(store: Store, event: Event, phone: str | None) -> None:
    """Let every phone into this lesson, and no longer into the organiser's other ones."""
    with store.transaction():
        for other in store.events("open_to_phones AND id != ?", event.id):
            if phone in (None, other.organiser):
                store.sql("UPDATE events SET open_to_phones = 0 WHERE id = ?", other.id)
                if store.is_finished(other):
                    end(store, other)
        store.sql("UPDATE events SET open_to_phones = 1, ended = 0 WHERE id = ?", event.id)


def end(store: Store, event: Event) -> None:
    """End a lesson and close its tables, except those that hold unrecorded sheets."""
    with store.transaction():
        store.sql("UPDATE events SET ended = 1, open_to_phones = 0 WHERE id = ?", event.id)
        table_log.close_tables(store, "event = ? AND table_number AND NOT unrecorded", event.id)


def leave_out(store: Store, event: Event, name: str) -> str:
    """Mark a pupil as absent, and give the name as the seating spells it."""
    seating = store.seating(event)
    if not seating or not (pupil := seating.pupil(name)):
        raise BadInput(msg("history.rename.unknown_in", name=name, event=event.name))
    _set_absent(store, event, pupil, absent=True)
    return pupil


def take_in(store: Store, event: Event, name: str) -> list[Where]:
    """Seat an absent pupil again, or a latecomer at the smallest table of each round to come.

    A latecomer gets no seat in a round in which sheets have been entered, since their table would
    only wait for them. Returns the unfinished tables at which the pupil now sits.
    """
    seating = store.seating(event) or Seating({})
    empty = {
        where for where, names in seating.tables.items() if names and not seating.present(where)
    }
    waiting = set(store.unfinished(event)) | {w for w in empty if not store.game_at(event, w)}
    entered = [*(seating.tables.keys() - waiting), *table_log.places_with_unrecorded(store, event)]
    seats = []
    for round_ in dict.fromkeys(where.round for where in seating.tables):
        if seat := seating.seat_of(name, round_):
            if seat in waiting:
                seats.append(seat)
        elif not any(where.round == round_ and where.table for where in entered):
            tables = (where for where in seating.tables if where.round == round_)
            seats.append(min(tables, key=lambda where: len(seating.present(where))))
            add_seat(store, event, seats[-1], name)
    if not seats and name not in seating.absent:
        raise BadInput(msg("history.seating.no_round_open"))
    _set_absent(store, event, name, absent=False)
    return seats


def add_seat(store: Store, event: Event, where: Where, name: str | None, late: bool = True) -> None:
    player = enrol(store, event, name) if name else None
    place = {"round": where.round, "table_number": where.table}
    store.insert("seats", event=event.id, **place, player=player, late=late)


def unused_name(store: Store, wanted: str) -> str:
    """This name, or else one with a number added."""
    numbered = (f"{wanted[: MAX_NAME - 6]} ({n})" if n > 1 else wanted for n in count(1))
    return next(name for name in numbered if not store.find_event(name))


def _new_name(store: Store, wanted: str | None) -> str:
    """This name if it is free, or else with today's date."""
    return wanted if wanted and not store.find_event(wanted) else _dated_name(store, wanted or "")


def _dated_name(store: Store, wanted: str, day: date | None = None) -> str:
    return unused_name(store, f"{wanted[: MAX_NAME - 11]} {day or date.today()}".strip())


def _wanted_name(store: Store, event: Event) -> str:
    return str(store.one("SELECT wanted_name FROM events WHERE id = ?", event.id))


def _named(store: Store, name: str) -> list[Event]:
    """The events whose name or ``wanted_name`` is this one, the latest first."""
    return store.events("? IN (name_key(name), name_key(wanted_name))", name_key(name))


def _seated_like(store: Store, given: Seating, name: str | None = None) -> Iterator[Event]:
    """The events with this seating and variant, the latest first.

    They have this name or, if none is given, the same title on their sheets.
    """
    for event in _named(store, name) if name else store.events("printed NOTNULL"):
        printed = store.printed_seating(event)
        if not printed or not printed.same_tables(given, store.renamed(event)):
            continue
        variants = {s.layout.scoring for s in (printed, given) if s.layout}
        titles = {name_key(s.title) for s in (printed, given) if s.title is not None}
        if len(variants) < 2 and (name or len(titles) < 2):
            yield event


def _is_reprint_before_play(store: Store, event: Event, seating: Seating) -> bool:
    """Whether the seating was printed again with other sheets, and nothing is entered yet."""
    printed = store.printed_seating(event) or seating
    differs = any(seating.sheets.get(where) != own for where, own in printed.sheets.items())
    return differs and not has_entries(store, event)


def _seat(store: Store, event: Event, seating: Seating) -> None:
    """Give the event this seating. An earlier seating is deleted, and its tables are closed."""
    table_log.close_tables(store, "event = ? AND table_number NOTNULL", event.id)
    store.sql("DELETE FROM seats WHERE event = ?", event.id)
    store.sql("UPDATE players SET absent = 0 WHERE event = ?", event.id)
    packed = json.dumps(seating.packed())
    store.sql("UPDATE events SET printed = ?, ended = 0 WHERE id = ?", packed, event.id)
    if not has_entries(store, event):
        store.sql("UPDATE events SET begun = ? WHERE id = ?", time.time(), event.id)
    for where, names in seating.tables.items():
        for name in names or [""]:
            add_seat(store, event, where, name, late=False)


def _set_absent(store: Store, event: Event, pupil: str, absent: bool) -> None:
    """The rows of the pupil's earlier names are marked too, since seats still point at them."""
    for (id,) in store.sql("SELECT id FROM players WHERE event = ?", event.id):
        if name_key(store.player(id).name) == name_key(pupil):
            store.sql("UPDATE players SET absent = ? WHERE id = ?", absent, id)
