"""People at the table, in real Chromium."""

import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.scan.photos import photo_of
from tests.web.browsing import PHONE, add, begin, flaws, join, link_for_phones, tap
from tests.web.serving import Server

pytestmark = [pytest.mark.browser, pytest.mark.slow]

BONUS = [0, 1, 3, 6, 10, 15, 21]


@pytest.fixture
def one_row(tmp_path):
    """A server whose games are over after one row."""
    (tmp_path / "one-row.yaml").write_text("rows: [[6, 5, 4, 3, 2, 1]]")
    with Server(tmp_path / "data", "--layout", tmp_path / "one-row.yaml") as server:
        yield server


def dice(page):
    """The dice as a screen reader hears them."""
    return {
        colour: int(face)
        for colour, face in re.findall(r"([a-z]+)\s+(\d)", page.locator("#dice").text_content())
    }


def ranking(page):
    expect(page.locator("#ranking")).to_be_visible()
    names, totals = (
        page.locator(f"#ranking {part}").all_inner_texts() for part in (".who", ".points")
    )
    return dict(zip(names, map(int, totals), strict=True))


class Pencil:
    """Writes every die that fits, and keeps the player's row apart from the server."""

    def __init__(self, page):
        self.page, self.row = page, {}

    def move(self):
        page = self.page
        expect(page.locator("#strike")).to_be_visible()
        colours, faces = page.locator(".current .name").all_inner_texts(), dice(page)
        printed = dict(zip(colours, (6, 5, 4, 3, 2, 1), strict=True))
        free = [colour for colour in colours if colour not in self.row]
        fitting = [colour for colour in free if faces[colour] <= printed[colour]]
        offered = page.locator(".current").get_by_role("checkbox").all()
        assert [box.get_attribute("value") for box in offered] == fitting
        for box in offered:
            box.check()
        tap(page, "Write" if fitting else f"Strike {free[0]}")
        self.row |= {c: (faces[c], printed[c]) for c in fitting} or {free[0]: (0, None)}
        expect(page.locator("#strike")).to_have_count(0)

    @property
    def total(self):
        hits = sum(face == printed for face, printed in self.row.values())
        return sum(face for face, _ in self.row.values()) + BONUS[hits]


def keep(page, turn):
    expect(page.locator(".count")).to_contain_text(f"Turn {turn},")
    if page.locator("#keep").count():  # six 1s stand by themselves
        tap(page, "Keep the dice")


def test_three_phones_play_a_whole_game_and_a_rematch_begins(one_row, scan_the_code):
    ana = scan_the_code(one_row)
    assert ana.evaluate("[isSecureContext, 'randomUUID' in crypto]") == [False, False]
    begin(ana, "Play without paper")
    join(ana, "Ana")
    add(ana, "Ben")
    ben, cy = scan_the_code(one_row), scan_the_code(one_row)
    tap(ben, "I am Ben")
    cy.get_by_role("link", name="Join").click()
    join(cy, "Cy")
    tap(ana, "Start with 3 players")

    players = {"Ana": Pencil(ana), "Ben": Pencil(ben), "Cy": Pencil(cy)}
    for turn, name in enumerate(list(players) * 2, 1):
        if turn > 1:
            tap(players[name].page, f"{name} throws")
        keep(players[name].page, turn)
        players["Ana"].move()
        players["Ben"].move()
        expect(ben.locator(".status")).to_have_text("Waiting for Cy.")
        cy.reload()
        assert dice(ana) == dice(ben) == dice(cy)
        players["Cy"].move()
        if any(len(pencil.row) == 6 for pencil in players.values()):
            break
    for page in (ana, ben, cy):
        assert ranking(page) == {name: pencil.total for name, pencil in players.items()}
    tap(ana, "Rematch")
    tap(ana, "Start with 3 players")
    expect(cy.locator("#turn h2")).to_have_text("Ben's turn")


