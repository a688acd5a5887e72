"""The games in the browser's storage, and their backups."""

import base64
import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.helpers import SAMPLES, sheetgen_json
from tests.history.stores import sample_store
from tests.offline_app.hosting import PATIENCE, running
from tests.offline_app.playing import (
    at_turn,
    begin,
    dice,
    downloaded,
    follow,
    go_home,
    ranking,
    tally,
    throw,
)
from tests.table.test_stored import within
from tests.web.browsing import flaws, tap

pytestmark = [pytest.mark.browser, pytest.mark.slow]

# Storage of version 1: each file in blocks of 16 KiB, under its name and the block's number.
WRITE_STORAGE = """async ([name, base64]) => {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const opening = indexedDB.open(`twenty-one ${new URL("./", location).pathname}`, 1);
  opening.onupgradeneeded = () => ["blocks", "state"].map((s) => opening.result.createObjectStore(s));
  await new Promise((resolve) => (opening.onsuccess = resolve));
  const writing = opening.result.transaction("blocks", "readwrite");
  for (let n = 0; n * 16384 < bytes.length; n++) {
    const block = bytes.slice(n * 16384, (n + 1) * 16384);
    writing.objectStore("blocks").put(block, [name, n]);
  }
  await new Promise((resolve) => (writing.oncomplete = resolve));
}"""  # noqa: E501


def opened_with(files, phone, host):
    page = phone.open(host.link + "licences-en.html")
    for name, data in files.items():
        page.evaluate(WRITE_STORAGE, [name, base64.b64encode(data).decode()])
    page.goto(host.link)
    return running(page)


def restore(page, path):
    page.locator("[name=backup]").set_input_files(path)
    tap(page, "Restore")


def test_a_backup_opens_in_the_command_and_on_another_device(host, new_device):
    old = new_device()
    old.start()
    old.context.add_init_script(
        "Object.assign(navigator.storage ?? {}, { persist: async () => (window.asked = true) })"
    )
    page = old.open(host.link)
    begin(page, "tally")
    tally(page, {"Ana": "6 5 4", "Ben": "5 4"})
    assert ranking(page) == {"Ana": 15 + 6, "Ben": 9}
    assert page.evaluate("window.asked")
    go_home(page)
    expect(page.get_by_text("the browser may delete the app")).to_be_visible()
    follow(page, "/backup")
    backup = downloaded(page, page.get_by_role("link", name="Save a backup"))
    assert flaws(page) == []
    old.close()
    [game] = sheetgen_json("history", "--data", backup)["games"]
    assert [(player["name"], player["total"]) for player in game["players"]] == [
        ("Ana", 21),
        ("Ben", 9),
    ]

    page = new_device().open(host.link)
    begin(page, "paper")
    lying = throw(page, 1)
    go_home(page)
    follow(page, "/backup")
    Path("large.sqlite3").write_bytes(b"SQLite format 3\0" + bytes(3_000_000))
    restore(page, "large.sqlite3")
    expect(page.locator("#notice")).to_contain_text("large.sqlite3: This is not a backup")
    Path("large.sqlite3").unlink()
    page.locator("#notice").click()  # which lies over the button
    tap(page, "Restore")
    expect(page.locator("#notice")).to_contain_text("Choose it again")
    restore(page, backup)
    expect(page.locator("#done")).to_contain_text("1 game was added.")
    restore(page, backup)
    expect(page.locator("#done")).to_contain_text("1 game was there already.")
    page.reload()
    expect(running(page).locator("#holds")).to_contain_text("holds 1 finished game.")
    go_home(page)
    follow(page, "/tables/1")
    assert dice(page) == lying


