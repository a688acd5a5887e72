"""The one function that adds a game, and the corrections."""

from datetime import date, timedelta

import pytest

from sheetgen.errors import BadInput
from sheetgen.game import CLASSIC
from sheetgen.history import record as records
from sheetgen.history.record import Answer, record
from sheetgen.history.seating import Seating, Where
from tests.games import tally_of
from tests.history.stores import SEATING, new_game, totals

PERFECT_ROW = [(6, 5, 4, 3, 2, 1)]  # 42 points


def answers(store, *games, event="5b", seating=SEATING, late=()):
    return [receipt.answer for receipt in record(store, games, event, seating, late)]


def casual(store, sheets, **options):
    return answers(store, new_game(sheets, **options), event=None, seating=None)[0]


@pytest.mark.parametrize(
    ("again", "answer", "result"),
    [
        ({"ben": 52, "ANA": PERFECT_ROW}, Answer.ALREADY_THERE, [("Ben", 52), ("Ana", 42)]),
        ({"Ana": 42}, Answer.ALREADY_THERE, [("Ben", 52), ("Ana", 42)]),
        ({"Cem": 9}, Answer.COMPLETED, [("Ben", 52), ("Ana", 42), ("Cem", 9)]),
        ({"Ana": 43, "Ben": 52}, Answer.DIFFERS, [("Ben", 52), ("Ana", 42)]),
    ],
)
def test_a_round_and_a_table_hold_one_game(store, again, answer, result):
    assert answers(store, new_game({"Ana": PERFECT_ROW, "Ben": 52}, 1, 1)) == [Answer.ADDED]
    assert answers(store, new_game(again, 1, 1, new=True)) == [answer]
    [game] = store.games()
    assert (totals([game]), game.player("Ana").cells[0]) == ([result], PERFECT_ROW[0])
    assert not game.corrected


def test_a_question_about_one_game_keeps_all_from_being_recorded(store):
    answers(store, new_game({"Ana": 61, "Ben": 52}, 1, 1))
    pile = [new_game({"Cem": 1, "Zoé": 2}, 1, 2), new_game({"Ana": 16}, 1, 1)]
    assert answers(store, *pile) == [Answer.ADDED, Answer.DIFFERS]
    assert totals(store.games()) == [[("Ana", 61), ("Ben", 52)]]


def test_replacing_keeps_the_players_left_out_and_can_be_undone(store):
    answers(store, new_game({"Ana": 61, "Ben": 52}, 1, 1))
    assert answers(store, new_game({"Ana": 16}, 1, 1, replace=True)) == [Answer.CORRECTED]
    assert totals(store.games()) == [[("Ben", 52), ("Ana", 16)]]
    assert store.game(1).corrected
    assert not records.bring_back(store, 1).corrected
    assert totals(store.versions(1)) == [[("Ana", 61), ("Ben", 52)], [("Ben", 52), ("Ana", 16)]]


def test_a_correction_counts_although_the_clock_was_set_back(store, monkeypatch):
    answers(store, new_game({"Ana": 61}, 1, 1))
    monkeypatch.setattr("time.time", lambda: 1e9)
    answers(store, new_game({"Ana": 16}, 1, 1, replace=True))
    assert totals(store.games()) == [[("Ana", 16)]]


def test_outside_rounds_a_game_is_known_by_its_players_and_results(store):
    yesterday = date.today() - timedelta(1)
    assert casual(store, {"Ana": 61, "Ben": 52}, day=yesterday) is Answer.ADDED
    assert casual(store, {"Ben": 52, "Ana": 61}) is Answer.ALREADY_THERE
    assert casual(store, {"Ana": 61, "Ben": 25}, day=yesterday) is Answer.RESEMBLES
    assert casual(store, {"Ana": 61, "Ben": 52}, day=date.today()) is Answer.ADDED
    assert casual(store, {"Ana": 61, "Ben": 25}) is Answer.RESEMBLES
    assert casual(store, {"Ana": 61, "Ben": 25}, replace=True) is Answer.CORRECTED
    assert casual(store, {"Ana": 61, "Ben": 25}, new=True) is Answer.ADDED
    assert casual(store, {"Ana": 52, "Ben": 61}) is Answer.ADDED
    assert [game.player("Ben").total for game in store.games()] == [52, 25, 25, 61]
    assert [game.time.date() == yesterday for game in store.games()] == [True, False, False, False]