def test_a_game_against_an_opponent_with_a_hint_and_a_review(one_row, scan_the_code):
    ana = scan_the_code(one_row)
    begin(ana, "Play without paper")
    join(ana, "Ana")
    tap(ana, "Hard")
    tap(ana, "Start with 2 players")
    ana.set_viewport_size({"width": 360, "height": 560})  # too low for the whole page
    tap(ana, "Hint")
    expect(ana.locator("#hint")).to_contain_text(re.compile("Throw again|Write|Strike"))
    dice, advice, dock = (
        ana.locator(s).first.bounding_box() for s in ("#dice", "#hint summary", "#dock")
    )
    assert dice["y"] >= 0 and advice["y"] + advice["height"] <= dock["y"]
    ana.set_viewport_size(PHONE["viewport"])
    expect(ana.locator("#hint p").first).to_be_hidden()
    ana.locator("#hint summary").click()
    expect(ana.locator("#hint p").last).to_be_visible()
    assert flaws(ana) == []
    tap(ana, "Players")
    with ana.expect_response(lambda response: response.request.method == "POST"):
        ana.get_by_role("switch", name="Opponents play without pauses").check()
    tap(ana, "Game")
    for turn in range(1, 7):  # striking out good dice costs points
        if turn % 2:
            if turn > 1:
                tap(ana, "Ana throws")
            keep(ana, turn)
        expect(ana.locator(".count")).to_contain_text(f"Turn {turn},")
        ana.locator("#strike").click()
        ended, next_turn = ana.locator("#ranking"), ana.get_by_text(f"Turn {turn + 1},")
        expect(ended.or_(ana.locator("#throw")).or_(next_turn).first).to_be_visible()
        if ended.count():
            break
    scores = ranking(ana)
    assert scores["Robo Ace"] > scores["Ana"] == 0
    lessons = ana.locator(".lesson > p").all_inner_texts()
    costs = [float(re.search(r"cost about ([\d.]+) points", lesson)[1]) for lesson in lessons]
    assert 1 <= len(costs) <= 3
    assert costs == sorted(costs, reverse=True)
    assert flaws(ana) == []


def test_two_phones_tally_a_paper_game_at_once_and_correct_a_cell(server, scan_the_code):
    ana = scan_the_code(server)
    begin(ana, "Tally a game")
    add(ana, "Ana, Ben")
    ben = scan_the_code(server)
    tap(ben, "I am Ben")
    expect(ben.locator("#owner")).to_contain_text("Ben")  # joining a tally lands on it
    ana.get_by_role("link", name="Ana").click()
    for key in ("struck", "5", "2"):
        tap(ana, key)
    ben.keyboard.type("654321x5")  # faster than the server answers
    expect(ana.locator("#total")).to_have_text("8")
    expect(ana.locator("#keys button:not(.unlikely)")).to_have_text(
        ["1", "2", "3", "struck", "open"]
    )
    ana.keyboard.press("4")
    expect(ana.locator("#trouble")).to_contain_text("4 is above the printed 3")
    for key in ("Correct it", "3", "struck", "1"):
        tap(ana, key)
    expect(ben.locator("#total")).to_have_text("48")
    ben.get_by_role("link", name="Row 1, cell 1,").click()
    tap(ben, "2")
    expect(ben.locator("#total")).to_have_text("38")
    expect(ben.locator("[aria-current=true].cell")).to_have_count(0)
    tap(ben, "Done")
    tap(ana, "Done")
    assert ranking(ana) == ranking(ben) == {"Ben": 17 + 15 + 6, "Ana": 17}
    assert ben.locator("#ranking dd").all_inner_texts()[:3] == ["32", "6", "–"]
    tap(ana, "Rematch")
    expect(ben.locator("#sheets")).to_contain_text("not entered yet")


def test_a_photo_is_uploaded_a_question_answered_and_the_total_is_right(server, scan_the_code):
    ana = scan_the_code(server)
    begin(ana, "Tally a game")
    add(ana, "Ana")
    ana.get_by_role("link", name="Ana").click()
    photo = {"name": "sheet.jpg", "mimeType": "image/jpeg", "buffer": photo_of(doubtful=[(1, 2)])}
    with ana.expect_response(lambda answer: "/photo/0" in answer.url) as picture:
        ana.get_by_label("Photo").set_input_files(photo)
    assert picture.value.body().startswith(b"\xff\xd8")
    expect(ana.locator("#question")).to_contain_text("Row 2, cell 3")
    expect(ana.locator("#question .shot")).to_be_visible()
    expect(ana.locator("#sum")).to_contain_text("Provisional total")
    assert flaws(ana) == []
    tap(ana, "2")
    expect(ana.locator("#compare")).to_be_visible()
    expect(ana.locator("#rows .shot")).to_have_count(30)
    assert flaws(ana) == []
    for key, total in (("5", "91"), ("6", "98")):  # a cell that was not asked about
        ana.get_by_role("link", name="Row 1, cell 1,").click()
        tap(ana, key)
        expect(ana.locator("#total")).to_have_text(total)
    tap(ana, "Confirm")
    assert ranking(ana) == {"Ana": 42 + (11 + 6) + (15 + 3) + (9 + 1) + (8 + 3)}

    # The next game must not land on this one: the dice offer a rematch, and a photo asks first.
    ana.get_by_role("link", name="Dice", exact=True).click()
    expect(ana.locator("#dice")).to_be_visible()
    expect(ana.locator("#dock button")).to_have_text(["Rematch"])
    ana.get_by_role("link", name="Tally", exact=True).click()
    ana.get_by_role("link", name="Ana").click()
    with ana.expect_event("dialog") as asked:
        ana.get_by_label("Photo").set_input_files(photo)
    assert asked.value.message.startswith("Replace what was entered for Ana")


