"""Mistakes, lost answers, Back and the big screen, in real Chromium."""

import random
import sys

import pytest
from playwright.sync_api import expect

from sheetgen.game import CLASSIC
from sheetgen.sets import arrange
from tests.web.browsing import add, begin, flaws, link_for_phones, tap
from tests.web.serving import Server

pytestmark = [pytest.mark.browser, pytest.mark.slow]

PROJECTOR = {"viewport": {"width": 1280, "height": 720}, "is_mobile": False, "has_touch": False}


@pytest.fixture
def keypad(server, scan_the_code):
    """Ana's sheet, on the phone that opened the tally."""
    page = scan_the_code(server)
    begin(page, "Tally a game")
    add(page, "Ana")
    page.get_by_role("link", name="Ana").click()
    expect(page.locator("#pad")).to_be_visible()
    return page


def first_row(page):
    return page.locator("#rows .row").first.locator(".entry")


def expect_numbers(page, numbers):
    expect(first_row(page)).to_contain_text([*numbers, *["open"] * (6 - len(numbers))])


def test_backspace_erases_and_every_key_lands_in_its_cell_though_an_answer_is_lost(keypad):
    keypad.keyboard.type("654")
    keypad.keyboard.press("Backspace")
    expect_numbers(keypad, "65")

    def lose_the_answer(route):
        keypad.request.post(
            route.request.url.replace("table.test", "127.0.0.1"),
            data=route.request.post_data,
            headers={
                "cookie": route.request.all_headers()["cookie"],
                "content-type": "application/x-www-form-urlencoded",
            },
            max_redirects=0,
        )
        route.abort()

    keypad.route("**/tables/1", lose_the_answer, times=1)
    keypad.keyboard.press("3")
    expect(keypad.get_by_text("No connection. Keep typing")).to_be_visible()
    keypad.keyboard.type("21")
    expect_numbers(keypad, "65321")
    expect(keypad.locator("#trouble")).to_be_hidden()


def test_a_slip_is_counted_with_one_tap_and_marked_in_the_ranking(keypad):
    keypad.keyboard.type("655")
    tap(keypad, "Count it anyway")
    expect_numbers(keypad, "655")
    tap(keypad, "Done")
    expect(keypad.locator("#ranking")).to_contain_text("5 is above the printed 4")
    expect(keypad.get_by_role("img", name="breaks a rule, counted anyway")).to_be_visible()
    assert flaws(keypad) == []


def test_the_question_about_a_slip_leaves_its_cell_in_sight(keypad):
    keypad.keyboard.type("654321" * 2 + "655")
    expect(keypad.locator("#trouble")).to_contain_text("row 3, cell 3: 5 is above the printed 4")
    cell, notice = (keypad.locator(s).bounding_box() for s in (".cell[aria-current]", "#dock"))
    assert 0 <= cell["y"] < cell["y"] + cell["height"] <= notice["y"]


def unsaved(page):
    return page.locator("[data-unsaved]").evaluate_all("all => all.map(e => e.dataset.unsaved)")


@pytest.mark.parametrize(
    ("settling", "row"),
    [
        (["Count it anyway"], "5452x1"),
        (["Correct it", "3"], "5432x1"),
        (["Discard the rest", "4"], "544..."),
        (["Delete"] * 4 + ["4"], "544..."),
    ],
)
def test_no_key_lands_until_the_refused_one_is_settled(server, keypad, settling, row):
    def saved():
        expect(keypad.locator("[data-unsaved]")).to_have_count(0)
        return server.phone().get("/tables/1/state.json").json()["players"][0]["cells"][0]

    keypad.keyboard.type("5452")
    expect(keypad.locator("#why")).to_contain_text("5 is above the printed 4")
    for key in ("struck", "1"):
        tap(keypad, key)
    assert unsaved(keypad) == ["5", "2", "✕", "1"]
    assert flaws(keypad) == []
    for button in settling:
        tap(keypad, button)
    assert saved() == row


