"""Without a network, and when a new version comes."""

import re
import shutil
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from sheetgen import __version__
from tests.helpers import ROOT, sheetgen, sheetgen_json
from tests.offline_app.hosting import PATIENCE, running
from tests.offline_app.playing import (
    begin,
    dice,
    downloaded,
    follow,
    go_home,
    ranking,
    tally,
    throw,
)
from tests.web.browsing import tap
from tools.app_builder.assemble import service_worker
from tools.app_builder.tools import files_in

pytestmark = [pytest.mark.browser, pytest.mark.slow]

SHEETS = {"Ana": "6 5 4 3 2 1  6 x 4", "Jürgen": "x 5 2 3 x 1"}
TOTALS = {"Ana": (21 + 21) + (10 + 3), "Jürgen": 11 + 6}


def test_an_evening_without_the_file_server_outlasts_a_killed_browser(host, phone):
    page = running(phone.open(host.link), "offline-ready")
    expect(page.get_by_text("Ready to play offline", exact=True)).to_be_visible()
    host.stop()
    phone.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()

    follow(page, "/print")
    page.locator("#name-box").fill("Ana, Jürgen")
    page.get_by_label("Add a rule card").check()
    page.get_by_label("Corner marks and code").check()
    page.get_by_text("Dice of other colours").click()
    page.get_by_label("Die 4", exact=True).select_option("orange")
    printed = downloaded(page, page.locator("#download"))
    choices = ("--rules", "--marks", "--colours", "yellow,blue,white,orange,green,black")
    sheetgen("generate", "--names", "Ana, Jürgen", "--paper", "a4", *choices)
    assert printed.read_bytes() == Path("output/sheets.pdf").read_bytes()

    go_home(page)
    begin(page, "paper")
    for turn in (1, 2, 3):
        throw(page, turn)
    follow(page, "/tally")
    tally(page, SHEETS)
    assert ranking(page) == TOTALS
    go_home(page)
    begin(page, "paper")
    lying, table = throw(page, 1), page.url
    phone.kill()

    page = running(phone.open(table))
    assert dice(page) == lying
    go_home(page)
    follow(page, "/history")
    follow(page, "/games/1")
    assert ranking(page) == TOTALS


def test_deleted_caches_are_filled_again_and_then_every_file_can_be_saved_offline(host, phone):
    page = running(phone.open(host.link), "offline-ready")
    begin(page, "tally")
    tally(page, {"Ana": "6"})
    go_home(page)
    page.evaluate("caches.keys().then((names) => Promise.all(names.map((n) => caches.delete(n))))")
    browser = phone.context.new_cdp_session(page)
    browser.send("Network.clearBrowserCache")
    ready, refused = (
        page.get_by_text("Ready to play offline", exact=True),
        threading.Event(),
    )

    def slow_and_then_broken(path):
        return "numpy" not in path or not refused.wait(PATIENCE / 1000)

    host.answers = slow_and_then_broken
    try:
        page.reload()
        page.wait_for_function("document.documentElement.style.getPropertyValue('--saved') > 0.5")
        expect(page.get_by_text("Getting ready to play offline")).to_be_in_viewport()
        expect(ready).to_be_hidden()
    finally:
        refused.set()
    expect(page.get_by_text("Go online once")).to_be_in_viewport()
    expect(ready).to_be_hidden()
    host.answers = lambda path: True
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(ready).to_be_in_viewport(timeout=PATIENCE)

    host.stop()
    browser.send("Network.clearBrowserCache")
    page.reload()
    running(page, "offline-ready").locator("#ready-made summary").click()
    ready_made = downloaded(page, page.locator("#ready-made").get_by_text("A4, colour"))
    assert ready_made.read_bytes() == (ROOT / "ready-made/twenty-one-en-a4-colour.pdf").read_bytes()
    follow(page, "/print")
    page.locator("#name-box").fill("Ana, Jürgen")
    [printed] = PdfReader(downloaded(page, page.locator("#download"))).pages
    assert "Jürgen" in printed.extract_text()
    go_home(page)
    follow(page, "/backup")
    backup = downloaded(page, page.get_by_role("link", name="Save a backup"))
    [game] = sheetgen_json("history", "--data", backup)["games"]
    assert game["players"][0]["total"] == 6 + 1


