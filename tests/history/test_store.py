"""Opening a store, and migrating those of earlier releases."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from sheetgen.errors import BadInput
from sheetgen.files.writing import data_folder
from sheetgen.history import export, record, table_log
from sheetgen.history.database import StoreTrouble
from sheetgen.history.seating import Where
from sheetgen.history.store import Store, reading
from sheetgen.table.actions import replayed
from tests.helpers import SAMPLES
from tests.history.stores import recorded, sample_store, totals

SERVED = "store-2-served.sqlite3"
OLD_STORES = ["store-1.sql", "store-1-evening.sql", "store-2.sql", "store-2-evening.sql", SERVED]


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0], list(db.iterdump())


def games_in(data=None):
    with reading(data) as store:
        return store.games()


@pytest.mark.parametrize("sample", OLD_STORES)
def test_an_old_store_is_read_as_it_is_and_copied_before_it_is_migrated(sample):
    path = sample_store(sample)
    before, content = path.read_bytes(), dump(path)
    games = games_in()
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])
    after = recorded({"Ana": 42, "Ben": 17}, event="Club night")
    assert [game for game in after if game.event != "Club night"] == games
    [copy] = path.parent.glob("games-v*.sqlite3")
    assert (dump(copy), dump(path)[0]) == (content, 3)
    assert games_in(copy) == games != []


def test_a_first_release_store_with_an_opponent_playing_alone_keeps_every_ranking():
    sample_store("store-1-evening.sql")
    shown = json.loads((SAMPLES / "store-1-evening.json").read_text("utf-8"))["games"]
    assert [[g.number, [list(p[:3]) for p in g.players]] for g in games_in()] == shown


def test_a_half_played_lesson_keeps_its_rounds_its_absence_and_its_latecomer():
    sample_store(SERVED)
    with closing(Store()) as store:
        history, lesson = store.history(["class 5B"]), store.event("Class 5b")
        seating = store.seating(lesson)
        assert [game.where for game in history.games] == [(1, 1), (1, 2), (1, 3), (2, 1)]
        assert store.unfinished(lesson) == [(2, 2), (2, 3), (3, 1), (3, 2), (3, 3)]
        assert (seating.absent, {name for _, name in seating.late}) == ({"Cem"}, {"Nora"})
        assert table_log.open_at(store, lesson, [Where(2, 2)]) == [8]
        assert table_log.places_with_unrecorded(store, lesson) == [(2, 2)]
        shown = json.loads((SAMPLES / "store-2-served.json").read_text("utf-8"))["lesson"]
        assert export.history_dict(history)["players"] == shown["players"]


def test_games_that_an_earlier_release_doubled_keep_their_event_and_get_no_round():
    again = """
        INSERT INTO actions
            SELECT 5, MAX(number) + 1, '{"do": "rematch"}' FROM actions WHERE table_id = 5;
        INSERT INTO games
            SELECT 10, played + 1, layout, 5, 2, event, '', 0, 0 FROM games WHERE id = 6;
        INSERT INTO scores SELECT 10, place, name, rank, total, cells FROM scores WHERE game = 6"""
    sample_store(SERVED, changes=again)
    with reading() as store:
        places = {game.number: game.where for game in store.history(["Class 5b"]).games}
        assert places == {5: (1, 1), 6: Where(), 7: (1, 3), 8: (2, 1), 10: Where()}
        assert (1, 2) not in store.unfinished(store.event("Class 5b"))


def test_a_game_that_an_earlier_release_removed_comes_back_to_its_round_and_table():
    sample_store(SERVED, changes="UPDATE games SET removed = 1 WHERE id = 6")
    with closing(Store()) as store:
        lesson = store.event("Class 5b")
        assert (1, 2) in store.unfinished(lesson)
        record.restore(store, 6)
        assert (1, 2) not in store.unfinished(lesson)
        assert replayed(table_log.actions(store, 5)).result == store.game(6).result()


def test_last_weeks_games_do_not_fill_the_tables_of_the_same_seating_played_again():
    last_week = """
        INSERT INTO tables SELECT id - 100, touched, 1 FROM tables WHERE id >= 4;
        INSERT INTO actions
            SELECT table_id - 100, 1, action FROM actions WHERE table_id >= 4 AND number = 1;
        INSERT INTO games SELECT 200 + tables.id, played - 604800, layout, tables.id, 1, event,
            '', 0, 0 FROM tables, games WHERE tables.id < 0 AND games.id = 6;
        INSERT INTO scores SELECT id, place, name, rank, total, cells FROM games, scores
            WHERE id > 100 AND game = 6"""
    sample_store(SERVED, changes=last_week)
    with reading() as store:
        lesson = store.history(["Class 5b"])
    assert len(lesson.games) == 9 + 4
    assert [where for _, where in lesson.unfinished] == [(2, 2), (2, 3), (3, 1), (3, 2), (3, 3)]


def test_the_links_key_moves_out_of_the_store():
    path = sample_store("store-1.sql")
    with closing(Store()) as store:
        assert store.link_key == "samplesamplesamplesample22"
    assert b"samplesample" not in path.read_bytes()
    assert path.with_suffix(".key").read_bytes() == (SAMPLES / "link-1.key").read_bytes()


def test_a_migration_that_cannot_keep_its_copy_changes_nothing(monkeypatch):
    path = sample_store("store-1.sql")
    before = path.read_bytes()

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(StoreTrouble, match="No space left"):
        Store()
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_a_game_that_the_first_release_forgot_stays_forgotten_and_keeps_its_number():
    sample_store("store-1.sql", changes="DELETE FROM scores; UPDATE games SET layout = ''")
    assert [game.number for game in recorded({"Ana": 1})] == [2]


def test_two_names_of_one_old_game_that_are_one_name_now_stay_two_players():
    names = "UPDATE scores SET name = IIF(place, 'O’Neil', 'O''Neil')"
    sample_store("store-1.sql", changes=names)
    assert totals(games_in()) == [[("O'Neil", 42), ("O’Neil (2)", 17)]]


def test_a_backup_opens_under_any_name():
    backup = sample_store("store-1.sql", "Downloads/twenty-one (2).bin")
    assert totals(games_in(backup)) == [[("Ana", 42), ("Ben", 17)]]
    Path("notes.txt").write_text("my shopping list")
    with pytest.raises(StoreTrouble, match="damaged, or is another kind of file"):
        games_in(Path("notes.txt"))


def test_reading_creates_no_store_and_reports_one_that_was_cut_to_nothing():
    assert (games_in(), data_folder().exists()) == ([], False)
    recorded({"Ana": 1})
    (data_folder() / "games.sqlite3").write_bytes(b"")
    with pytest.raises(StoreTrouble, match="games that it held are gone"):
        games_in()


@pytest.mark.posix
def test_the_data_folder_is_the_users_alone_but_a_shared_folder_is_left_as_it_is():
    sample_store("store-2.sql").parent.chmod(0o755)
    (shared := Path("shared")).mkdir(0o755)
    (shared / "notes.txt").touch()
    for data in (None, Path("new"), shared):
        recorded({"Ana": 1}, data=data)
    paths = (data_folder(), Path("new"), shared, shared / "games.sqlite3")
    assert [path.stat().st_mode & 0o777 for path in paths] == [0o700, 0o700, 0o755, 0o600]


@pytest.mark.parametrize("number", [1, 10**30])
def test_a_game_that_never_was_is_refused(store, number):
    with pytest.raises(BadInput, match=f"There is no game {number}"):
        store.game(number)


def test_a_store_notices_what_another_program_wrote(store):
    seen = store.outside_changes()
    store.remember("port", "1")
    assert store.outside_changes() == seen
    recorded({"Ana": 1})
    assert store.outside_changes() != seen