def test_without_wifi_keys_show_at_once_and_a_tap_on_a_cell_keeps_its_place(keypad):
    keypad.context.set_offline(True)
    keypad.keyboard.type("654")
    keypad.get_by_role("link", name="Row 1, cell 2,").click()
    tap(keypad, "1")
    keypad.get_by_role("link", name="Row 1, cell 4,").click()
    tap(keypad, "3")
    expect(keypad.get_by_text("No connection. Keep typing")).to_be_visible()
    assert unsaved(keypad) == ["6", "1", "4", "3"]
    keypad.context.set_offline(False)
    expect(keypad.locator("[data-unsaved]")).to_have_count(0)
    expect_numbers(keypad, "6143")


def test_a_double_tap_while_correcting_changes_one_cell_and_typing_can_go_on(keypad):
    keypad.keyboard.type("6543")
    keypad.get_by_role("link", name="Row 1, cell 2,").click()
    keypad.get_by_role("button", name="1", exact=True).dblclick()
    tap(keypad, "Continue typing")
    tap(keypad, "2")
    expect_numbers(keypad, "61432")


def test_no_tab_breaks_its_word_on_a_phone_on_its_side(shared, scan_the_code):
    page = scan_the_code(shared, locale="es-ES", viewport={"width": 568, "height": 320})
    page.locator("[value=paper]").click()
    expect(page.locator("#dice")).to_be_visible()
    lines = """tabs => tabs.map(tab => {
        const word = document.createRange();
        word.selectNodeContents(tab);
        const lines = word.getClientRects();
        return lines[0].width <= tab.clientWidth && lines.length;
    })"""
    assert page.locator(".tabs a").evaluate_all(lines) == [1, 1, 1, 1]
    assert flaws(page) == []


def test_nothing_final_lies_under_the_finger_and_a_rematch_is_taken_back(keypad):
    keypad.keyboard.type("6\n")
    keypad.get_by_role("link", name="Ana").click()
    finger = keypad.locator("#all").bounding_box()
    tap(keypad, "All sheets")
    rematch = keypad.get_by_role("button", name="Rematch").bounding_box()
    assert rematch["x"] + rematch["width"] < finger["x"]
    tap(keypad, "Rematch")
    tap(keypad, "Back to the last game")
    expect(keypad.locator("#verdict")).to_have_text("Ana scores 7.")


def test_back_leads_towards_the_start_page(server, keypad, scan_the_code):
    for _ in range(2):
        tap(keypad, "Players")
        tap(keypad, "Tally")
        keypad.get_by_role("link", name="Ana").click()
        keypad.get_by_role("link", name="Row 1, cell 2,").click()
    expect(keypad.locator("[aria-current=true].cell")).to_contain_text("cell 2")
    keypad.evaluate("history.back()")
    expect(keypad.locator("#sheets")).to_be_visible()
    keypad.get_by_role("link", name="Ana").click()
    tap(keypad, "All sheets")
    expect(keypad.locator("#sheets")).to_be_visible()
    keypad.evaluate("history.back()")
    expect(keypad.locator("#begin")).to_be_visible()

    by_its_code = scan_the_code(server).context.new_page()
    by_its_code.goto(link_for_phones(server) + "/tables/1/tally")
    by_its_code.evaluate("history.back()")
    expect(by_its_code.locator("#begin")).to_be_visible()


def test_a_photo_may_come_from_the_gallery_and_its_error_leaves_the_button_free(keypad):
    assert keypad.locator("#photo").get_attribute("capture") is None
    keypad.locator("#photo").set_input_files({"name": "a.jpg", "mimeType": "", "buffer": b"no"})
    expect(keypad.locator("#notice")).to_contain_text("Take the photo again")
    button, notice = (keypad.locator(part).bounding_box() for part in (".camera", "#notice"))
    assert 0 < button["y"] < button["y"] + button["height"] < notice["y"]


