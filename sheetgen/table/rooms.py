"""The open tables. An action is stored first, then counts, and then everybody hears of it."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

from sheetgen.errors import BadInput, SheetgenError
from sheetgen.game import Layout
from sheetgen.history.store import Action, Store, pack_layout
from sheetgen.locales import Message, msg
from sheetgen.table import opponents
from sheetgen.table.actions import act, applied, opened, replayed
from sheetgen.table.limits import MAX_TABLES
from sheetgen.table.presence import Presence
from sheetgen.table.runner import Runner, directly
from sheetgen.table.state import CellIndex, Seat, Table

RECENT_HOURS = 12
_BEFORE_RETRY = 5  # seconds after an opponent could not move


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
            await self._house.disk(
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

    async def play_opponents(self) -> None:
        """Make the opponents' moves for as long as the table is open."""
        while not self.table.closed:
            heard, table = self.bell.rung, self.table
            seat, pause = opponents.due(table) or (None, None)
            await self.bell.wait(heard, pause)
            if seat and self.table is table:
                await self._play(table, seat)

    async def _play(self, table: Table, seat: Seat) -> None:
        try:
            action = await self._house.coach(opponents.decide, table, seat)
            await self.act(lambda now: action if now is table else None)
            trouble: tuple[Message, ...] = ()
        except SheetgenError as error:
            trouble = error.faults
        if trouble != self.trouble:
            self.trouble = trouble
            self.bell.ring()
        if trouble:
            await self.bell.wait(self.bell.rung, _BEFORE_RETRY)


def _listed(table: Table) -> object:
    """What the list of tables shows of one."""
    seats = [(seat.name, seat.phone) for seat in table.present]
    return seats, table.host, table.closed, table.result is None


class House:
    """All rooms of one store. ``disk`` runs what uses the store, and ``coach`` what thinks."""

    def __init__(self, store: Store, disk: Runner = directly, coach: Runner = directly) -> None:
        self.store, self.disk, self.coach = store, disk, coach
        self.bell = Bell()
        self.rooms: dict[int, Room] = {}
        self.stopped = False
        self._opponents: set[asyncio.Task[None]] = set()
        self._one_at_a_time = asyncio.Lock()
        for id, touched in store.open_tables().items():
            actions = store.actions(id)
            with store.decoding():
                self.rooms[id] = Room(self, id, replayed(actions), len(actions), float(touched))

    def start(self) -> None:
        """Let the opponents play on. It needs a running event loop."""
        for room in self.rooms.values():
            self._attend(room)

    def stop(self) -> None:
        self.stopped = True
        for task in self._opponents:
            task.cancel()
        self.announce()

    def announce(self) -> None:
        """Have every page drawn again."""
        for bell in (self.bell, *(room.bell for room in self.rooms.values())):
            bell.ring()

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
            id = await self.disk(self.store.add_table, opening)
            room = self.rooms[id] = Room(self, id, opened(opening), 1, time.time())
            self._attend(room)
            self.bell.ring()
            return room

    def _attend(self, room: Room) -> None:
        if room.table.paperless:
            task = asyncio.create_task(room.play_opponents())
            self._opponents.add(task)
            task.add_done_callback(self._opponents.discard)

    def _own(self, phone: str) -> Iterator[Room]:
        return (room for room in self.rooms.values() if room.recent and phone in room.table.phones)

    async def _make_way(self) -> None:
        if len(self.rooms) >= MAX_TABLES:
            oldest = min(self.rooms.values(), key=lambda room: room.touched)
            if oldest.recent:
                raise BadInput(msg("web.no.table_free", most=MAX_TABLES))
            await oldest.act(lambda table: None if table.closed else act("close"))
