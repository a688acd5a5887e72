import numpy as np
import pytest

from sheetgen.coach import simulate, solve
from sheetgen.coach.simulation.counting import Simulation
from sheetgen.coach.simulation.figures import Counts, Wins
from sheetgen.coach.simulation.plot import draw
from sheetgen.errors import BadInput
from sheetgen.game import CLASSIC
from sheetgen.locales import Translator
from sheetgen.sets import arrange
from tests.coach.tables import ODD, ONE_ROW

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("layout", [CLASSIC, ODD])
def test_simulated_solo_play_agrees_with_solve(layout):
    interval = simulate(layout, ["patient"], 20_000).scores[0].interval
    assert interval.low < solve(layout).expected < interval.high < interval.low + 1


def test_no_standard_sheet_can_have_an_edge():
    # Renaming the colours so that A becomes any other sheet leaves the set as it was.
    grids = [sheet.colours for sheet in arrange(CLASSIC).sheets]
    for other in grids:
        renamed = dict(zip(grids[0][0], other[0], strict=True))
        images = [tuple(tuple(renamed[c] for c in row) for row in grid) for grid in grids]
        assert images[0] == other and set(images) == set(grids)


def test_a_seed_repeats_its_games():
    def played(seed):
        return simulate(ONE_ROW, ["racer", "greedy"], 100, seed=seed).as_dict()["seats"]

    assert played(7) == played(7) != played(-7) != played(8) != played(7)


def test_wins_go_to_their_seat_order_and_sheet_and_a_tie_is_shared():
    simulation = Simulation(CLASSIC, ["greedy"] * 3, seed=0)
    dealt, scores = np.array([[0, 1, 2], [5, 0, 1]]), np.array([[9, 5, 5], [7, 7, 1]])
    simulation.add(dealt, 1, scores, np.array([10, 12]))
    assert [wins.wins for wins in simulation.by_seat] == [1.5, 0.5, 0]
    assert [wins.wins for wins in simulation.by_order] == [0.5, 0, 1.5]
    assert simulation.by_sheet == {"A": Wins(2, 1.5), "B": Wins(2), "C": Wins(1), "F": Wins(1, 0.5)}
    assert (simulation.turns.mean, simulation.scores[2].mean) == (11, 3)


def test_every_game_is_played_once_and_the_start_goes_round():
    steps = []
    simulation = simulate(ONE_ROW, ["greedy"] * 3, 11, progress=lambda *step: steps.append(step))
    assert steps == [(4, 11), (8, 11), (11, 11)]
    assert sum(wins.wins for wins in simulation.by_sheet.values()) == pytest.approx(11)


def test_the_interval_of_a_rate_is_wilsons():
    # The roots of (rate - p)^2 = 1.96^2 p (1 - p) / n, for 81 of 263 and for 0 of 20.
    assert list(vars(Wins(263, 81).interval).values()) == pytest.approx(
        [0.308, 0.2553, 0.3662], abs=1e-4
    )
    assert list(vars(Wins(20, 0).interval).values()) == pytest.approx([0, 0, 0.1611], abs=1e-4)


def test_the_interval_of_a_mean_is_students():
    counts = Counts()
    counts.add(np.arange(1, 11))  # standard deviation 3.0277; t for 9 degrees of freedom is 2.262
    assert counts.interval.high == pytest.approx(5.5 + 2.262 * 3.0277 / 10**0.5, abs=0.005)


@pytest.mark.parametrize(
    ("strategies", "games", "reason"),
    [
        ([], 100, "1 to 6 players"),
        (["greedy"] * 7, 100, "1 to 6 players"),
        (["greedy"], 9, "10 to 100000000 games"),
        (["greedy"], 10**30, "10 to 100000000 games"),
        (["priced:nan"], 100, "no strategy"),
        (["priced:-1"], 100, "no strategy"),
    ],
)
def test_what_cannot_be_played_is_refused(strategies, games, reason):
    with pytest.raises(BadInput, match=reason):
        simulate(CLASSIC, strategies, games)


def test_the_plot_shows_the_simulations_figures():
    simulation = simulate(ONE_ROW, ["priced", "greedy"], 300)
    axes = {a.get_title("left"): a for a in draw(simulation, "", Translator()).axes}
    bars = axes["Length of a game"].patches
    assert {round(bar.get_center()[0]): round(300 * bar.get_height()) for bar in bars} == dict(
        simulation.turns.of
    )
    for title, groups in [
        ("Wins by seat", simulation.by_seat),
        ("Wins by order of play", simulation.by_order),
        ("Wins by sheet", simulation.by_sheet.values()),
    ]:
        dots = [container.lines[0].get_ydata()[0] for container in axes[title].containers]
        assert dots == [wins.wins / wins.games for wins in groups]