def test_a_phone_on_its_side_keeps_clear_of_the_notch(keypad):
    keypad.set_viewport_size({"width": 800, "height": 360})
    insets = {"insets": {"left": 47, "right": 47, "bottom": 21}}
    keypad.context.new_cdp_session(keypad).send("Emulation.setSafeAreaInsetsOverride", insets)
    for tab, shown in (("Tally", "#sheets"), ("Dice", "#dice")):
        boxes = [c.bounding_box() for c in keypad.locator("a:visible, button:visible").all()]
        assert all(47 <= box["x"] <= 753 - box["width"] for box in boxes)
        tap(keypad, tab)
        expect(keypad.locator(shown)).to_be_visible()
    box = keypad.locator("#throw").bounding_box()
    assert (box["x"] + box["width"] <= 753, box["y"] + box["height"] <= 339) == (True, True)


def test_the_screen_is_kept_awake_at_a_table_where_the_browser_allows_it(shared, browser):
    with browser.new_context(permissions=["screen-wake-lock"]) as context:
        context.add_init_script("""const ask = navigator.wakeLock.request.bind(navigator.wakeLock);
            window.asked = []; navigator.wakeLock.request = k => (asked.push(k), ask(k));""")
        page = context.new_page()
        page.goto(shared.link.replace("127.0.0.1", "localhost"))
        assert page.evaluate("asked") == []
        begin(page, "Roll the dice")
        expect(page.locator("#dice")).to_be_visible()
        page.wait_for_load_state()
        assert page.evaluate("asked")[:1] == ["screen"]


def test_a_woken_page_is_current_without_waiting_for_its_stream(shared, scan_the_code):
    host, page = shared.phone().open(), scan_the_code(shared)
    page.route("**/events", lambda route: None)  # it never answers
    page.clock.install()
    page.goto(link_for_phones(shared) + host.table)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    host.tap("throw")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator(".count")).to_contain_text("Turn 1")


def test_a_name_that_is_typed_but_not_added_plays_too(shared, scan_the_code):
    page = scan_the_code(shared)
    begin(page, "Play without paper")
    add(page, "Ana")
    page.locator("#names").fill("Ben")
    tap(page, "Start solo")
    expect(page.locator("#progress .who")).to_have_text(["Ana", "Ben"])


def test_the_note_about_an_absent_host_comes_without_a_reload(tmp_path, scan_the_code):
    impatient = "from sheetgen.table import presence; presence.AWAY_MINUTES = 0.1\n"
    impatient += "presence._BRIEF_MINUTES = 0.05\n"
    program = [sys.executable, "-c", impatient + "from sheetgen.cli import main; main()"]
    with Server(tmp_path / "data", program=program) as server:
        host = server.phone().open()
        host.tap("add", names="Ben")
        with host.http.stream("GET", server.link + host.table + "/events"):
            ben = scan_the_code(server)
            tap(ben, "I am Ben")
            expect(ben.locator("#dice")).to_be_visible()
            assert ben.locator("#away").count() == 0
        tap(ben, "Take over as host")
        expect(ben.locator("#away")).to_have_count(0)
        host.tap("close", 403)


def test_the_big_screen_plays_by_keys_and_says_when_to_write(shared, scan_the_code):
    host = shared.phone().open()
    host.tap("add", names="Ana, Ben")
    wall = scan_the_code(shared, **PROJECTOR)
    wall.goto(link_for_phones(shared) + host.table + "/screen")

    def press(key):
        expect(wall.locator("#dock .primary")).to_be_enabled()
        wall.keyboard.press(key)

    press("Enter")
    expect(wall.locator("#turn h2")).to_have_text("Ana's turn")
    if not host.state()["standing"]:  # as they do by themselves with six 1s
        expect(wall.locator("#call")).not_to_contain_text("Everybody writes")
        press("k")
    expect(wall.locator("#call")).to_contain_text("Everybody writes")
    assert flaws(wall) == []
    press("?")
    expect(wall.locator("#bonus")).to_be_in_viewport()
    wall.keyboard.press("Escape")
    for seat in (0, 1):
        host.tap("total", seat=seat, total=60 + seat)
    expect(wall.locator("#ranking")).to_be_visible()
    press("Enter")
    expect(wall.locator("#call")).to_have_text("Ben throws next.")
    press("u")
    expect(wall.locator("#ranking")).to_be_visible()
    press("Escape")
    expect(wall.locator(".tabs")).to_be_visible()


