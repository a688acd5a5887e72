"""All open tables of one store."""

import asyncio
import time
from collections.abc import Coroutine, Iterator, Sequence
from contextlib import suppress
from itertools import count

from sheetgen.errors import BadInput
from sheetgen.game import Layout
from sheetgen.history.store import Action, Store, StoreTrouble, pack_layout
from sheetgen.locales import msg
from sheetgen.table.actions import opened, replayed
from sheetgen.table.rooms import ChangeSignal, Room, Services
from sheetgen.table.runner import Runner, directly
from sheetgen.table.state import Table
from sheetgen.table.taps import act

MAX_TABLES = 100  # open at once
_BETWEEN_LOOKS = 2  # seconds, for what changes without a tap


class OpenTables:
    """All rooms of one store. ``disk`` runs what uses the store, and ``coach`` what thinks."""

    def __init__(self, store: Store, disk: Runner = directly, coach: Runner = directly) -> None:
        self.store, self.disk, self.coach = store, disk, coach
        self.changes = ChangeSignal()
        self.rooms: dict[int, Room] = {}
        self.stopped = False
        self._services = Services(store, disk, coach, self.changes, self.rooms.__delitem__)
        self._tasks: set[asyncio.Task[None]] = set()
        self._one_at_a_time = asyncio.Lock()
        for id, touched in store.open_tables().items():
            actions = store.actions(id)
            with store.decoding():
                table = replayed(actions)
                self.rooms[id] = Room(self._services, id, table, len(actions), float(touched))

    def start(self) -> None:
        """Let the opponents play on. It needs a running event loop."""
        self._run(self._keep_watch())
        for room in self.rooms.values():
            self._attend(room)

    def stop(self) -> None:
        self.stopped = True
        for task in self._tasks:
            task.cancel()
        self.announce()

    def announce(self) -> None:
        """Have every page drawn again."""
        for changes in (self.changes, *(room.changes for room in self.rooms.values())):
            changes.notify()

    def room_of(self, phone: str) -> Room | None:
        """Where this phone was playing."""
        return max(self._own(phone), key=lambda room: room.touched, default=None)

    async def open(self, phone: str, kind: str, layout: Layout, event: str | None = None) -> Room:
        """A table for "paper", "paperless" or a "tally", unless the phone has just opened one."""
        about: dict[str, object] = {"paperless": kind == "paperless", "for_tally": kind == "tally"}
        async with self._one_at_a_time:
            for room in self._own(phone):
                if room.version == 1 and _kind_of(room.table) == kind:
                    room.touched = time.time()
                    return room
            await self._make_way(1)
            taken = {room.table.number for room in self.rooms.values() if room.recent}
            number = next(number for number in count(1) if number not in taken)
            about |= {"number": number, "layout": pack_layout(layout), "host": phone}
            return await self._add(act("open", **about, event=event))

    async def add(self, openings: Sequence[Action], replaced: Sequence[Room] = ()) -> None:
        """Open these tables in the place of those. Past the limit, nothing changes."""
        async with self._one_at_a_time:
            for opening in openings:
                opened(opening)  # refuses a table with too many names
            await self._make_way(len(openings), replaced)
            for opening in openings:
                await self._add(opening)

    async def _add(self, opening: Action) -> Room:
        table = opened(opening)
        id = await self.disk(self.store.add_table, opening)
        room = self.rooms[id] = Room(self._services, id, table, 1, time.time())
        self._attend(room)
        self.changes.notify()
        return room

    def _attend(self, room: Room) -> None:
        if room.table.paperless:
            self._run(room.play_opponents())

    def _run(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _keep_watch(self) -> None:
        """Phones come and go, and commands record and forget games beside us."""
        known = None
        while True:
            with suppress(StoreTrouble):  # the next tap will say so
                before, known = known, await self.disk(self.store.outside_changes)
                if before not in (None, known):
                    self.announce()
            for room in self.rooms.values():
                room.look_around()
            await asyncio.sleep(_BETWEEN_LOOKS)

    def _own(self, phone: str) -> Iterator[Room]:
        return (
            room for room in self.rooms.values() if room.recent and phone in room.table.seats.phones
        )

    async def _make_way(self, wanted: int, replaced: Sequence[Room] = ()) -> None:
        """Idle tables go first, and then the finished ones of a seating. Their games are kept."""
        others = [room for room in self.rooms.values() if room not in replaced]
        spare = [r for r in others if not r.recent or (r.table.plan and r.table.result)]
        lacking = max(len(others) + wanted - MAX_TABLES, 0)
        if lacking > len(spare):
            key = "web.no.tables_wanted" if wanted > 1 else "web.no.table_free"
            raise BadInput(msg(key, most=MAX_TABLES, count=wanted))
        for room in (*replaced, *sorted(spare, key=lambda room: room.touched)[:lacking]):
            await room.close()


def _kind_of(table: Table) -> str:
    return "paperless" if table.paperless else "tally" if table.for_tally else "paper"
