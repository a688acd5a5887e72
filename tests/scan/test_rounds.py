"""A pile of photos from several rounds and tables falls into its games."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from sheetgen.files.manifest import read_manifest
from tests.helpers import Terminal, sheetgen, sheetgen_json
from tests.history.stores import past_games
from tests.scan.photos import ROWS, filled, photo_of

pytestmark = pytest.mark.slow

LONG_NAME = "Maximiliane Wolkenstein-Rodríguez"
NAMES = ("Ana", "Ben", "Cem", LONG_NAME)
TOTALS = (42, 59, 77, 87, 98)  # of the first so many of ROWS


def rows_played(sheet):
    return 1 + (NAMES.index(sheet.player) + 2 * sheet.round) % 5


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    """The manifest of two rounds at two tables, and each of its sheets with a photo."""
    folder = tmp_path_factory.mktemp("lesson")
    sheetgen("generate", "--names", ",".join(NAMES), "--tables", 2, "--rounds", 2, "--out", folder)
    photos = {}
    for sheet in read_manifest(folder / "sheets.yaml").sheets:
        photos[sheet] = folder / f"{sheet.id}.jpg"
        cells = filled(ROWS[: rows_played(sheet)]).cells
        photos[sheet].write_bytes(photo_of(replace(sheet, cells=cells), style="mono"))
    return folder / "sheets.yaml", photos


def test_a_shuffled_pile_gives_the_standings_of_its_event(lesson):
    manifest, photos = lesson
    call = ("scan", *reversed(photos.values()), "--manifest", manifest, "--save", "5b.yaml")
    done = sheetgen(*call, "--record", "--event", "5b", "--no-questions")
    totals, best = Counter(), {}
    for sheet in sorted(photos, key=rows_played):
        totals[sheet.player] += TOTALS[rows_played(sheet) - 1]
        best[sheet.round, sheet.table] = sheet.player
    standings = sheetgen_json("history", "--event", "5b")["players"]
    assert {p["name"]: (p["games"], p["wins"], p["total"]) for p in standings} == {
        name: (2, list(best.values()).count(name), totals[name]) for name in NAMES
    }
    assert "Round 2, table 2\n" in done.stdout
    assert str(max(totals.values())) in done.stdout.splitlines()[-4]
    second = sheetgen_json("score", "5b-2.yaml")["players"]
    assert {p["name"]: p["total"] for p in second} == dict(
        zip(NAMES, (98, 42, 59, 77), strict=True)
    )


def test_the_codes_alone_part_the_games_but_a_long_name_needs_the_manifest(lesson):
    photos = {sheet: photo for sheet, photo in lesson[1].items() if sheet.round == 2}
    result = sheetgen_json("scan", *photos.values(), "--event", "5b", code=1)
    assert {(p["sheet"], p["round"], p["table"]) for p in result["players"]} == {
        (sheet.id, 2, sheet.table) for sheet in photos
    }
    assert [player["rank"] for player in result["players"]] == [1, 2, 1, 2]
    assert "--manifest" in result["warnings"][0]
    assert sheetgen_json("history")["players"] == []


def test_an_absent_players_sheet_and_a_second_photo_are_left_out_with_a_note(lesson):
    manifest, photos = lesson
    present, absent = (sheet for sheet in photos if (sheet.round, sheet.table) == (1, 1))
    Path("empty.jpg").write_bytes(photo_of(absent))
    pile = (photos[present], "empty.jpg", photos[present])
    result = sheetgen_json("scan", *pile, "--manifest", manifest, "--event", "5b", "--no-questions")
    assert [player["name"] for player in result["players"]] == [present.player]
    nothing, twice, missing = result["warnings"][:3]
    assert "Nothing is written" in nothing and "counts only once" in twice
    assert missing == f"Round 1, table 1: there is no usable sheet for {absent.player}."


def test_two_different_sheets_of_one_letter_are_not_recorded(lesson):
    manifest, photos = lesson
    sheet, photo = next(iter(photos.items()))
    Path("other.jpg").write_bytes(photo_of(replace(sheet, cells=filled(["111111"]).cells)))
    done = sheetgen("scan", photo, "other.jpg", "--manifest", manifest, "--record", code=1)
    assert "appears twice" in done.stderr


def first_round(lesson):
    manifest, photos = lesson
    own = {sheet: photo for sheet, photo in photos.items() if sheet.round == 1}
    return own, ("--manifest", manifest, "--event", "5b")


def test_a_round_scanned_again_with_a_forgotten_sheet_is_completed(lesson):
    photos, options = first_round(lesson)
    sheetgen("scan", *list(photos.values())[1:], *options, "--no-questions")
    assert [len(game.players) for game in past_games()] == [1, 2]
    done = sheetgen("scan", *photos.values(), *options, "--no-questions")
    assert "results were added to game 1" in done.stderr
    assert "already in the history, as game 2" in done.stderr
    assert [len(game.players) for game in past_games()] == [2, 2]


@pytest.mark.posix
def test_one_enter_confirms_a_table_and_recorded_sheets_are_not_shown_again(lesson):
    photos, options = first_round(lesson)
    forgotten, other, *_ = photos
    with Terminal("scan", *list(photos.values())[1:], *options, lines=80) as terminal:
        terminal.wait_for("[Enter] all correct")
        terminal.type("\r", "as game 1")
        terminal.type("\r", "5b: 2 games")
        assert terminal.exit_code() == 0
    with Terminal("scan", *photos.values(), *options, lines=80) as terminal:
        screen = terminal.wait_for("[Enter] all correct")
        assert forgotten.player[:10] in screen
        assert other.player[:10] not in screen
        terminal.type("\r", "5b: 2 games")
        assert terminal.exit_code() == 0
    assert [len(game.players) for game in past_games()] == [2, 2]


@pytest.mark.parametrize(
    "printing",
    [
        ("--names", "Dora,Eva,Finn,Gus Maximilian Lindenberg", "--tables", 2, "--rounds", 2),
        ("--players", 2),
    ],
)
def test_the_manifest_of_another_printing_credits_nobody(lesson, printing):
    sheetgen("generate", *printing)
    photos, _ = first_round(lesson)
    call = ("scan", *photos.values(), "--manifest", "output/sheets.yaml", "--event", "5b")
    done = sheetgen(*call, "--no-questions", code=1)
    assert (done.stdout, past_games()) == ("", [])
    assert "another printing" in done.stderr
