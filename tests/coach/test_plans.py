from dataclasses import replace

import numpy as np
import pytest

from sheetgen.coach import solve
from sheetgen.coach.solver.forecast import Forecast
from sheetgen.coach.solver.plans import SOLO, Pace, Plan
from sheetgen.coach.solver.states import ROW_START, state_of
from sheetgen.game import CLASSIC, Layout
from tests.coach.brute_force import BruteForce
from tests.coach.tables import ODD, ONE_ROW, at

BONUSES = [CLASSIC.bonus, (0,) * 6, (9, 2, 0, 30, 1, 0)]


@pytest.mark.parametrize(("rerolls", "expected"), [(2, 157.456931), (1, 141.272285)])
def test_the_classic_layout_has_its_known_value(rerolls, expected):
    assert solve(replace(CLASSIC, rerolls=rerolls)).expected == pytest.approx(expected, abs=5e-7)


@pytest.mark.parametrize("bonus", BONUSES)
@pytest.mark.parametrize("rerolls", [0, 2, 5])
def test_three_open_cells_are_worth_what_brute_force_finds(bonus, rerolls):
    layout = Layout(rows=((4, 2, 6, 5, 1, 3),), bonus=bonus, rerolls=rerolls)
    sheet = at("111111", "x2.1..", layout=layout).sheets[0]
    to_come = BruteForce(bonus, rerolls).value((6, 1, 3), 1) - bonus[0]
    assert Plan(layout, SOLO).worth(state_of(sheet)) == pytest.approx(float(to_come), abs=1e-11)


@pytest.mark.parametrize("bonus", BONUSES)
def test_whole_rows_of_low_numbers_are_worth_what_brute_force_finds(bonus):
    rows = ((1, 1, 2, 1, 1, 2), (2, 1, 1, 1, 1, 1))
    brute_force = BruteForce(bonus, 1, faces=(1, 2, 3, 3, 3, 3))
    expected = [float(brute_force.value(row, 0)) for row in rows]
    solution = solve(Layout(rows=rows, bonus=bonus, rerolls=1))
    assert solution.rows == pytest.approx(expected, abs=1e-11)
    assert solution.expected == pytest.approx(sum(expected))


def test_the_charge_is_paid_and_the_others_turns_have_no_say():
    # The last cell takes a 1 for 1 + 1 points. One's own turn has three throws, another's two.
    state = state_of(at("111111", "xxxxx.", layout=ONE_ROW).sheets[0])
    plan = Plan(ONE_ROW, Pace(6, (1.0, 0.0)))
    assert plan.worth(state, since_active=1) == pytest.approx(2 * (1 - (5 / 6) ** 3) - 6)
    assert plan.worth(state, since_active=0) == pytest.approx(2 * (1 - (5 / 6) ** 2) - 6)


@pytest.mark.parametrize("layout", [CLASSIC, ODD])
def test_a_forecast_adds_up_to_its_plan(layout):
    plan = Plan(layout, Pace(3, (0.25,)))
    forecast = Forecast.of(plan)
    ends, points = forecast.ends[ROW_START], forecast.points_if_ends[ROW_START]
    assert forecast.goes_on[ROW_START] == pytest.approx(1 - ends.cumsum())
    assert ends.sum() == pytest.approx(1)
    assert ends @ (points - 3 * np.arange(len(ends))) == pytest.approx(sum(plan.row_worths))
