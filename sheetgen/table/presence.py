"""Which phones are at a table, and what the others may do while the host is away."""

import math
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from sheetgen.table.state import Seat, Seats

AWAY_MINUTES = 3
_BRIEF_MINUTES = 0.5  # a shorter absence, such as a look at another app, is not mentioned


class Presence:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._since = clock()
        self._pages: Counter[str] = Counter()
        self._seen: dict[str, float] = {}

    def saw(self, phone: str) -> None:
        self._seen[phone] = self._clock()

    @contextmanager
    def watching(self, phone: str) -> Iterator[None]:
        """For as long as the phone shows a page of the table."""
        self._pages[phone] += 1
        try:
            yield
        finally:
            self._pages -= Counter([phone])
            self.saw(phone)

    def _minutes_unseen(self, phone: str) -> float:
        seconds = self._clock() - self._seen.get(phone, self._since)
        return 0 if self._pages[phone] else seconds / 60

    def _minutes_left(self, phones: Iterable[str]) -> int | None:
        """Minutes until all these phones count as away. None if one was seen a moment ago."""
        unseen = min(map(self._minutes_unseen, phones), default=AWAY_MINUTES)
        return max(math.ceil(AWAY_MINUTES - unseen), 0) if unseen >= _BRIEF_MINUTES else None

    @property
    def watched(self) -> bool:
        return bool(self._pages)

    def shown(self, seats: Seats) -> object:
        """A value that changes whenever the table's pages must show a change in who is there."""
        host_is_off = bool(seats.asks) and not self._pages[seats.host]
        return self._minutes_left([seats.host]), self._minutes_left(seats.phones), host_is_off

    def minutes_to_take_over(self, seats: Seats, phone: str) -> int | None:
        """How long until this phone may become the host. None if nobody is missing.

        A player may when the host is away, and a stranger only when everybody is.
        """
        if seats.hosted_by(phone):
            return None
        return self._minutes_left([seats.host] if seats.claimed_by(phone) else seats.phones)

    def may_take_over(self, seats: Seats, phone: str) -> bool:
        return self.minutes_to_take_over(seats, phone) == 0

    def may_answer(self, seats: Seats, phone: str, seat: Seat) -> bool:
        """Who may move a seat to another phone: its player, the host, or any player for a host
        whose own phone is off."""
        if phone == seat.phone or seats.hosted_by(phone):
            return True
        host_is_off = seat.phone == seats.host and not self._pages[seats.host]
        return host_is_off and bool(seats.claimed_by(phone)) and (phone, seat.id) not in seats.asks
