"""An open table. Each action is stored first, then takes effect, and then is announced."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

from sheetgen.errors import IllegalMove, SheetgenError
from sheetgen.game import Result
from sheetgen.history import table_log
from sheetgen.history.rights import Asker
from sheetgen.history.store import Store
from sheetgen.history.table_log import Action, StoredTable
from sheetgen.locales import Message, msg
from sheetgen.table import opponents
from sheetgen.table.actions import applied
from sheetgen.table.checking import checked
from sheetgen.table.photos import Photos
from sheetgen.table.presence import Presence
from sheetgen.table.recording import save_action
from sheetgen.table.runner import Runner
from sheetgen.table.state import Seat, Table
from sheetgen.table.taps import act

RECENT_SECONDS = 12 * 3600  # for how long a table counts as in use after its last action
_BEFORE_RETRY = 5  # seconds after an opponent could not move


class ChangeSignal:
    """Counts changes, and wakes whoever waits for the next."""

    def __init__(self) -> None:
        self.revision = time.time_ns() // 1000  # so that it never repeats after a restart
        self._next = asyncio.Event()

    def notify(self) -> None:
        self.revision += 1
        self._next.set()
        self._next = asyncio.Event()

    async def wait(self, heard: int, seconds: float | None = None) -> None:
        """Wait for a revision after ``heard``, or until the time is up."""
        if self.revision == heard:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._next.wait()


@dataclass(frozen=True)
class Services:
    """What every room is given by the list of open tables."""

    store: Store
    disk: Runner  # runs jobs on the store
    coach: Runner  # runs the coach's slow jobs
    list_changes: ChangeSignal  # for the pages that show many tables
    on_close: Callable[[int], None]  # takes a room's id


class Room:
    """One open table, with the phones that watch it."""

    def __init__(self, services: Services, id: int, table: Table, stored: StoredTable) -> None:
        self.id, self.table, self.version, self.touched = id, table, stored.version, stored.touched
        self.where = stored.where
        self.changes = ChangeSignal()
        self.presence = Presence()
        self.photos = Photos()
        self.trouble: tuple[Message, ...] = ()  # why an opponent does not move
        self._services = services
        self._checked: tuple[Table, Result | None] | None = None
        self._shown = self.presence.shown(table.seats)
        self._listed = self.listed
        self._one_at_a_time = asyncio.Lock()

    @property
    def recent(self) -> bool:
        return time.time() - self.touched < RECENT_SECONDS

    @property
    def listed(self) -> bool:
        """Whether the start page offers it: not when it is finished, or empty and left alone."""
        table = self.table
        in_use = table.seats.present or table.dice.throws or self.presence.watched
        return self.recent and bool(in_use) and table.result is None

    async def checked(self, table: Table) -> Result | None:
        """The ranking, checked against the throws. It is worked out once for all phones."""
        if table.result is None or table.paperless or not table.dice.throws:
            return table.result
        if not self._checked or self._checked[0] is not table:
            self._checked = table, await self._services.coach(checked, table)
        return self._checked[1]

    @contextmanager
    def watching(self, phone: str) -> Iterator[None]:
        """For as long as the phone shows a page of the table."""
        with self.presence.watching(phone):
            self.announce_presence()
            yield

    def announce_presence(self) -> None:
        """Announce what time alone has changed, such as a host who is now away."""
        shown, listed = self.presence.shown(self.table.seats), self.listed
        if shown != self._shown:
            self.changes.notify()
        if listed != self._listed:
            self._services.list_changes.notify()
        self._shown, self._listed = shown, listed

    async def act(self, decide: Callable[[Table], Action | None], by: Asker | None = None) -> Table:
        """Wait for earlier actions, then ``decide`` on one for the table and carry it out.

        ``by`` is the phone that asks for it, or None for the server itself.
        """
        disk, store = self._services.disk, self._services.store
        async with self._one_at_a_time:
            while (action := decide(before := self.table)) is not None:
                if before.closed:  # while a photo was read, or the action waited in line
                    raise IllegalMove(msg("web.no.table"))
                after, number = applied(before, action), self.version + 1
                if await disk(save_action, store, self.id, number, action, before, after, by):
                    self.touched = time.time()
                    self._show(after, number)
                    break
                await self._take_in_notices()
            return self.table

    async def catch_up(self) -> None:
        """Play the notices that the record has left for this table."""
        async with self._one_at_a_time:
            await self._take_in_notices()

    async def _take_in_notices(self) -> None:
        if not self.table.closed:
            self._show(*await self._services.disk(self._stored))

    def _stored(self) -> tuple[Table, int]:
        """The table and its version after all stored actions that have not been played yet."""
        store, table = self._services.store, self.table
        with store.transaction(writing=False), store.decoding():
            if (version := table_log.version(store, self.id)) is None:
                return replace(table, closed=True), self.version
            for action in table_log.actions(store, self.id, after=self.version):
                table = applied(table, action)
            return table, version

    def _show(self, table: Table, version: int) -> None:
        before, self.table, self.version = self.table, table, version
        self.photos.forget_settled(table)
        self.changes.notify()
        if table.closed:
            self._services.on_close(self.id)
        if _listing(table) != _listing(before):
            self._services.list_changes.notify()

    async def close(self) -> None:
        await self.act(lambda table: None if table.closed else act("close"))

    async def play_opponents(self) -> None:
        """Make the opponents' moves for as long as the table is open."""
        while not self.table.closed:
            heard, table = self.changes.revision, self.table
            seat, pause = opponents.due(table) or (None, None)
            await self.changes.wait(heard, pause)
            if seat and self.table is table:
                await self._play(table, seat)

    async def _play(self, table: Table, seat: Seat) -> None:
        try:
            action = await self._services.coach(opponents.decide, table, seat)
            await self.act(lambda now: action if now is table else None)
            trouble: tuple[Message, ...] = ()
        except SheetgenError as error:
            trouble = error.faults
        if trouble != self.trouble:
            self.trouble = trouble
            self.changes.notify()
        if trouble:
            await self.changes.wait(self.changes.revision, _BEFORE_RETRY)


def _listing(table: Table) -> object:
    """What the list of tables and the standings show of one."""
    seats = [(seat.name, seat.phone) for seat in table.seats.present]
    return seats, table.seats.host, table.closed, table.begun, table.game_number, table.result
