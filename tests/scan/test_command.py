"""``sheetgen scan``, in a pipe and in a terminal."""

import os
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

from sheetgen.game import Layout
from tests.helpers import SHEETGEN, Terminal, sheetgen, sheetgen_json
from tests.history.stores import past_games
from tests.scan.photos import ROWS, TOTAL, as_file, back_of, document_of, filled, photo_of, written

pytestmark = pytest.mark.slow

RECORD = ("--record", "--no-questions")
LONG_NAME = "Maximiliane Wolkenstein-Rodríguez"


@pytest.fixture(scope="module")
def photos(tmp_path_factory):
    folder = tmp_path_factory.mktemp("photos")
    made = {
        "ana": photo_of(filled(player="Ana")),
        "b": photo_of(filled(ROWS[:2], "B")),
        "c": photo_of(filled(ROWS[:1], "C")),
        "doubt": photo_of(doubtful=[(1, 2), (2, 0)]),
        "short": photo_of(filled(ROWS[:1], "D", layout=Layout(((6, 5, 4, 3, 2, 1),)))),
        "slip": photo_of(
            replace(filled(player="Eva"), cells=((6, 5, 5, 3, 2, 1), (None, 0, 3, *[None] * 3)))
        ),
        "broken": photo_of()[:5000],
    }
    for name, data in made.items():
        (folder / f"{name}.jpg").write_bytes(data)
    return lambda *names: [folder / f"{name}.jpg" for name in names]


def totals(result):
    return {player["name"]: player["total"] for player in result["players"]}


def test_json_has_the_shape_of_score_and_the_cells(photos):
    result = sheetgen_json("scan", *photos("b", "ana"))
    ana, b = result["players"]
    assert (ana["name"], ana["rank"], ana["total"], ana["sheet"]) == ("Ana", 1, TOTAL, "A")
    assert ana["rows"][1] == {"points": 11, "hits": 3, "bonus": 6, "total": 17}
    assert b["cells"] == ["654321", "x523x1", "......", "......", "......"]
    assert (result["winners"], result["provisional"], ana["unsure"]) == (["Ana"], False, [])
    assert not list(Path().iterdir())


def test_without_a_terminal_a_doubt_makes_the_total_provisional(photos):
    result = sheetgen_json("scan", *photos("doubt"))
    assert result["players"][0]["unsure"] == [[2, 3], [3, 1]]
    assert result["provisional"] and "provisional" in result["warnings"][0]
    colour = filled().colours[1][2]
    assert f"provisional. Check these 2 cells: row 2 {colour} (cell 3)" in (
        sheetgen("scan", *photos("doubt")).stdout
    )


def test_the_saved_tally_scores_the_same(photos):
    sheetgen("scan", *photos("ana", "b"), "--save", "game.yaml")
    assert totals(sheetgen_json("score", "game.yaml")) == {"Ana": TOTAL, "B": 59}
    assert "game.yaml" in sheetgen("scan", *photos("c"), "--save", "game.yaml", code=1).stderr


@pytest.mark.parametrize("file", ["game.yaml", "game.csv"])
@pytest.mark.parametrize("name", ["Ana", '"Name, Row, 1; #2: x"'])
def test_a_saved_tally_names_its_guesses(photos, file, name):
    scanned = sheetgen_json("scan", *photos("doubt", "b"), "--names", name, "--save", file)
    (doubt,) = (warning for warning in scanned["warnings"] if "provisional" in warning)
    assert f"# {doubt}" in Path(file).read_text("utf-8").splitlines()[-1]
    assert totals(sheetgen_json("score", file)) == totals(scanned)


def test_only_a_sure_game_goes_into_the_history(photos):
    assert "not added" in sheetgen("scan", *photos("b", "doubt"), "--record", code=1).stderr
    for flags in ((), ("--json",)):
        assert (
            "--no-questions" in sheetgen("scan", *photos("ana"), "--record", *flags, code=1).stderr
        )
    assert "as game 1" in sheetgen("scan", *photos("ana"), "--record", "--no-questions").stderr
    assert "Ana" in sheetgen("history").stdout


def test_a_bad_photo_loses_no_other_and_shifts_no_name(photos):
    result = sheetgen_json("scan", *photos("b", "broken", "c"), "--names", "Ben,Eva,Cem", code=1)
    assert totals(result) == {"Ben": 59, "Cem": 42}
    assert "broken.jpg: This file is damaged" in result["errors"][0]