def test_storage_of_version_1_opens_whole_with_its_set_aside_store(host, phone):
    last = SAMPLES / "store-2-app-backup.sqlite3"
    first = sample_store("store-1.sql", "first.sqlite3")
    files = {"games.sqlite3": last.read_bytes(), "set-aside.sqlite3": first.read_bytes()}
    page = opened_with(files, phone, host)
    page.reload()  # on the migrated store
    shown = json.loads(last.with_suffix(".json").read_text("utf-8"))
    fetch = "(path) => fetch(`#${path}`).then((answer) => answer.json())"
    standings = shown["history"]["players"]
    assert within(page.evaluate(fetch, "/history.json")["players"], standings) == standings
    for table, then in shown["tables"].items():
        assert within(page.evaluate(fetch, f"/tables/{table}/state.json"), then) == then
    page.locator("#set-aside").click()
    expect(page.get_by_text("before a backup took their place")).to_be_visible()
    assert flaws(page) == []
    tap(page, "Add them to my games")
    expect(page.locator(".set-aside")).to_have_count(0)
    backup = downloaded(page, page.get_by_role("link", name="Save a backup"))

    def results(file):
        games = sheetgen_json("history", "--data", file)["games"]
        return [json.dumps([game["played"], game["players"]]) for game in games]

    assert sorted(results(backup)) == sorted(results(first) + results(last))


# All that a page can read of the browser's storage, as text.
ALL_THAT_IS_KEPT = """async () => {
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await done(indexedDB.open((await indexedDB.databases())[0].name));
  const blocks = await done(database.transaction("blocks").objectStore("blocks").getAll());
  return (await new Blob(blocks).text()) + JSON.stringify([localStorage, sessionStorage, history.state]);
}"""  # noqa: E501


def test_erased_names_are_in_nothing_that_the_app_keeps(host, phone):
    page = phone.open(host.link)
    follow(page, "/print")
    page.locator("#name-box").fill("Quirinus")
    page.wait_for_function("JSON.stringify(sessionStorage).includes('Quirinus')")
    go_home(page)
    begin(page, "tally")
    tally(page, {"Quirinus": "6"})
    page.wait_for_function("JSON.stringify(localStorage).includes('Quirinus')")
    assert "SQLite format 3" in page.evaluate(ALL_THAT_IS_KEPT)
    tap(page, "Past games")
    follow(page, "/games/1")
    tap(page, "Erase this game for good")
    tap(page, "Erase for good")
    expect(page).to_have_url(re.compile("/history$"))
    assert "quirinus" not in page.evaluate(ALL_THAT_IS_KEPT).lower()
    page.wait_for_function("JSON.stringify(localStorage).includes('Roll the dice')")
    assert "quirinus" not in page.evaluate(ALL_THAT_IS_KEPT).lower()


def test_a_damaged_store_is_left_as_it_is_and_can_be_set_aside(host, phone):
    damaged = sample_store("store-1.sql", "first.sqlite3").read_bytes()[:9001]
    page = opened_with({"games.sqlite3": damaged}, phone, host)
    expect(page.get_by_text("The games on this device cannot be read")).to_be_visible()
    saved = downloaded(page, page.get_by_role("link", name="Save a backup"))
    assert saved.read_bytes() == damaged
    tap(page, "Set them aside and start afresh")
    begin(page, "paper")
    assert len(throw(page, 1)) == 6


def test_a_second_tab_takes_the_games_over_and_gives_them_back(host, phone):
    first = phone.open(host.link)
    begin(first, "paper")
    lying = throw(first, 1)
    second = phone.open(first.url)
    assert dice(running(second)) == lying
    lying = throw(second, 2)
    expect(first.get_by_role("heading", name="The app is open in another tab")).to_be_visible()
    assert flaws(first) == []
    tap(first, "Continue here")
    at_turn(running(first), 2)
    assert dice(first) == lying


def test_a_tab_that_did_not_hear_of_the_second_cannot_write(host, phone):
    phone.start()
    phone.context.add_init_script("BroadcastChannel.prototype.postMessage = () => {}")
    first = phone.open(host.link)
    begin(first, "paper")
    throw(first, 1)
    second = running(phone.open(first.url))
    lying = throw(second, 2)
    first.locator("#throwing button").first.click()
    expect(first.locator("#notice")).to_contain_text("open in another tab, so that was not saved")
    at_turn(first, 1)
    second.reload()
    assert dice(running(second)) == lying


