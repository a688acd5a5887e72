"""A player is one person: renames, joins, and undoing them."""

import pytest

from sheetgen.errors import BadInput
from sheetgen.history import players
from sheetgen.history.record import Answer, record
from sheetgen.history.standings import Standings
from tests.history.stores import SEATING, new_game, recorded, totals


def points(store, *events):
    history = store.history(events)
    return {p.name: p.total for p in Standings.of(history.games, history.name).players}


def test_two_apostrophes_are_one_player_and_weiss_is_two(store):
    recorded({"O’Neil": 1, "Weiß": 2}, {"o'neil": 10, "Weiss": 20}, {"O'Neil": 100}, event="5b")
    assert points(store, "5b") == {"O'Neil": 111, "Weiß": 2, "Weiss": 20}


def test_a_rename_reaches_every_game_of_its_event_and_no_other(store):
    recorded({"Anx": 1, "Ben": 2}, {"Anx": 10}, event="5b")
    recorded({"Anx": 100})
    assert not players.rename(store, store.event("5b"), "anx", "Ana")
    assert points(store) == {"Ana": 11, "Ben": 2, "Anx": 100}


def test_a_file_with_the_old_spelling_is_still_the_same_game(store):
    recorded({"Anx": 1, "Ben": 2})
    players.rename(store, None, "Anx", "Ana")
    [receipt] = record(store, [new_game({"Anx": 1, "Ben": 2})])
    assert receipt.answer is Answer.ALREADY_THERE


def test_a_name_that_was_given_up_is_free_for_a_new_player(store):
    recorded({"Ben": 1})
    players.rename(store, None, "Ben", "Ben K")
    recorded({"Ben": 20})
    assert points(store) == {"Ben K": 1, "Ben": 20}


def test_sheets_printed_with_the_old_name_find_their_pupil(store):
    record(store, [new_game({"Ana": 1}, 1, 1)], "5b", SEATING)
    for old, new in (("Ana", "Anna"), ("Anna", "Hanna")):
        players.rename(store, store.event("5b"), old, new)
    record(store, [new_game({"Ana": 10}, 2, 1)], "5b", SEATING)
    assert points(store, "5b") == {"Hanna": 11}


def test_joining_two_spellings_can_be_undone_also_after_a_correction(store):
    recorded({"Anx": 1, "Ben": 2}, {"Ana": 10, "Ben": 3})
    assert players.rename(store, None, "Anx", "Ana")
    record(store, [new_game({"Ana": 5, "Ben": 2}, replace=True)])
    assert points(store) == {"Ana": 15, "Ben": 5}
    [join] = players.joins(store, None)
    players.separate(store, None, join.id)
    assert totals(store.games()) == [[("Anx", 5), ("Ben", 2)], [("Ana", 10), ("Ben", 3)]]


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("Ana", "ben", "both played in game 1"),
        ("Eva", "Ana", "Nobody called"),
        ("Ana", " ", "name"),
    ],
)
def test_a_rename_that_cannot_be_changes_nothing(store, old, new, reason):
    games = recorded({"Ana": 1, "Ben": 2})
    with pytest.raises(BadInput, match=reason):
        players.rename(store, None, old, new)
    assert store.games() == games
