"""Sheets against the dice, from files and from a program."""

import json
from pathlib import Path

import pytest

import sheetgen as kit
from sheetgen.files.manifest import read_manifest
from sheetgen.game import CLASSIC
from sheetgen.sets import arrange
from sheetgen.tally.notation import format_row
from sheetgen.tally.writing import save_tally
from tests.cli.paper_players import played
from tests.games import tally_of, with_cell
from tests.helpers import sheetgen, sheetgen_json

STANDARD = arrange(CLASSIC).sheets


def game_on(printed, names=("Ana", "Ben", "Cem")):
    """Writes throws.jsonl, and gives each player's rows."""
    sheets, turns = played(printed, kit.roll(seed=7))
    lines = sheetgen("roll", "--seed", 7, "--json", input="\n" * (turns - 1)).stdout
    Path("throws.jsonl").write_text(lines)
    return dict(zip(names, sheets, strict=False))


def scored(sheets, *more, **others):
    players = {name: sheet.cells for name, sheet in sheets.items()} | others
    save_tally(tally_of(CLASSIC, players), Path("game.yaml"), force=True)
    return sheetgen_json("score", "game.yaml", "--throws", "throws.jsonl", *more)


def fits(result):
    return {player["name"]: (player["fits"], player["sheet"]) for player in result["players"]}


def test_a_typo_is_pointed_at_and_changes_no_total():
    sheets = game_on(STANDARD[1:4])
    assert sheets["Ben"].cells[2][1] == 5
    sheets["Ben"] = with_cell(sheets["Ben"], 2, 1, 4)
    result = scored(sheets, Dora=61)
    assert fits(result) == {
        "Ana": (True, "B"),
        "Ben": (False, "C"),
        "Cem": (True, "D"),
        "Dora": (None, None),
    }
    [note] = result["warnings"]
    assert note.startswith("Ben, row 3: ")
    assert "cell 2" in note
    unchecked = sheetgen_json("score", "game.yaml")["players"]
    assert [p["total"] for p in result["players"]] == [p["total"] for p in unchecked]
    assert "fits" not in unchecked[0]
    lines = sheetgen("score", "game.yaml", "--throws", "throws.jsonl").stdout.splitlines()
    marks = [line.split()[-1] for line in lines[2:6]]
    assert marks == [str(sheets["Cem"].total), "61", str(sheets["Ana"].total), "?"]


@pytest.mark.slow
def test_another_set_needs_its_manifest_and_without_it_nobody_is_blamed():
    sheetgen("generate", "--seed", 5, "--names", "Ana,Ben,Cem")
    sheets = game_on(read_manifest("output/sheets.yaml").sheets)
    for flag in ("--manifest", "--layout"):
        result = scored(sheets, flag, "output/sheets.yaml")
        assert fits(result) == {"Ana": (True, "A"), "Ben": (True, "B"), "Cem": (True, "C")}
    result = scored(sheets)
    assert set(fits(result).values()) == {(None, None)}
    [note] = result["warnings"]
    assert "do not match this game" in note


def test_in_a_class_the_last_sheets_are_known_though_somebody_is_absent():
    printed = arrange(CLASSIC, 28).sheets[2:]
    sheets = game_on(printed, [sheet.id for sheet in printed])
    assert {fit for fit, _ in fits(scored(sheets)).values()} == {True}


def test_the_lines_of_the_roller_are_followed_by_a_checked_ranking():
    sheets, turns = played(STANDARD[3:4], kit.roll(seed=7))
    typed = "\n" * turns + "t\n" + "\n".join(map(format_row, sheets[0].cells))
    lines = sheetgen("roll", "--seed", 7, "--names", "Ana", "--json", input=typed).stdout
    assert fits(json.loads(lines.splitlines()[-1])) == {"Ana": (True, "D")}


def test_a_program_checks_against_its_roller():
    dice = kit.roll(seed=7)
    sheets, _ = played(STANDARD[:2], dice)
    result = kit.score({"Ana": sheets[0].cells, "Ben": sheets[1].cells}, throws=dice)
    assert fits(result.as_dict()) == {"Ana": (True, "A"), "Ben": (True, "B")}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Turn 1, throw 1 of 3", "line 1: This is not a throw"),
        ('\n{"turn": 1, "dice": {"red": 7}}', "line 2: This is not a throw"),
        ('{"turn": 2, "dice": {"a":1,"b":1,"c":1,"d":1,"e":1,"f":1}}', "line 1: Turn 2 is out of"),
    ],
)
def test_a_file_that_holds_no_throws_is_refused(text, message):
    Path("dice").write_text(text)
    done = sheetgen("score", "-", "--throws", "dice", input="Ana: 654321", code=1)
    assert done.stderr.startswith(f"dice, {message}")
