"""The fast path against the rule book."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sheetgen.coach import choose_move, wants_reroll
from sheetgen.coach.players.position import move_of
from sheetgen.coach.players.roster import STRATEGIES, strategy
from sheetgen.coach.simulation.batch import play
from sheetgen.game import CLASSIC, Game
from sheetgen.sets import arrange
from tests.coach.tables import ODD
from tests.games import layouts

pytestmark = pytest.mark.slow


def replayed_throws(game, throws, name):
    first, *later = throws
    game = game.roll(first)
    for dice in later:
        assert wants_reroll(name, game)
        thrown = zip(dice, game.throw.faces.values(), strict=True)
        game = game.reroll([face for face, before in thrown if before != 1])
        assert list(game.throw.faces.values()) == dice
    assert not wants_reroll(name, game)
    return game.stay()


def replay(layout, names, count, first):
    sheets, rng = arrange(layout).sheets, np.random.default_rng(5)
    dealt = np.array([rng.permutation(6)[: len(names)] for _ in range(count)])
    games = [Game.start([sheets[index] for index in line], first) for line in dealt]
    players = [strategy(name, layout, len(names)) for name in names]
    for turn in play(sheets, dealt, players, first, rng):
        for number, written, scores in zip(turn.games, turn.written, turn.scores, strict=True):
            throws = [dice[who == number][0].tolist() for who, dice in turn.throws if number in who]
            game = replayed_throws(games[number], throws, names[games[number].next_active])
            for seat, name in enumerate(names):
                move = move_of(game.sheets[seat], written[seat])
                assert move == choose_move(name, game, seat)
                game = game.move(seat, move)
            assert [sheet.total for sheet in game.sheets] == scores.tolist()
            games[number] = game
    assert all(game.over for game in games)


@pytest.mark.parametrize("layout", [CLASSIC, ODD])
@pytest.mark.parametrize("names", [["racer"], ["racer", "priced"], [*STRATEGIES, "priced:2.5"]])
def test_fast_games_replay_through_the_rules_with_the_same_choices_and_scores(layout, names):
    replay(layout, names, 12, first=len(names) - 1)


@settings(max_examples=12)
@given(layouts(), st.lists(st.sampled_from(STRATEGIES), min_size=1, max_size=6))
def test_fast_games_of_any_layout_replay_through_the_rules(layout, names):
    replay(layout, names, 3, first=0)
