"""The dice of a game that is played on paper: whose turn it is and what lies on the table."""

from collections.abc import Mapping, Sequence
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
        self._finished_turns: list[Mapping[str, int]] = []

    @property
    def turn(self) -> int:
        return self._turn.number

    @property
    def throw(self) -> Throw:
        return self._turn.throw

    @property
    def turns(self) -> list[Mapping[str, int]]:
        """The final dice of every finished turn, followed by the current dice."""
        return [*self._finished_turns, self.throw.faces]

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
        self._finished_turns.append(self.throw.faces)
        self._turn = Turn.after(self._turn, None, self.layout, self._faces)
        return self.throw

    def reseat(self, names: Sequence[str]) -> None:
        """Change the players. The thrower keeps the turn or, if removed, the next one gets it."""
        in_turn = (self.player_in(self.turn + step) for step in range(len(self.names)))
        holder = next((names.index(name) for name in in_turn if name in names), 0)
        first = (holder - self.turn + 1) % len(names) if names else 0
        self.names = (*names[first:], *names[:first])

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
