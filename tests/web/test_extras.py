"""Hints, opponents and photos, with their extras and without."""

import time
from dataclasses import replace
from pathlib import Path

import pytest

from tests.helpers import sheetgen_json
from tests.scan.photos import TOTAL, filled, photo_of, snap, written
from tests.web.serving import Server

pytestmark = pytest.mark.slow


def alone_at_a_table(server):
    host = server.phone().open("paperless")
    host.tap("join", name="Ana")
    return host


def upload(phone, photo, seat=0):
    return phone.post(phone.table + "/photo", params={"seat": seat, "game": 1}, content=photo)


def test_the_host_can_switch_hints_off(shared):
    host = alone_at_a_table(shared)
    assert "Hint</a>" in host.tap("throw")
    assert 'id="hint"' in host.page(hint=1)
    host.tap("settings", hints="off")
    page = host.page(hint=1)
    assert ('id="hint"' in page, "Hint</a>" in page) == (False, False)


def test_nobody_moves_for_an_opponent_and_opponents_play_on_after_a_restart(server):
    host = server.phone().open("paperless")
    for strength in ("easy", "medium", "hard", "hard"):
        host.tap("opponent", strength=strength)
    host.tap("join", name="Ana")
    host.tap("settings", layout="short")
    host.tap("throw")
    host.tap("strike", 403, seat=0)
    host.tap("claim", 403, seat=0)
    host.tap("settings", quick="on")
    server.restart()
    deadline = time.monotonic() + 60
    while not (state := host.state())["result"]:
        assert time.monotonic() < deadline
        for do in ("keep", "strike", "throw"):  # whichever of them Ana may do
            host.send(do, seat=4)
    names = {player["name"] for player in state["result"]["players"]}
    assert names == {"Ana", "Robo Pip", "Robo Dot", "Robo Ace", "Robo Ace 2"}


def test_a_photo_is_not_kept_and_its_question_outlasts_a_restart(server):
    host = server.phone().open("tally")
    host.tap("join", name="Ben")
    page = upload(host, photo_of(filled(player="Ana"), doubtful=[(1, 2)])).text
    assert "printed for Ana" in page
    host.post(host.table + "/photo", data={"seat": 0, "game": 1, "anyway": 1})
    assert host.get(host.table + "/photo/0").content.startswith(b"\xff\xd8")
    assert server.phone().get(host.table + "/photo/0").status_code == 404
    server.restart()
    assert "Row 2, cell 3, under the 4" in host.page("/tally")
    assert "1 cell still needs checking." in host.tap("done", 409, seat=0)
    kept = {path.name for path in server.folder.iterdir()}
    assert kept == {"games.sqlite3", "games.key", "serve.lock"}
    assert b"JFIF" not in (server.folder / "games.sqlite3").read_bytes()


def test_a_sheet_of_another_round_is_pointed_out(tmp_path):
    order = ["--names", "Ana,Ben", "--tables", 1, "--rounds", 2, "--out", tmp_path]
    sheetgen_json("generate", *order)
    sheet = replace(filled(player="Ana"), round=2, table=1)
    with Server(tmp_path / "data", "--manifest", tmp_path / "sheets.yaml") as server:
        pupil, warned = server.phone(), []
        for pupil.table in ("/tables/1", "/tables/2"):
            warned.append("printed for round 2" in upload(pupil, photo_of(sheet)).text)
    assert warned == [True, False]


def test_the_same_photo_for_a_second_player_is_used_only_after_a_yes(shared):
    host, photo = shared.phone().open("tally"), photo_of()
    host.tap("add", names="Ana, Ben")
    assert "Compare each value with the photo" in upload(host, photo).text
    totals = []
    for answer in ("drop", "anyway"):
        assert "already entered for Ana" in upload(host, photo, seat=1).text
        host.post(host.table + "/photo", data={"seat": 1, "game": 1, answer: 1})
        totals.append(host.state()["players"][1]["total"])
    assert (totals, host.state()["result"]) == ([0, TOTAL], None)  # nothing is confirmed yet


def test_a_photo_that_cannot_be_used_says_why_and_leaves_the_sheet_alone(shared):
    host = shared.phone().open("tally")
    host.tap("add", names="Ana")
    host.enter(0, "65", done=False)
    two = snap(written([filled(), filled(letter="B")])[0])
    assert "Take the photo again" in upload(host, b"no photo").text
    assert "There are 2 sheets in this photo" in upload(host, two).text
    assert upload(shared.phone().at(host), two).status_code == 403
    assert host.state()["players"][0]["cells"][0] == "65...."


@pytest.fixture
def without_extras(tmp_path):
    """A server, and its jobs, that find no numpy."""
    Path("numpy.py").write_text("raise ModuleNotFoundError(name='numpy')")
    Path("cv2.py").write_text("raise ModuleNotFoundError(name='cv2')")
    with Server(tmp_path / "data", env={"PYTHONPATH": str(tmp_path)}) as server:
        yield server


def test_without_the_extras_the_table_works_and_says_how_to_get_them(without_extras):
    host = alone_at_a_table(without_extras)
    host.tap("settings", layout="short")
    host.tap("settings", rerolls=0)
    assert "[coach]" in host.tap("opponent", 501, strength="easy")
    host.tap("throw")
    assert "pip install" in host.page(hint=1)
    for _ in range(17):
        host.tap("strike", seat=0)
        host.tap("throw")
    end = host.tap("strike", seat=0)
    assert ("Ana scores 0." in end, "[coach]" in end) == (True, True)

    host.open("tally").tap("join", name="Ana")
    refused = upload(host, b"a photo")
    assert (refused.status_code, "[photo]" in refused.text) == (501, True)
    assert host.get("/print/preview.png").content.startswith(b"\x89PNG")