def test_the_print_form_shows_the_sheet_and_then_the_pdf(shared, scan_the_code):
    page = scan_the_code(shared)
    page.get_by_role("link", name="Print sheets").click()
    page.get_by_label("Copies").fill("500")
    expect(page.locator("#caption")).to_contain_text("1 to 1000 sheets")
    page.get_by_label("Copies").fill("")
    page.get_by_label("Names").fill("Ana, Ben, Zoë")
    expect(page.locator("#caption")).to_contain_text("3 sheets on 2")
    expect(page.locator("#preview")).to_have_attribute("src", re.compile("^blob:"))
    expect(page.locator("#preview")).not_to_have_js_property("naturalWidth", 0)
    tap(page, "Show the PDF")  # Chrome would block a download over plain HTTP
    page.wait_for_function("() => document.contentType === 'application/pdf'")
    page.go_back()
    expect(page.get_by_label("Names")).to_have_value("Ana, Ben, Zoë")


def test_a_double_tap_is_one_throw_however_fast_the_answer_comes(shared, scan_the_code):
    page = scan_the_code(shared)
    begin(page, "Roll the dice")
    expect(page.locator("#throw")).to_be_enabled()
    box = page.locator("#throw").bounding_box()
    page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    second_tap = """() => new Promise(done => {
        const look = () => document.querySelector(".count") ? done(tap()) : setTimeout(look);
        const tap = () => document.querySelector("#throwing button").click();
        look();
    })"""
    page.evaluate(second_tap)
    expect(page.locator("#dock .primary")).to_be_enabled()
    page.reload()
    expect(page.locator(".count")).to_have_text("Turn 1, throw 1 of 3")


def test_a_phone_catches_up_after_lost_wifi_and_a_killed_server(server, scan_the_code):
    host = server.phone().open()
    host.tap("add", names="Ana")
    page = scan_the_code(server)
    page.get_by_role("link", name="Join").click()
    expect(page.locator("#dice")).to_be_visible()
    server.end()
    expect(page.locator("#notice")).to_contain_text("No connection")
    page.context.set_offline(True)
    server.start()
    host.tap("throw")
    page.context.set_offline(False)
    expect(page.locator(".count")).to_contain_text("Turn 1")
    expect(page.locator("#notice")).to_be_empty()
    assert dice(page) == host.state()["dice"]


def test_the_keyboard_plays_the_dice_are_spoken_and_nothing_moves_on_request(shared, scan_the_code):
    page = scan_the_code(shared, reduced_motion="reduce")
    begin(page, "Roll the dice")
    page.locator("#throw").focus()
    for turn in (1, 2):
        expect(page.locator("#throw")).to_be_enabled()
        page.keyboard.press("Enter")
        expect(page.locator("#said")).to_contain_text(f"Turn {turn}, throw 1 of 3: yellow")
        assert f"black {dice(page)['black']}." in page.locator("#said").text_content()
        assert page.evaluate("document.getAnimations().length") == 0
        if page.locator("#keep").count():  # six 1s stand by themselves
            expect(page.locator("#keep")).to_be_enabled()
            for key in ("Tab", "Tab", "Enter"):
                page.keyboard.press(key)
            expect(page.locator("#said")).to_have_text("Everybody writes!")
        page.keyboard.press("Tab")


def test_the_dice_roll_without_javascript(shared, scan_the_code):
    page = scan_the_code(shared, java_script_enabled=False)
    begin(page, "Roll the dice")
    tap(page, "Throw the dice")
    assert len(dice(page)) == 6


def test_a_page_of_another_site_cannot_throw(shared, scan_the_code):
    page = scan_the_code(shared)
    begin(page, "Roll the dice")
    expect(page.locator("#throw")).to_be_visible()
    table = page.url
    form = f'<form method=post action="{table}"><input name=do value=throw>'
    form += "<input name=moment value=0><button>Win a prize</button></form>"

    class OtherSite(BaseHTTPRequestHandler):
        def do_GET(self):
            self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n" + form.encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), OtherSite) as other:
        threading.Thread(target=other.serve_forever, daemon=True).start()
        lure = page.context.new_page()
        for name in ("other.test", "table.test"):  # another port of our host gets the cookie too
            lure.goto(f"http://{name}:{other.server_port}/")
            tap(lure, "Win a prize")
            expect(lure.locator("body")).to_contain_text("That came from another website")
        other.shutdown()
    page.reload()
    expect(page.locator("#turn")).to_have_text("Ready to roll")


