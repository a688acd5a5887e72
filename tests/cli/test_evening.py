"""From the dice to the rematch, and the prompt's ways on and back, in a terminal."""

from pathlib import Path

import pytest

from sheetgen.files.writing import data_folder
from sheetgen.game import CLASSIC, chance
from sheetgen.game.roller import Roller
from sheetgen.sets import arrange
from tests.cli.paper_players import keys_for, played
from tests.games import with_cell
from tests.helpers import Terminal, sheetgen, sheetgen_json
from tests.history.stores import past_games

pytestmark = [pytest.mark.posix, pytest.mark.slow]

PRINTED = arrange(CLASSIC).sheets[1:4]
ROLL = ("roll", "--seed", 7, "--names", "Ana,Ben,Cem")


def history(event=None):
    return [{p.name: p.total for p in game.players} for game in past_games(event=event)]


def saved(name="game.yaml"):
    return {player["name"]: player["total"] for player in sheetgen_json("score", name)["players"]}


def finish(terminal, keys):
    terminal.type(keys, "Saved as")
    assert terminal.exit_code() == 0
    return saved()


def test_an_evening_of_three_games_with_a_typo_a_correction_and_a_game_that_is_discarded():
    (ana, ben, cem), turns = played(PRINTED, Roller(CLASSIC, chance(7)))
    with Terminal(*ROLL, "--event", "club", lines=40) as terminal:
        terminal.wait_for("Ana's turn")
        terminal.type("\r" * (turns - 1) + "t", "[t] total only")
        typo = with_cell(ben, 2, 1, 4)
        screen = terminal.type("".join(map(keys_for, (ana, typo, cem))), "[l] look at Ben")
        assert "Ben, row 3: This does not match the dice" in screen
        terminal.type("l", "Row 3 (654321)  _ _")
        screen = terminal.type("25322x", "[Enter] finish").rpartition("Player")[2]
        assert f" {ben.total}\n" in screen
        assert "second look" not in screen
        terminal.type("\r\r", "Record this game")
        assert history() == []
        assert "club: 1 game" in terminal.type("y", "[r] rematch: Ben starts")

        terminal.type("r", "Ben's turn   Turn 1")
        terminal.type("tt10\r20\r30\r\r", "Ana wins with 30")
        terminal.type("y", "[r] rematch: Cem starts")
        terminal.type("cccem\r21\r\r", "Game 2 was corrected")

        terminal.type("r", "Cem's turn   Turn 1")
        terminal.type("tt1\r2\r3\r\ry", "club: 3 games")
        screen = terminal.type("d", "no longer counts")
        standings = screen.rpartition("club: 2 games")[2].splitlines()
        points = cem.total + 21
        assert standings[3].split() == ["1.", "Cem", "2", "1", str(points / 2), str(points)]
        terminal.type("q")
        assert terminal.exit_code() == 0
    first = {"Ana": ana.total, "Ben": ben.total, "Cem": cem.total}
    assert history("club") == [first, {"Ben": 10, "Cem": 21, "Ana": 30}]
    assert not list(data_folder().glob("*.yaml"))


def test_a_game_that_is_not_recorded_counts_for_the_evening_only():
    with Terminal(*ROLL) as terminal:
        terminal.wait_for("Ana's turn")
        terminal.type("tt10\r20\r30\r\rn", "This evening: 1 game")
        terminal.type("rtt10\r20\r30\r\rn", "This evening: 2 games")
        assert history() == []
        terminal.type("y", "as game 1")
        terminal.type("\x03")
        assert terminal.exit_code() == 0
    assert history() == [{"Ana": 30, "Cem": 20, "Ben": 10}]


def test_a_store_that_cannot_be_written_does_not_end_the_evening():
    Path("games").mkdir()
    Path("games/games.sqlite3").write_text("something else" * 100)
    with Terminal(*ROLL, "--data", "games") as terminal:
        terminal.wait_for("Ana's turn")
        screen = terminal.type("tt10\r20\r30\r\ry", "[r] rematch")
        assert "damaged" in screen
        assert "[y] record it" in screen


