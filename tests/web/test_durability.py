"""What was confirmed is never lost, and a bad store is never written to."""

import random
import signal
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx
import pytest

from sheetgen.history import table_log
from sheetgen.history.store import Store
from sheetgen.table.actions import replayed
from sheetgen.web.views import state_of
from tests.helpers import SAMPLES, sheetgen, sheetgen_json, sheetgen_process
from tests.web.serving import LOOPBACK, Server

pytestmark = pytest.mark.slow

# No file may grow after SIGUSR1, as on a full disk, until SIGUSR2.
FILLING_DISK = """
import signal
from resource import RLIMIT_FSIZE, getrlimit, setrlimit
free = getrlimit(RLIMIT_FSIZE)
signal.signal(signal.SIGUSR1, lambda *_: setrlimit(RLIMIT_FSIZE, (0, free[1])))
signal.signal(signal.SIGUSR2, lambda *_: setrlimit(RLIMIT_FSIZE, free))
from sheetgen.cli import main
main()
"""


class Player:
    """Plays a table of two on one phone, and keeps count of what the server confirmed."""

    def __init__(self, server, seed):
        self.phone, self.rng = server.phone().open("paperless"), random.Random(seed)
        self.phone.tap("add", names="Ana, Ben")
        self.confirmed = 2
        self.last_seen = self.confirmed, self.phone.state()

    def next_tap(self, state):
        if state["result"]:
            return {"do": "rematch"}
        if not state["waiting_for"]:
            return {"do": "throw"}
        if not state["standing"]:
            return {"do": self.rng.choice(["keep", "reroll"])}
        return {"do": "strike", "seat": ["Ana", "Ben"].index(state["waiting_for"][0])}

    def play_until_the_server_dies(self):
        with suppress(httpx.TransportError):
            for _ in range(1000):
                self.last_seen = self.confirmed, self.phone.state()
                form = self.next_tap(self.last_seen[1]) | self.phone.seen()
                answer = self.phone.post(self.phone.table, data=form, follow_redirects=False)
                assert answer.status_code == 303, answer.text
                self.confirmed += 1


def test_a_server_that_is_killed_at_random_moments_loses_no_confirmed_action(server):
    rng, link = random.Random(4), server.link
    players = [Player(server, seed) for seed in range(3)]
    for _ in range(6):
        with ThreadPoolExecutor(3) as pool:
            playing = [pool.submit(player.play_until_the_server_dies) for player in players]
            goal = players[0].confirmed + rng.randint(3, 20)
            while players[0].confirmed < goal and not playing[0].done():
                time.sleep(0.005)
            time.sleep(rng.uniform(0, 0.05))
            server.end()
            for game in playing:
                game.result()
        server.start()
        assert server.link == link
        with closing(Store(server.folder)) as store:
            for table, player in enumerate(players, 1):
                actions, (count, state) = table_log.actions(store, table), player.last_seen
                assert len(actions) - player.confirmed in (0, 1)  # one may have gone unanswered
                assert state_of(replayed(actions[:count]), "en") == state
                assert state_of(replayed(actions), "en") == player.phone.state()
                player.confirmed = len(actions)
    assert players[0].confirmed >= 20


def test_a_restart_shows_the_same_page(server):
    host = server.phone().open()
    host.tap("add", names="Ana, Ben")
    host.tap("throw")
    host.enter(0, "654321", "x5", done=False)
    before = [host.page("/tally").partition("<main")[2], host.state()]
    server.restart()
    assert [host.get("").text.partition("<main")[2], host.state()] == before


@pytest.mark.posix
def test_a_full_disk_refuses_the_tap_and_play_goes_on_when_there_is_room(tmp_path):
    with Server(tmp_path, program=[sys.executable, "-c", FILLING_DISK]) as server:
        host = server.phone().open()
        host.tap("throw")
        before = host.state()
        server.process.send_signal(signal.SIGUSR1)
        refusal = host.tap("throw", 507)
        assert "this was not saved" in refusal
        assert "full" in refusal
        assert host.state() == before
        server.process.send_signal(signal.SIGUSR2)
        host.tap("throw")
        server.restart()
        assert host.state()["turn"] == 2


def sample_store(folder, *changes):
    folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(folder / "games.sqlite3")) as db:
        db.executescript((SAMPLES / "store-1.sql").read_text("utf-8") + ";".join(changes))
    return folder / "games.sqlite3"


def test_a_store_of_schema_1_opens_with_its_link_its_tables_and_its_games(tmp_path):
    sample_store(tmp_path)
    games = sheetgen_json("history", "--data", tmp_path)["games"]
    assert [[(p["name"], p["total"]) for p in game["players"]] for game in games] == [
        [("Ana", 42), ("Ben", 17)]
    ]
    with Server(tmp_path) as server:
        assert server.key == "samplesamplesamplesample22"
        paper, paperless = (server.phone().get(f"/tables/{n}/state.json").json() for n in (1, 2))
    assert (paper["round"], paper["player"], paper["rerolls_left"]) == (2, "Ben", 1)
    assert list(paper["dice"].values()) == [1, 6, 6, 5, 1, 4]
    assert [player["cells"][0] for player in paperless["players"]] == ["65....", "x....."]


def overwrite(start, length):
    def damage(path):
        data = path.read_bytes()
        path.write_bytes(data[:start] + b"\xa5" * length + data[start + length :])

    return damage


@pytest.mark.parametrize(
    "damage",
    [
        overwrite(0, 100),
        overwrite(4096, 20_000),
        lambda path: path.write_bytes(path.read_bytes()[:9000]),
        lambda path: path.write_text("my shopping list"),
    ],
    ids=["header", "pages", "cut short", "text"],
)
def test_a_damaged_store_is_reported_and_left_as_it_is(tmp_path, damage):
    path = sample_store(tmp_path)
    damage(path)
    before = path.read_bytes()
    tally = SAMPLES / "tally-1.yaml"
    for call in (["serve", *LOOPBACK, "--port", 0], ["history"], ["score", tally, "--record"]):
        error = sheetgen(*call, "--data", tmp_path, code=1).stderr
        assert f"{path}: This file of games is damaged" in error
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("PRAGMA user_version = 4", "from a newer sheetgen"),
        ("PRAGMA application_id = 7", "damaged, or is another kind of file"),
        ('UPDATE actions SET action = \'{"do": "dance"}\' WHERE number = 3', "damaged"),
    ],
)
def test_a_store_that_makes_no_sense_is_left_as_it_is(tmp_path, change, message):
    path = sample_store(tmp_path, change)
    before = path.read_bytes()
    assert message in sheetgen("serve", *LOOPBACK, "--port", 0, "--data", tmp_path, code=1).stderr
    assert path.read_bytes() == before


def test_a_second_server_is_turned_away_and_score_records_beside_the_first(server):
    host = server.phone().open()
    second = sheetgen("serve", *LOOPBACK, "--port", 0, "--data", server.folder, code=1)
    assert "already running" in second.stderr
    call = ["score", SAMPLES / "tally-1.yaml", "--record", "--data", server.folder]
    with ThreadPoolExecutor(3) as pool:
        recording = [pool.submit(sheetgen_process, *call) for _ in range(3)]
        for _ in range(30):
            host.tap("throw")
        assert sum("Added to the history" in done.result().stderr for done in recording) == 1
    assert [game["game"] for game in host.get("/history.json").json()["games"]] == [1]
    assert host.state()["turn"] == 30
