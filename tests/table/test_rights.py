"""Who may do what, and which taps come too late."""

import pytest

from sheetgen.errors import IllegalMove
from sheetgen.table.state import Answer
from sheetgen.table.taps import NotYours, RefusalWithChoices
from tests.table.tables import Evening, three_phones


def first_rows(evening):
    table = evening.table
    return [(seat.name, table.play.sheet(seat).cells[0]) for seat in table.seats.present]


STRUCK_ONCE, EMPTY = (0, *[None] * 5), (None,) * 6


@pytest.mark.parametrize("phone", ["ben", "stranger"])
def test_a_player_cannot_move_for_another_or_do_what_the_host_does(phone):
    game = three_phones()
    game.tap("cy", "strike", seat=2)
    for_a_seat = "strike write take_back release remove hand_over allow rename earlier bring_back"
    for do in for_a_seat.split():
        game.refusal(NotYours, phone, do, seat=2)
    for do in ("reroll", "rematch", "resume", "close", "settings", "add", "opponent", "take_over"):
        game.refusal(NotYours, phone, do)


def test_the_host_moves_for_one_absentee_and_removes_another():
    game = three_phones()
    game.tap("host", "strike", seat=0)
    game.tap("host", "strike", seat=1)
    assert [seat.name for seat in game.table.waiting_for] == ["Cy"]
    game.tap("host", "remove", seat=2)
    game.tap("ben", "throw")
    assert first_rows(game) == [("Ana", STRUCK_ONCE), ("Ben", STRUCK_ONCE)]


def test_the_rules_are_enforced():
    game = three_phones()

    def refusal(*tap, **fields):
        return str(game.refusal(IllegalMove, *tap, **fields))

    assert "Still to write or strike: Ana, Ben and Cy." in refusal("ben", "throw")
    assert "at least one die" in refusal("ben", "write", seat=1)
    assert "no pink die" in refusal("ben", "write", seat=1, colour="pink")
    assert "dice are final" in refusal("host", "reroll")
    game.tap("ben", "strike", seat=1)
    assert "already moved" in refusal("ben", "strike", seat=1)
    game.tap("host", "strike", seat=0)
    game.tap("cy", "strike", seat=2)
    game.refusal(NotYours, "cy", "throw")


def test_a_strike_does_not_drop_the_cells_that_were_chosen():
    refusal = three_phones().refusal(IllegalMove, "host", "strike", seat=0, colour="yellow")
    assert "You have chosen cells" in str(refusal)


def test_a_move_can_be_taken_back_until_the_next_throw():
    game = three_phones()
    for seat, phone in enumerate(("host", "ben", "cy")):
        game.tap(phone, "strike", seat=seat)
    game.tap("cy", "take_back", seat=2)
    assert first_rows(game)[2] == ("Cy", EMPTY)
    game.tap("cy", "strike", seat=2)
    old_page = game.seen()
    game.tap("ben", "throw")
    assert "no move to take back" in str(game.refusal(IllegalMove, "cy", "take_back", seat=2))
    assert "thrown since" in str(game.refusal(IllegalMove, "cy", "strike", seat=2, **old_page))
    assert first_rows(game)[2] == ("Cy", STRUCK_ONCE)


def test_on_paper_the_next_player_waits_until_the_dice_stand():
    game = Evening("Ana", "Ben")
    game.tap("ana", "claim", seat=0)
    game.tap("ben", "join", name="ben")
    game.refusal(NotYours, "ben", "throw")
    game.tap("ana", "throw")
    if not game.table.dice.standing:  # as they do by themselves with six 1s
        assert "Ana may still throw again" in str(game.refusal(IllegalMove, "ben", "throw"))
        game.tap("ana", "keep")
    game.tap("ben", "throw")
    assert game.table.active.name == "Ben"
    game.refusal(NotYours, "ben", "cell", seat=0, row=0, column=0, value=6)


def test_a_new_phone_gets_its_seat_back_when_the_host_allows_it():
    game = three_phones()
    game.tap("new", "claim", seat=1)
    game.refusal(NotYours, "new", "strike", seat=1)
    for phone in ("new", "cy"):
        game.refusal(NotYours, phone, "allow", seat=1)
    game.tap("host", "allow", seat=1)
    assert game.table.seats.answers == (Answer("new", 1, True),)
    game.refusal(NotYours, "ben", "strike", seat=1)
    game.tap("new", "strike", seat=1)


def test_a_request_can_be_withdrawn_and_a_no_is_kept_until_it_is_read():
    game = three_phones()
    game.tap("new", "claim", seat=1)
    game.tap("new", "withdraw")
    game.tap("host", "allow", seat=1)
    assert (game.table.seats.asks, game.table.seats[1].phone) == ((), "ben")
    game.tap("new", "claim", seat=1)
    game.tap("host", "refuse", seat=1)
    assert (game.table.seats.answers, game.table.seats[1].phone) == (
        (Answer("new", 1, False),),
        "ben",
    )
    game.tap("new", "withdraw")
    assert game.table.seats.answers == ()


