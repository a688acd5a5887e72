from dataclasses import replace
from itertools import pairwise

import pytest

from sheetgen.coach import choose_move, simulate, wants_reroll
from sheetgen.coach.players import roster
from sheetgen.coach.players.roster import OPPONENTS
from sheetgen.errors import BadInput
from sheetgen.game import CLASSIC, Strike, Write
from sheetgen.locales import LANGUAGES, Translator
from tests.coach.tables import ODD, ONE_ROW, at, decisions


def test_each_opponent_has_its_own_name_in_every_language():
    for language in LANGUAGES:
        assert len({Translator(language)(f"coach.opponent.{id}") for id in OPPONENTS}) == 3


@pytest.mark.parametrize("layout", [CLASSIC, ODD])
def test_each_opponent_beats_the_one_below(layout):
    for weaker, stronger in pairwise(OPPONENTS):
        assert simulate(layout, [stronger, weaker], 1000).by_seat[0].interval.low > 0.5


def test_the_easy_opponent_writes_all_it_can_and_rerolls_only_with_nothing():
    assert choose_move("easy", at("165411", ""), 0) == Write(("yellow", "green", "black"))
    assert not wants_reroll("easy", at("166666", "", left=2))
    assert wants_reroll("easy", at("166666", "1", left=2))
    assert choose_move("easy", at("166666", "1"), 0) == Strike()


def test_the_going_rate_of_the_classic_layout_is_six():
    assert roster.going_rate(CLASSIC) == 6


@pytest.mark.parametrize("strength", OPPONENTS)
def test_nobody_rerolls_dice_that_stand(strength):
    game = at("666666", "6", "6.....", left=2)
    assert wants_reroll(strength, game)
    assert not wants_reroll(strength, game.stay())
    assert not wants_reroll(strength, game.remove(0))


def test_the_hard_opponent_does_not_see_this_turns_moves():
    seen = 0
    for game, seat, choice in decisions(CLASSIC, ["easy", "easy", "hard"], seed=2):
        if seat == 2 and game.standing:
            assert choice == choose_move("hard", game.take_back(0).take_back(1), 2)
            seen += 1
    assert seen > 5


def test_somebody_who_left_is_no_longer_a_rival():
    game = at("256666", "..1111", "654...", "", layout=ONE_ROW)
    assert choose_move("hard", game, 0) == Write(("blue",))
    assert choose_move("hard", game.remove(1), 0) == Write(("yellow", "blue"))


def test_no_table_is_built_twice(monkeypatch):
    layout = replace(ONE_ROW, name="prepared")
    for seats in range(1, 7):
        for opponent in OPPONENTS:
            roster.strategy(opponent, layout, seats)
    monkeypatch.delattr(roster, "Plan")
    for seats in range(1, 7):
        assert list(decisions(layout, (OPPONENTS[::-1] * 2)[:seats], seed=1))


def test_an_unknown_strength_is_refused():
    with pytest.raises(BadInput, match="easy, medium, hard"):
        choose_move("genius", at("111111", ""), 0)