def test_a_game_is_held_only_against_those_of_its_own_event(store):
    for event in ("5b", "5c", None):
        assert answers(store, new_game({"Ana": 1}), event=event, seating=None) == [Answer.ADDED]


def test_a_pupil_is_found_apart_from_accents_and_a_stranger_must_be_admitted(store):
    with pytest.raises(BadInput, match=r'"Cen" is not in the seating.*Do you mean Cem\?'):
        answers(store, new_game({"Cen": 1, "zoe": 2}, 1, 2))
    assert store.events() == []
    answers(store, new_game({"Nora": 1, "zoe": 2}, 1, 2), late=["nora"])
    assert totals(store.games()) == [[("Zoé", 2), ("Nora", 1)]]
    assert store.seating(store.event("5b")).late == {(Where(1, 2), "Nora")}


def test_a_name_that_fits_two_pupils_apart_from_accents_is_neither():
    seating = Seating({Where(1, 1): ("Zoé", "Zoë", "Quast, Ida")})
    assert (seating.pupil("Zoe"), seating.pupil("ZOË")) == (None, "Zoë")
    assert seating.nearest("Ida Quast") == "Quast, Ida"


def test_a_pupil_has_one_result_in_a_round(store):
    answers(store, new_game({"Ana": 61, "Ben": 52}, 1, 1))
    with pytest.raises(BadInput, match="Ben already has a result in this round, in game 1"):
        answers(store, new_game({"Cem": 1, "Ben": 52}, 1, 2))
    assert len(store.games()) == 1


def test_another_class_needs_an_event_of_its_own(store):
    answers(store, new_game({"Ana": 61}, 1, 1))
    with pytest.raises(BadInput, match="has another seating"):
        answers(store, new_game({"Eva": 1}, 1, 1), seating=Seating({Where(1, 1): ("Eva",)}))


def test_rounds_without_an_event_name_are_found_again_by_their_seating(store):
    assert answers(store, new_game({"Ana": 61}, 1, 1), event=None) == [Answer.ADDED]
    assert answers(store, new_game({"Ana": 16}, 1, 1), event=None) == [Answer.DIFFERS]
    assert [event.name for event in store.events()] == [str(date.today())]


def test_two_corrections_do_not_overwrite_each_other_unseen(store):
    casual(store, {"Ana": 61, "Ben": 52})
    seen = store.game(1)
    records.correct(store, seen, tally_of(CLASSIC, {"Ana": 16, "Ben": 52}))
    with pytest.raises(BadInput, match="Somebody else has just changed game 1"):
        records.correct(store, seen, tally_of(CLASSIC, {"Ana": 61, "Ben": 25}))
    with pytest.raises(BadInput, match="A game needs a player"):
        records.correct(store, store.game(1), tally_of(CLASSIC, {}))
    assert totals(store.games()) == [[("Ben", 52), ("Ana", 16)]]


def test_a_removed_game_frees_its_table_and_cannot_come_back_beside_another(store):
    answers(store, new_game({"Ana": 61}, 1, 1))
    records.remove(store, 1)
    assert (store.games(), store.unfinished(store.event("5b"))) == ([], list(SEATING.tables))
    assert answers(store, new_game({"Ana": 16}, 1, 1)) == [Answer.ADDED]
    with pytest.raises(BadInput, match="Round 1, table 1 now has game 2"):
        records.restore(store, 1)
    records.remove(store, 2)
    records.restore(store, 1)
    assert totals(store.games()) == [[("Ana", 61)]]


def test_a_game_that_is_moved_and_moved_back_keeps_its_round(store):
    answers(store, new_game({"Ana": 61}, 2, 1))
    records.move(store, 1, "Club")
    assert (store.history(["5b"]).games, len(store.history(["club"]).games)) == ([], 1)
    records.move(store, 1, "5B")
    assert store.game_at(store.event("5b"), Where(2, 1)).number == 1