def test_full_storage_refuses_the_tap_and_the_game_goes_on_when_there_is_room(host, new_device):
    phone = new_device(service_workers="block")
    page = phone.open(host.link + "licences-en.html")
    browser, origin = phone.context.new_cdp_session(page), page.evaluate("origin")
    browser.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1_000_000})
    page.goto(host.link)
    begin(page, "paper")
    lying = throw(page, 1)
    browser.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    page.evaluate(USE_UP)
    page.locator("#throwing button").first.click()
    expect(page.locator("#notice")).to_contain_text("storage is full, so that was not saved")
    at_turn(page, 1)
    assert dice(page) == lying
    browser.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    lying = throw(page, 2)
    page.reload()
    at_turn(running(page), 2)
    assert dice(page) == lying


# Chromium remembers for a while that there was room. A write past that makes it look again.
USE_UP = """async () => {
  const opening = indexedDB.open("ballast");
  opening.onupgradeneeded = () => opening.result.createObjectStore("all");
  await new Promise((resolve) => (opening.onsuccess = opening.onerror = resolve));
  const writing = opening.result?.transaction("all", "readwrite");
  writing?.objectStore("all").put(new Blob([new Uint8Array(2e6)]), 1);
  if (writing) await new Promise((resolve) => (writing.oncomplete = writing.onabort = resolve));
}"""


def test_storage_that_was_cleared_in_mid_game_is_written_again_whole(host, phone):
    page = phone.open(host.link)
    begin(page, "paper")
    throw(page, 1)
    wanted = {"origin": page.evaluate("origin"), "storageTypes": "indexeddb"}
    phone.context.new_cdp_session(page).send("Storage.clearDataForOrigin", wanted)
    lying = throw(page, 2)
    page.reload()
    at_turn(running(page), 2)
    assert dice(page) == lying


# As Safari after a spell in the background: nothing works again until the page is reloaded.
LOSE_THE_CONNECTION = """() => {
  const failing = (name) => () => { throw new DOMException("Connection lost", name); };
  IDBDatabase.prototype.transaction = failing("InvalidStateError");
  IDBFactory.prototype.open = failing("UnknownError");
}"""


def test_a_lost_connection_to_the_storage_reloads_the_same_game_once(host, phone):
    page = phone.open(host.link)
    begin(page, "paper")
    lying, notice = throw(page, 1), page.locator("#notice")

    def tap_without_storage():
        page.workers[-1].evaluate(LOSE_THE_CONNECTION)
        page.locator("#throwing button").first.click()

    tap_without_storage()
    expect(notice).to_contain_text("your last tap was not saved", timeout=PATIENCE)
    at_turn(page, 1)
    assert dice(page) == lying
    page.evaluate("window.sameDocument = true")
    tap_without_storage()
    expect(notice).to_contain_text("Close the app and open it again")
    assert page.evaluate("window.sameDocument")
    page.reload()
    throw(running(page), 2)
    tap_without_storage()  # after a write that worked, it is a new loss
    expect(notice).to_contain_text("your last tap was not saved", timeout=PATIENCE)
    at_turn(page, 2)


def test_forbidden_storage_is_said_and_one_may_play_without(host, phone):
    (phone.profile / "Default").mkdir(parents=True)
    no_site_data = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (phone.profile / "Default" / "Preferences").write_text(json.dumps(no_site_data))
    page = phone.open(host.link)
    heading = page.get_by_role("heading", name="This browser does not let the app save")
    expect(heading).to_be_visible(timeout=PATIENCE)
    tap(page, "Play without saving")
    begin(page, "paper")
    assert len(throw(page, 1)) == 6
    expect(page.get_by_text("Games are not being saved.")).to_be_visible()
