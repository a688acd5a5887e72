from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import product
from math import isfinite
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from sheetgen.coach import advise
from sheetgen.errors import IllegalMove
from sheetgen.game import CLASSIC, Game, Layout, Reroll, Stay, Strike, Write, falling
from sheetgen.locales import LANGUAGES, Translator
from sheetgen.sets import arrange
from tests.coach.brute_force import BruteForce
from tests.coach.tables import ODD, ONE_ROW, at, decisions
from tests.games import layouts

# Sheet A's first row is yellow, blue, white, red, green, black.


def costs(advice):
    return {advice.best: 0, **{other.choice: other.cost for other in advice.others}}


def cells_written(move):
    return len(move.colours) if isinstance(move, Write) else 0


@pytest.mark.parametrize("left", [0, 1, 2])
def test_solo_costs_are_those_of_brute_force(left):
    cells, colours = (5, 3, 2), ("blue", "red", "green")
    brute_force = BruteForce(CLASSIC.bonus, 2)
    for throw in product((1, 3, 5), (1, 2, 3, 6), (1, 2, 4)):
        values = {
            Write(tuple(colours[index] for index in chosen)) if chosen else Strike(): value
            for chosen, value in brute_force.moves(cells, 1, throw).items()
        }
        if left:
            values[Reroll()] = brute_force.thrown(cells, 1, tuple(f == 1 for f in throw), left - 1)
        advice = advise(at("6{}6{}{}6".format(*throw), "x.2..1", left=left), 0)
        best = max(values.values())
        assert advice.exact
        assert costs(advice) == pytest.approx({c: float(best - v) for c, v in values.items()})


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("en", ["Write black 1 (a hit).", "Striking the black cell costs 7.0 points."]),
        (
            "de",
            [
                "Trage Schwarz 1 (Treffer) ein.",
                "Das Feld für Schwarz zu streichen kostet 7,0 Punkte.",
            ],
        ),
        (
            "es",
            ["Anota el 1 negro (acierto).", "Tachar la casilla de color negro cuesta 7,0 puntos."],
        ),
    ],
)
def test_a_hint_is_plain_sentences(language, sentences):
    # The sixth hit brings its 1 and lifts the bonus from 15 to 21.
    messages = advise(at("666661", "65432."), 0).messages()
    assert [Translator(language).say(message) for message in messages[:2]] == sentences


def test_a_hint_says_whether_it_is_exact():
    alone, table = advise(at("333333", ""), 0), advise(at("333333", "", ""), 0)
    assert alone.exact and "exact" in str(alone.messages()[-1])
    assert not table.exact and "estimates" in str(table.messages()[-1])
    assert not advise(at("333333", ""), 0, table_size=4).exact


def test_the_last_one_at_the_table_gets_exact_hints():
    assert advise(at("333333", "", "").remove(1), 0) == advise(at("333333", ""), 0)


def test_only_the_active_seat_is_told_about_rerolls():
    game = at("166666", "", "", left=2)
    assert advise(game, 0).reroll is True
    assert advise(game, 1).reroll is None
    assert str(advise(game, 1).headline).startswith("If these dice are kept: ")
    assert advise(game.stay(), 0).reroll is None


def test_at_a_table_the_hint_takes_more_dice_without_calling_for_haste():
    alone = advise(at("543211", ""), 0)
    for table in (advise(at("543211", "", ""), 0), advise(at("543211", ""), 0, table_size=4)):
        assert cells_written(alone.move) < cells_written(table.move) == 6
        assert str(table.reason).startswith("Take these dice now.")


def test_with_a_lead_the_hint_ends_the_game_on_poor_dice():
    advice = advise(at("116666", "..4321", "xxx1..", left=2, layout=ONE_ROW), 0)
    assert (advice.reroll, advice.move) == (False, Write(("yellow", "blue")))
    assert "nobody can catch you" in str(advice.reason)


def test_the_hint_does_not_end_a_game_that_it_would_lose():
    # Both dice make 11 + 3 points, against 15 + 6 for B. A later 6 would make 15 + 6.
    advice = advise(at("256666", "..1111", "654...", layout=ONE_ROW), 0)
    assert advice.move == Write(("blue",))
    assert str(advice.reason) == (
        "Do not fill your sheet yet: the game would end, and B could beat you."
    )
    assert costs(advice)[Write(("yellow", "blue"))] >= 1
    warning = "points. It ends the game, and B can beat you."
    warned = [other.choice for other in advice.others if warning in str(other.message)]
    assert warned == [Write(("yellow", "blue"))]


