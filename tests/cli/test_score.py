import json
import os
import subprocess
from pathlib import Path
from random import Random

import pytest

from sheetgen.files.manifest import read_manifest
from sheetgen.files.writing import data_folder
from tests.games import play_out
from tests.helpers import SAMPLES, SHEETGEN, Terminal, sheetgen, sheetgen_json
from tests.history.stores import past_games

pytestmark = pytest.mark.slow

TALLY = "players:\n  Ben:\n    - x523x1\n  Ana:\n    - 654321\n    - x523x1\n    - 4.4\n"


def totals(result):
    return [(player["name"], player["total"]) for player in result["players"]]


@pytest.mark.parametrize(
    ("seed", "layout"), [(0, "classic"), (1, "short"), (2, SAMPLES / "layout-1.yaml")]
)
def test_whole_games_on_generated_sheets_are_scored_as_the_rules_scored_them(seed, layout):
    sheetgen("generate", "--seed", seed, "--layout", layout, "--players", 6 - seed)
    game = play_out(read_manifest("output/sheets.yaml").sheets, Random(seed))
    lines = ["player,row,1,2,3,4,5,6"]
    for sheet in game.sheets:
        for number, row in enumerate(sheet.cells, 1):
            cells = ("" if cell is None else str(cell or "x") for cell in row)
            lines.append(f"{sheet.id},{number},{','.join(cells)}")
    result = sheetgen_json("score", "-", "--layout", layout, input="\n".join(lines))
    assert dict(totals(result)) == {sheet.id: sheet.total for sheet in game.sheets}
    assert result["warnings"] == []


def test_json_has_the_promised_shape():
    result = sheetgen_json("score", "-", "--lang", "de", input=TALLY)
    ana = result["players"][0]
    assert (ana["name"], ana["rank"], ana["total"], result["winners"]) == ("Ana", 1, 68, ["Ana"])
    assert ana["rows"][1] == {"points": 11, "hits": 3, "bonus": 6, "total": 17}
    assert result["warnings"][0].startswith("Bei niemandem")


def test_the_table_shows_each_rows_share_also_for_a_tally_piped_in_without_the_dash():
    lines = sheetgen("score", input=TALLY).stdout.splitlines()
    assert lines[2].split() == ["1.", "Ana", "42", "17", "9", "-", "-", "68"]
    assert lines[-1] == "Ana wins with 68."


def test_an_error_names_file_line_player_row_and_cell_in_the_users_language():
    Path("game.yaml").write_text(TALLY.replace("4.4", "4.5"))
    assert sheetgen("score", "game.yaml", code=1).stderr == (
        "game.yaml, line 7: Ana, row 3, cell 3: 5 is above the printed 4. "
        "Type 1 to 4, or x if it is struck.\n"
        "If a sheet really shows this and the players agree, --allow-slips counts it as written.\n"
    )
    spanish = sheetgen("score", "game.yaml", code=1, env={"LANG": "es_ES.UTF-8"})
    assert spanish.stderr.startswith("game.yaml, línea 7: Ana, fila 3, casilla 3:")


def test_a_files_text_cannot_steer_the_terminal():
    done = sheetgen("score", "-", input='players:\n  "A\\e]0;x\\a": ["6 \\e[2J"]', code=1)
    assert "row 1, cell 2" in done.stderr
    assert "\x1b" not in done.stderr


@pytest.mark.parametrize("name", ["game.yaml", "game.csv"])
def test_a_saved_tally_is_read_again_with_its_layout_and_never_overwritten(name):
    first = sheetgen_json("score", "-", "--layout", "short", "--save", name, input=TALLY)
    assert sheetgen_json("score", name) == first
    assert "--force" in sheetgen("score", "--save", name, code=1).stderr


def test_a_pipe_is_asked_row_by_row_and_a_typo_is_asked_again():
    typed = "Ana, Ben\n6 5 4 3 2 1\n664321\nx523x1\n4.4\n6x 5\nc\nben\n1\n1\n"
    done = sheetgen("score", "--json", input=typed)
    assert totals(json.loads(done.stdout)) == [("Ana", 68), ("Ben", 1)]
    assert "6 is above the printed 5" in done.stderr


