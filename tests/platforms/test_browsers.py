"""A game, a tally and a print, on the served table and in the app, in WebKit and in Firefox."""

import re
import sys
from contextlib import contextmanager
from functools import partial
from http.server import ThreadingHTTPServer
from threading import Thread

import pytest
from selenium.webdriver import Keys

from tests.platforms import browsers
from tests.platforms.machines import CACHE, ROOT, call
from tools.app_builder.preview import Files

BONUS = [0, 1, 3, 6, 10, 15, 21]
DELETE_CACHES = """
caches.keys().then((names) => Promise.all(names.map((name) => caches.delete(name)))).then(arguments[0])
"""  # noqa: E501
CATCH_DOWNLOAD = """
window.caught = null;
URL.createObjectURL = (file) => {
  file.slice(0, 4).text().then((start) => (window.caught = start));
  return "javascript:";
};
"""


@pytest.fixture(params=["webkit", "firefox"])
def page(request):
    with getattr(browsers, request.param)() as page:
        yield page


@pytest.fixture(scope="session")
def site():
    call(
        sys.executable,
        "-m",
        "tools.app_builder",
        "--out",
        CACHE / "host" / "games" / "kit",
        cwd=ROOT,
    )
    return CACHE / "host"


@contextmanager
def hosted(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=folder)) as host:
        Thread(target=host.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}/games/kit/"
        finally:
            host.shutdown()


def ranking(page):
    page.one("#ranking")
    return dict(
        zip(page.texts("#ranking .who"), map(int, page.texts("#ranking .points")), strict=True)
    )


def move(page, row):
    """Write every die that fits, or strike. ``row`` is kept apart from the page: face, printed."""
    page.one("#strike")
    colours = page.texts(".current .name")
    shown = page.script("return document.querySelector('#dice').textContent")
    faces = {colour: int(face) for colour, face in re.findall(r"([a-z]+)\s+(\d)", shown)}
    printed = dict(zip(colours, (6, 5, 4, 3, 2, 1), strict=True))
    free = [colour for colour in colours if colour not in row]
    fitting = [colour for colour in free if faces[colour] <= printed[colour]]
    assert [box.get_attribute("value") for box in page.all(".current [type=checkbox]")] == fitting
    for colour in fitting:
        page.tap(f".current label:has([value={colour}])")
    page.tap("#write" if fitting else "#strike")
    row |= {colour: (faces[colour], printed[colour]) for colour in fitting} or {free[0]: (0, None)}


def play_alone(page):
    """A whole game without paper. Gives the total, as added up here."""
    page.tap("[name=kind][value=paperless]")
    page.type("#name, #names", "Zoë" + Keys.ENTER)
    page.shows("#seats", "Zoë")
    page.tap("#start button")
    total, turn = 0, 0
    for _ in range(5):
        row = {}
        while len(row) < 6:
            turn += 1
            if turn > 1:
                page.tap("#throw")
            page.shows(".count", f"Turn {turn},")
            if turn == 1:
                page.tap("#aids a[href*=hint]")
                page.one("#hint summary")
            if page.all("#keep"):
                page.tap("#keep")
            move(page, row)
        hits = sum(face == printed for face, printed in row.values())
        total += sum(face for face, _ in row.values()) + BONUS[hits]
    assert (ranking(page), page.fits()) == ({"Zoë": total}, True)
    return total


def tally(page):
    page.tap("[name=kind][value=tally]")
    page.type("#names", "Ben")
    page.tap("#add button")
    page.tap("#sheets a")
    for key in "654321x523x1":
        page.tap(f"#keys button[value='{key}']")
    page.shows("#total", "59")  # 21 + 21, and 11 + 6
    assert page.fits()
    page.tap("#done button")


def home(page):
    page.tap(".brand")
    page.one("#begin")


def past_games(page):
    page.tap("#begin a[href$='/history']")
    page.shows("main", "Zoë")
    return page.texts("main")[0]


def start_of_download(page, control):
    page.one(control)
    page.script(CATCH_DOWNLOAD)
    page.tap(control)
    return page.until(lambda: page.script("return window.caught"), "download")


def test_the_served_table(page, server):
    page.browser.get(server.link)
    total = play_alone(page)
    home(page)
    tally(page)
    home(page)
    page.tap("#begin a[href$='/print']")
    page.until(
        lambda: page.script("return document.querySelector('#preview').naturalWidth"), "picture"
    )
    home(page)
    assert {str(total), "59"} <= set(re.findall(r"\d+", past_games(page)))


def test_the_served_table_shows_another_phones_throw(page, server):
    host = server.phone().open()
    page.browser.get(f"{server.link}{host.table}/screen")
    page.one("main")
    for turn in (1, 2):
        host.tap("throw")
        page.shows("main", f"Turn {turn},")


def test_the_app_plays_offline_and_keeps_its_games(page, site):
    with hosted(site) as link:
        page.browser.get(link)
        page.one("html.app-ready.app-offline-ready")
        page.browser.execute_async_script(DELETE_CACHES)
        page.reload()
        page.one("html.app-ready.app-offline-ready")
    page.reload()
    total = play_alone(page)
    home(page)
    tally(page)
    home(page)
    page.reload()
    assert {str(total), "59"} <= set(re.findall(r"\d+", past_games(page)))
    page.script("history.back()")
    page.one("#begin")
    page.tap("#ready-made summary")
    assert start_of_download(page, "#ready-made a") == "%PDF"
    page.tap("#app a[href$='/backup']")
    assert start_of_download(page, "a[href$='/backup/file']") == "SQLi"
    home(page)
    page.tap("#begin a[href$='/print']")
    assert start_of_download(page, "#download") == "%PDF"