def test_names_are_not_guessed_behind_a_bad_photo(photos):
    result = sheetgen_json("scan", *photos("b", "broken", "c"), "--names", "Ben,Cem", code=1)
    assert totals(result) == {"Ben": 59, "C": 42}
    assert "no sheet for these names: Cem" in result["warnings"][0]


def test_a_name_on_a_sheet_is_not_given_again(photos):
    result = sheetgen_json("scan", *photos("b", "ana"), "--names", "Ana,Ben")
    assert totals(result) == {"Ana": TOTAL, "Ben": 59}


def test_the_manifest_gives_names_that_the_code_has_no_room_for(photos):
    sheetgen("generate", "--names", f"Ana,{LONG_NAME}", "--out", "set")
    result = sheetgen_json("scan", *photos("b", "c"), "--manifest", "set/sheets.yaml")
    assert totals(result) == {LONG_NAME: 59, "C": 42}
    assert "sheet C: This sheet is not in the --manifest file" in result["warnings"][0]


def test_equal_names_are_told_apart(photos):
    result = sheetgen_json("scan", *photos("ana", "ana"))
    assert totals(result) == {"Ana": TOTAL, "Ana (2)": TOTAL}
    assert "look like the same sheet" in result["warnings"][0]


def test_a_sheet_of_another_layout_is_left_out_with_a_reason(photos):
    result = sheetgen_json("scan", *photos("short", "b", "c"), code=1)
    assert totals(result) == {"B": 59, "C": 42}
    assert "short.jpg: sheet D: This sheet has different numbers" in result["errors"][0]


def test_with_nothing_to_read_only_the_reasons_are_given(photos):
    done = sheetgen("scan", *photos("broken"), "missing.jpg", "--lang", "de", code=1)
    assert done.stdout == ""
    assert "Mach das Foto noch einmal" in done.stderr and "missing.jpg" in done.stderr


def test_blank_backs_are_no_errors_and_take_no_name():
    fronts = [written([filled(ROWS[:n], c)])[0].cut_out(6).image for n, c in ((1, "A"), (2, "B"))]
    sides = [Image.fromarray(side) for front in fronts for side in (front, back_of(front))]
    Path("both.pdf").write_bytes(document_of(sides, "PDF"))
    Path("back.jpg").write_bytes(as_file(back_of(fronts[0]), "JPEG"))
    result = sheetgen_json("scan", "back.jpg", "both.pdf", "--names", "Ana,Ben", *RECORD)
    assert (totals(result), result["errors"]) == ({"Ana": 42, "Ben": 59}, [])
    assert "both.pdf: Pages 2, 4 are blank, and were left out." in result["warnings"]
    assert "back.jpg: No sheet was found" in sheetgen("scan", "back.jpg", code=1).stderr


def test_the_game_is_kept_though_nobody_reads_the_output(photos):
    reader, writer = os.pipe()
    os.close(reader)
    call = [*SHEETGEN, "scan", *photos("ana"), "--save", "game.yaml", *RECORD]
    subprocess.run(call, stdin=subprocess.DEVNULL, stdout=writer, stderr=writer, timeout=300)
    os.close(writer)
    assert totals(sheetgen_json("score", "game.yaml")) == {"Ana": TOTAL}
    assert "Ana" in sheetgen("history").stdout


def test_nothing_follows_the_last_message(photos):
    done = sheetgen("scan", *photos("ana", "broken", "doubt"), "--record", code=1)
    assert "nanobind" not in done.stderr
    assert done.stderr.splitlines()[-1].startswith("The game was not added")


@pytest.mark.posix
def test_a_terminal_asks_and_checks_the_answers(photos):
    with Terminal("scan", *photos("doubt"), lines=40) as terminal:
        terminal.wait_for(f"What is in row 2 {filled().colours[1][2]} (cell 3)?")
        terminal.type("5\n", then="5 is above the printed 4")
        terminal.type("2\n", then="What is in row 3")
        screen = terminal.type("4\n", then="[Enter] all correct")
        terminal.type("\n", then=f" {TOTAL}\n")
        assert terminal.exit_code() == 0
    assert "provisional" not in screen + terminal.text


@pytest.mark.posix
def test_an_answer_that_breaks_the_rules_is_asked_again(photos):
    with Terminal("scan", *photos("doubt"), lines=40) as terminal:
        terminal.wait_for("(cell 3)?")
        terminal.type(".\n4\n", then="This cell is open, but cell 5")
        terminal.type("2\n\n\n", then=f" {TOTAL}\n")
        assert terminal.exit_code() == 0