@pytest.mark.parametrize("name", ["Dora", "Emil"])
def test_a_no_goes_when_the_phone_takes_another_seat(name):
    game = Evening("Ana", "Dora")
    game.tap("ana", "claim", seat=0)
    game.tap("new", "claim", seat=0)
    game.tap("host", "refuse", seat=0)
    game.tap("new", "join", name=name)
    assert (
        [seat.name for seat in game.table.seats.claimed_by("new")],
        game.table.seats.answers,
    ) == ([name], ())


def test_a_host_with_a_new_phone_is_let_in_by_a_player_and_is_host_again():
    game = three_phones()
    game.tap("new", "claim", seat=0)
    game.tap("ben", "allow", seat=0)
    game.refusal(NotYours, "host", "remove", seat=2)
    game.tap("new", "remove", seat=2)
    assert game.names == ["Ana", "Ben"]


def test_a_new_host_allows_their_own_request():
    game = three_phones()
    game.tap("new", "claim", seat=0)
    game.seconds = 180
    game.tap("new", "take_over")
    game.tap("new", "allow", seat=0)
    assert (game.table.seats.host, game.table.seats[0].phone) == ("new", "new")


def test_a_player_cannot_help_themselves_to_a_second_seat():
    game = Evening("Ana", "Ben")
    game.tap("ben", "claim", seat=1)
    game.tap("ben", "claim", seat=0)
    game.refusal(NotYours, "ben", "throw")


def test_typing_your_own_name_on_a_new_browser_offers_your_seat():
    game = three_phones()
    [(label, form)] = game.refusal(RefusalWithChoices, "new", "join", name="BEN").choices
    game.send("new", form)
    assert (str(label), game.table.seats.asks) == ("I am Ben", (("new", 1),))


def test_the_big_screen_runs_a_game_only_on_the_computer_that_keeps_it():
    game = Evening("Ana", "Ben", paperless=True)
    game.refusal(NotYours, "wall", "throw", big_screen=True)
    game.refusal(NotYours, "wall", "throw", local=True)
    game.tap("wall", "throw", big_screen=True, local=True)
    game.refusal(NotYours, "wall", "close", big_screen=True, local=True)
    game.tap("wall", "rematch", big_screen=True, local=True)
    assert game.table.game_number == 2


def test_a_host_who_allows_their_own_new_phone_stays_the_host():
    game = three_phones()
    game.tap("new", "claim", seat=0)
    game.tap("host", "allow", seat=0)
    assert (game.table.seats.host, game.table.seats[0].phone) == ("new", "new")


def test_a_seat_that_the_host_played_for_a_friend_moves_without_the_hosts_rights():
    game = Evening("Ana", "Ben")
    for seat in (0, 1):
        game.tap("host", "claim", seat=seat)
    game.tap("ben", "claim", seat=1)
    game.tap("host", "allow", seat=1)
    assert (game.table.seats.host, game.table.seats[1].phone) == ("host", "ben")


def test_a_player_is_told_how_long_it_is_until_they_can_take_over():
    game, told = three_phones(), []
    with game.presence.watching("ben"):
        for game.seconds in (10, 30, 61, 179, 180):
            told.append(game.presence.minutes_to_take_over(game.table.seats, "ben"))
        assert game.presence.minutes_to_take_over(game.table.seats, "stranger") is None
    assert told == [None, 3, 2, 1, 0]


@pytest.mark.parametrize("phone", ["cy", "a new browser"])
def test_a_removed_player_joins_the_next_game_under_the_same_name_but_not_this_one(phone):
    game = three_phones()
    game.tap("host", "remove", seat=2)
    assert (game.table.removed_seat("cy").name, game.table.removed_seat("ben")) == ("Cy", None)
    game.tap(phone, "join", name="Cy")
    assert game.table.removed_seat("cy") is None
    assert [seat.name for seat in game.table.waiting_for] == ["Ana", "Ben"]
    game.tap("host", "rematch")
    game.throw(*[2] * 6)
    game.tap(phone, "strike", seat=2)
    assert first_rows(game) == [("Ana", EMPTY), ("Ben", EMPTY), ("Cy", STRUCK_ONCE)]


def test_a_player_who_was_sent_home_after_a_paper_game_comes_back_with_their_result():
    game = Evening("Ana")
    game.tap("ben", "join", name="Ben")
    for seat in (0, 1):
        game.tap("host", "total", seat=seat, total=50 + seat)
    game.tap("host", "remove", seat=1, played="yes")
    game.tap("ben", "join", name="Ben")
    assert (game.names, game.totals) == (["Ana", "Ben"], [("Ben", 51), ("Ana", 50)])
