from dataclasses import replace

import pytest

from sheetgen.errors import BadInput, IllegalMove
from sheetgen.game import CLASSIC
from sheetgen.history.packing import pack_layout
from sheetgen.sets import arrange
from sheetgen.table import keypad
from sheetgen.table.presence import Presence
from tests.table.tables import ONE_ROW, Evening, do, table_of, typed

COLOURS = ["yellow", "blue", "white", "red", "green", "black"]


def totals(table):
    return [(player.name, player.total) for player in table.result.players]


def test_a_reroll_leaves_the_ones_and_the_chart_counts_them_once():
    table = do(table_of(), "throw", faces=[1, 2, 1, 4, 5, 6])
    table = do(table, "reroll", faces=[6, 6, 1, 3])
    assert list(table.dice.turn.throw.faces.values()) == [1, 6, 1, 6, 1, 3]
    assert table.dice.face_counts == (3, 1, 1, 1, 1, 3)


def test_dice_that_were_kept_are_not_thrown_again():
    table = do(do(table_of("Ana"), "throw", faces=[2] * 6), "keep")
    with pytest.raises(IllegalMove, match="dice are final"):
        do(table, "reroll", faces=[3] * 6)


def test_the_dice_go_round_whoever_comes_or_goes():
    table, order = table_of("Ana", "Ben", "Cy"), []
    for turn in range(6):
        table = do(table, "throw", faces=[2] * 6)
        order.append(table.active.name)
        if turn == 1:
            table = do(do(table, "remove", seat=1), "sit", names=["Dee"])
    assert order == ["Ana", "Ben", "Cy", "Dee", "Ana", "Cy"]


def test_a_rematch_keeps_the_names_and_moves_the_start_and_the_sheets_on():
    table = do(table_of("Ana", "Ben", paperless=True), "throw", faces=[2] * 6)
    table = do(do(table, "rematch"), "throw", faces=[2] * 6)
    assert table.active.name == "Ben"
    assert [(sheet.player, sheet.id) for sheet in table.play.game.sheets] == [
        ("Ana", "B"),
        ("Ben", "C"),
    ]


def finished_without_paper():
    table = table_of("Ana", "Ben", paperless=True, layout=ONE_ROW)
    table = do(do(table, "throw", faces=[6, 5, 4, 3, 2, 1]), "keep")
    return do(do(table, "write", seat=0, colours=COLOURS), "strike", seat=1)


def test_the_last_move_can_be_taken_back_and_the_result_with_it():
    table = finished_without_paper()
    assert totals(table) == [("Ana", 42), ("Ben", 0)]
    assert do(table, "take_back", seat=0).result is None


def test_who_goes_home_after_the_game_stays_in_its_ranking_but_not_in_the_next():
    table = do(finished_without_paper(), "remove", seat=0)
    assert totals(table) == [("Ana", 42), ("Ben", 0)]
    assert len(do(do(table, "rematch"), "throw", faces=[2] * 6).play.game.sheets) == 1


def test_a_latecomer_does_not_hold_up_a_game_without_paper():
    table = do(table_of("Ana", paperless=True), "throw", faces=[1] * 6)
    table = do(do(table, "sit", names=["Ben"]), "strike", seat=0)
    assert table.waiting_for == ()
    with pytest.raises(IllegalMove, match="Nobody plays in this seat"):
        do(table, "strike", seat=1)


@pytest.mark.parametrize(
    ("rows", "place", "keys"),
    [
        ((), (0, 0), [1, 2, 3, 4, 5, 6, 0, None]),
        (("654",), (0, 3), [1, 2, 3, 0, None]),
        (("6.4",), (0, 3), [1, 2, 3, None]),  # a strike would have taken the open cell
        (("65432",), (1, 0), [None]),
        (("654321", "6"), (0, 5), [1, 0]),  # the row below is begun
    ],
)
def test_the_keypad_offers_only_what_the_cell_allows(rows, place, keys):
    table = typed(table_of("Ana"), 0, *rows)
    assert keypad.allowed(table.card(table.seats[0]), place) == keys


def test_the_ranking_waits_for_every_sheet_and_then_follows_corrections():
    table = do(typed(table_of("Ana", "Ben"), 0, "x523x1"), "done", seat=0)
    assert table.result is None
    table = do(typed(table, 1, "653"), "done", seat=1)
    assert [(player.rank, player.total) for player in table.result.players] == [(1, 17), (1, 17)]
    assert totals(typed(table, 1, "654")) == [("Ben", 15 + 6), ("Ana", 17)]


def test_somebody_who_comes_for_the_rematch_leaves_the_ranking_alone():
    table = do(typed(table_of("Ana"), 0, "6"), "done", seat=0)
    assert totals(do(table, "sit", names=["Ben"])) == [("Ana", 7)]


def photographed(table, seat, row, doubts=(), layout=ONE_ROW):
    return do(table, "photo", seat=seat, layout=pack_layout(layout), cells=[row], doubts=doubts)


def test_a_photo_counts_only_when_its_doubts_are_settled_and_its_sheet_is_possible():
    game = Evening("Ana")
    game.table = photographed(game.table, 0, [6, 3, 0, None, None, None], [[0, 1], [0, 2]])
    refusal = game.refusal(IllegalMove, "host", "done", seat=0)
    assert "2 cells still need checking" in str(refusal)
    game.tap("host", "cell", seat=0, row=0, column=1, value=".")
    game.tap("host", "cell", seat=0, row=0, column=2, value="x")
    assert "cell 3 to its right is struck" in str(game.refusal(BadInput, "host", "done", seat=0))
    game.tap("host", "cell", seat=0, row=0, column=2, value=".")
    game.tap("host", "done", seat=0)
    assert game.totals == [("Ana", 7)]


def test_sheets_with_different_numbers_are_not_ranked_together():
    game = Evening("Ana", "Ben")
    game.enter(0, "654", done=False)
    with pytest.raises(BadInput, match="different printed numbers"):
        game.photograph(1, replace(arrange(ONE_ROW).sheets[0], cells=((6, 5, 4, 3, 2, 1),)))
    assert "cannot change" in str(game.refusal(IllegalMove, "host", "settings", layout="short"))
    assert game.table.layout == CLASSIC


def test_a_sheet_that_was_done_still_replays_after_a_counted_slip_was_mended_and_made_again():
    """Release e9298e2 remembered the slip, and so stored this "done" without ``anyway``."""
    table = typed(typed(table_of("Ana"), 0, "6.x"), 0, "65")
    table = do(do(table, "erase", seat=0, row=0, column=1), "done", seat=0, anyway=False)
    assert totals(table) == [("Ana", 7)]


def test_a_player_may_take_over_from_an_absent_host_and_a_stranger_only_from_an_empty_table():
    now = [0]
    presence = Presence(lambda: now[0])
    table = do(table_of(), "sit", names=["Ben"], phone="ben")

    def who_may():
        return [
            phone for phone in ("ben", "stranger") if presence.may_take_over(table.seats, phone)
        ]

    with presence.watching("ben"):
        with presence.watching("host"):
            now[0] = 1000
            assert who_may() == []
        now[0] += 179
        assert who_may() == []
        now[0] += 1
        assert who_may() == ["ben"]
    now[0] += 180
    assert who_may() == ["ben", "stranger"]
