"""What a release stored must always replay, whatever the rules for new taps become."""

import json
import re
import shutil
from contextlib import closing

import pytest

from sheetgen.history import table_log
from sheetgen.history.store import Store
from sheetgen.table import actions
from sheetgen.table.actions import replayed
from sheetgen.web.views import state_of
from tests.helpers import SAMPLES, sheetgen_json
from tests.history.stores import sample_store
from tests.web.serving import Server


@pytest.fixture(params=["store-1-evening", "store-2-evening", "store-3-evening"])
def sample(request):
    """A store with every kind of action of its version, and what its release showed of it."""
    shown = json.loads((SAMPLES / f"{request.param}.json").read_text("utf-8"))
    if request.param == "store-1-evening":  # it ranked on without a sheet that had been cleared
        shown["tables"]["2"]["result"] = None
    with closing(Store(sample_store(f"{request.param}.sql"))) as store:
        yield store, shown


def within(now, then):
    """What is shown now, less the keys that the release did not have."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: within(now[key], then[key]) for key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(within, now, then))
    return now


def test_every_table_replays_to_what_its_release_showed(sample):
    store, shown = sample
    for table, then in shown["tables"].items():
        assert within(state_of(replayed(table_log.actions(store, int(table))), "en"), then) == then


def test_every_game_keeps_its_number_and_its_ranking(sample):
    store, shown = sample
    games = [[g.number, [[p.name, p.rank, p.total] for p in g.players]] for g in store.games()]
    assert games == shown["games"]


def test_an_old_table_with_two_names_that_are_one_name_now_still_opens():
    names = "REPLACE(REPLACE(action, 'Ana', 'O''Neil'), 'Cy', 'O\\u2019Neil')"
    path = sample_store("store-1.sql", changes=f"UPDATE actions SET action = {names}")
    with closing(Store(path)) as store:
        table = replayed(table_log.actions(store, 1))
    assert [seat.name for seat in table.seats] == ["O'Neil", "Ben", "O’Neil"]


def test_the_samples_hold_every_kind_of_action():
    dumps = "".join(path.read_text("utf-8") for path in SAMPLES.glob("store-*.sql"))
    assert set(re.findall(r'"do": "(\w+)"', dumps)) == {"open", *actions.ACTIONS}


@pytest.fixture(params=["store-2-served", "store-2-app-backup"])
def copied(request, tmp_path):
    """A copy of a file as release e9298e2 left it, and what that release showed of it.

    Each holds a paper table, one without paper, a half-played lesson with an absence and a
    latecomer, and a corrected and a removed game.
    """
    path = shutil.copy(SAMPLES / f"{request.param}.sqlite3", tmp_path / "games.sqlite3")
    return path, json.loads((SAMPLES / f"{request.param}.json").read_text("utf-8"))


def test_the_history_of_an_earlier_release_reads_the_same(copied):
    path, shown = copied
    for key, options in (("history", ()), ("lesson", ("--event", "Class 5b"))):
        now = sheetgen_json("history", "--data", path, *options, env={"TZ": "UTC"})
        assert within(now, shown[key]) == shown[key]


def test_an_earlier_release_is_served_on_with_its_link_and_its_tables(copied):
    path, shown = copied
    with Server(path.parent) as server:
        phone = server.phone()
        for table, then in shown["tables"].items():
            assert within(phone.get(f"/tables/{table}/state.json").json(), then) == then
        assert server.key == shown.get("key", server.key)  # the app has no link
