"""The one function that adds a game, and the corrections."""

from datetime import date, timedelta

import pytest

from sheetgen.errors import BadInput
from sheetgen.game import CLASSIC
from sheetgen.history import lessons, players
from sheetgen.history import record as records
from sheetgen.history.record import Answer, record
from sheetgen.history.seating import Seating, Where, nearest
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
    assert nearest("Ida Quast", seating.pupils) == "Quast, Ida"


def test_a_pupil_has_one_result_in_a_round(store):
    answers(store, new_game({"Ana": 61, "Ben": 52}, 1, 1))
    with pytest.raises(BadInput, match="Ben already has a result in this round, in game 1"):
        answers(store, new_game({"Cem": 1, "Ben": 52}, 1, 2))
    assert len(store.games()) == 1


def test_another_class_needs_an_event_of_its_own(store):
    answers(store, new_game({"Ana": 61}, 1, 1))
    with pytest.raises(BadInput, match="with a different seating plan"):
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


def test_a_game_that_is_moved_into_a_lesson_takes_its_pupils_spelling(store):
    answers(store, new_game({"Zoé": 1}, 1, 2))
    casual(store, {"Zoe": 2, "Guest": 3})
    records.move(store, 2, "5b")
    assert totals(store.history(["5b"]).games) == [[("Zoé", 1)], [("Guest", 3), ("Zoé", 2)]]


@pytest.mark.parametrize("where", [(1, 1), ()])
def test_without_a_seating_a_file_from_before_a_rename_makes_no_second_player(store, where):
    answers(store, new_game({"Ana": 50, "Bem": 51}, *where), seating=None)
    players.rename(store, store.event("5b"), "Bem", "Ben")
    again = new_game({"Ana": 50, "Bem": 51}, *where)
    assert answers(store, again, seating=None) == [Answer.ALREADY_THERE]
    answers(store, new_game({"Ana": 60, "Bem": 51}, *where, replace=True), seating=None)
    assert totals(store.games()) == [[("Ana", 60), ("Ben", 51)]]


@pytest.mark.parametrize("seating", [None, SEATING])
def test_a_name_that_was_mended_in_the_file_is_a_correction_and_no_further_player(store, seating):
    answers(store, new_game({"Ana": 50, "Bem": 51}, 1, 1), seating=seating, late=["Bem"])
    mended = {"Ana": 50, "Ben": 51}
    assert answers(store, new_game(mended, 1, 1), seating=seating) == [Answer.DIFFERS]
    answers(store, new_game(mended, 1, 1, replace=True), seating=seating)
    assert totals(store.games()) == [[("Ben", 51), ("Ana", 50)]]


def test_two_pupils_of_a_table_may_have_the_same_result(store):
    seating = Seating({Where(1, 1): ("Ana", "Ben", "Cem")})
    answers(store, new_game({"Ana": 50, "Ben": 51}, 1, 1), seating=seating)
    assert answers(store, new_game({"Ana": 50, "Cem": 51}, 1, 1), seating=seating) == [
        Answer.COMPLETED
    ]


def test_replace_leaves_a_game_of_another_day_with_one_equal_total_alone(store):
    casual(store, {"Ana": 50, "Ben": 51, "Cem": 52}, day=date.today() - timedelta(7))
    assert casual(store, {"Ana": 50, "Ben": 1, "Cem": 2}, replace=True) is Answer.ADDED


def test_sheets_that_were_printed_again_after_a_rename_belong_to_the_same_lesson(store):
    answers(store, new_game({"Ana": 1, "Ben": 2}, 1, 1))
    players.rename(store, store.event("5b"), "Ben", "Benno")
    tables = {w: tuple(n.replace("Ben", "Benno") for n in own) for w, own in SEATING.tables.items()}
    for event, total in (("5b", 3), (None, 4)):
        game = new_game({"Benno": total}, 2, 2, replace=True)
        answers(store, game, event=event, seating=Seating(tables))
    assert totals(store.history(["5b"]).games) == [[("Benno", 2), ("Ana", 1)], [("Benno", 4)]]


def test_a_lesson_that_the_terminal_named_with_a_date_is_found_again_by_its_plain_name(store):
    answers(store, *(new_game({names[0]: 1}, *where) for where, names in SEATING.tables.items()))
    name = lessons.name_of_next(store, store.event("5b"))
    answers(store, new_game({"Ana": 2}, 1, 1), event=name)
    assert name == f"5b {date.today()}" == lessons.name_of_next(store, store.event("5b"))
    started = lessons.start(store, SEATING, "5b", None)
    assert (started.event.name, started.goes_on) == (name, True)


def test_a_round_that_was_recorded_without_its_number_last_week_is_corrected_not_doubled(store):
    first, second, day = {"Ana": 50, "Ben": 51}, {"Cem": 5, "Zoé": 6}, date.today() - timedelta(7)
    answers(store, new_game(first, day=day), new_game(second, day=day), seating=None)
    first["Ana"] = 60
    assert answers(store, new_game(first, 1, 1)) == [Answer.RESEMBLES]
    answers(store, new_game(first, 1, 1, replace=True), new_game(second, 1, 2, replace=True))
    assert [(game.where, game.players[0].total) for game in store.games()] == [
        ((1, 1), 60),
        ((1, 2), 6),
    ]
