"""All open tables of one store."""

import asyncio
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import suppress
from itertools import count
from typing import TypeVar

from sheetgen.errors import BadInput
from sheetgen.game import Layout
from sheetgen.history import lessons, table_log
from sheetgen.history.database import StoreTrouble
from sheetgen.history.packing import pack_layout
from sheetgen.history.rights import Asker, Rights
from sheetgen.history.store import Store
from sheetgen.history.table_log import StoredTable
from sheetgen.locales import msg
from sheetgen.table.actions import replayed
from sheetgen.table.rooms import ChangeSignal, Room, Services
from sheetgen.table.runner import Runner, directly
from sheetgen.table.state import Table
from sheetgen.table.taps import act

MAX_TABLES = 100  # in use at once, beside those of lessons
_POLL_SECONDS = 2  # between checks for what changes without a tap
_T = TypeVar("_T")


class OpenTables:
    """All rooms of one store. ``disk`` runs jobs on the store, and ``coach`` those of the coach."""

    def __init__(self, store: Store, disk: Runner = directly, coach: Runner = directly) -> None:
        self.store, self.disk, self.coach = store, disk, coach
        self.changes = ChangeSignal()
        self.rooms: dict[int, Room] = {}
        self.stopped = False
        self._services = Services(store, disk, coach, self.changes, self.rooms.__delitem__)
        self._tasks: set[asyncio.Task[None]] = set()
        self._one_at_a_time = asyncio.Lock()
        self._outside_changes = store.outside_changes()
        self.rights, stored, new = self._read()
        for id, table in new.items():
            self.rooms[id] = Room(self._services, id, table, stored[id])

    def start(self) -> None:
        """Start polling, and the opponents' play. It needs a running event loop."""
        self._run(self._poll())
        for room in self.rooms.values():
            self._start_opponents(room)

    def stop(self) -> None:
        self.stopped = True
        for task in self._tasks:
            task.cancel()
        self._announce()

    async def change(self, job: Callable[[Store], _T]) -> _T:
        """Change the record in one transaction, and have every table and page show it."""

        def whole() -> _T:
            with self.store.transaction():
                return job(self.store)

        done = await self.disk(whole)
        await self.catch_up()
        return done

    async def catch_up(self) -> None:
        """Take in what has been written to the store other than by a tap."""
        async with self._one_at_a_time:
            await self._catch_up()
        self._announce()

    async def catch_up_if_changed(self) -> None:
        """Catch up if another program, such as a command, has written to the store."""
        changes = await self.disk(self.store.outside_changes)
        if changes != self._outside_changes:
            await self.catch_up()
            self._outside_changes = changes

    def visible_to(self, who: Asker) -> list[Room]:
        return [room for room in self.rooms.values() if self.rights.may_see(who, room.table.event)]

    def room_of(self, who: Asker) -> Room | None:
        """The table at which this phone played last, if that was recently."""
        own = (
            room
            for room in self._recent_rooms_of(who.phone)
            if self.rights.may_enter(who, room.table.event)
        )
        return max(own, key=lambda room: room.touched, default=None)

    async def open(self, who: Asker, kind: str, layout: Layout, event: str | None = None) -> Room:
        """Open a table of the kind "paper", "paperless" or "tally", or reuse an untouched one."""
        event = event if event and self.rights.may_enter(who, event) else None
        async with self._one_at_a_time:
            for room in self._recent_rooms_of(who.phone):
                if room.version == 1 and _kind_of(room.table) == kind:
                    room.touched = time.time()
                    return room
            await self._make_room_for_a_table()
            taken = {room.table.number for room in self.rooms.values() if room.recent}
            opening = act(
                "open",
                number=next(number for number in count(1) if number not in taken),
                paperless=kind == "paperless",
                for_tally=kind == "tally",
                layout=pack_layout(layout),
                host=who.phone,
            )
            id = await self.disk(_add_table, self.store, opening, event)
            await self._catch_up()
        self.changes.notify()
        return self.rooms[id]

    def _read(self) -> tuple[Rights, dict[int, StoredTable], dict[int, Table]]:
        """The rights, every open table's entry, and the tables that have no room yet."""
        store = self.store
        with store.transaction(writing=False), store.decoding():
            stored = table_log.open_tables(store)
            new = {
                id: replayed(table_log.actions(store, id)) for id in stored if id not in self.rooms
            }
            return Rights.read(store), stored, new

    async def _catch_up(self) -> None:
        self.rights, stored, new = await self.disk(self._read)
        for room in list(self.rooms.values()):
            if room.id not in stored or stored[room.id].version > room.version:
                await room.catch_up()
        for id, table in new.items():
            self.rooms[id] = Room(self._services, id, table, stored[id])
            self._start_opponents(self.rooms[id])

    def _announce(self) -> None:
        """Have every page drawn again."""
        for changes in (self.changes, *(room.changes for room in self.rooms.values())):
            changes.notify()

    def _start_opponents(self, room: Room) -> None:
        if room.table.paperless:
            self._run(room.play_opponents())

    def _run(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _poll(self) -> None:
        """Notice what no tap announces: phones that come or go, and other programs' changes."""
        while True:
            with suppress(StoreTrouble):  # the next tap will say so
                await self.catch_up_if_changed()
            for room in self.rooms.values():
                room.announce_presence()
            await asyncio.sleep(_POLL_SECONDS)

    def _recent_rooms_of(self, phone: str) -> Iterator[Room]:
        return (
            room for room in self.rooms.values() if room.recent and phone in room.table.seats.phones
        )

    async def _make_room_for_a_table(self) -> None:
        """At ``MAX_TABLES``, close the table that has been idle longest.

        An idle table that holds entries is never closed, and does not count towards the limit.
        """
        rooms = [room for room in self.rooms.values() if not room.table.in_lesson]
        idle = [room for room in rooms if not room.recent and not room.table.holds_entries]
        if len(idle) + sum(room.recent for room in rooms) >= MAX_TABLES:
            if not idle:
                raise BadInput(msg("web.no.table_free", most=MAX_TABLES))
            await min(idle, key=lambda room: room.touched).close()


def _add_table(store: Store, opening: table_log.Action, name: str | None) -> int:
    with store.transaction():
        event = lessons.find_or_add_event(store, name)
        return table_log.add_table(store, opening | {"event": event and event.name}, event)


def _kind_of(table: Table) -> str:
    return "paperless" if table.paperless else "tally" if table.for_tally else "paper"
