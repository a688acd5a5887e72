"""Names on the command line, typed or from a class list."""

from pathlib import Path

import pytest

from tests.helpers import SAMPLES, sheetgen, sheetgen_json

GRADEBOOK = SAMPLES / "class-lists" / "gradebook.csv"


@pytest.mark.slow
def test_generate_says_whom_it_read_and_what_it_left_out():
    done = sheetgen("generate", "--names-file", GRADEBOOK, "--lang", "de")
    assert "A Brook, Ada; B Ott, Ben; C Park, Cleo" in done.stdout
    assert "Zeile 6 ausgelassen (ein Testkonto): Student, Test" in done.stderr

    said = sheetgen_json("generate", "--names-file", GRADEBOOK)
    assert said["names"] == ["Brook, Ada", "Ott, Ben", "Park, Cleo"]
    assert [entry["line"] for entry in said["skipped"]] == [1, 2, 6]
    assert said["skipped"][1] == {
        "line": 2,
        "text": "Points Possible, 10.00",
        "why": "a title, note or sum",
    }


def test_the_question_about_columns_names_its_answer():
    Path("class.csv").write_text("Gil;Ana;Ulm\nOtt;Ben;Bonn\n")
    assert "--name-columns" in sheetgen("generate", "--names-file", "class.csv", code=1).stderr
    said = sheetgen_json("generate", "--names-file", "class.csv", "--name-columns", "2, 1")
    assert said["names"] == ["Ana Gil", "Ben Ott"]


@pytest.mark.parametrize(
    "flags", [("--name-columns", "1"), ("--names", "Ana", "--names-file", GRADEBOOK)]
)
def test_flags_that_do_not_go_together_are_a_wrong_call(flags):
    assert "--names-file" in sheetgen("generate", *flags, code=2).stderr
