"""What every state of a sheet is worth to somebody who plays each row as well as it can be played.

For a player who throws in every turn, this is perfect solo play, and exact. A *charge* subtracts
points for each turn that is used. It makes the player hurry, as one must at a table.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from sheetgen.coach.solver.states import (
    HIT_COUNTS,
    LOCK_STATES,
    MASKS,
    ROW_START,
    ROW_STATES,
    Floats,
    Ints,
    bonuses,
    lock_index,
    split,
    subsets_of,
)
from sheetgen.coach.solver.throws import BestMoves, Throws
from sheetgen.game import Layout

# The share of their rerolls that the others are taken to use. It makes 1s more common.
OTHERS_REROLL = 0.5


@dataclass(frozen=True)
class Pace:
    """``charge`` is the points that a turn costs.

    ``rhythm`` is the chance of being the thrower in each turn, and repeats: (1, 0, 0) at a table
    of three, or (1/3,) as an average.
    """

    charge: float = 0.0
    rhythm: tuple[float, ...] = (1.0,)


SOLO = Pace()


@dataclass(frozen=True)
class RowTurn:
    """One turn in a row: the best move for each throw, its chance, and what rerolls are worth."""

    moves: BestMoves
    chances: Floats
    reroll_worths: list[Floats]


class RowPlan:
    """One row, solved from its last open cell backwards. Its worths include the whole bonus."""

    def __init__(self, layout: Layout, numbers: Sequence[int], pace: Pace) -> None:
        self.layout, self.numbers, self.pace = layout, numbers, pace
        self.bonus = np.tile(bonuses(layout), MASKS).astype(float)
        self.worth = np.tile(self.bonus, (len(pace.rhythm), 1))  # [place in the rhythm, state]
        self.reroll = np.zeros((layout.rerolls, LOCK_STATES, HIT_COUNTS))
        for throws in self.all_throws():
            for phase in range(len(pace.rhythm)):
                self._solve(throws, phase)

    def all_throws(self) -> Iterator[Throws]:
        """The throws for every mask, lowest first, since a move always leads to a lower mask."""
        return (Throws(self.numbers, mask) for mask in range(1, MASKS))

    def turn(self, throws: Throws, phase: int = 0) -> RowTurn:
        active, rerolls = self.pace.rhythm[phase], self.layout.rerolls
        moves = throws.best_moves(self.worth[(phase + 1) % len(self.worth)])
        worths = throws.reroll_worth(moves.worth, rerolls if active else 0)
        own = throws.chances_standing(moves.worth, worths)
        others = throws.chances(1 + OTHERS_REROLL * rerolls)
        return RowTurn(moves, active * own + (1 - active) * others, worths)

    def _solve(self, throws: Throws, phase: int) -> None:
        turn = self.turn(throws, phase)
        expected = (turn.chances * turn.moves.worth).sum(axis=1)
        self.worth[phase, throws.states] = expected - self.pace.charge
        locks = subsets_of(throws.mask)
        for left, worth in enumerate(turn.reroll_worths):
            self.reroll[left, lock_index(throws.mask, locks), : len(worth)] = worth[:, locks].T


class Plan:
    """The points still to come on a whole sheet, less the charges."""

    def __init__(self, layout: Layout, pace: Pace) -> None:
        solved = {numbers: RowPlan(layout, numbers, pace) for numbers in set(layout.rows)}
        self.rows = [solved[numbers] for numbers in layout.rows]
        self.row_worths = tuple(float(row.worth[:, ROW_START].mean()) for row in self.rows)
        later = [sum(self.row_worths[index + 1 :]) for index in range(len(self.rows))]
        blocks = [row.worth - row.bonus + rest for row, rest in zip(self.rows, later, strict=True)]
        self._worth = np.hstack([*blocks, np.zeros((len(pace.rhythm), ROW_STATES))])
        self._reroll = np.array(
            [
                row.reroll - bonuses(layout) + rest
                for row, rest in zip(self.rows, later, strict=True)
            ]
        )

    def worth(self, states: Ints, since_active: int = 0) -> Floats:
        """What states are worth at the end of a turn, so many turns after the player's own."""
        worth: Floats = self._worth[(since_active + 1) % len(self._worth), states]
        return worth

    def reroll_worth(self, states: Ints, locked: Ints, rerolls_left: int) -> Floats:
        """What a reroll is worth, with the dice of the ``locked`` cells staying at 1."""
        rows, masks, hits = split(states)
        worth: Floats = self._reroll[rows, rerolls_left - 1, lock_index(masks, locked), hits]
        return worth


@dataclass(frozen=True)
class Solution:
    """The expected score of perfect solo play: of each row, and in all."""

    rows: tuple[float, ...]

    @property
    def expected(self) -> float:
        return sum(self.rows)


def solve(layout: Layout) -> Solution:
    """The exact expected score of one player who makes every decision as well as it can be made."""
    return Solution(Plan(layout, SOLO).row_worths)
