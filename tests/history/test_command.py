import csv
import io
import shlex
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from openpyxl import load_workbook
from pypdf import PdfReader

from sheetgen import score
from sheetgen.files.writing import data_folder
from sheetgen.history.database import StoreTrouble
from sheetgen.history.record import record
from sheetgen.history.store import Store
from tests.helpers import Terminal, sheetgen, sheetgen_json
from tests.history.stores import new_game, past_games, recorded, sample_store

GAMES = [
    {"Ana": ["654321"], "Ben": ["x523x1"]},  # 42, 17
    {"ben": ["653"], "Ana": ["x523x1"]},  # 17 each
    {"Ben": ["654"]},  # 21, alone
]


@pytest.fixture
def played():
    """The first game was a day before the others."""
    recorded(*({p.name: p.cells for p in score(game).players} for game in GAMES))
    with closing(sqlite3.connect(data_folder() / "games.sqlite3")) as db, db:
        db.execute("UPDATE games SET played = played - 86400 WHERE id = 1")


def test_each_player_has_wins_a_best_and_an_average(played):
    history = sheetgen_json("history")
    keys = ["name", "games", "wins", "best", "average", "rank", "total"]
    assert history["players"] == [
        dict(zip(keys, ["Ana", 2, 2, 42, 29.5, 1, 59], strict=True)),
        dict(zip(keys, ["Ben", 3, 1, 21, 18.33, 2, 55], strict=True)),
    ]
    assert [(p["name"], p["games"]) for p in history["evening"]] == [("Ben", 2), ("Ana", 1)]
    assert history["games"][1]["winners"] == ["Ben", "Ana"]


def test_the_terminal_shows_the_evening_all_games_and_the_list(played):
    lines = [
        " ".join(line.split()) for line in sheetgen("history", "--lang", "de").stdout.split("\n")
    ]
    assert lines[0] == "Zuletzt gespielt: 2 Spiele"
    assert lines[lines.index("Alle 3 Spiele") + 3] == "Ana 2 2 42 29,5"
    assert lines[lines.index("Frühere Spiele") + 3].endswith("Ana 42, Ben 17")


@pytest.mark.slow
def test_a_game_can_be_saved_as_a_tally_recorded_again_and_forgotten(played):
    assert "Ana wins with 42" in sheetgen("history", 1, "--save", "game.yaml").stdout
    assert "as game 4" in sheetgen("score", "game.yaml", "--record", "--new").stderr
    sheetgen("history", 1, "--forget")
    assert [game.number for game in past_games()] == [2, 3, 4]
    assert past_games()[-1].tally().result() == score(GAMES[0])
    assert "Game 1 was removed" in sheetgen("history", 1, code=1).stderr
    assert "needs the number of a game" in sheetgen("history", "--forget", code=2).stderr


def test_an_empty_history_says_so_and_creates_nothing():
    assert "No games yet" in sheetgen("history").stdout
    assert sheetgen_json("history") == {"players": [], "evening": [], "games": []}
    assert list(Path().iterdir()) == []


def test_a_full_disk_keeps_a_game_out_whole():
    with closing(Store()) as store:
        store._db.execute("PRAGMA max_page_count = 1")  # no more pages than it has
        with pytest.raises(StoreTrouble, match="The disk is full"):
            record(store, [new_game({f"Player {n}": [(6, 5, 4, 3, 2, 1)] for n in range(200)})])
        assert store.games() == []


@pytest.mark.slow
def test_the_table_and_the_terminal_export_the_same_games(server):
    host = server.phone().open("tally")
    host.tap("add", names="=1+1, Ben")
    host.enter(0, "654321", "x5")
    host.enter(1, "x523x1")
    host.enter(1, "6", done=False)  # a correction after the game was recorded
    host.tap("rematch")
    host.enter(0, "1")
    host.enter(1, "2")
    assert "This table: 2 games" in host.page("/tally")

    table = host.get("/history.csv").content
    lines = list(csv.reader(io.StringIO(table.decode("utf-8-sig"))))
    assert [[line[0], *line[3:8]] for line in lines] == [
        ["game", "player", "rank", "total", "row 1", "row 2"],
        ["1", "'=1+1", "1", "48", "42", "6"],
        ["1", "Ben", "2", "27", "27", "0"],
        ["2", "Ben", "1", "2", "2", "0"],
        ["2", "'=1+1", "2", "1", "1", "0"],
    ]
    history = sheetgen_json("history", "--data", server.folder, "--csv", "all.csv")
    assert (history, Path("all.csv").read_bytes()) == (host.get("/history.json").json(), table)
    for kind in ("yaml", "csv"):
        Path(kind).write_bytes(host.get(f"/games/1/tally.{kind}").content)
        assert [(p.name, p.total) for p in score(kind).players] == [("=1+1", 48), ("Ben", 27)]


