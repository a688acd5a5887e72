"""Importing a backup, and erasing for good."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from sheetgen.errors import BadInput
from sheetgen.history import players, table_log
from sheetgen.history import record as records
from sheetgen.history.backups import import_backup
from sheetgen.history.erasing import erase_event, erase_game
from sheetgen.history.record import record
from sheetgen.history.store import Store
from sheetgen.table.actions import replayed
from tests.history.stores import SEATING, new_game, recorded, sample_store, totals
from tests.web.visiting import Visiting, site_on

SERVED = "store-2-served.sqlite3"
OLD_STORES = ["store-1.sql", "store-1-evening.sql", "store-2-app-backup.sqlite3", SERVED]
OLD_STORES += ["store-3-evening.sql"]


@pytest.fixture
def other():
    with closing(Store(Path("other"))) as opened:
        yield opened


def imported(store, image):
    return import_backup(store, "backup.sqlite3", image, replayed)


def contents(store):
    tables = store.sql("SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name: store.sql(f"SELECT * FROM {name}") for (name,) in tables}


def files_with(store, *words):
    data = {path.name: path.read_bytes() for path in store.path.parent.iterdir()}
    return [name for name in data if any(word.encode() in data[name] for word in words)]


@pytest.mark.parametrize("sample", OLD_STORES)
def test_an_old_backup_adds_its_games_and_tables_once(store, sample):
    own = recorded({"Eva": 77})
    image = sample_store(sample, "backup.sqlite3").read_bytes()
    with closing(Store(Path("backup.sqlite3"), writing=False)) as backup:
        games, tables = backup.games(), table_log.open_tables(backup)
    report = imported(store, image)
    assert (report.added, report.tables) == (len(games), len(tables))
    assert sorted(totals(store.games())) == sorted(totals(own + games))
    once = contents(store)
    assert (imported(store, image).added, contents(store)) == (0, once)


@pytest.mark.parametrize("sample", OLD_STORES)
def test_an_old_backup_adds_nothing_to_its_own_migrated_store(sample):
    image = sample_store(sample).read_bytes()
    with closing(Store()) as store:
        before = contents(store)
        imported(store, image)
        assert contents(store) == before


@pytest.mark.parametrize("closed", [0, 1])
def test_an_old_backup_from_before_the_first_entry_adds_no_table(closed):
    seated_only = """DELETE FROM scores; DELETE FROM games; UPDATE tables SET closed = 0;
        DELETE FROM actions WHERE number > 1"""
    image = sample_store(SERVED, "backup.sqlite3", seated_only).read_bytes()
    sample_store(SERVED, changes=f"UPDATE tables SET closed = MAX(closed, {closed})")
    with closing(Store()) as store:
        before = contents(store)
        imported(store, image)
        assert contents(store) == before


def test_a_backup_from_the_middle_of_an_erased_game_does_not_bring_its_names_back(store):
    host = Visiting(replace(site_on(store), event="Club"), "host").open("tally")
    host.tap("add", names="Quirina, Ben")
    host.tap("total", seat=0, total=50)
    image = store.path.read_bytes()
    host.tap("total", seat=1, total=60)
    erase_game(store, 1)
    assert (imported(store, image).tables, files_with(store, "Quirina")) == (0, [])


def test_another_devices_event_of_the_same_name_stays_apart(store, other):
    record(store, [new_game({"Ana": 1}, 1, 1)], "5b", SEATING)
    record(other, [new_game({"Ana": 20}, 1, 1)], "5b", SEATING)
    assert imported(store, other.path.read_bytes()).renamed_events == (("5b", "5b (2)"),)
    assert [totals(store.history([name]).games) for name in ("5b", "5b (2)")] == [
        [[("Ana", 1)]],
        [[("Ana", 20)]],
    ]
    assert store.seating(store.event("5b (2)")).tables == SEATING.tables


def test_the_later_correction_counts_on_both_sides_and_the_other_can_be_brought_back(store, other):
    record(store, [new_game({"Ana": 1}, 1, 1)], "5b", SEATING)
    imported(other, store.path.read_bytes())
    record(store, [new_game({"Ana": 2}, 1, 1, replace=True)], "5b")
    record(other, [new_game({"Ana": 3}, 1, 1, replace=True)], "5b")
    images = store.path.read_bytes(), other.path.read_bytes()
    assert (imported(other, images[0]).corrected, imported(store, images[1]).corrected) == (0, 1)
    for side in (store, other):
        assert totals(side.versions(1)) == [[("Ana", 3)], [("Ana", 2)], [("Ana", 1)]]
    records.bring_back(store, 1)
    imported(store, images[1])
    assert totals(store.games()) == [[("Ana", 2)]]


def test_a_table_that_both_sides_recorded_is_one_game(store, other):
    record(store, [new_game({"Ana": 1}, 1, 1)], "5b", SEATING)
    imported(other, store.path.read_bytes())
    for side in (store, other):
        record(side, [new_game({"Cem": 5}, 1, 2)], "5b")
    imported(store, other.path.read_bytes())
    assert totals(store.games()) == [[("Ana", 1)], [("Cem", 5)]]


def test_a_backup_from_before_a_rename_makes_no_second_player(store, other):
    recorded({"Anx": 1}, event="5b")
    imported(other, store.path.read_bytes())
    recorded({"Anx": 20}, event="5b", data=Path("other"))
    players.rename(store, store.event("5b"), "Anx", "Ana")
    imported(store, other.path.read_bytes())
    assert totals(store.games()) == [[("Ana", 1)], [("Ana", 20)]]
    assert len(store.versions(1)) == 1


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ("PRAGMA user_version = 99", "newer version"),
        ("PRAGMA application_id = 1", "not a backup"),
        ("UPDATE scores SET cells = '[[' WHERE game = 9", "not a backup"),
        (
            """UPDATE actions SET action = '{"do": "?"}' WHERE table_id = 3 AND number = 3""",
            "not a",
        ),
        (slice(0, 9000), "not a backup"),
        (slice(0, 0), "not a backup"),
    ],
)
def test_a_damaged_foreign_or_newer_file_changes_nothing(store, changes, reason):
    before, is_cut = contents(store), isinstance(changes, slice)
    image = sample_store(SERVED, "backup", "" if is_cut else changes).read_bytes()
    with pytest.raises(BadInput, match=f"backup.sqlite3: .*{reason}"):
        imported(store, image[changes] if is_cut else image)
    assert contents(store) == before


def test_an_erased_event_is_in_no_file_and_does_not_come_back():
    image = sample_store(SERVED).read_bytes()
    with closing(Store()) as store:
        (store.path.parent / "unfinished-tally.yaml").write_text("Nora:\n  - 6 5 4 3 2 1\n")
        others = [game for game in store.games() if game.event != "Class 5b"]
        assert len(files_with(store, "Nora")) == 3
        erase_event(store, store.event("Class 5b"))
        assert files_with(store, "Nora", "Hana", "Class 5b") == []
        assert imported(store, image).erased == 4
        assert (store.games(), files_with(store, "Nora", "Hana", "Class 5b")) == (others, [])


def test_an_erased_game_takes_its_earlier_results_and_spellings_with_it(store):
    recorded({"Ana": 1}, {"Ana": 2, "Xaver": 3}, event="5b")
    players.rename(store, store.event("5b"), "Xaver", "Quirin")
    record(store, [new_game({"Ana": 2, "Wanda": 4}, replace=True)], "5b")
    image = store.path.read_bytes()
    erase_game(store, 2)
    imported(store, image)
    assert totals(store.games()) == [[("Ana", 1)]]
    assert files_with(store, "Xaver", "Quirin", "Wanda") == []
