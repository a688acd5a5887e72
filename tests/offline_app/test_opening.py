"""From the first look at the app to its first throw, and where that cannot be."""

import re
import threading

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.offline_app.hosting import PATIENCE, running
from tests.offline_app.playing import begin, dice, downloaded, follow, go_home, tally, throw
from tests.web.browsing import add, flaws, tap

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
    assert page.url.endswith("/tables/1")  # the earlier tap opened no table
    go_home(page)
    follow(page, "/print")
    expect(page.locator("[name=paper]:checked")).to_have_value("letter")


def test_a_month_later_the_start_page_opens_with_the_game_and_does_not_move(host, new_device):
    page = running(new_device(service_workers="block").open(host.link))
    a_month_ago = "const now = Date.now; Date.now = () => now() - 30 * 86400e3"
    page.workers[0].evaluate(f"() => {{ {a_month_ago} }}")
    begin(page, "paper")
    lying = throw(page, 1)
    go_home(page)
    begin(page, "tally")
    tally(page, {"Ana": "6"})
    page.wait_for_function("Object.values(localStorage).join().includes('Ana scores 7')")
    arrived = threading.Event()
    host.answers = lambda path: not path.endswith(".wasm") or arrived.wait(PATIENCE / 1000)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    try:
        page.goto(host.link)
        expect(page.locator("#tables li")).to_contain_text(["Continue"])
        buttons, drawn = page.locator("#begin").bounding_box(), page.locator("#page")
        remembered = drawn.get_attribute("data-revision")
    finally:
        arrived.set()
    expect(drawn).not_to_have_attribute("data-revision", remembered, timeout=PATIENCE)
    assert page.locator("#begin").bounding_box() == buttons
    page.locator("#older summary").click()
    expect(page.locator("#older li")).to_contain_text([re.compile(r"Finished\s*Ana scores 7")])
    expect(page.locator("#older .primary")).to_have_count(0)
    assert flaws(page) == []
    follow(page, "/tables/1")
    assert dice(page) == lying
    hold = page.evaluate("caches.match('hold').then((kept) => kept.json())")
    assert 0 < hold["until"] < page.evaluate("Date.now()")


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


def test_what_needs_a_server_is_left_out_and_no_page_names_a_command(host, phone):
    page = phone.open(host.link)
    seen = [page.locator("body").text_content()]
    begin(page, "tally")
    add(page, "Ana")
    expect(page.locator("img, #who, #invite")).to_have_count(0)
    page.get_by_role("link", name="Ana").click()
    expect(page.locator("#pad")).to_be_visible()
    expect(page.locator("#photo")).to_have_count(0)
    follow(page, "/players")
    expect(page.locator(".tabs [aria-current]")).to_have_text("Players")
    seen.append(page.locator("#page").inner_html())
    go_home(page)
    follow(page, "/print")
    expect(page.locator("#order")).to_be_visible()
    expect(page.locator("img")).to_have_count(0)
    seen.append(page.locator("#page").inner_html())
    assert re.findall(r"sheetgen \w+|for everybody", "".join(seen)) == []


def test_the_way_to_the_home_screen_fits_the_browser(host, phone):
    host.answers = lambda path: not path.endswith(".wasm") or host.stopped.wait()
    phone.start()
    phone.context.add_init_script(  # Chromium's own offer comes when it likes
        "addEventListener('beforeinstallprompt', e => e.isTrusted && e.stopImmediatePropagation())"
    )
    page = phone.open(host.link)
    install, button = page.locator("#install"), page.get_by_role("button", name="Install")
    page.evaluate("""dispatchEvent(Object.assign(new Event("beforeinstallprompt"), {
        prompt: () => (window.prompted = true) }))""")
    button.click()
    assert page.evaluate("window.prompted")
    expect(install.get_by_text("Open the browser's menu")).to_be_visible()
    expect(install.get_by_role("listitem")).to_have_count(0)
    page.evaluate("dispatchEvent(new Event('appinstalled'))")
    expect(install).to_be_hidden()

    page.add_init_script("navigator.standalone = false")  # as on an iPhone
    page.reload()
    expect(install.get_by_role("listitem")).to_contain_text(["Share", "Add to Home Screen"])
    expect(install.get_by_text("Open the browser's menu")).to_be_hidden()


def test_back_leads_towards_the_start_page_and_nothing_is_announced_twice(host, phone):
    page = phone.open(host.link + "licences-en.html")

    def back_leads_to(*ends):
        for end in ends:
            page.wait_for_function("history.state.trail.at(-1).url === location.href")
            page.go_back()
            expect(page).to_have_url(re.compile(f"{end}$"))

    page.goto(host.link)
    begin(page, "paper")
    throw(page, 1)
    expect(page.locator("#said")).not_to_be_empty()
    go_home(page)
    expect(page.locator("#said")).to_be_empty()
    follow(page, "/tables/1")
    follow(page, "/tally")
    tally(page, {"Ana": "6"})
    tap(page, "Past games")
    follow(page, "/games/1")
    tap(page, "Past games")
    follow(page, "/backup")
    back_leads_to("/history", r"/tables/1/tally[^/]*", "/home")
    follow(page, "/print")
    page.get_by_text("Start page").click()
    tap(page, "Licences")
    page.get_by_text("Start page").click()
    follow(page, "/backup")
    page.get_by_text("Start page").click()
    expect(page.locator("#begin")).to_be_visible()
    back_leads_to("licences-en.html")  # where the visitor came from