def test_when_another_ends_the_game_the_hint_takes_every_point():
    game = at("216666", "", "65432.", layout=ONE_ROW)
    advice = advise(game, 0)
    assert advice.move == Write(("yellow", "blue"))
    assert costs(advice)[Write(("yellow",))] == pytest.approx(1, abs=0.01)
    assert costs(advice)[Strike()] == pytest.approx(3, abs=0.01)
    assert str(advice.reason).startswith("B can end the game in this turn")


def test_the_same_dice_are_kept_or_thrown_again_for_what_they_give_the_rival():
    # A's last cell gets a 5, where a new throw brings 4.5. B gets five hits, or a single 1.
    perfect, useless = (at(dice, ".54321", "", left=1) for dice in ("565142", "516666"))
    assert advise(useless, 0).reroll is False
    assert advise(perfect, 0).reroll is True
    assert "against the others" in str(advise(perfect, 0).reason)


@pytest.mark.parametrize("leader", [0, 1])
def test_a_huge_lead_does_not_blow_up_the_costs(leader):
    layout = Layout(rows=((6, 5, 4, 3, 2, 1),) * 3, bonus=(0, 0, 0, 0, 0, 99))
    rows = ["xxxxxx xxxxxx ..1111"] * 2
    rows[leader] = "654321 654321 ..1111"
    advice = advise(at("226666", *rows, layout=layout), 0)
    assert max(costs(advice).values()) < 12  # the two cells cannot bring more


def test_there_is_no_hint_without_a_turn():
    start = Game.start(arrange(ONE_ROW, 2).sheets)
    ended = at("654321", "", layout=ONE_ROW).move(0, Write(ONE_ROW.colour_ids))
    for game, seat, reason in [
        (start, 0, "Throw the dice first"),
        (ended, 0, "The game is over"),
        (start.roll(falling(Random(1))), 2, "Nobody plays"),
        (start.roll(falling(Random(1))).remove(1), 1, "Nobody plays"),
    ]:
        with pytest.raises(IllegalMove, match=reason):
            advise(game, seat)


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@settings(max_examples=12)
@given(layouts(), st.integers(1, 4))
@example(Layout(rows=((1,) * 6,) * 6, bonus=(0,) * 6, rerolls=0), 6)
@example(Layout(rows=((6,) * 6,) * 6, bonus=(99, 0, 99, 0, 99, 0), rerolls=5), 2)
def test_on_any_layout_the_hint_is_the_hard_opponents_choice_and_prices_all_others(layout, seats):
    for game, seat, choice in decisions(layout, ["hard", *["easy"] * (seats - 1)], seed=3):
        if seat:
            continue
        advice = advise(game, seat)
        moves = 2 ** len(game.before[seat].writable(game.throw.faces))
        assert choice == {True: Reroll(), False: Stay(), None: advice.move}[advice.reroll]
        assert len(costs(advice)) == moves + (not game.standing)
        listed = [other.cost for other in advice.others]
        assert listed == sorted(listed) and all(isfinite(c) and c >= 0 for c in listed)
        for language in LANGUAGES:
            assert all(Translator(language).say(m).endswith(".") for m in advice.messages(2))


@pytest.mark.slow
def test_threads_that_build_the_same_tables_give_the_same_hints():
    game = at("123123", "", "", "", left=1, layout=replace(ODD, name="not yet solved"))
    with ThreadPoolExecutor(4) as pool:
        hints = list(pool.map(advise, [game] * 4, [0] * 4))
    assert hints == [advise(game, 0)] * 4


@pytest.mark.slow
def test_a_sure_win_is_never_put_at_risk():
    offered = 0
    for own, rival in product(["....21", "...321", ".....1"], ["", "x", "xx1", "xxx1", "1"]):
        for dice in product("126", "15", "14", "13", "1", "16"):
            game = at(dice, own, rival, left=2, layout=ONE_ROW)
            faces = game.throw.faces
            ours, theirs = (
                sheet.write(faces, sheet.writable(faces)) if sheet.writable(faces) else sheet
                for sheet in game.sheets
            )
            if ours.finished and ours.total > theirs.total:
                advice = advise(game, 0)
                assert not advice.reroll and game.sheets[0].play(faces, advice.move) == ours
                offered += 1
    assert offered > 100
