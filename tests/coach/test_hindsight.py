from dataclasses import replace

import pytest

from sheetgen.coach.hints.hindsight import costliest, price
from sheetgen.errors import IllegalMove
from sheetgen.game import CLASSIC, Reroll, Stay, Strike, Write
from sheetgen.table.coaching import review
from sheetgen.table.state import Paperless, Seat
from tests.coach.tables import at, decisions

BLACK = Write(("black",))


def last_cell(row, turn=1, dice="666661", left=0):
    game = at(dice, row, left=left)
    return replace(game, turn=replace(game.turn, number=turn))


def test_staying_and_rerolling_are_priced():
    # The sixth hit is worth 1 + 6 points, and two rerolls bring a 1 in 11 of 36 cases.
    missed = last_cell("65432.", dice="666666", left=2)
    assert price(missed, 0, Stay()).cost == pytest.approx(7 * 11 / 36)
    assert price(missed, 0, Stay()).best == Reroll()
    assert price(missed, 0, Reroll()).cost == 0
    # A 6 in the last cell makes 6 + 6 points; a new throw makes 3.5 + 1 on average.
    hit = at("666666", ".54321", left=1)
    assert price(hit, 0, Reroll()).cost == pytest.approx(12 - 4.5)
    assert price(hit, 0, Reroll()).best == Stay()


def test_the_order_in_which_dice_were_picked_does_not_matter():
    assert price(at("654321", ""), 0, Write(CLASSIC.colour_ids[::-1])).cost == 0


@pytest.mark.parametrize("choice", [Reroll(), Write(("blue",)), Write(())])
def test_a_forbidden_choice_has_no_price(choice):
    with pytest.raises(IllegalMove):
        price(last_cell("65432."), 0, choice)


def test_the_review_names_the_three_dearest_decisions():
    # Each strikes a 1 that would have been the row's 2nd, 6th, 1st and 4th hit.
    rows = ["6xxxx.", "65432.", "xxxxx.", "654xx."]
    made = [(last_cell(row, turn), 0, Strike()) for turn, row in enumerate(rows, 1)]
    found = [
        (decision.game.turn.number, round(decision.cost, 9)) for decision in costliest(made, 0)
    ]
    assert found == [(2, 7), (4, 5), (1, 3)]
    assert str(costliest(made, 0)[0].message) == (
        "Turn 2, row 1: Striking the black cell cost 7.0 points on average. "
        "Writing black 1 was better."
    )


def test_a_move_that_was_taken_back_costs_nothing():
    game = last_cell("65432.")
    assert costliest([(game, 0, Strike()), (game, 0, BLACK)], 0) == ()
    assert len(costliest([(game, 0, BLACK), (game, 0, Strike())], 0)) == 1


def test_each_player_gets_their_own_review():
    made = list(decisions(CLASSIC, ["easy", "hard"], seed=4))
    assert [decision.seat for decision in costliest(made, 0)] == [0, 0, 0]
    assert all("about" in str(decision.message) for decision in costliest(made, 0))
    remarks = review(Paperless(lineup=(0, 1), decisions=tuple(made)), Seat(1, "Ben"))
    assert [remark.sentence.key for remark in remarks] == ["coach.review.flawless"]