def test_the_big_screen_starts_a_game_without_paper(shared, scan_the_code):
    host = shared.phone().open("paperless")
    host.tap("add", names="Ana, Ben")
    wall = scan_the_code(shared, **PROJECTOR)
    wall.goto(link_for_phones(shared) + host.table + "/screen")
    tap(wall, "Start with 2 players")
    expect(wall.locator("#turn h2")).to_have_text("Ana's turn")


@pytest.mark.parametrize("count", [6, 10, 28])
def test_the_big_screen_shows_the_whole_ranking(shared, scan_the_code, count):
    host, rng = shared.phone().open("tally"), random.Random(count)
    host.tap("add", names=", ".join(f"Pupil Number {n}" for n in range(count)))
    for game in range(2):
        if game:
            host.tap("rematch")
        for seat in range(count):
            host.tap("total", seat=seat, total=rng.randint(40, 160))
    wall = scan_the_code(shared, **PROJECTOR)
    wall.goto(link_for_phones(shared) + host.table + "/screen")
    lines = wall.locator(".podium bdi, .others li" if count <= 10 else "#ranking tbody tr")
    boxes = [line.bounding_box() for line in lines.all()]
    dock = wall.locator("#dock").bounding_box()
    assert len(boxes) == count
    assert all(box["height"] >= 24 and box["y"] + box["height"] <= dock["y"] for box in boxes)
    assert wall.evaluate("document.documentElement.scrollHeight") <= 720


@pytest.mark.parametrize("count", [12, 28, 40])
def test_a_sheet_begun_too_early_leaves_the_big_screen_whole_and_able_to_throw(
    shared, scan_the_code, count
):
    host = shared.phone().open()
    host.tap("add", names=", ".join(f"Pupil Number {n}" for n in range(count)))
    host.enter(0, "6", done=False)
    wall = scan_the_code(shared, **PROJECTOR)
    wall.goto(link_for_phones(shared) + host.table + "/screen")
    expect(wall.locator("#handed-in li")).to_have_count(count)
    assert wall.evaluate("document.documentElement.scrollHeight") <= 720
    wall.keyboard.press("Enter")
    expect(wall.locator("#dice")).to_be_visible()


def test_a_wrong_number_is_found_by_the_dice_and_the_note_leads_to_its_row(server, scan_the_code):
    host, sheets = server.phone().open(), list(arrange(CLASSIC).sheets[:2])
    host.tap("add", names="Ana, Ben")
    while not any(sheet.finished for sheet in sheets):
        host.tap("throw")
        dice = host.state()["dice"]
        sheets = [s.write(dice, w) if (w := s.writable(dice)) else s.strike() for s in sheets]
    for seat, sheet in enumerate(sheets):
        host.enter(seat, *([".x123456"[0 if c is None else c + 1] for c in r] for r in sheet.cells))
    assert [p["fits"] for p in host.state()["result"]["players"]] == [True, True]
    right = sheets[1].cells[0][0]
    for wrong in set(range(1, 7)) - {right}:
        host.tap("cell", seat=1, row=0, column=0, value=wrong)
        if False in [p["fits"] for p in host.state()["result"]["players"]]:
            break
    page = scan_the_code(server)
    cookie = {"name": "phone", "value": host.http.cookies["phone"], "domain": "table.test"}
    page.context.add_cookies([cookie | {"path": f"/{server.key}"}])
    page.goto(link_for_phones(server) + host.table + "/tally")
    expect(page.locator("#ranking .note")).to_contain_text("Ben, row")
    tap(page, "Show me")
    expect(page.locator("#typo")).to_contain_text("A typo?")
    page.get_by_role("link", name="Row 1, cell 1,").click()
    tap(page, str(right))
    expect(page.locator("#typo")).to_have_count(0)
    tap(page, "All sheets")
    expect(page.locator("#ranking li")).to_have_count(2)
    assert page.locator("#ranking .note, #ranking .mark, #sheets .rank .icon").count() == 0
