"""One turn: who throws, how the dice lie, and whether they stand."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from sheetgen.errors import IllegalMove
from sheetgen.game.dice import Throw
from sheetgen.game.layout import Layout
from sheetgen.locales import msg


@dataclass(frozen=True)
class Turn:
    """Turns count from 1 and seats from 0. Dice that go round without names have no seat."""

    number: int
    seat: int | None
    throw: Throw
    stayed: bool = False

    @classmethod
    def after(
        cls, last: "Turn | None", seat: int | None, layout: Layout, faces: Iterable[int]
    ) -> "Turn":
        """The next turn, at its first throw."""
        return cls(last.number + 1 if last else 1, seat, Throw.first(layout, faces))

    @property
    def standing(self) -> bool:
        """Dice that cannot be thrown again stand by themselves."""
        return self.stayed or not self.throw.can_reroll

    def reroll(self, faces: Iterable[int]) -> "Turn":
        if self.stayed and self.throw.can_reroll:
            raise IllegalMove(msg("game.dice_stand"))
        return replace(self, throw=self.throw.again(faces))

    def stay(self) -> "Turn":
        return replace(self, stayed=True)

    def left_by(self, seat: int) -> "Turn":
        """Dice stand when their thrower leaves."""
        return self.stay() if seat == self.seat else self


def begun(turn: Turn | None) -> Turn:
    if turn is None:
        raise IllegalMove(msg("game.not_thrown"))
    return turn


def next_seat(order: Sequence[int], seat: int, gone: Iterable[int] = ()) -> int | None:
    """Who gets the dice from this seat. They skip whoever has left."""
    at, skipped = order.index(seat) + 1, set(gone)
    return next((other for other in (*order[at:], *order[:at]) if other not in skipped), None)
