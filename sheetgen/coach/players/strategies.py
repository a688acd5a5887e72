"""Ways to play that look at their own sheet alone."""

from abc import ABC, abstractmethod

import numpy as np

from sheetgen.coach.players.position import TIE, Options, Position
from sheetgen.coach.solver.plans import Plan
from sheetgen.coach.solver.states import SIZE, Flags, Floats, Ints


class Strategy(ABC):
    """Decides in many games at once. It holds tables only, so threads may share it."""

    batch = 4000  # how many games to hand it at once: more are faster, and take more memory

    @abstractmethod
    def worth(self, position: Position, seat: int, options: Options) -> Floats:
        """How good each move is. Only the order within a game counts."""

    @abstractmethod
    def reroll_gain(self, position: Position, rerolls_left: int) -> Floats:
        """How many points better than staying a reroll is for the active seat."""

    def costs(self, position: Position, seat: int, options: Options) -> Floats:
        """How many points worse than the best of its game each move is."""
        worth = self.worth(position, seat, options)
        costs: Floats = options.most(worth)[options.game] - worth
        return costs

    def choose(self, position: Position, seat: int, options: Options) -> Ints:
        return options.best(self.worth(position, seat, options))

    def rerolls(self, position: Position, rerolls_left: int) -> Flags:
        return self.reroll_gain(position, rerolls_left) > TIE


class Greedy(Strategy):
    """Writes every legal die, and rerolls only when there is none."""

    def worth(self, position: Position, seat: int, options: Options) -> Floats:
        return np.array(SIZE[options.written], dtype=float)

    def reroll_gain(self, position: Position, rerolls_left: int) -> Floats:
        options = position.options(position.active)
        return np.where(options.most(options.written), -1.0, 1.0)


class Planned(Strategy):
    """Takes whatever its plan says is worth most."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan

    def worth(self, position: Position, seat: int, options: Options) -> Floats:
        since_active = (position.active - seat) % position.seats
        return options.gain + self.plan.worth(options.after, since_active)

    def reroll_gain(self, position: Position, rerolls_left: int) -> Floats:
        seat = position.active
        rerolled = self.rerolled(position, seat, rerolls_left)
        return rerolled - self.standing(position, seat, position.options(seat))

    def standing(self, position: Position, seat: int, options: Options) -> Floats:
        """What the dice are worth to a seat as they lie."""
        return options.most(self.worth(position, seat, options))

    def rerolled(self, position: Position, seat: int, rerolls_left: int) -> Floats:
        """What a reroll would be worth to this seat, if it were the one to decide on rerolls."""
        states = position.states[:, seat]
        return self.plan.reroll_worth(states, position.locked(seat), rerolls_left)
