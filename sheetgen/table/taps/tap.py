"""One tap, and the rights of the phone that made it."""

from collections.abc import Mapping
from dataclasses import dataclass

from sheetgen.errors import SheetgenError
from sheetgen.game import Layout
from sheetgen.locales import msg
from sheetgen.table.fields import Fields, outdated
from sheetgen.table.presence import Presence
from sheetgen.table.state import Seat, Table


class NotYours(SheetgenError):
    """An action that this phone has no right to."""


@dataclass(frozen=True)
class Tap:
    table: Table
    phone: str
    form: Fields
    presence: Presence
    layouts: Mapping[str, Layout]

    @property
    def late(self) -> bool:
        """Whether the dice have been thrown since the page was drawn."""
        return self.form.number("moment", range(self.table.moment + 1)) < self.table.moment

    @property
    def seat(self) -> Seat:
        return self.table.seats[self.form.number("seat", [s.id for s in self.table.present])]

    def as_host(self) -> None:
        if self.phone != self.table.host:
            raise NotYours(msg("web.no.host_only"))

    def acting_for(self, seat: Seat | None) -> None:
        if seat and not self.table.may(self.phone, seat):
            raise NotYours(msg("web.no.not_yours", name=seat.name))

    def tallying(self) -> Seat:
        """The seat whose paper sheet this phone is entering."""
        if self.table.paperless:
            raise outdated()
        self.form.number("round", [self.table.round])
        self.acting_for(self.seat)
        return self.seat
