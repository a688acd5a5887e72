"""From the first look at the app to its first throw, and where that cannot be."""

import threading

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.offline_app.hosting import PATIENCE, running
from tests.offline_app.playing import begin, downloaded, follow, go_home, throw
from tests.web.browsing import add, flaws

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def heavy(host):
    names = {path.removeprefix("/bundles/").split("-")[0] for path in host.asked}
    return names & {"paper", "workbook", "numpy"}


def test_the_start_page_is_there_before_python_and_keeps_a_tap(host, new_device, server):
    arrived = threading.Event()
    host.answers = lambda path: not path.endswith(".wasm") or arrived.wait(PATIENCE / 1000)
    page = new_device(locale="es-MX").open(host.link)
    try:
        served = new_device(locale="es-MX").open(server.link.replace("127.0.0.1", "localhost"))
        titles = page.locator("#begin b").all_inner_texts()
        assert len(titles) >= 5 and titles == served.locator("#begin b").all_inner_texts()
        progress = page.get_by_role("progressbar")
        expect(progress).not_to_have_js_property("value", 0)
        assert progress.evaluate("bar => bar.value") < 0.8
        assert flaws(page) == []
        page.locator("#languages summary").click()
        page.get_by_role("button", name="Deutsch").click()
        begin(page, "tally")
        begin(page, "paper")
        expect(page.get_by_text("gleich geht’s los")).to_be_visible()
    finally:
        arrived.set()
    expect(running(page).locator("#throw")).to_have_text("Würfeln")
    expect(progress).to_have_count(0)
    go_home(page)
    expect(page.locator("#tables li")).to_have_count(1)
    follow(page, "/print")
    expect(page.locator("[name=paper]:checked")).to_have_value("letter")


def test_heavy_packages_come_when_needed_and_a_failed_download_can_be_repeated(host, new_device):
    page = new_device(service_workers="block").open(host.link)
    begin(page, "paper")
    throw(page, 1)
    assert heavy(host) == set()
    host.answers = lambda path: not path.startswith("/bundles")
    go_home(page)
    follow(page, "/print")
    expect(page.locator("#caption")).to_contain_text("not on the device yet")
    host.answers = lambda path: True
    page.locator("#name-box").fill("Ana, Ben")
    expect(page.locator("#caption")).to_contain_text("2 sheets", timeout=PATIENCE)
    assert heavy(host) == {"paper"}


def test_the_dice_come_from_the_browsers_cryptographic_source(host, phone):
    games = []
    for _ in range(2):
        page = phone.open(host.link)
        begin(page, "paper")
        games.append([throw(page, turn) for turn in (1, 2, 3)])
    assert games[0] != games[1]
    [worker] = page.workers
    worker.evaluate("() => { crypto.getRandomValues = (bytes) => bytes.fill(0b10000000) }")
    assert set(throw(page, 4).values()) == {5}  # the first three bits are 4, and faces count from 1


def plain_message(page):
    panel = page.locator("[data-panel=cannot][lang=en]")
    expect(panel).to_contain_text("This browser cannot run the app")
    expect(panel).to_be_visible(timeout=PATIENCE)
    expect(page.locator("#begin")).to_be_hidden()
    assert len(PdfReader(downloaded(page, panel.get_by_role("link", name="A4, colour"))).pages) == 4


def test_a_browser_without_javascript_gets_the_ready_made_sheets(host, new_device):
    plain_message(new_device(java_script_enabled=False).open(host.link))


def test_a_browser_without_webassembly_gets_the_ready_made_sheets(host, phone):
    phone.start()
    phone.context.add_init_script("delete window.WebAssembly")
    page = phone.open(host.link)
    plain_message(page)
    assert flaws(page) == []


@pytest.mark.parametrize("unreadable", ["app.js", "worker.js", "pyodide.asm.wasm"])
def test_a_browser_that_cannot_read_our_code_gets_them_too(unreadable, host, phone):
    phone.start()
    phone.context.route(
        f"**/{unreadable}", lambda route: route.fulfill(body="?!", content_type="text/javascript")
    )
    plain_message(phone.open(host.link))
    assert all(error.name == "SyntaxError" for error in phone.errors)
    phone.errors.clear()


def test_a_broken_connection_is_not_blamed_on_the_browser(host, phone):
    host.answers = lambda path: not path.endswith(".zip")
    page = phone.open(host.link)
    expect(page.get_by_role("heading", name="The app could not be loaded")).to_be_visible()
    host.answers = lambda path: True
    page.get_by_role("button", name="Try again").click()
    begin(page, "paper")
    assert len(throw(page, 1)) == 6


def test_what_needs_a_server_is_left_out_with_a_line_on_how_to_get_it(host, phone):
    page = phone.open(host.link)
    expect(page.get_by_text("run “sheetgen serve” on a computer")).to_be_visible()
    begin(page, "tally")
    add(page, "Ana")
    expect(page.locator("img, #who, #invite")).to_have_count(0)
    page.get_by_role("link", name="Ana").click()
    expect(page.locator("#pad")).to_be_visible()
    expect(page.locator("#photo")).to_have_count(0)
    go_home(page)
    follow(page, "/print")
    expect(page.locator("#order")).to_contain_text("sheetgen serve")
    expect(page.locator("img")).to_have_count(0)
