"""The odds of winning the race from a sheet, against the others' sheets.

The forecast says in which turn the game may end, and with what points for everybody. A logistic
curve turns each lead into a chance of winning. The more turns remain, the flatter it is.
"""

from dataclasses import dataclass

import numpy as np

from sheetgen.coach.solver.forecast import Forecast
from sheetgen.coach.solver.plans import Plan
from sheetgen.coach.solver.states import SIZE, Floats, Ints, finished_state, split
from sheetgen.game import COLUMNS, Layout

SPREAD = 0.4  # how far luck moves a lead in one turn, as a share of a turn's usual points
LAST_SPREAD = 0.25  # in points, when no luck is left
MOST_ODDS = 600  # as a logarithm; beyond it a float would overflow
_TINY = 1e-300


@dataclass(frozen=True)
class Rivals:
    """All other players combined into one opponent. Tables of [game, turns from now]."""

    end: Floats  # the chance that one of them ends the game in that turn
    last: Floats  # the chance that none of them has ended it before
    score_if_end: Floats  # the score to beat, if one of them ends the game in that turn
    score_if_last: Floats  # the score to beat, if none of them has ended it before


class Odds:
    def __init__(self, layout: Layout, plan: Plan, rate: float) -> None:
        self.forecast = Forecast.of(plan)
        turns = np.arange(len(layout.rows) * COLUMNS + 1)
        self.spread = np.maximum(SPREAD * rate * np.sqrt(turns), LAST_SPREAD)
        rows, masks, _ = split(np.arange(finished_state(layout) + 1))
        self._cells_left: Ints = (len(layout.rows) - 1 - rows) * COLUMNS + SIZE[masks]

    def most_turns(self, states: Ints) -> Ints:
        """How long games with these [game, seat] states can last: each turn fills a cell."""
        turns: Ints = self._cells_left[states].min(axis=1)
        return turns

    def rivals(self, states: Ints, scores: Ints, turns: int) -> Rivals:
        """Combine the forecasts for the others' [game, seat] sheets, for so many turns ahead."""
        ahead = self.forecast.at(states, turns)
        reaches = ahead.ends + ahead.goes_on
        last = reaches.prod(axis=1)
        end = last - ahead.goes_on.prod(axis=1)
        ends_if_last = ahead.ends / (reaches + _TINY)
        ends_if_end = np.minimum(ends_if_last * (last / (end + _TINY))[:, None], 1)
        going_on = scores[..., None] + ahead.points_if_goes_on
        for_ending = ahead.points_if_ends - ahead.points_if_goes_on
        return Rivals(
            end,
            last,
            _to_beat(going_on + ends_if_end * for_ending, self.spread[:turns]),
            _to_beat(going_on + ends_if_last * for_ending, self.spread[:turns]),
        )

    def of_winning(self, rivals: Rivals, game: Ints, states: Ints, scores: Ints) -> Floats:
        """The logarithm of the odds for sheets with these states and scores, each in its game."""
        turns = rivals.end.shape[1]
        own, spread = self.forecast.at(states, turns), self.spread[:turns]
        by_own_end = _wins_and_losses(
            own.ends * rivals.last[game],
            (rivals.score_if_last[game] - scores[:, None] - own.points_if_ends) / spread,
        )
        by_their_end = _wins_and_losses(
            own.goes_on * rivals.end[game],
            (rivals.score_if_end[game] - scores[:, None] - own.points_if_goes_on) / spread,
        )
        wins, losses = np.log(by_own_end + by_their_end + _TINY)
        odds: Floats = wins - losses
        return odds


def _to_beat(scores: Floats, spread: Floats) -> Floats:
    """The best of the seats' scores, raised for the chance that another seat overtakes it."""
    top = scores.max(axis=1)
    raised: Floats = top + spread * np.log(np.exp((scores - top[:, None]) / spread).sum(axis=1))
    return raised


def _wins_and_losses(chances: Floats, deficits: Floats) -> Floats:
    """The chances of winning and of losing, summed over the turns.

    Both are summed, because 1 - wins would round to 0 where a win is nearly sure.
    """
    against = np.exp(np.clip(deficits, -MOST_ODDS, MOST_ODDS))
    wins = chances / (1 + against)
    return np.array([wins.sum(axis=1), np.einsum("ij,ij->i", wins, against)])
