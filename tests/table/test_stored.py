"""What a release stored must always replay, whatever the rules for new taps become."""

import json
import re
from contextlib import closing

import pytest

from sheetgen.history.store import Store
from sheetgen.table import actions
from sheetgen.table.actions import replayed
from sheetgen.web.views import state_of
from tests.helpers import SAMPLES
from tests.history.stores import sample_store


@pytest.fixture(params=["store-1-evening", "store-2-evening"])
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
        assert within(state_of(replayed(store.actions(int(table))), "en"), then) == then


def test_every_game_keeps_its_number_and_its_ranking(sample):
    store, shown = sample
    games = [[g.number, [[p.name, p.rank, p.total] for p in g.players]] for g in store.games()]
    assert games == shown["games"]


def test_the_samples_hold_every_kind_of_action():
    dumps = "".join(path.read_text("utf-8") for path in SAMPLES.glob("store-*-evening.sql"))
    assert set(re.findall(r'"do": "(\w+)"', dumps)) == {"open", *actions._STEPS}
