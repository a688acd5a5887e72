"""The dice of a game that is played on paper: whose turn it is and what lies on the table."""

from collections.abc import Sequence
from random import Random
from typing import Any

from sheetgen.game.dice import Throw, falling
from sheetgen.game.layout import Layout
from sheetgen.game.turn import Turn


class Roller:
    """Makes the first throw at once. It knows no sheets, so it never ends by itself."""

    def __init__(self, layout: Layout, rng: Random, names: Sequence[str] = ()) -> None:
        self.layout = layout
        self.names = tuple(names)
        self._faces = falling(rng)
        self._turn = Turn.after(None, None, layout, self._faces)

    @property
    def turn(self) -> int:
        return self._turn.number

    @property
    def throw(self) -> Throw:
        return self._turn.throw

    @property
    def player(self) -> str | None:
        return self.player_in(self.turn)

    def player_in(self, turn: int) -> str | None:
        return self.names[(turn - 1) % len(self.names)] if self.names else None

    def reroll(self) -> Throw:
        """Throw all dice but the 1s again. A forbidden reroll raises and changes nothing."""
        self._turn = self._turn.reroll(self._faces)
        return self.throw

    def next_turn(self) -> Throw:
        """End this turn, and throw for the next player."""
        self._turn = Turn.after(self._turn, None, self.layout, self._faces)
        return self.throw

    def as_dict(self) -> dict[str, Any]:
        """The line that ``roll --json`` prints."""
        return {
            "turn": self.turn,
            "player": self.player,
            "throw": self.throw.number,
            "dice": dict(self.throw.faces),
            "locked": list(self.throw.locked),
            "rerolls_left": self.throw.rerolls_left,
        }
