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
from sheetgen.history import Store, StoreTrouble, past_games
from tests.helpers import sheetgen, sheetgen_json
from tests.history.stores import recorded, sample_store

GAMES = [
    {"Ana": ["654321"], "Ben": ["x523x1"]},  # 42, 17
    {"ben": ["653"], "Ana": ["x523x1"]},  # 17 each
    {"Ben": ["654"]},  # 21, alone
]


@pytest.fixture
def played():
    """The first game was a day before the others."""
    with closing(Store()) as store:
        for game in GAMES:
            store.record(score(game))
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
    assert history["games"][1]["winners"] == ["ben", "Ana"]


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
    assert "as game 4" in sheetgen("score", "game.yaml", "--record").stderr
    sheetgen("history", 1, "--forget")
    assert [game.number for game in past_games()] == [2, 3, 4]
    assert past_games()[-1].tally().result() == score(GAMES[0])
    assert "There is no game 1" in sheetgen("history", 1, code=1).stderr
    assert "needs the number of a game" in sheetgen("history", "--forget", code=2).stderr


def test_an_empty_history_says_so_and_creates_nothing():
    assert "No games yet" in sheetgen("history").stdout
    assert sheetgen_json("history") == {"players": [], "evening": [], "games": []}
    assert list(Path().iterdir()) == []


def test_a_full_disk_keeps_a_game_out_whole():
    with closing(Store()) as store:
        store._db.execute("PRAGMA max_page_count = 1")  # no more pages than it has
        with pytest.raises(StoreTrouble, match="The disk is full"):
            store.record(score({f"Player {n}": ["654321"] for n in range(200)}))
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


def test_a_withdrawn_game_returns_under_its_number():
    with closing(Store()) as store:
        table = store.add_table({})
        store.add_action(table, 2, {}, {1: score(GAMES[0])})
        store.add_action(table, 3, {}, {1: None})
        store.record(score(GAMES[1]))
        assert [game.number for game in store.games()] == [2]
        store.add_action(table, 4, {}, {1: score(GAMES[2])})
        assert [(g.number, g.players[0].total) for g in store.games()] == [(1, 21), (2, 17)]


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
    assert "1 Ana 2 1 70 1 Cem 1 1 70 3 Ben 2 0 69" in " ".join(page.extract_text().split())
    assert page.mediabox.width == 612
    assert "Dora" not in Path("5b.csv").read_text("utf-8-sig")
    said = " ".join(sheetgen("history", "--event", "5b").stdout.split())
    assert "1. Ana 2 1 70 1. Cem 1 1 70 3. Ben 2 0 69" in said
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