def test_json_on_a_terminal_and_a_pipe_get_no_offers():
    with Terminal(*ROLL, "--json") as terminal:
        terminal.wait_for('"turn": 1')
        terminal.type("tt10\r20\r30\r\r", '"winners": ["Cem"]')
        assert terminal.exit_code() == 0
    done = sheetgen(*ROLL, input="t\nt 10\n6 5\nt30\n\ny\nr\n")
    assert done.stdout.endswith("Cem wins with 30.\n")
    assert history() == []


def test_whoever_joins_or_leaves_in_mid_game_takes_one_step_and_raises_no_alarm():
    (ana, _, cem), turns = played(PRINTED, Roller(CLASSIC, chance(7)))
    with Terminal(*ROLL) as terminal:
        terminal.wait_for("Ana's turn")
        terminal.type("\rp", "Who is joining or leaving?")
        assert "Next: Dora" in terminal.type("ben, Dora\r", "Cem's turn   Turn 2")
        terminal.type("\r" * (turns - 2) + "t", "[t] total only")
        screen = terminal.type(keys_for(ana) + keys_for(cem) + "654\r", "[Enter] finish")
        assert "second look" not in screen
        assert "Note" not in screen


def test_the_rules_and_the_bonus_table_are_one_key_away_and_nothing_is_lost():
    with Terminal(*ROLL) as terminal:
        terminal.wait_for("[?] rules")
        assert "Bonus  1  3  6  10  15  21" in terminal.type("?", "How to play")
        terminal.type("\x1b", "Ana's turn   Turn 1, throw 1")
        assert "Bonus  1  3  6  10  15  21" in terminal.type("t65?", "How to play")
        terminal.type("q4", "6 5 4 _")


def test_a_slip_is_counted_with_one_key_and_each_slip_is_asked_about():
    with Terminal("score", "--names", "Ana", "--save", "game.yaml") as terminal:
        terminal.wait_for("Row 1")
        terminal.type("655", "count it anyway")
        terminal.type("!321", "6 5 5 3 2 1 ! 22 + 15")
        terminal.type("654322", "2 is above the printed 1")
        terminal.type("!6.4321", "[m] type more rows for Ana")
        terminal.type("m1\r", "breaks a rule, counted anyway")
        assert finish(terminal, "\r") == {"Ana": 37 + 37 + 31 + 1}


@pytest.mark.parametrize(
    ("settling", "totals"),
    [
        ("\x7f4", {"Ana": 19 + 42 + 7, "Ben": 5}),
        ("!", {"Ana": 18 + 42 + 7, "Ben": 5}),
        ("\x7f\x7f54", {"Ana": 23 + 42 + 7, "Ben": 5}),
        ("\x1b\x7f4\r3\r", {"Ana": 14, "Ben": 3}),
    ],
)
def test_keys_typed_behind_a_refused_one_wait_in_sight_and_then_land_in_their_cells(
    settling, totals
):
    with Terminal("score", "--names", "Ana,Ben", "--save", "game.yaml") as terminal:
        terminal.wait_for("Row 1")
        screen = terminal.type("5452x1" + "654321" + "6\r5\r", "6 Enter 5 Enter")
        assert "Row 1 (654321)  5 4 5\n" in screen
        assert "not entered yet: 2 x 1 6 5 4 3 2 1 6 Enter" in screen
        assert "Row 2" not in screen
        assert finish(terminal, settling + "\r") == totals


def test_the_next_players_total_waits_behind_a_refused_one():
    with Terminal("score", "--names", "Ana,Ben", "--save", "game.yaml") as terminal:
        terminal.wait_for("Row 1")
        terminal.type("t611\r50\r", "not entered yet: 5 0 Enter")
        assert finish(terminal, "\x7f\r\r") == {"Ana": 61, "Ben": 50}


