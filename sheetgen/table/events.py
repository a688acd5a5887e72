"""A lesson or a club night: many tables with their players seated, round by round."""

import json
import math
import time
import zlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from sheetgen.errors import BadInput
from sheetgen.files.names import name_key
from sheetgen.game import Layout, Sheet
from sheetgen.history.store import Action, pack_layout
from sheetgen.locales import msg
from sheetgen.sets import SheetSet
from sheetgen.table.open_tables import OpenTables
from sheetgen.table.paper_tally import pack_sheet
from sheetgen.table.rooms import Room
from sheetgen.table.seats import renaming, seating
from sheetgen.table.state import MAX_PAPER_SEATS, Seat, Table
from sheetgen.table.taps import act

Games = Mapping[tuple[int | None, int | None], Sequence[Sheet]]  # by round and table


async def seat_everybody(
    tables: OpenTables, sheet_set: SheetSet, host: str = "", event: str | None = None
) -> str:
    """Open a table for each game of a printed set, and give the name of their event.

    Asking again opens nothing twice. Another seating takes the place of the event's tables, but
    for a round that has begun in a lesson that is still going on.
    """
    openings = _openings(sheet_set.layout, sheet_set.games)
    plan = f"{zlib.crc32(json.dumps(openings).encode()):08x}"
    event = event or sheet_set.title
    same = [
        r for r in (rooms_of(tables, event) if event else tables.rooms.values()) if _of(r, plan)
    ]
    if any(room.recent for room in same) or (same and not any(map(_played, same))):
        for room in same:
            room.touched = time.time()
        return same[-1].table.event
    event = event or _unused_name(tables)
    seated = [room for room in rooms_of(tables, event) if room.table.plan]
    begun = {room.table.round for room in seated if room.recent and _played(room)}
    kept = begun if any(map(unfinished, seated)) and None not in begun else set()
    replaced = [r for r in seated if r.table.round not in kept and not (r.recent and _played(r))]
    about = {"host": host, "event": event, "plan": plan}
    await tables.add([o | about for o in openings if o["plan_round"] not in kept], replaced)
    return event


def _openings(layout: Layout, games: Games) -> list[dict[str, Any]]:
    """A set without tables is one game, or as few as the seats of a table allow."""
    if (everybody := games.get((None, None))) is not None:
        size = math.ceil(len(everybody) / math.ceil(len(everybody) / MAX_PAPER_SEATS))
        starts = enumerate(range(0, len(everybody), size), 1)
        games = {(None, number): everybody[start : start + size] for number, start in starts}
    return [
        act(
            "open",
            number=number or 1,
            paperless=False,
            layout=pack_layout(layout),
            plan_round=round_,
            names=[sheet.player for sheet in sheets if sheet.player],
            printed=[pack_sheet(sheet) for sheet in sheets],
        )
        for (round_, number), sheets in games.items()
    ]


def _of(room: Room, plan: str) -> bool:
    return room.table.plan == plan


def _played(room: Room) -> bool:
    return room.table.begun or room.table.game_number > 1


def _unused_name(tables: OpenTables) -> str:
    name = time.strftime("%Y-%m-%d %H:%M")
    return time.strftime("%Y-%m-%d %H:%M:%S") if rooms_of(tables, name) else name


def rooms_of(tables: OpenTables, event: str) -> list[Room]:
    """The event's open tables, by round and number."""
    rooms = [r for r in tables.rooms.values() if name_key(r.table.event) == name_key(event)]
    return sorted(rooms, key=lambda r: (r.table.round or 0, r.table.number)) if event else []


def rounds_of(tables: OpenTables, event: str) -> dict[int | None, list[Room]]:
    """Tables that were opened by hand belong to no round, and come last."""
    rounds: dict[int | None, list[Room]] = {}
    for room in sorted(rooms_of(tables, event), key=lambda room: room.table.round is None):
        rounds.setdefault(room.table.round, []).append(room)
    return rounds


def current_round(rounds: Mapping[int | None, Sequence[Room]]) -> int | None:
    """The first in which a table still has to finish."""
    return next((n for n, rooms in rounds.items() if any(map(unfinished, rooms))), None)


def unfinished(room: Room) -> bool:
    return room.table.result is None and bool(room.table.seats.present or room.table.dice.throws)


async def leave_out(tables: OpenTables, event: str, name: str) -> None:
    """Somebody is absent from every game in which no sheet has been entered for them."""

    def absent(table: Table, seat: Seat) -> Action | None:
        stays = seat.left or table.tally.is_begun(seat) or table.play.sheet(seat)
        return None if stays else act("remove", seat=seat.id)

    await _at_every_seat(tables, event, name, absent)


async def take_in(tables: OpenTables, event: str, name: str) -> None:
    """A latecomer gets their seat back at every table that has not finished, or else one at the
    smallest table of every round in which no sheet has been entered."""
    rounds = rounds_of(tables, event).values()
    places = [room for rooms in rounds if (room := _place_for(name, rooms))]
    if not places:
        raise BadInput(msg("web.no.round_open"))
    for room in places:
        await room.act(lambda table: None if _sits(name, table) else seating(table, [name]))


def _place_for(name: str, rooms: Sequence[Room]) -> Room | None:
    """Once a round's sheets come in, a newcomer would only hold up a table's ranking."""
    if seated := [room for room in rooms if _sits(name, room.table)]:
        return None if seated[0].table.result else seated[0]
    own = [room for room in rooms if room.table.named(name) and _has_room(room)]
    over = any(room.table.layout_fixed for room in rooms)
    free = own or ([] if over else list(filter(_has_room, rooms)))
    return min(free, key=lambda room: len(room.table.seats.present), default=None)


def _sits(name: str, table: Table) -> bool:
    return table.named(name) in table.counted


def _has_room(room: Room) -> bool:
    table = room.table
    return bool(table.plan) and not table.result and len(table.seats.present) < table.most_seats


def latecomers(rooms: Sequence[Room]) -> dict[str, list[Table]]:
    """Whom no printed sheet tells where to sit, with the tables that are still to come."""
    places: dict[str, list[Table]] = {}
    for table in (room.table for room in rooms if not room.table.result):
        for seat in filter(table.tally.needs_spare_sheet, table.seats.present):
            places.setdefault(seat.name, []).append(table)
    return places


async def rename(tables: OpenTables, event: str, old: str, new: str) -> None:
    """In all rounds, or the standings would count two people."""
    if name_key(old) != name_key(new) and any(r.table.named(new) for r in rooms_of(tables, event)):
        raise BadInput(msg("web.no.name_taken", name=new))
    await _at_every_seat(tables, event, old, lambda table, seat: renaming(table, seat, new))


async def _at_every_seat(
    tables: OpenTables, event: str, name: str, decide: Callable[[Table, Seat], Action | None]
) -> None:
    for room in rooms_of(tables, event):
        await room.act(lambda table: decide(table, seat) if (seat := table.named(name)) else None)


def onward(tables: OpenTables, table: Table) -> list[tuple[Seat, Room]]:
    """Where this table's players sit in the next round."""
    rounds = rounds_of(tables, table.event)
    rooms = rounds.get(table.round + 1, []) if table.round else []
    seated = {name_key(seat.name): room for room in rooms for seat in room.table.seats.present}
    return [
        (s, seated[name_key(s.name)]) for s in table.seats.present if name_key(s.name) in seated
    ]
