"""One turn: who throws, how the dice lie, and whether they stand."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from sheetgen.errors import IllegalMove
from sheetgen.game.dice import Throw
from sheetgen.game.layout import Layout
from sheetgen.locales import msg


@dataclass(frozen=True)
class Turn:
    """Turns count from 1 and seats from 0. ``seat`` is None if no players are known."""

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
        """Whether the dice are final: the thrower kept them, or cannot throw again."""
        return self.stayed or not self.throw.can_reroll

    def reroll(self, faces: Iterable[int]) -> "Turn":
        if self.stayed and self.throw.can_reroll:
            raise IllegalMove(msg("game.dice_stand"))
        return replace(self, throw=self.throw.again(faces))

    def stay(self) -> "Turn":
        return replace(self, stayed=True)

    def left_by(self, seat: int) -> "Turn":
        """The turn after this seat has left. If it was the thrower, the dice stand."""
        return self.stay() if seat == self.seat else self


def begun(turn: Turn | None) -> Turn:
    """The turn itself. Raises ``IllegalMove`` before the first throw of a game."""
    if turn is None:
        raise IllegalMove(msg("game.not_thrown"))
    return turn


def next_seat(order: Sequence[int], seat: int, gone: Iterable[int] = ()) -> int | None:
    """The seat that throws after this one, skipping those that are ``gone``."""
    at, skipped = order.index(seat) + 1, set(gone)
    return next((other for other in (*order[at:], *order[:at]) if other not in skipped), None)
