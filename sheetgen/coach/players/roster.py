"""The strategies by name, with their tables built once for each layout and size of table."""

import re
from functools import lru_cache

import numpy as np

from sheetgen.coach.players.race import Racer
from sheetgen.coach.players.strategies import Greedy, Planned, Strategy
from sheetgen.coach.solver.forecast import Forecast
from sheetgen.coach.solver.odds import Odds
from sheetgen.coach.solver.plans import SOLO, Pace, Plan
from sheetgen.coach.solver.states import ROW_START
from sheetgen.errors import BadInput
from sheetgen.game import Layout
from sheetgen.locales import msg

STRATEGIES = ("greedy", "patient", "priced", "racer")
OPPONENT_STRATEGY = {"easy": "greedy", "medium": "priced", "hard": "racer"}
OPPONENTS = tuple(OPPONENT_STRATEGY)

_WITH_CHARGE = re.compile(r"priced:([0-9]{1,3}(?:\.[0-9]{1,3})?)")


def strategy(name: str, layout: Layout, seats: int) -> Strategy:
    """A strategy or an opponent by name. ``priced:4.5`` sets the charge for a turn."""
    name = OPPONENT_STRATEGY.get(name, name)
    if name == "greedy":
        return Greedy()
    if name == "patient" or (name == "racer" and seats == 1):
        return _planned(layout, SOLO)
    if name == "racer":
        return _racer(layout, seats)
    given = _WITH_CHARGE.fullmatch(name)
    if not given and name != "priced":
        raise BadInput(msg("coach.no_such_strategy", name=name, known=STRATEGIES + OPPONENTS))
    charge = float(given[1]) if given else going_rate(layout)
    return _planned(layout, Pace(charge, (1.0,) + (0.0,) * (seats - 1)))


@lru_cache(maxsize=8)
def going_rate(layout: Layout) -> float:
    """The points that perfect solo play makes in a turn, to the nearest half: 6 in the classic."""
    plan = _planned(layout, SOLO).plan
    ends = Forecast.of(plan).ends[ROW_START]
    rate = sum(plan.row_worths) / float(ends @ np.arange(len(ends)))
    return max(round(2 * rate), 1) / 2


@lru_cache(maxsize=36)
def _planned(layout: Layout, pace: Pace) -> Planned:
    return Planned(Plan(layout, pace))


def usual(layout: Layout, seats: int) -> Planned:
    """How the coach expects people to play at a table: each turn costs them ``going_rate``."""
    return _planned(layout, Pace(going_rate(layout), (1 / seats,)))


@lru_cache(maxsize=16)
def _racer(layout: Layout, seats: int) -> Racer:
    planned = usual(layout, seats)
    return Racer(planned, Odds(layout, planned.plan, going_rate(layout)))
