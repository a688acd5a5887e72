import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from sheetgen import score
from sheetgen.errors import BadInput
from sheetgen.history.store import Store, StoreTrouble, past_games
from tests.helpers import SAMPLES
from tests.history.stores import sample_store, totals

ANA_WINS = score({"Ana": ["654321"], "Ben": ["x523x1"]})  # 42, 17
BEN_WINS = score({"Ana": ["1"], "Ben": ["2"]})


@pytest.fixture
def store():
    with closing(Store()) as opened:
        yield opened


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0], list(db.iterdump())


@pytest.mark.parametrize("sample", ["store-1.sql", "store-1-evening.sql"])
def test_a_first_release_store_is_read_as_it_is_and_copied_before_the_first_write(sample):
    path = sample_store(sample)
    before, content = path.read_bytes(), dump(path)
    with closing(Store()) as store:
        games, actions = store.games(), store.actions(1)
        assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])
        store.record(ANA_WINS, "Club")
        store.record(BEN_WINS)
        assert (store.games()[:-2], store.actions(1)) == (games, actions)
        assert totals(store.games(event="club")) == [[("Ana", 42), ("Ben", 17)]]
    [copy] = path.parent.glob("games-v1-*.sqlite3")
    assert (dump(copy), dump(path)[0]) == (content, 2)
    assert past_games(copy) == games != []


def test_a_first_release_store_with_an_opponent_playing_alone_keeps_every_ranking():
    sample_store("store-1-evening.sql")
    shown = json.loads((SAMPLES / "store-1-evening.json").read_text("utf-8"))["games"]
    with closing(Store()) as store:
        store.remember("port", "1")
        assert [[g.number, [list(p[:3]) for p in g.players]] for g in store.games()] == shown


def test_a_migration_that_cannot_keep_its_copy_changes_nothing(monkeypatch):
    path = sample_store("store-1.sql")
    before = path.read_bytes()

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with closing(Store()) as store, pytest.raises(StoreTrouble, match="No space left"):
        store.record(ANA_WINS)
    assert path.read_bytes() == before


def test_a_game_that_the_first_release_forgot_stays_forgotten():
    sample_store("store-1.sql", changes="DELETE FROM scores; UPDATE games SET layout = ''")
    with closing(Store()) as store:
        store.add_action(1, 99, {}, {1: ANA_WINS})
        assert store.games() == []


def test_a_backup_opens_under_any_name():
    backup = sample_store("store-1.sql", "Downloads/twenty-one (2).bin")
    assert totals(past_games(backup)) == [[("Ana", 42), ("Ben", 17)]]
    Path("notes.txt").write_text("my shopping list")
    with pytest.raises(StoreTrouble, match="damaged, or is not one"):
        past_games(Path("notes.txt"))


def test_games_are_found_by_table_and_by_event(store):
    first, second = store.add_table({"event": "5b"}), store.add_table({})
    store.add_action(first, 2, {}, {1: ANA_WINS})
    store.add_action(second, 2, {}, {1: ANA_WINS})
    store.add_action(first, 3, {}, {2: BEN_WINS})
    store.record(BEN_WINS, "5B")
    store.record(BEN_WINS, "5c")
    assert [(game.number, game.round) for game in store.games(table=first)] == [(1, 1), (3, 2)]
    assert [game.number for game in store.games(event="5b")] == [1, 3, 4]


def test_a_forgotten_game_counts_nowhere_until_it_is_restored(store):
    table = store.add_table({"event": "5b"})
    store.add_action(table, 2, {}, {1: ANA_WINS})
    store.forget(1)
    store.add_action(table, 3, {}, {1: BEN_WINS})
    assert store.games() == store.games(table=table) == store.games(event="5b") == []
    assert store.removed_games() == [store.game(1)]
    store.restore(1)
    assert totals(store.games(event="5b")) == [[("Ben", 2), ("Ana", 1)]]


@pytest.mark.parametrize("later", [ANA_WINS, None])
def test_a_correction_is_not_undone_by_the_games_table(store, later):
    table = store.add_table({})
    store.add_action(table, 2, {}, {1: ANA_WINS})
    store.correct(1, lambda _: BEN_WINS)
    store.add_action(table, 3, {}, {1: later})
    assert totals(store.games()) == [[("Ben", 2), ("Ana", 1)]]


@pytest.mark.parametrize("number", [1, 10**30])
def test_a_game_that_never_was_is_refused(store, number):
    with pytest.raises(BadInput, match=f"There is no game {number}"):
        store.game(number)


def test_a_store_notices_what_another_program_wrote(store):
    seen = store.outside_changes()
    store.record(ANA_WINS)
    assert store.outside_changes() == seen
    with closing(Store()) as other:
        other.record(ANA_WINS)
    assert store.outside_changes() != seen