@pytest.mark.posix
def test_questions_that_are_left_keep_the_total_provisional(photos):
    with Terminal("scan", *photos("doubt"), lines=40) as terminal:
        terminal.wait_for("(cell 3)?")
        terminal.type("2\nq\n", then="provisional. Check this cell: row 3")
        assert terminal.exit_code() == 0


def test_a_slip_is_not_counted_unless_that_is_allowed(photos):
    refused = sheetgen_json("scan", *photos("slip"))
    assert refused["provisional"] and "slips" not in refused["players"][0]
    assert "Eva, row 1, cell 3: 5 is above the printed 4" in refused["warnings"][1]
    assert any("--allow-slips" in warning for warning in refused["warnings"])
    counted = sheetgen_json("scan", *photos("slip"), "--allow-slips", "--save", "game.yaml")
    (eva,) = counted["players"]
    assert (eva["cells"][:2], eva["unsure"], len(eva["slips"])) == (["655321", ".x3..."], [], 2)
    assert totals(counted) == totals(sheetgen_json("score", "game.yaml")) == {"Eva": 22 + 15 + 3}


@pytest.mark.posix
def test_one_key_counts_a_slip_anyway(photos):
    with Terminal("scan", *photos("slip"), "--record", lines=50) as terminal:
        terminal.wait_for("(cell 3)? [5]")
        terminal.type("\n", then="count it anyway")
        terminal.type("!\n\n", then="as game 1")
        assert terminal.exit_code() == 0
    assert " 40 !" in terminal.text


@pytest.mark.posix
def test_an_answer_can_be_taken_back_also_from_the_next_sheet(photos):
    with Terminal("scan", *photos("doubt", "slip"), lines=70) as terminal:
        terminal.wait_for("(cell 3)?")
        terminal.type("1\nb\n1\n4\n", then="Eva, sheet A")
        terminal.type("b\n2\n4\nq\n", then=f" {TOTAL}\n")
        assert terminal.exit_code() == 0


def test_a_sheet_without_marks_is_told_how_to_get_them():
    sheetgen("generate", "--no-marks")
    assert "generate --marks" in sheetgen("scan", "output/sheets.pdf", code=1).stderr


@pytest.mark.posix
def test_a_photo_counts_once_it_is_confirmed_and_any_row_can_be_corrected_first(photos):
    with Terminal("scan", *photos("ana", "b"), "--record", lines=60) as terminal:
        screen = terminal.wait_for("[Enter] all correct")
        rows = [line.split() for line in screen.splitlines() if line.startswith("  Row 3")]
        assert rows == [["Row", "3", *"44232x", *"......"]]
        terminal.type("cb\r2\rx522x1", "Total  98               55")
        assert past_games() == []
        terminal.type("\r\r", "as game 1")
        assert terminal.exit_code() == 0
    assert [(player.name, player.total) for player in past_games()[0].players] == [
        ("Ana", TOTAL),
        ("B", 55),
    ]


@pytest.mark.posix
def test_a_photo_that_is_not_confirmed_is_not_recorded(photos):
    with Terminal("scan", *photos("ana"), "--record") as terminal:
        terminal.wait_for("[q] stop")
        terminal.type("q", "was not added")
        assert terminal.exit_code() == 1
    assert past_games() == []


@pytest.mark.posix
@pytest.mark.parametrize(("key", "names"), [("1", ["Ben"]), ("2", ["Cem"]), ("3", ["Ben", "Cem"])])
def test_the_same_photo_for_two_players_is_a_question(photos, key, names):
    call = ("scan", *photos("b", "b"), "--names", "Ben,Cem")
    assert "appears twice" in sheetgen(*call, *RECORD, code=1).stderr
    with Terminal(*call, "--record") as terminal:
        terminal.wait_for("Ben and Cem look like the same sheet")
        terminal.type(key + "\r", "as game 1")
    assert [player.name for player in past_games()[0].players] == names


def test_a_pile_without_rounds_is_held_against_the_games_of_its_day(photos):
    sheetgen("scan", *photos("ana", "b"), *RECORD)
    assert sheetgen_json("scan", *photos("b", "ana"), *RECORD)["games"] == [1]
    with_a_third = ("scan", *photos("ana", "b", "c"), *RECORD)
    assert "--replace" in sheetgen(*with_a_third, code=1).stderr
    sheetgen(*with_a_third, "--replace")
    sheetgen("scan", *photos("ana", "b"), *RECORD, "--new")
    assert [len(game.players) for game in past_games()] == [3, 2]
