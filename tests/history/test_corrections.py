from contextlib import closing

import pytest

from sheetgen.errors import BadInput
from sheetgen.history import Store
from sheetgen.history.corrections import with_player, without_player
from tests.history.stores import recorded

GAME = {"Ana": 50, "Ben": 40, "Cy": [[6, 5, 5]]}  # 19, with a slip


def ranking(result):
    return [(player.rank, player.name, player.total) for player in result.players]


def test_a_corrected_sheet_is_ranked_anew_and_the_others_keep_their_slips():
    [game] = recorded(GAME)
    result = with_player(game, "Ben", " Benno ", 50)
    assert ranking(result) == [(1, "Ana", 50), (1, "Benno", 50), (3, "Cy", 19)]
    assert len(result.players[2].slips) == 1


def test_a_player_can_be_added_and_left_out():
    [game] = recorded(GAME)
    assert ranking(with_player(game, None, "Dora", 45))[1:3] == [(2, "Dora", 45), (3, "Ben", 40)]
    assert ranking(without_player(game, "Ana")) == [(1, "Ben", 40), (2, "Cy", 19)]


def test_only_the_case_of_a_name_can_be_corrected_too():
    [game] = recorded({"ana": 5})
    assert ranking(with_player(game, "ana", "Ana", 5)) == [(1, "Ana", 5)]


@pytest.mark.parametrize(
    ("correction", "said"),
    [
        (lambda game: with_player(game, None, "ANA", 1), "ANA is in this game already"),
        (lambda game: with_player(game, "Eve", "Eva", 1), "Eve is not in this game"),
        (lambda game: with_player(game, "Ana", "Ana", 211), "0 to 210"),
        (lambda game: with_player(game, "Ana", " ", 1), "name"),
        (lambda game: without_player(game, "Ana"), "Remove the whole game"),
    ],
)
def test_a_refused_correction_leaves_the_game_as_it_was(correction, said):
    before = recorded({"Ana": 50})
    with closing(Store()) as store:
        with pytest.raises(BadInput, match=said):
            store.correct(1, correction)
        assert store.games() == before
