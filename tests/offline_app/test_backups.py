"""The app's backup page, on the desktop's Python. A dictionary stands for the browser's storage."""

import asyncio
import html
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest

from sheetgen.offline_app import drawing
from sheetgen.offline_app.device import Device
from sheetgen.offline_app.games import Games
from tests.helpers import SAMPLES
from tests.history.stores import recorded, sample_store

ROOT = "/app"


class App:
    """The app, opened on these stored files. While ``full``, its storage refuses every change."""

    def __init__(self, runner, stored, full=False):
        self.run, self.stored, self.full, self.folder = runner.run, stored, full, Path("device")
        self.folder.mkdir(exist_ok=True)
        self._fill()
        worker = SimpleNamespace(save=self._save, erased=lambda: None)
        games = Games(worker, self.folder)
        self.run(games.open())
        transport = httpx.ASGITransport(Device(worker, games, ROOT))
        link = f"http://app.test{ROOT}"
        self.http = httpx.AsyncClient(transport=transport, base_url=link, follow_redirects=True)

    def _fill(self):
        for path in self.folder.iterdir():
            if path.name not in self.stored:
                path.unlink()
        for name, data in self.stored.items():
            (self.folder / name).write_bytes(data)

    async def _save(self):
        files = {path.name: path.read_bytes() for path in self.folder.iterdir()}
        if self.full and files != self.stored:
            self._fill()
            return "full"
        self.stored = files

    def get(self, path, **query):
        return self.run(self.http.get(path, params=query))

    def post(self, path="/backup", files=None, **fields):
        return html.unescape(self.run(self.http.post(path, data=fields, files=files)).text)

    def restore(self, data):
        return self.post(do="restore", files={"backup": ("my.sqlite3", data)})

    def rows(self):
        with closing(sqlite3.connect(self.folder / "games.sqlite3")) as store:
            return list(store.iterdump())

    def winners(self):
        games = self.get("/history.json").json()["games"]
        return sorted(game["players"][0]["name"] for game in games)


@pytest.fixture(scope="module")
def templates(tmp_path_factory):
    drawing.set_up(ROOT, "static", "build", tmp_path_factory.mktemp("compiled"))


@pytest.fixture
def opened(templates):
    with asyncio.Runner() as runner:
        yield lambda stored, **options: App(runner, stored, **options)


def store_won_by(*names):
    folder = Path("-".join(names) or "nobody")
    recorded(*({name: 50, "Last": 1} for name in names), data=folder)
    return (folder / "games.sqlite3").read_bytes()


def first_release():
    return sample_store("store-1.sql", "first.sqlite3").read_bytes()


def test_restoring_twice_adds_a_backups_games_once_and_keeps_the_devices_own(opened):
    app, backup = opened({"games.sqlite3": store_won_by("Own")}), store_won_by("Ana", "Ben")
    assert "2 games were added" in app.restore(backup)
    once = app.rows()
    assert "2 games were there already" in app.restore(backup)
    assert app.rows() == once
    assert opened(app.stored).winners() == ["Ana", "Ben", "Own"]


def test_backups_of_both_earlier_releases_are_added_with_their_tables(opened):
    app = opened({})
    first = int(re.search(r"(\d+) games? w\w+ added", app.restore(first_release()))[1])
    assert first == len(app.winners()) > 0
    assert "7 games were added" in app.restore(
        (SAMPLES / "store-2-app-backup.sqlite3").read_bytes()
    )
    assert len(app.winners()) == first + 7
    assert "Class 5b" in app.get("/home").text


def test_a_table_from_a_computer_is_played_on_at_the_device(opened):
    app = opened({})
    app.restore((SAMPLES / "store-2-served.sqlite3").read_bytes())
    before = app.get("/tables/1/state.json").json()
    app.post("/tables/1", do="reroll", moment=before["moment"])
    assert (before["throw"], app.get("/tables/1/state.json").json()["throw"]) == (1, 2)


def test_a_bad_file_changes_nothing(opened):
    app, good = opened({"games.sqlite3": store_won_by("Own")}), store_won_by("Ana")
    before = app.stored
    for wrong in (good[:9000], b"", (SAMPLES / "tally-1.csv").read_bytes()):
        assert "my.sqlite3: This is not a backup" in app.restore(wrong)
    newer = sample_store("store-1.sql", "newer.sqlite3", "PRAGMA user_version = 99;")
    assert "from a newer version" in app.restore(newer.read_bytes())
    app.full = True
    assert "storage is full" in app.restore(good)
    assert (app.stored, app.winners()) == (before, ["Own"])


def test_the_games_that_the_last_release_set_aside_are_offered_before_they_go(opened):
    app = opened({"games.sqlite3": store_won_by("Ana"), "set-aside.sqlite3": store_won_by("Own")})
    assert "Earlier games are set aside" in app.get("/home").text
    assert "Finished games: 1." in app.get("/backup").text
    assert "Nothing was erased" in app.post("/games/1", do="erase", agreed=1)
    assert "1 game was added" in app.post(do="add", store="set-aside.sqlite3")
    assert (list(app.stored), app.winners()) == (["games.sqlite3"], ["Ana", "Own"])
    assert "set aside" not in app.get("/home").text
    app.post("/games/1", do="erase", agreed=1)
    assert app.winners() == ["Own"]


def test_an_empty_store_that_was_set_aside_goes_without_a_question(opened):
    app = opened({"games.sqlite3": store_won_by("Ana"), "set-aside.sqlite3": store_won_by()})
    assert (list(app.stored), app.winners()) == (["games.sqlite3"], ["Ana"])


def test_an_unreadable_store_is_kept_beside_earlier_ones_until_it_is_deleted(opened):
    damaged, earlier = first_release()[:9001], store_won_by("Own")
    stored = {"games.sqlite3": damaged, "set-aside-1.sqlite3": earlier}
    app = opened(stored)
    assert "cannot be read" in app.get("/home").text
    assert "not a backup" in app.restore(b"nothing")
    assert app.stored == stored
    assert "1 game was added" in app.restore(store_won_by("Ana"))
    app = opened(app.stored)
    assert (app.winners(), app.stored["set-aside-1.sqlite3"]) == (["Ana"], earlier)
    assert app.get("/backup/file", store="set-aside-2.sqlite3").content == damaged
    assert "not a backup" in app.post(do="add", store="set-aside-2.sqlite3")
    app.post(do="delete", store="set-aside-2.sqlite3")
    assert sorted(app.stored) == ["games.sqlite3", "set-aside-1.sqlite3"]


def test_a_migration_that_cannot_be_saved_leaves_the_store_as_it_is(opened):
    stored = {"games.sqlite3": first_release()}
    app = opened(stored, full=True)
    page = app.get("/home").text
    assert "storage is full" in page and "afresh" not in page
    assert (app.get("/backup/file").content, app.stored) == (stored["games.sqlite3"], stored)
    assert opened(app.stored).winners()
