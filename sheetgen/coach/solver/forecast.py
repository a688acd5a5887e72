"""How a sheet will go on under a plan: when it will be full, and its points until then."""

from dataclasses import dataclass

import numpy as np

from sheetgen.coach.solver.plans import Plan, RowPlan
from sheetgen.coach.solver.states import HIT_COUNTS, MASKS, ROW_START, ROW_STATES, Floats, Ints
from sheetgen.game import COLUMNS


@dataclass(frozen=True)
class Forecast:
    """Tables of [state, turns from now]."""

    ends: Floats  # the chance that this very turn fills the sheet
    goes_on: Floats  # the chance that the sheet is still not full after it
    points_if_ends: Floats  # the expected points gained until then, in either case
    points_if_goes_on: Floats

    @classmethod
    def of(cls, plan: Plan) -> "Forecast":
        rows, turns = len(plan.rows), len(plan.rows) * COLUMNS + 1
        chance = np.zeros((2, rows + 1, ROW_STATES, turns))  # ``ends`` and ``goes_on``
        points = np.zeros_like(chance)  # the points times that chance
        chance[0, rows, :, 0] = chance[1, :rows, :, 0] = 1
        steps = {row: _steps(row) for row in set(plan.rows)}
        for index in reversed(range(rows)):
            for table in (chance, points):  # a complete row is the start of the next
                table[:, index, :HIT_COUNTS] = table[:, index + 1, ROW_START, None]
            _look_ahead(*steps[plan.rows[index]], chance[:, index], points[:, index])
        means = np.divide(points, chance, out=np.zeros_like(points), where=chance > 0)
        return cls(*np.concatenate([chance, means]).reshape(4, -1, turns))

    def at(self, states: Ints, turns: int) -> "Forecast":
        """The forecast for these states alone, cut off after so many turns."""
        return Forecast(*(table[states, :turns] for table in vars(self).values()))


def _steps(row: RowPlan) -> tuple[Floats, Floats]:
    """[from, to]: the chance of each step within a row, and its points times that chance."""
    chance, points = np.zeros((2, ROW_STATES, ROW_STATES))
    for throws in row.all_throws():
        turn = row.turn(throws)
        lines = zip(throws.states, turn.moves.after, turn.moves.points, turn.chances, strict=True)
        for state, after, written, chances in lines:
            chance[state] = np.bincount(after, chances, ROW_STATES)
            points[state] = np.bincount(after, chances * written, ROW_STATES)
    return chance, points + chance * (row.bonus - row.bonus[:, None])


def _look_ahead(step: Floats, step_points: Floats, chance: Floats, points: Floats) -> None:
    """Fill in a row's tables. A move lowers the mask, so lower masks are worked out first."""
    for mask in range(1, MASKS):
        lower, here = slice(mask * HIT_COUNTS), slice(mask * HIT_COUNTS, (mask + 1) * HIT_COUNTS)
        chance[:, here, 1:] = step[here, lower] @ chance[:, lower, :-1]
        points[:, here, 1:] = (
            step[here, lower] @ points[:, lower, :-1]
            + step_points[here, lower] @ chance[:, lower, :-1]
        )
