"""One tap, the rights of the phone that made it, and the ways to refuse it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sheetgen.errors import BadInput, SheetgenError
from sheetgen.game import Layout
from sheetgen.history.table_log import Action
from sheetgen.locales import Message, msg
from sheetgen.table.fields import Fields
from sheetgen.table.presence import Presence
from sheetgen.table.state import Seat, Table

Button = tuple[Message, Fields]  # a button's words, and the tap that it makes


class NotYours(SheetgenError):
    """An action that this phone has no right to."""


class RefusalWithChoices(BadInput):
    """A refused tap, with the buttons to offer instead."""

    def __init__(self, *faults: Message, choices: Sequence[Button] = ()) -> None:
        super().__init__(*faults)
        self.choices = choices


@dataclass(frozen=True)
class Tap:
    table: Table
    phone: str
    form: Fields
    presence: Presence
    layouts: Mapping[str, Layout]
    local: bool = False  # made on the computer that keeps the games
    big_screen: bool = False  # made on the page for a projector

    @property
    def late(self) -> bool:
        """Whether the dice have been thrown since the tapped page was drawn."""
        moment = self.table.dice.moment
        return self.form.number("moment", range(moment + 1)) < moment

    @property
    def seat(self) -> Seat:
        return self.seat_among(self.table.seats.present)

    def seat_among(self, seats: Sequence[Seat]) -> Seat:
        return self.table.seats[self.form.number("seat", [seat.id for seat in seats])]

    def choice(self, label: Message, **fields: object) -> Button:
        """A button that makes this tap once more, with these fields."""
        return label, self.form.with_values(**fields)

    def require_host(self) -> None:
        if not self.table.seats.hosted_by(self.phone):
            raise NotYours(msg("web.no.host_only"))

    def require_right_to(self, seat: Seat | None) -> None:
        if seat and not self.table.seats.may(self.phone, seat):
            raise NotYours(msg("web.no.not_yours", name=seat.name))


# The types of each topic's TAPS and ACTIONS. A decider returns None if nothing is left to do.
Deciders = dict[str, Callable[[Tap], Action | None]]
Appliers = dict[str, Callable[..., Table]]


def act(do: str, **arguments: Any) -> Action:
    return {"do": do, **arguments}