@pytest.mark.parametrize(("scheme", "locale"), [("light", "es-ES"), ("dark", "de-DE")])
def test_every_screen_fits_a_small_phone_and_passes_axe(server, scan_the_code, scheme, locale):
    host, long_name = server.phone().open(), "Maximiliane Wolfeschlegelsteinhausenbergerdorff"
    host.tap("add", names=f"{long_name}, Ben")
    for do in ("throw", "throw"):
        host.tap(do)
    host.enter(0, "654321", "x5")
    host.enter(1, "x5.3")
    host.open("paperless").tap("add", names=f"{long_name}, Ben")
    host.tap("throw")
    server.phone().at(host).tap("claim", seat=1)
    host.open("paperless")

    page = scan_the_code(server, color_scheme=scheme, locale=locale, reduced_motion="reduce")
    cookie = {"name": "phone", "value": host.http.cookies["phone"], "domain": "table.test"}
    page.context.add_cookies([cookie | {"path": f"/{server.key}"}])
    paper = [f"/tables/1{view}" for view in ("", "/tally", "/players", "/rules", "/screen")]
    others = ["/tables/1/tally?game=1&seat=0&cell=8", "/tables/2", "/tables/3", "/tables/9"]
    for path in ["/home", "/rules", *paper, *others, "/print", "/history", "/games/1"]:
        page.goto(link_for_phones(server) + path)
        page.evaluate("document.querySelectorAll('main details').forEach(d => d.open = true)")
        assert flaws(page) == [], path


def test_one_phone_is_passed_round_while_a_projector_follows(shared, scan_the_code):
    phone = scan_the_code(shared)
    begin(phone, "Play without paper")
    add(phone, "Ana, Ben")
    projector = scan_the_code(shared, viewport={"width": 1280, "height": 720}, is_mobile=False)
    projector.goto(phone.url + "/screen")
    tap(phone, "Start with 2 players")
    keep(phone, 1)
    tap(phone, "Strike yellow")
    expect(phone.locator(".current .who")).to_have_text("Ana's sheet")
    tap(phone, "Ben's sheet")
    expect(phone.locator(".current .who")).to_have_text("Ben's sheet")
    expect(phone.locator(".status")).to_have_text("Your move, Ben.")
    expect(projector.locator("#call .status")).to_have_text("Waiting for Ben.")
    tap(phone, "Take back Ana's move")
    expect(projector.locator("#call .status")).to_have_text("Waiting for Ana and Ben.")
    for button in ("Strike yellow", "Ben's sheet", "Strike blue", "Ben throws"):
        tap(phone, button)
    for page in (phone, projector):
        expect(page.locator("#turn h2")).to_have_text("Ben's turn")
    assert dice(projector) == dice(phone)


def test_what_a_player_has_chosen_outlasts_the_moves_of_the_others(shared, scan_the_code):
    host = shared.phone().open("paperless")
    host.tap("join", name="Ana")
    ben = scan_the_code(shared)
    ben.goto(link_for_phones(shared) + host.table)
    ben.locator("#name").fill("Be")
    host.tap("add", names="Cy")
    expect(ben.locator("#seats")).to_contain_text("Cy")
    ben.keyboard.type("n\n")
    expect(ben.locator("#seats")).to_contain_text("Ben")
    host.tap("throw")
    under_the_six = ben.locator(".current").get_by_role("checkbox").first
    under_the_six.check()
    host.tap("keep")
    host.tap("strike", seat=0)
    expect(ben.locator("#progress")).to_contain_text("moved")
    expect(under_the_six).to_be_checked()
    expect(ben.locator("#strike")).to_be_disabled()
    under_the_six.uncheck()
    expect(ben.locator("#strike")).to_be_enabled()
    host.tap("close")
    expect(ben.locator("main")).to_contain_text("may have been closed")


def test_a_first_page_load_is_under_80_kb(shared, scan_the_code):
    page = scan_the_code(shared)
    sizes = """document.fonts.ready.then(() => performance.getEntries()
        .filter(entry => entry.encodedBodySize).map(entry => entry.encodedBodySize))"""
    loaded = page.evaluate(sizes)
    assert len(loaded) >= 4  # the page, its style, its script and its font
    assert sum(loaded) < 80_000
