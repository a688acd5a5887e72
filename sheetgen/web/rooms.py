"""The open tables. An action is stored first, then counts, and then everybody hears of it."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

from sheetgen.errors import BadInput
from sheetgen.game import Layout
from sheetgen.history.store import Action, Store, pack_layout
from sheetgen.locales import Message, msg
from sheetgen.web.actions import applied, opened, replayed
from sheetgen.web.limits import MAX_TABLES
from sheetgen.web.presence import Presence
from sheetgen.web.table import CellIndex, Table

RECENT_HOURS = 12


class Bell:
    """Counts changes, and wakes whoever waits for the next."""

    def __init__(self) -> None:
        self.rung = time.time_ns() // 1000  # so that no count of an earlier run comes again
        self._next = asyncio.Event()

    def ring(self) -> None:
        self.rung += 1
        self._next.set()
        self._next = asyncio.Event()

    async def wait(self, heard: int, seconds: float | None = None) -> None:
        """Until it has rung since ``heard``, or until the time is up."""
        if self.rung == heard:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._next.wait()


@dataclass(frozen=True)
class Snapshot:
    """What a photo leaves behind, in memory alone, until its sheet is settled."""

    crops: dict[CellIndex, bytes]
    notes: tuple[Message, ...]
    taken: int = 0  # tells the crops of one photo from those of the next


class Room:
    """A table while the server runs."""

    def __init__(self, house: "House", id: int, table: Table, version: int, touched: float) -> None:
        self.id, self.table, self.version, self.touched = id, table, version, touched
        self.bell = Bell()
        self.presence = Presence()
        self.snapshots: dict[int, Snapshot] = {}
        self.trouble: tuple[Message, ...] = ()  # why an opponent does not move
        self._house = house
        self._one_at_a_time = asyncio.Lock()

    @property
    def recent(self) -> bool:
        return time.time() - self.touched < RECENT_HOURS * 3600

    async def act(self, decide: Callable[[Table], Action | None]) -> Table:
        """Decide on an action for the table as it is when our turn comes, and carry it out."""
        async with self._one_at_a_time:
            before = self.table
            if (action := decide(before)) is None:
                return before
            table = applied(before, action)
            rescored = table.round == before.round and table.result != before.result
            results = {table.round: table.result} if rescored else {}
            await asyncio.to_thread(
                self._house.store.add_action,
                self.id,
                self.version + 1,
                action,
                results,
                table.closed,
            )
            self.table, self.version, self.touched = table, self.version + 1, time.time()
            for seat in table.seats:
                if seat.done or seat.left or not seat.cells:
                    self.snapshots.pop(seat.id, None)
            self.bell.ring()
            if table.closed:
                del self._house.rooms[self.id]
            if _listed(table) != _listed(before):
                self._house.bell.ring()
            return table


def _listed(table: Table) -> object:
    """What the list of tables shows of one."""
    seats = [(seat.name, seat.phone) for seat in table.present]
    return seats, table.host, table.closed, table.result is None


class House:
    """All rooms of one store. ``attend`` is called with each, once the server runs."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.bell = Bell()
        self.rooms: dict[int, Room] = {}
        self.attend: Callable[[Room], object] = lambda room: None
        self._one_at_a_time = asyncio.Lock()
        for id, touched in store.open_tables().items():
            actions = store.actions(id)
            with store.decoding():
                self.rooms[id] = Room(self, id, replayed(actions), len(actions), float(touched))

    def room_of(self, phone: str) -> Room | None:
        """Where this phone was playing."""
        return max(self._own(phone), key=lambda room: room.touched, default=None)

    async def open(self, phone: str, paperless: bool, layout: Layout) -> Room:
        """A new table, unless the phone has just opened one that is still untouched."""
        async with self._one_at_a_time:
            for room in self._own(phone):
                if room.version == 1 and room.table.paperless == paperless:
                    room.touched = time.time()
                    return room
            await self._make_way()
            taken = {room.table.number for room in self.rooms.values() if room.recent}
            opening = {
                "do": "open",
                "number": next(number for number in count(1) if number not in taken),
                "paperless": paperless,
                "layout": pack_layout(layout),
                "host": phone,
            }
            id = await asyncio.to_thread(self.store.add_table, opening)
            room = self.rooms[id] = Room(self, id, opened(opening), 1, time.time())
            self.attend(room)
            self.bell.ring()
            return room

    def _own(self, phone: str) -> Iterator[Room]:
        return (room for room in self.rooms.values() if room.recent and phone in room.table.phones)

    async def _make_way(self) -> None:
        if len(self.rooms) >= MAX_TABLES:
            oldest = min(self.rooms.values(), key=lambda room: room.touched)
            if oldest.recent:
                raise BadInput(msg("web.no.table_free", most=MAX_TABLES))
            await oldest.act(lambda table: None if table.closed else {"do": "close"})