@pytest.mark.slow
def test_a_forgotten_game_stays_forgotten_when_its_table_corrects_it(server):
    host = server.phone().open("tally")
    host.tap("add", names="Ana")
    host.enter(0, "x523x1")
    sheetgen("history", 1, "--forget", "--data", server.folder)
    host.enter(0, "6", done=False)
    assert past_games(server.folder) == []
    host.tap("rematch")
    host.enter(0, "1")
    assert [game.number for game in past_games(server.folder)] == [2]


@pytest.mark.slow
def test_two_classes_in_one_morning_do_not_mix_in_any_output():
    recorded({"Ana": 60, "Ben": 50}, {"Ana": 10, "Cem": 70, "Ben": 19}, event="5b")
    recorded({"Ana": 200, "Dora": 1}, event="5c")
    files = ["--pdf", "5b.pdf", "--xlsx", "5b.xlsx", "--csv", "5b.csv", "--paper", "letter"]
    shape = sheetgen_json("history", "--event", "5B", *files)
    expected = [(1, "Ana", 2, 1, 70), (1, "Cem", 1, 1, 70), (3, "Ben", 2, 0, 69)]
    keys = ("rank", "name", "games", "wins", "total")
    assert [tuple(map(player.get, keys)) for player in shape["players"]] == expected
    assert [(game["game"], game["event"]) for game in shape["games"]] == [(1, "5b"), (2, "5b")]
    assert [row[:5] for row in load_workbook("5b.xlsx").active.values][1:] == expected
    [page] = PdfReader("5b.pdf").pages
    assert "1 Ana 2 1 35.0 70 1 Cem 1 1 70.0 70 3 Ben 2 0 34.5 69" in " ".join(
        page.extract_text().split()
    )
    assert page.mediabox.width == 612
    assert "Dora" not in Path("5b.csv").read_text("utf-8-sig")
    said = " ".join(sheetgen("history", "--event", "5b").stdout.split())
    assert "1. Ana 2 1 35.0 70 1. Cem 1 1 70.0 70 3. Ben 2 0 34.5 69" in said
    assert "Dora" not in said
    assert "sheetgen history --event 5c" in sheetgen("history").stdout


@pytest.mark.slow
def test_a_mistyped_event_is_answered_with_those_that_exist():
    assert "or to any other" in sheetgen("history", "--event", "5d", code=1).stderr
    assert "No games yet" in sheetgen("history", "--pdf", "a.pdf", code=1).stderr
    recorded({"Ana": 60}, event="5b")
    assert "events are: 5b" in sheetgen("history", "--event", "5d", code=1).stderr


@pytest.mark.slow
def test_a_file_in_the_way_stops_the_call_before_anything_is_changed():
    recorded({"Ana": 60})
    Path("a.pdf").write_text("mine")
    sheetgen("history", 1, "--forget", "--csv", "a.csv", "--pdf", "a.pdf", code=1)
    assert len(past_games()) == 1
    assert (Path("a.pdf").read_text(), Path("a.csv").exists()) == ("mine", False)


@pytest.mark.slow
def test_the_commands_that_are_named_bring_a_game_back_and_move_it_to_its_event():
    def named(done):
        return shlex.split(done.stderr.rpartition("sheetgen ")[2].replace("\\", "/"))

    recorded({"Ana": 60}, data=Path("club"))
    sheetgen(*named(sheetgen("history", 1, "--forget", "--data", "club")))
    sheetgen(*named(sheetgen("history", 1, "--event", "Class 5b", "--data", "club", code=1)))
    assert [game.number for game in past_games(Path("club"), "class 5b")] == [1]
    sheetgen("history", 1, "--set-event", "", "--data", "club")
    assert [game.event for game in past_games(Path("club"))] == [""]


@pytest.mark.slow
def test_a_backup_is_opened_by_its_name_and_stays_as_it_is():
    backup = sample_store("store-2.sql", "Downloads/twenty-one (1).sqlite3")
    before = backup.read_bytes()
    shown = sheetgen("history", backup).stdout
    assert "[5b] Ben 61, Ana 42, Cy 19" in shown
    assert "twenty-one (1).sqlite3" in shown.splitlines()[-1]
    assert "Counted anyway" in sheetgen("history", 1, "--data", backup).stderr
    assert backup.read_bytes() == before
    assert [path.name for path in Path().iterdir()] == ["Downloads"]


def standings(*options):
    return {p["name"]: p["total"] for p in sheetgen_json("history", *options)["players"]}


