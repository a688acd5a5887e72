"""What the first release stored must always replay, whatever the rules for new taps become."""

import json
import sqlite3
from contextlib import closing

import pytest

from sheetgen.history.store import Store
from sheetgen.table.actions import replayed
from sheetgen.web.views import state_of
from tests.helpers import SAMPLES

SHOWN = json.loads((SAMPLES / "store-1-evening.json").read_text("utf-8"))


@pytest.fixture
def store(tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as db:
        db.executescript((SAMPLES / "store-1-evening.sql").read_text("utf-8"))
    with closing(Store(tmp_path)) as opened:
        yield opened


def within(now, then):
    """What is shown now, less the keys that the first release did not have."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: within(now[key], then[key]) for key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(within, now, then))
    return now


@pytest.mark.parametrize("table", SHOWN["tables"])
def test_a_table_replays_to_what_the_first_release_showed(store, table):
    then = SHOWN["tables"][table]
    if table == "2":  # its ranking went on without a sheet that had been cleared
        then = then | {"result": None}
    assert within(state_of(replayed(store.actions(int(table))), "en"), then) == then


def test_every_game_keeps_its_number_and_its_ranking(store):
    games = [[g.number, [[p.name, p.rank, p.total] for p in g.players]] for g in store.games()]
    assert games == SHOWN["games"]