def test_a_correction_that_brings_a_slip_is_offered_the_same_key():
    typed = "Ana\n65\nc\n2\n111111\n!\n\n"
    [ana] = sheetgen_json("score", input=typed)["players"]
    assert (ana["total"], len(ana["slips"])) == (14 + 7, 1)


def test_a_pipe_is_not_offered_the_way_back_to_the_dice():
    shown = sheetgen("roll", "--names", "Ana", input="t\n65\n\n").stdout
    assert "[Enter] finish" in shown
    assert "Esc" not in shown


def test_backspace_after_a_refused_total_mends_it_and_spares_the_player_before():
    with Terminal("score", "--names", "Ana,Ben", "--save", "game.yaml") as terminal:
        terminal.wait_for("Row 1")
        terminal.type("t104\r611\r", "611 cannot be a total")
        assert finish(terminal, "\x7f\r\r") == {"Ana": 104, "Ben": 61}


def test_totals_and_rows_mix_and_backspace_leads_back_through_the_players():
    with Terminal("score", "--names", "Ana,Ben,Cem", "--save", "game.yaml") as terminal:
        terminal.wait_for("Row 1")
        terminal.type("t211\r", "211 cannot be a total")
        terminal.type("\x7f\x7f\x7f68\r\x7f1\r", "Total  61")
        terminal.type("n", "Ben is left out")
        terminal.type("\x7fr653\r", "total 17")
        terminal.type("\x7f4\r", "total 21")
        assert finish(terminal, "6\r\x7f5\r\r") == {"Ana": 61, "Ben": 21, "Cem": 5}


def test_a_class_list_is_typed_once_and_the_absent_and_the_late_take_one_key():
    Path("class.csv").write_text("Last;First\nOtt;Ben\nBrook;Ada\nPark;Cleo\n")
    listed = ("--names-file", "class.csv", "--name-columns", "2,1")
    assert sheetgen_json("roll", *listed)["player"] == "Ben Ott"
    with Terminal("score", *listed, "--save", "game.yaml") as terminal:
        terminal.wait_for("Ben Ott")
        totals = finish(terminal, "t50\rn+Dev\r40\r30\r\r")
        assert totals == {"Ben Ott": 50, "Cleo Park": 40, "Dev": 30}


def test_a_pasted_column_is_a_name_on_each_line_and_two_commas_get_a_question():
    with Terminal("score", "--save", "game.yaml") as terminal:
        terminal.wait_for("Who played?")
        terminal.type("Ana, Ben, Cem\rDora, Emil\r", "one name or several?")
        terminal.type("Müller, Anna\rBen\r", "Row 1")
        assert finish(terminal, "6\r5\r\r") == {"Müller, Anna": 7, "Ben": 5}


def test_the_draft_of_another_game_outlives_an_edit_and_a_new_tally():
    with Terminal("score", "--names", "Ana,Ben") as terminal:
        terminal.wait_for("Row 1")
        terminal.type("654321", "total 42")
        terminal.type("\x03", "is kept")
    Path("game.yaml").write_text("Cem: 111111")
    with Terminal("score", "game.yaml", "--edit", "--save", "game.yaml", "--force") as terminal:
        terminal.wait_for("[c] correct")
        assert finish(terminal, "c1\r211111\r\r") == {"Cem": 8}
    with Terminal("score") as terminal:
        terminal.wait_for("An unfinished tally was kept: Ana and Ben")
        terminal.type("nDora\r6\r\r")
        assert terminal.exit_code() == 0
    [draft] = data_folder().glob("*.yaml")
    assert saved(draft) == {"Ana": 42, "Ben": 0}
    with Terminal("score") as terminal:
        terminal.wait_for("[d] delete it")
        terminal.type("d", "Who played?")
    assert not draft.exists()
