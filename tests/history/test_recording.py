import shlex
from pathlib import Path

import pytest

from sheetgen import score
from sheetgen.cli.evening.recording import record_game
from sheetgen.history import past_games
from sheetgen.locales import Translator
from tests.helpers import SAMPLES, sheetgen

GAME = {"Ana": ["654321"], "Ben": ["x523x1"]}


def record(game, event=None):
    return record_game(Translator(), score(game), None, event)[1]


@pytest.mark.slow
def test_a_game_recorded_twice_says_so_and_the_command_that_it_names_forgets_it():
    call = ["score", SAMPLES / "tally-1.yaml", "--record", "--data", "my games"]
    assert "--forget" not in sheetgen(*call).stderr
    *_, said, command = sheetgen(*call).stderr.splitlines()
    assert said.startswith("Game 1 of ")
    sheetgen(*shlex.split(command)[1:])
    assert [game.number for game in past_games(Path("my games"))] == [1]


def test_the_order_and_the_case_of_the_names_make_no_other_game():
    record(GAME)
    record({"Cy": ["1"]})
    said = record({"BEN": ["x523x1"], "ana": ["654321"]}, "5b")
    assert said.startswith('Added to the history as game 3 of the event "5b".\nGame 1 of')
    assert said.endswith("\n  sheetgen history 3 --forget")


@pytest.mark.parametrize(
    "other",
    [
        {"Ana": ["654321"], "Cy": ["x523x1"]},
        {"Ana": ["654321"], "Ben": ["653"]},  # 17 too, but from other cells
        {"Ana": ["654321"]},
    ],
)
def test_a_game_that_is_only_similar_is_no_twin(other):
    record(GAME)
    assert record(other) == "Added to the history as game 2."