def test_a_data_folder_that_is_missing_or_emptied_is_reported_and_left_alone():
    for change in ((), ("--rename", "Ana", "Anna"), (1, "--erase", "--force")):
        assert "no such folder" in sheetgen("history", "--data", "typo", *change, code=1).stderr
    assert list(Path().iterdir()) == []
    recorded({"Ana": 60}, data=Path("club"))
    Path("club/games.sqlite3").write_bytes(b"")
    for change in ((), ("--rename", "Ana", "Anna")):
        assert (
            "games that it held are gone"
            in sheetgen("history", "--data", "club", *change, code=1).stderr
        )
    assert Path("club/games.sqlite3").read_bytes() == b""


def test_several_events_add_up_to_a_season():
    for event in ("May", "June", "July"):
        recorded({"Ana": 60, "Ben": len(event)}, event=event)
    assert standings("--event", "May", "--event", "june") == {"Ana": 120, "Ben": 7}
    assert "May + June: 2 games" in sheetgen("history", "--event", "May", "--event", "June").stdout


def test_a_rename_reaches_every_game_of_its_event_and_a_join_can_be_undone():
    recorded({"Ana": 60, "Bem": 1}, {"Ana": 50, "Ben": 2}, {"Bem": 4}, event="5b")
    recorded({"Bem": 8})
    rename = ("history", "--event", "5b", "--rename")
    assert "both played in game 1" in sheetgen(*rename, "Bem", "Ana", code=1).stderr
    said = sheetgen(*rename, "Bem", "Ben").stderr
    assert standings() == {"Ana": 110, "Ben": 7, "Bem": 8}
    sheetgen(*shlex.split(said.rpartition("sheetgen ")[2]))
    assert standings("--event", "5b") == {"Ana": 110, "Bem": 5, "Ben": 2}
    sheetgen("history", "--rename", "bem", "Cem")
    assert standings()["Cem"] == 8


def test_a_game_is_corrected_at_the_prompt_and_the_correction_can_be_undone():
    recorded({"Ana": 60, "Ben": 50})
    assert "Game 1 was corrected" in sheetgen("history", 1, "--edit", input="c\nben\n70\n\n").stderr
    assert standings() == {"Ben": 70, "Ana": 60}
    assert "[corrected] Ben 70" in sheetgen("history").stdout
    sheetgen("history", 1, "--undo")
    assert standings() == {"Ana": 60, "Ben": 50}


@pytest.mark.posix
@pytest.mark.parametrize(
    ("key", "expected"), [("a", {"Ana": 110, "Ben": 3}), ("g", {"Ana": 110, "Bem": 2, "Ben": 1})]
)
def test_a_name_that_is_changed_in_one_game_asks_whether_it_means_all(key, expected):
    recorded({"Ana": 60, "Bem": 1}, {"Ana": 50, "Bem": 2}, event="5b")
    with Terminal("history", 1, "--edit") as terminal:
        terminal.wait_for("[n] rename")
        terminal.type("nbem\rBen\r\r", "[a] in all games")
        terminal.type(key, "Game 1 was corrected")
        assert terminal.exit_code() == 0
    assert standings("--event", "5b") == expected


def test_a_backup_is_imported_once_and_a_foreign_file_creates_nothing():
    Path("notes.txt").write_text("no backup")
    assert "not a backup" in sheetgen("history", "--import", "notes.txt", code=1).stderr
    assert not data_folder().exists()
    recorded({"Ana": 60}, data=Path("phone"))
    recorded({"Ben": 50})
    before = Path("phone/games.sqlite3").read_bytes()
    assert "1 game was added" in sheetgen("history", "--import", "phone/games.sqlite3").stderr
    assert "there already" in sheetgen("history", "--import", "phone/games.sqlite3").stderr
    assert standings() == {"Ana": 60, "Ben": 50}
    assert Path("phone/games.sqlite3").read_bytes() == before


@pytest.mark.parametrize("what", [(1,), ("--event", "5b")])
def test_erasing_needs_force_without_a_terminal_and_leaves_the_names_in_no_file(what):
    recorded({"Zacharias": 60}, event="5b")
    recorded({"Ana": 50})
    assert "--force" in sheetgen("history", *what, "--erase", code=1).stderr
    assert len(past_games()) == 2
    sheetgen("history", *what, "--erase", "--force")
    assert standings() == {"Ana": 50}
    assert not any(b"Zacharias" in file.read_bytes() for file in data_folder().iterdir())
    assert "number of a game" in sheetgen("history", "--erase", "--force", code=2).stderr


@pytest.mark.posix
@pytest.mark.parametrize(("key", "left"), [("y", 0), ("n", 1), ("\r", 1)])
def test_erasing_asks_first(key, left):
    recorded({"Ana": 60}, event="5b")
    with Terminal("history", "--event", "5b", "--erase") as terminal:
        terminal.wait_for("[y] yes, erase it")
        terminal.type(key)
        assert terminal.exit_code() == left
    assert len(past_games()) == left
