"""Scoring a round of several tables."""

from pathlib import Path

import pytest

import sheetgen as kit
from sheetgen.cli.evening.placing import Placing
from sheetgen.errors import BadInput
from sheetgen.files.manifest import read_manifest
from sheetgen.files.names import NameList
from sheetgen.game import CLASSIC
from sheetgen.history.seating import Seating, Where
from sheetgen.locales import Translator
from sheetgen.tally.model import FileGame
from tests.games import tally_of
from tests.helpers import Terminal, sheetgen, sheetgen_json
from tests.history.stores import past_games

NAMES = ["Ada", "Ben", "Cem", "Dora", "Eva", "Finn", "Gus", "Hal", "Ida"]
SCORE = ("score", "--manifest", "output/sheets.yaml")


@pytest.fixture
def tables():
    """The names at each (round, table) of three printed rounds."""
    kit.generate(names=NAMES, tables=3, rounds=3)
    games = read_manifest("output/sheets.yaml").games
    return {where: [sheet.player for sheet in sheets] for where, sheets in games.items()}


def totals_file(totals):
    Path("round.csv").write_text(
        "".join(f"{n},{t}\n" for n, t in [("name", "total"), *totals.items()])
    )
    return "round.csv"


def recorded():
    return [{p.name: p.total for p in game.players} for game in past_games(event="5b")]


@pytest.mark.slow
def test_three_rounds_from_files_are_ranked_and_recorded_table_by_table(tables):
    expected = []
    for round_ in (1, 2, 3):
        totals = {name: (7 * round_ * at) % 50 for at, name in enumerate(NAMES, 1)}
        result = sheetgen_json(*SCORE, totals_file(totals), "--round", round_, "--event", "5b")
        games = [{name: totals[name] for name in tables[round_, table]} for table in (1, 2, 3)]
        assert result["winners"] == [max(game, key=game.get) for game in games]
        assert all(p["name"] in tables[round_, p["table"]] for p in result["players"])
        assert result["games"] == [len(expected) + table for table in (1, 2, 3)]
        expected += games
    assert recorded() == expected
    again = sheetgen(*SCORE, "round.csv", "--round", 3, "--event", "5b")
    assert "Games 7, 8, 9 are already in the history" in again.stderr
    assert recorded() == expected


@pytest.mark.slow
def test_the_round_is_asked_for_unless_the_players_tell_it(tables):
    whole = totals_file(dict.fromkeys(NAMES, 1))
    assert "--round 1" in sheetgen(*SCORE, whole, "--record", code=1).stderr
    assert past_games() == []
    assert "Round 2, table 3" in sheetgen(*SCORE, whole, "--round", 2).stdout
    one_table = totals_file(dict.fromkeys(tables[3, 2], 1))
    players = sheetgen_json(*SCORE, one_table)["players"]
    assert {(player["round"], player["table"]) for player in players} == {(3, 2)}


def test_the_absent_are_named_and_the_late_join_the_player_above():
    listed = NameList(("Ada", "Ben", "Cem", "Dora"), tables=(2, 1, 2, 1))
    placing = Placing(Translator(), Seating.of_list(listed))
    games = placing.place([FileGame(tally_of(CLASSIC, {"ada": 1, "Zoe": 2, "Ben": 3, "Dora": 4}))])
    assert {where.table: list(game.players) for where, game in games.items()} == {
        1: ["Ben", "Dora"],
        2: ["Ada", "Zoe"],
    }
    second = games[Where(None, 2)]
    late, absent = map(str, (*second.warnings, *placing.absences(Where(None, 2), second)))
    assert late.startswith("Zoe: This name is not in the seating plan. It was counted at table 2")
    assert absent == "Not in the tally, and left out at table 2: Cem."
    with pytest.raises(BadInput, match="The tables are 1, 2"):
        placing.tables((), None, 3)


@pytest.mark.slow
@pytest.mark.posix
def test_tables_are_typed_in_any_order_corrected_and_taken_up_again_later(tables):
    (a, b, c), (d, _, f), (g, h, i) = (tables[1, table] for table in (1, 2, 3))
    with Terminal(*SCORE, "--event", "5b", "--save", "round.yaml") as terminal:
        terminal.wait_for("Which round, 1 to 3? Enter for 1")
        terminal.type("\r2\r", "Round 1, table 2")
        terminal.type("t50\rn+Zoe\r60\r70\r\r", "Tables still to come: 1, 3")
        assert recorded() == [{d: 50, f: 60, "Zoe": 70}]
        terminal.type("\rt1\r2\r3\r\r", "Enter for 3")
        terminal.type("2\rc1\r99\r\r", "Game 1 was corrected")
        terminal.type("q\r", "5b: 2 games")
        assert terminal.exit_code() == 0
    assert len(sheetgen_json(*SCORE, "round.yaml", "--round", 1)["winners"]) == 2
    sheetgen(*SCORE, "--round", 1, "--event", "5b", input="t 4\nt 5\nt 6\n")
    assert recorded() == [{d: 99, f: 60, "Zoe": 70}, {a: 1, b: 2, c: 3}, {g: 4, h: 5, i: 6}]


@pytest.mark.slow
def test_a_table_at_which_nothing_was_typed_is_not_recorded(tables):
    result = sheetgen_json(*SCORE, "--round", 2, "--event", "5b", input="t 4\nt 5\nt 6\n\n")
    assert recorded() == [dict(zip(tables[2, 1], (4, 5, 6), strict=True))]
    assert result["winners"] == tables[2, 1][-1:]


def test_a_whole_round_is_not_recorded_as_the_game_of_one_table(tables):
    one = (*SCORE, "--round", 2, "--table", 1, "--event", "5b")
    everybody = dict.fromkeys([*tables[2, 1], *tables[2, 2], *tables[2, 3]], 50)
    assert "leave out --table" in sheetgen(*one, totals_file(everybody), code=1).stderr
    with_a_guest = dict.fromkeys([*tables[2, 1], tables[2, 2][0]], 50)
    sheetgen(*one, totals_file(with_a_guest))
    assert recorded() == [with_a_guest]


def test_the_roller_takes_a_tables_names_from_the_manifest(tables):
    throw = sheetgen_json("roll", *SCORE[1:], "--round", 2, "--table", 3)
    assert throw["player"] == tables[2, 3][0]


def test_sheets_without_names_are_known_by_their_letters():
    kit.generate(4, tables=2)
    result = sheetgen_json(*SCORE, totals_file({"A": 1, "B": 2, "C": 4, "D": 3}))
    assert (result["winners"], result["warnings"]) == (["B", "C"], [])
