"""Whatever was entered can be corrected, and no result stands that did not happen."""

import pytest

from sheetgen.errors import BadInput, IllegalMove
from sheetgen.table.taps import RefusalWithChoices
from tests.table.tables import ONE_ROW, Evening, do, three_phones
from tests.table.test_actions import photographed


@pytest.fixture
def ranked():
    game = Evening("Ana", "Bne", layout=ONE_ROW)
    game.enter(0, "654321")
    game.enter(1, "x523x1")
    assert game.totals == [("Ana", 42), ("Bne", 17)]
    return game


def test_a_cleared_sheet_takes_the_game_out_until_it_is_whole_again(ranked):
    ranked.tap("host", "clear", seat=0)
    assert ranked.totals is None
    ranked.enter(0, "65432x", done=False)
    assert ranked.totals is None
    ranked.tap("host", "done", seat=0)
    assert ranked.totals == [("Ana", 35), ("Bne", 17)]


def test_a_new_photo_or_an_erased_cell_takes_the_game_out_too(ranked):
    assert photographed(ranked.table, 0, [6, 5, 4, 3, 2, 1]).result is None
    ranked.tap("host", "erase", seat=0, row=0, column=5)
    assert ranked.totals is None


def test_a_forgotten_player_holds_the_ranking_up_from_their_first_cell(ranked):
    ranked.tap("host", "add", names="Cy")
    assert ranked.totals == [("Ana", 42), ("Bne", 17)]
    ranked.enter(2, "6", done=False)
    assert ranked.totals is None


def test_a_new_name_holds_in_the_earlier_games_too(ranked):
    ranked.tap("host", "rematch")
    ranked.tap("host", "rename", seat=1, name=" Ben ")
    assert ranked.names == ["Ana", "Ben"]
    assert ranked.table.earlier_players == ({"Ana", "Ben"},)
    assert "already has a seat" in str(
        ranked.refusal(BadInput, "host", "rename", seat=1, name="ana")
    )
    ranked.tap("host", "remove", seat=0)
    ranked.refusal(BadInput, "host", "rename", seat=1, name="Ana")  # they met in the first game


def test_a_player_is_renamed_in_the_middle_of_a_game_without_paper():
    game = three_phones()
    game.tap("ben", "strike", seat=1)
    game.tap("ben", "rename", seat=1, name="Benno")
    game.tap("ben", "take_back", seat=1)
    assert [sheet.name for sheet in game.table.play.game.sheets] == ["Ana", "Benno", "Cy"]


@pytest.mark.parametrize(
    ("choice", "totals"), [(0, [("Ana", 42), ("Bne", 17)]), (1, [("Bne", 17)])]
)
def test_removing_somebody_from_a_ranking_asks_whether_they_played(ranked, choice, totals):
    offer = ranked.refusal(RefusalWithChoices, "host", "remove", seat=0)
    ranked.send("host", offer.choices[choice][1])
    assert (ranked.names, ranked.totals) == (["Bne"], totals)


def test_the_sheet_of_somebody_who_went_home_can_still_be_corrected_or_dropped(ranked):
    ranked.tap("host", "remove", seat=0, played="yes")
    ranked.enter(0, "5", done=False)
    assert ranked.totals == [("Ana", 20 + 15), ("Bne", 17)]
    ranked.tap("host", "clear", seat=0)
    ranked.tap("host", "remove", seat=0)
    assert ranked.totals == [("Bne", 17)]


def test_whoever_comes_back_gets_the_seat_that_counts_and_not_a_namesakes():
    game = Evening("Bne", "Ben")
    game.tap("host", "remove", seat=1)
    game.tap("host", "rename", seat=0, name="Ben")
    game.tap("host", "total", seat=0, total=61)
    game.tap("host", "remove", seat=0, played="yes")
    game.tap("host", "add", names="Ben")
    assert [(seat.name, game.table.card(seat).total) for seat in game.table.counted] == [
        ("Ben", 61)
    ]


def test_the_name_of_somebody_who_went_home_stays_theirs_while_their_sheet_is_corrected(ranked):
    ranked.tap("host", "remove", seat=0, played="yes")
    ranked.tap("host", "erase", seat=0, row=0, column=5)
    name = ranked.table.seats[0].name
    assert "already" in str(ranked.refusal(BadInput, "host", "rename", seat=1, name=name))
    assert "already" in str(ranked.refusal(BadInput, "new", "join", name=name))


def test_the_dice_follow_a_new_order():
    game = Evening("Ana", "Ben", "Cy")
    game.tap("host", "earlier", seat=2)
    game.tap("host", "earlier", seat=0)
    throwers = []
    for _ in range(4):
        game.throw(*[2] * 6)
        throwers.append(game.table.active.name)
    assert throwers == ["Ana", "Cy", "Ben", "Ana"]


def test_a_removal_is_taken_back_until_the_next_throw_and_later_holds_for_this_game_alone():
    game = three_phones()
    game.tap("host", "remove", seat=2)
    game.tap("host", "bring_back", seat=2)
    assert [seat.name for seat in game.table.waiting_for] == ["Ana", "Ben", "Cy"]
    game.tap("host", "remove", seat=2)
    for seat in (0, 1):
        game.tap("host", "strike", seat=seat)
    game.throw(*[2] * 6)
    game.tap("host", "add", names="cy")
    assert (game.names, len(game.table.waiting_for)) == (["Ana", "Ben", "Cy"], 2)
    game.tap("host", "rematch")
    game.throw(*[2] * 6)
    assert len(game.table.waiting_for) == 3


def test_a_game_needs_a_person_though_one_without_still_replays():
    game = Evening(paperless=True)
    game.tap("host", "opponent", strength="easy")
    assert "needs at least one person" in str(game.refusal(IllegalMove, "host", "throw"))
    assert do(game.table, "throw", faces=[2] * 6).active.name == "Robo Pip"
    game.tap("host", "add", names="Ana")
    game.tap("host", "throw")
    assert "last person" in str(game.refusal(IllegalMove, "host", "remove", seat=1))


def test_a_rematch_is_taken_back_with_what_has_changed_at_the_seats(ranked):
    first_page = ranked.seen()
    ranked.tap("host", "rematch")
    ranked.tap("host", "rematch", **first_page)
    ranked.tap("host", "rename", seat=1, name="Ben")
    ranked.tap("host", "add", names="Cy")
    second_page = ranked.seen()
    for _ in range(2):
        ranked.tap("host", "resume", **second_page)
    assert (ranked.table.game_number, ranked.names) == (1, ["Ana", "Ben", "Cy"])
    ranked.enter(1, "6", done=False)
    assert ranked.totals == [("Ana", 42), ("Ben", 17 + 10)]


@pytest.mark.parametrize("tap", [{"do": "throw"}, {"do": "total", "seat": 0, "total": 9}])
def test_a_rematch_stands_from_its_first_throw_or_entry(ranked, tap):
    ranked.tap("host", "rematch")
    ranked.tap("host", **tap)
    assert "has begun" in str(ranked.refusal(IllegalMove, "host", "resume"))


def test_a_pasted_column_is_one_player_a_line():
    game = Evening()
    game.tap("host", "add", names="Müller, Anna\r\nOtt, Ben\r\n")
    assert game.names == ["Müller, Anna", "Ott, Ben"]