@pytest.mark.posix
def test_a_row_is_six_keystrokes_and_is_echoed_with_its_score():
    with Terminal("score", "--layout", "short") as terminal:
        terminal.wait_for("Who played?")
        assert "[x] struck" in terminal.type("Anx\x7fa\r", "Row 1")
        terminal.type("654321", "21 + 21 bonus = 42   6 hits   total 42")
        terminal.type("\rx6", "6 is above the printed 5")  # the Enter is a habit, and harmless
        terminal.type("\x7f523x1", "x 5 2 3 x 1   11 +  6 bonus = 17   3 hits   total 59")
        terminal.type("\x7fx", "x 5 2 3 x x   10 +  3 bonus = 13   2 hits   total 55")
        terminal.type("6.x", "This cell is open")
        terminal.type("\x7f\x7f\x7f111111\r", "once more")
        terminal.type("\r")
        assert terminal.exit_code() == 0
        assert terminal.text.split()[-6:] == ["1.", "Ana", "42", "13", "7", "62"]


@pytest.mark.posix
def test_any_row_of_any_player_can_be_corrected():
    Path("game.yaml").write_text(TALLY)
    with Terminal(
        "score", "game.yaml", "--edit", "--save", "game.yaml", "--force", lines=60
    ) as terminal:
        terminal.wait_for("[c] correct")
        terminal.type("c2\r1\r65\r", "row 1 is unfinished")
        terminal.type("\x7f\x7f\x7f111111", "total 7")
        terminal.type("aCem\r3\r\r", "Saved as")
        assert terminal.exit_code() == 0
    assert totals(sheetgen_json("score", "game.yaml")) == [("Ana", 33), ("Ben", 17), ("Cem", 3)]


def test_a_player_can_be_renamed_or_removed():
    typed = "Anna,Bem,Nobody\n6\n5\n\nn\n2\nBen\nn\nno\n-\n\n"
    assert totals(sheetgen_json("score", input=typed)) == [("Anna", 7), ("Ben", 5)]


@pytest.mark.parametrize("text", ["Spieleabend\nSpieler;Reihe;1;2\nAna;1;6;5", "Ana,1,6,5,,"])
def test_a_table_that_is_piped_in_is_not_taken_for_answers(text):
    assert totals(sheetgen_json("score", input=text)) == [("Ana", 14)]


def test_a_tally_is_not_saved_under_a_name_that_promises_another_format():
    assert ".csv" in sheetgen("score", "-", "--save", "game.xlsx", input=TALLY, code=1).stderr
    assert not Path("game.xlsx").exists()


@pytest.mark.posix
@pytest.mark.parametrize("key", ["\x03", "\x04"])
def test_what_was_typed_survives_ctrl_c_and_ctrl_d(key):
    draft = data_folder() / "unfinished-tally.yaml"
    with Terminal("score", "--names", "Ana,Ben,Cem") as terminal:
        terminal.wait_for("Row 1")
        terminal.type("654321x5\r654", "6 5 4 _")
        terminal.type(key, "What you typed is kept")
        assert terminal.exit_code() == 130
    assert totals(sheetgen_json("score", draft)) == [("Ana", 48), ("Ben", 21), ("Cem", 0)]
    with Terminal("score") as terminal:
        terminal.wait_for("An unfinished tally was kept")
        terminal.type("\r", "6 5 4 _")
        terminal.type("3216\r1\r\r", "Ben wins with 49")
        assert terminal.exit_code() == 0
    assert not draft.exists()


@pytest.mark.posix
def test_the_tally_is_saved_and_recorded_though_nobody_reads_the_ranking():
    Path("game.yaml").write_text(TALLY)
    reader, writer = os.pipe()
    os.close(reader)
    command = [*SHEETGEN, "score", "game.yaml", "--save", "out.csv", "--record"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert b"Traceback" not in done.stderr
    assert totals(sheetgen_json("score", "out.csv")) == [("Ana", 68), ("Ben", 17)]
    assert len(past_games()) == 1


def test_what_cannot_be_recorded_is_still_saved_and_shown():
    Path("games.sqlite3").write_text("something else" * 100)
    done = sheetgen(
        "score", "-", "--save", "out.csv", "--record", "--data", ".", input=TALLY, code=1
    )
    assert "Ana wins with 68" in done.stdout
    assert "damaged" in done.stderr
    assert Path("out.csv").exists()


def test_slips_that_are_allowed_beforehand_are_not_asked_about_at_the_prompt():
    result = sheetgen_json("score", "--allow-slips", input="Ana\n655321\n6\n")
    assert totals(result) == [("Ana", 37 + 7)]
