"""One tap, and the rights of the phone that made it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sheetgen.errors import BadInput, SheetgenError
from sheetgen.game import Layout
from sheetgen.locales import Message, msg
from sheetgen.table.fields import Fields, outdated
from sheetgen.table.presence import Presence
from sheetgen.table.state import Seat, Table

Choice = tuple[Message, Fields]  # a button's words, and the tap that it makes


class NotYours(SheetgenError):
    """An action that this phone has no right to."""


class Offer(BadInput):
    """A refusal that comes with its ways on."""

    def __init__(self, *faults: Message, choices: Sequence[Choice] = ()) -> None:
        super().__init__(*faults)
        self.choices = choices


@dataclass(frozen=True)
class Tap:
    table: Table
    phone: str
    form: Fields
    presence: Presence
    layouts: Mapping[str, Layout]
    local: bool = False  # on the computer that keeps the games

    @property
    def late(self) -> bool:
        """Whether the dice have been thrown since the page was drawn."""
        return self.form.number("moment", range(self.table.moment + 1)) < self.table.moment

    @property
    def seat(self) -> Seat:
        return self.table.seats[self.form.number("seat", [s.id for s in self.table.present])]

    def choice(self, label: Message, **fields: object) -> Choice:
        """This tap once more, with these fields."""
        return label, self.form.with_values(**fields)

    def as_host(self) -> None:
        if not self.table.hosted_by(self.phone):
            raise NotYours(msg("web.no.host_only"))

    def acting_for(self, seat: Seat | None) -> None:
        if seat and not self.table.may(self.phone, seat):
            raise NotYours(msg("web.no.not_yours", name=seat.name))

    def tallying(self) -> Seat:
        """The seat whose paper sheet this phone is entering."""
        if self.table.paperless:
            raise outdated()
        self.form.number("round", [self.table.round])
        seat = self.table.seats[self.form.number("seat", [s.id for s in self.table.counted])]
        self.acting_for(seat)
        return seat