def next_version(site, name):
    """The site with another start page and another style sheet, as its builder would list them."""
    shutil.copytree(site, name)
    files = files_in(site)
    version = re.search(rb'VERSION = "(\w+)"', files.pop("service_worker.js"))[1]
    style = f"static/{name}/new.css"
    files[style] = f"h1.{name} {{ color: gold }}".encode()
    files["index.html"] = files["index.html"].replace(version, name.encode())
    files["service_worker.js"] = service_worker(name, files)
    for path in (style, "index.html", "service_worker.js"):
        Path(name, path).parent.mkdir(exist_ok=True)
        Path(name, path).write_bytes(files[path])
    return Path(name).resolve()


def look_for_an_update(page):
    """What a browser does by itself after an opening. Gives the new service worker's fate.

    Twice, because a look joins one that is under way, which may have found an earlier version.
    """
    for _ in range(2):
        fate = page.evaluate("""async () => {
          const registration = await navigator.serviceWorker.ready;
          await registration.update();
          const worker = registration.installing ?? registration.waiting ?? registration.active;
          while (!["activated", "redundant"].includes(worker.state)) {
            await new Promise((resolve) => (worker.onstatechange = resolve));
          }
          return worker.state;
        }""")
    return fate


def version_after_opening(page):
    page.reload()
    return running(page).evaluate("JSON.parse(document.getElementById('build').text).version")


def test_a_new_version_comes_whole_and_after_the_game_and_keeps_it(site, host, phone):
    page = running(phone.open(host.link), "offline-ready")
    first = page.evaluate("JSON.parse(document.getElementById('build').text).version")
    second = next_version(site, "second")
    (second / "static/second/new.css").write_bytes(b"h1.second { col")
    host.publish(second)
    assert look_for_an_update(page) == "redundant"
    assert "/static/second/new.css" in host.asked
    assert version_after_opening(page) == first
    expect(page.locator("#version")).to_contain_text(f"Version {__version__} ({first})")
    expect(running(page, "offline-ready").locator("#update")).to_be_hidden()

    begin(page, "paper")
    lying = throw(page, 1)
    host.asked.clear()
    host.publish(next_version(site, "third"))
    phone.context.new_cdp_session(page).send("Network.clearBrowserCache")
    assert look_for_an_update(page) == "activated"
    assert "/static/third/new.css" in host.asked
    assert not [path for path in host.asked if path.startswith(("/runtime", "/bundles"))]
    host.stop()
    assert version_after_opening(page) == first
    assert dice(page) == lying
    go_home(page)
    expect(page.get_by_text("A new version is waiting")).to_be_visible()
    follow(page, "/tables/1")

    follow(page, "/tally")
    tally(page, SHEETS)
    assert ranking(page) == TOTALS
    assert version_after_opening(page) == "third"
    assert ranking(page) == TOTALS
    kept = page.evaluate("caches.keys()")
    assert [name.split()[-1] for name in kept if name.startswith("version")] == ["third"]


def test_a_waiting_version_can_be_taken_in_mid_game(site, host, phone):
    page = running(phone.open(host.link), "offline-ready")
    begin(page, "paper")
    lying = throw(page, 1)
    go_home(page)
    host.publish(next_version(site, "second"))
    page.evaluate(
        "document.dispatchEvent(new Event('visibilitychange'))"
    )  # back from the background
    tap(page, "Update now")
    expect(page.locator("#version")).to_contain_text("(second)", timeout=PATIENCE)
    expect(running(page, "offline-ready").locator("#update")).to_be_hidden()
    follow(page, "/tables/1")
    assert dice(page) == lying
