"""Which phones are at a table, and what the others may do when the host's is not."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sheetgen.table.state import Seat, Seats

AWAY_MINUTES = 3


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

    def away(self, phone: str) -> bool:
        unseen = self._clock() - self._seen.get(phone, self._since)
        return not self._pages[phone] and unseen >= 60 * AWAY_MINUTES

    @property
    def watched(self) -> bool:
        return bool(self._pages)

    def shown(self, seats: Seats) -> object:
        """What the table's pages say of who is there. When it changes, they are drawn again."""
        host_is_off = bool(seats.asks) and not self._pages[seats.host]
        return self.away(seats.host), all(map(self.away, seats.phones)), host_is_off

    def may_take_over(self, seats: Seats, phone: str) -> bool:
        """A player may when the host is away, and a stranger only when everybody is."""
        needed = [seats.host] if seats.claimed_by(phone) else seats.phones
        return not seats.hosted_by(phone) and all(map(self.away, needed))

    def may_answer(self, seats: Seats, phone: str, seat: Seat) -> bool:
        """Who may move a seat to another phone: its player, the host, or any player for a host
        whose own phone is off."""
        if phone == seat.phone or seats.hosted_by(phone):
            return True
        host_is_off = seat.phone == seats.host and not self._pages[seats.host]
        return host_is_off and bool(seats.claimed_by(phone)) and (phone, seat.id) not in seats.asks
