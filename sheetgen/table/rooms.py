"""An open table. An action is stored first, then counts, and then everybody hears of it."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from sheetgen.errors import BadInput, IllegalMove, SheetgenError
from sheetgen.game import Result
from sheetgen.history.corrections import with_player
from sheetgen.history.store import Action, Store
from sheetgen.locales import Message, msg
from sheetgen.table import opponents
from sheetgen.table.actions import applied
from sheetgen.table.checking import checked
from sheetgen.table.photos import Photos
from sheetgen.table.presence import Presence
from sheetgen.table.runner import Runner
from sheetgen.table.state import Seat, Table
from sheetgen.table.taps import act

RECENT_HOURS = 12
_BEFORE_RETRY = 5  # seconds after an opponent could not move


class ChangeSignal:
    """Counts changes, and wakes whoever waits for the next."""

    def __init__(self) -> None:
        self.revision = time.time_ns() // 1000  # so that no count of an earlier run comes again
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
    disk: Runner  # runs what uses the store
    coach: Runner  # runs what thinks
    list_changes: ChangeSignal  # for the pages that show many tables
    on_close: Callable[[int], None]  # takes a room's id


class Room:
    """One open table, with the phones that watch it."""

    def __init__(
        self, services: Services, id: int, table: Table, version: int, touched: float
    ) -> None:
        self.id, self.table, self.version, self.touched = id, table, version, touched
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
        return time.time() - self.touched < RECENT_HOURS * 3600

    @property
    def listed(self) -> bool:
        """Whether the start page offers it: not when it is finished, or empty and left alone."""
        table = self.table
        in_use = table.seats.present or table.dice.throws or self.presence.watched
        return self.recent and bool(in_use) and table.result is None

    async def checked(self, table: Table) -> Result | None:
        """The ranking with what the throws say, worked out once for all phones."""
        if table.result is None or table.paperless or not table.dice.throws:
            return table.result
        if not self._checked or self._checked[0] is not table:
            self._checked = table, await self._services.coach(checked, table)
        return self._checked[1]

    @contextmanager
    def watching(self, phone: str) -> Iterator[None]:
        """For as long as the phone shows a page of the table."""
        with self.presence.watching(phone):
            self.look_around()
            yield

    def look_around(self) -> None:
        """Announce what time alone has changed, such as a host who is now away."""
        shown, listed = self.presence.shown(self.table.seats), self.listed
        if shown != self._shown:
            self.changes.notify()
        if listed != self._listed:
            self._services.list_changes.notify()
        self._shown, self._listed = shown, listed

    async def act(self, decide: Callable[[Table], Action | None]) -> Table:
        """Decide on an action for the table as it is when our turn comes, and carry it out."""
        async with self._one_at_a_time:
            before = self.table
            if (action := decide(before)) is None:
                return before
            if before.closed:  # while a photo was read, or the action waited in line
                raise IllegalMove(msg("web.no.table"))
            table = applied(before, action)
            then = before.results
            results = {n: now for n, now in table.results.items() if now != then.get(n)}
            await self._services.disk(
                self._services.store.add_action,
                self.id,
                self.version + 1,
                action,
                results,
                table.closed,
            )
            self.table, self.version, self.touched = table, self.version + 1, time.time()
            if action["do"] == "rename":
                names = before.seats[action["seat"]].name, action["name"]
                await self._services.disk(
                    _rename_in_corrected, self._services.store, self.id, *names
                )
            self.photos.forget_settled(table)
            self.changes.notify()
            if table.closed:
                self._services.on_close(self.id)
            if results or _listing(table) != _listing(before):
                self._services.list_changes.notify()
            return table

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


def _rename_in_corrected(store: Store, table: int, old: str, new: str) -> None:
    """A game that was corrected no longer follows its table, but its players are the same."""
    for game in store.games(table=table):
        if game.corrected and old in game.sheets:
            with suppress(BadInput):  # somebody else has that name there
                store.correct(game.number, lambda now: with_player(now, old, new, now.sheets[old]))


def _listing(table: Table) -> object:
    """What the list of tables shows of one."""
    seats = [(seat.name, seat.phone) for seat in table.seats.present]
    return seats, table.seats.host, table.closed, table.begun, table.game_number
