"""The strategy that plays to win. It watches the others' progress, points and open cells."""

from dataclasses import replace
from random import Random

import numpy as np

from sheetgen.coach.players.position import Options, Position
from sheetgen.coach.players.strategies import Planned, Strategy
from sheetgen.coach.solver.odds import LAST_SPREAD, MOST_ODDS, Odds, Rivals
from sheetgen.coach.solver.states import Flags, Floats, Ints, finished_state
from sheetgen.game import COLUMNS
from sheetgen.game.dice import LOCKING_FACE
from sheetgen.game.layout import FACES
from sheetgen.sets.swaps import shuffled

LAST_TURNS = 3  # with so few turns left, a reroll is judged by the odds after trial throws
LATE_POINTS = 0.05  # the weight of points in those turns, which matters once the winner is clear
SETTLED = 0.9 / LAST_SPREAD  # if one point changes the odds by more, no luck is left in the game
SURE = 4.0  # the logarithm of the odds of 98 in 100
POINT_ODDS = 1e-6  # added for each point, so that more points win between equal odds


def _trial_throws(rounds: int) -> Ints:
    """Fixed throws in which every die shows every face equally often."""
    rng = Random(0)
    dice = [shuffled([*FACES] * rounds, rng) for _ in range(COLUMNS)]
    return np.array(dice).T


_TRIALS = _trial_throws(10)


class Racer(Strategy):
    """Takes the move with the best odds of winning, if all play on in the ``usual`` way."""

    batch = 500

    def __init__(self, usual: Planned, odds: Odds) -> None:
        self.usual, self.odds = usual, odds

    def worth(self, position: Position, seat: int, options: Options) -> Floats:
        scores = position.scores[options.game, seat] + options.gain
        rivals = self._rivals(position, seat)
        odds = self.odds.of_winning(rivals, options.game, options.after, scores)
        return odds + options.gain * POINT_ODDS

    def choose(self, position: Position, seat: int, options: Options) -> Ints:
        sure = _wins_now(position, seat, options)
        return options.best(np.where(sure, np.inf, self.worth(position, seat, options)))

    def costs(self, position: Position, seat: int, options: Options) -> Floats:
        """How much worse each move's odds are than the best move's, converted into points."""
        worth = self.worth(position, seat, options)
        per_point = self.worth(position, seat, replace(options, gain=options.gain + 1)) - worth
        per_point[abs(worth) > 0.9 * MOST_ODDS] = 1 / LAST_SPREAD
        best = self.choose(position, seat, options)[options.game]
        costs = (worth[best] - worth) / np.maximum(per_point[best], per_point)

        # A move that decides the game has unbounded odds. To compare it with a move that does not,
        # its odds are capped at SURE. The cost is then kept between the difference in the moves'
        # usual worth and the points of a whole row.
        settles = per_point > SETTLED
        bounded = np.where(settles, np.clip(worth, -SURE, SURE), worth)
        by_odds = (bounded[best] - bounded) / np.minimum(per_point[best], per_point)
        plain = self.usual.worth(position, seat, options)
        at_least = np.minimum(np.maximum(plain[best] - plain, 1), costs)
        whole_row = sum(position.layout.rows[-1]) + max(position.layout.bonus)
        mixed = np.maximum(np.minimum(by_odds, whole_row), at_least)
        return np.where(settles == settles[best], costs, mixed)

    def reroll_gain(self, position: Position, rerolls_left: int) -> Floats:
        gain = self._lead_gained(position, rerolls_left)
        late = self.odds.most_turns(position.states) <= LAST_TURNS
        if late.any():
            points_per_win = 4 * self.odds.spread[LAST_TURNS]  # by the slope of the logistic curve
            wins = self._chance_gained(position.only(late), rerolls_left)
            gain[late] = wins * points_per_win + gain[late] * LATE_POINTS
        options = position.options(position.active)
        sure = options.most(_wins_now(position, position.active, options))
        return np.where(sure & (gain > -1), -1, gain)  # a sure win is never put at risk

    def _lead_gained(self, position: Position, rerolls_left: int) -> Floats:
        """What a reroll brings the active seat, less what it brings the others."""
        once, spare = np.zeros((2, *position.states.shape))
        for seat in range(position.seats):
            rerolled = self.usual.rerolled(position, seat, 1)
            once[:, seat] = rerolled - self.usual.standing(position, seat, position.options(seat))
            spare[:, seat] = self.usual.rerolled(position, seat, rerolls_left) - rerolled
        weights = self._weights(position)
        # The rerolls after the first are worth a share of the throw's standard deviation, so
        # their worths for the seats combine as the root of a sum of squares.
        gain: Floats = (weights * once).sum(axis=1) + np.linalg.norm(weights * spare, axis=1)
        return gain

    def _weights(self, position: Position) -> Floats:
        """How much each seat's gain counts for the active seat's lead.

        Its own counts 1. The others' add up to -1, and the likelier winners count for more.
        """
        prospects = position.scores + self.usual.plan.worth(position.states)
        prospects[:, position.active] = -np.inf
        spread = self.odds.spread[(self.odds.most_turns(position.states) + 1) // 2]
        threats = np.exp((prospects - prospects.max(axis=1, keepdims=True)) / spread[:, None])
        weights: Floats = -threats / threats.sum(axis=1, keepdims=True)
        weights[:, position.active] = 1
        return weights

    def _chance_gained(self, position: Position, rerolls_left: int) -> Floats:
        """How much likelier a win is after a reroll than with the dice as they lie."""
        tried = position.only(np.repeat(np.arange(len(position)), len(_TRIALS)))
        trials = np.tile(_TRIALS, (len(position), 1))
        dice = np.where(tried.dice == LOCKING_FACE, LOCKING_FACE, trials)
        chances = self._chance(replace(tried, dice=dice)).reshape(len(position), -1)
        rerolled: Floats = np.zeros(len(position))
        for _ in range(rerolls_left):
            rerolled = np.maximum(chances, rerolled[:, None]).mean(axis=1)
        return rerolled - self._chance(position)

    def _chance(self, position: Position) -> Floats:
        options = position.options(position.active)
        odds = options.most(self.worth(position, position.active, options))
        chance: Floats = (1 + np.tanh(odds / 2)) / 2
        return chance

    def _rivals(self, position: Position, seat: int) -> Rivals:
        """The other seats after their usual move or, if the game ends now, their highest one."""
        others = [other for other in range(position.seats) if other != seat]
        states, gains, top_gains = np.zeros((3, len(position), len(others)), dtype=np.intp)
        for index, other in enumerate(others):
            options = position.options(other)
            chosen = self.usual.choose(position, other, options)
            states[:, index], gains[:, index] = options.after[chosen], options.gain[chosen]
            top_gains[:, index] = options.most(options.gain)
        scores = position.scores[:, others]
        turns = int(self.odds.most_turns(position.states).max())
        rivals = self.odds.rivals(states, scores + gains, turns)
        rivals.score_if_end[:, 0] = rivals.score_if_last[:, 0] = (scores + top_gains).max(axis=1)
        return rivals


def _wins_now(position: Position, seat: int, options: Options) -> Flags:
    """Which moves fill the sheet with more points than anybody else can reach."""
    wins: Flags = options.after == finished_state(position.layout)
    ending = position.only(options.game[wins])
    others = [ending.highest_score(other) for other in range(position.seats) if other != seat]
    wins[wins] = ending.scores[:, seat] + options.gain[wins] > np.max(others, axis=0)
    return wins
