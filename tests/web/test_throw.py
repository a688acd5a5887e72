"""A throw in real Chromium: what moves, what sounds, and what lies under the finger."""

import sys
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.web.browsing import flaws, link_for_phones, tap
from tests.web.serving import Server

pytestmark = [pytest.mark.browser, pytest.mark.slow]

# Notes what has flown, sounded, vibrated and been spoken. Real time plays no part.
WITNESS = """
window.noted = { flown: [], knocks: 0, shakes: 0, said: [] };
const animate = Element.prototype.animate;
Element.prototype.animate = function (...how) {
  const faces = [...this.querySelectorAll("use")].map((use) => use.getAttribute("href").at(-1));
  if (this.matches("#air > *")) noted.flown.push([this.className, faces.join("")]);
  return animate.apply(this, how);
};
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (time) { noted.knocks++; start.call(this, time); };
Object.defineProperty(AudioContext.prototype, "state", { value: "running" });
navigator.vibrate = () => noted.shakes++;
addEventListener("DOMContentLoaded", () => {
  const said = document.querySelector("#said");
  new MutationObserver(() => noted.said.push(said.textContent)).observe(said, { childList: true });
});
"""
# The first throw of each turn is 1 5 4 3 2 1, and a reroll turns the others into 2s.
LOADED_DICE = """
from sheetgen.table import dice
from sheetgen.table.taps import act
dice.throwing = lambda table, again: (
    act("reroll", faces=[2] * 4) if again else act("throw", faces=[1, 5, 4, 3, 2, 1])
)
from sheetgen.cli import main; main()"""


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("loaded")
    (folder / "two-rows.yaml").write_text("rows: [[6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1]]")
    program = [sys.executable, "-c", LOADED_DICE]
    with Server(folder / "data", "--layout", folder / "two-rows.yaml", program=program) as server:
        yield server


@pytest.fixture
def watch(loaded, scan_the_code):
    """Opens a view of the table of ``phone``, in a browser that has that phone's cookie."""

    def opened(phone, view="", **options):
        page = scan_the_code(loaded, **options)
        cookie = {"name": "phone", "value": phone.http.cookies["phone"], "domain": "table.test"}
        page.context.add_cookies([cookie | {"path": f"/{loaded.key}"}])
        page.add_init_script(WITNESS)
        page.goto(link_for_phones(loaded) + phone.table + view)
        return page

    return opened


def table_for(server, kind, names):
    host = server.phone().open(kind)
    host.tap("add", names=names)
    return host


def at_throw(page, turn, throw):
    expect(page.locator(".count")).to_have_text(f"Turn {turn}, throw {throw} of 3")
    expect(page.locator(".rolling")).to_have_count(0)


def flown(page, kind="flight"):
    return [faces for what, faces in page.evaluate("noted.flown") if what == kind]


def test_thrown_dice_tumble_through_all_faces_and_nothing_else_makes_them_move(loaded, watch):
    page = watch(table_for(loaded, "paperless", "Ana, Ben"))
    tap(page, "Start with 2 players")
    at_throw(page, 1, 1)
    tap(page, "Throw again")
    at_throw(page, 1, 2)
    cubes = flown(page)
    assert [faces[0] for faces in cubes] == [*"154321", *"2222"]  # the two 1s stay where they are
    assert all(sorted(faces) == list("123456") for faces in cubes)
    for name in ("Rules", "Game", "Keep the dice", "Strike yellow", "Ben's sheet", "Strike blue"):
        tap(page, name)
    expect(page.locator("#throw")).to_be_visible()
    assert flown(page) == cubes
    assert sum("yellow 1" in words for words in page.evaluate("noted.said")) == 2
    expect(page.locator("#air > *")).to_have_count(0)
    expect(page.locator("#dice .solid:visible")).to_have_count(6)


def test_the_thrower_and_the_big_screen_sound_and_the_switch_is_remembered(loaded, watch):
    host = table_for(loaded, "paper", "Ana, Ben")
    guest = loaded.phone().at(host)
    guest.tap("claim", seat=1)
    ana, ben, wall = watch(host), watch(guest), watch(guest, "/screen")
    tap(ana, "Ana throws")
    for page in (ana, ben, wall):
        at_throw(page, 1, 1)
    heard = [page.evaluate("[noted.knocks > 0, noted.shakes]") for page in (ana, ben, wall)]
    assert heard == [[True, 1], [False, 0], [True, 0]]
    ana.get_by_role("switch", name="Sound and vibration").click()
    ana.reload()
    tap(ana, "Throw again")
    at_throw(ana, 1, 2)
    expect(ana.get_by_role("switch")).not_to_be_checked()
    assert ana.evaluate("[noted.knocks, noted.shakes, noted.flown.length]") == [0, 0, 4]


@pytest.mark.parametrize("size", [(360, 640), (640, 320), (1280, 720)])
def test_no_button_of_a_turn_ever_lies_where_another_has_been(loaded, watch, size):
    wall, places = size[0] > 1000, {}
    host = table_for(loaded, "paper" if wall else "paperless", "Ana, Ben")
    options = {"viewport": {"width": size[0], "height": size[1]}, "reduced_motion": "reduce"}
    page = watch(host, "/screen" if wall else "", **options)
    strikes = ["#strike", "#hand-on", "#strike"]
    first = "#throw" if wall else "#start button"
    for button in [first, "#reroll", "#reroll", *strikes * (not wall), "#throw", "#keep"]:
        expect(page.locator(button)).to_be_enabled()
        page.evaluate("scrollTo(0, 0)")
        for id in ("reroll", "keep", "throw", "strike", "write"):
            if page.locator(f"#{id}").count():
                box = page.locator(f"#{id}").bounding_box()
                assert places.setdefault(id, box) == box
        step = page.locator("#dock").get_attribute("data-step")
        page.locator(button).click()
        expect(page.locator("#dock")).not_to_have_attribute("data-step", step)
    assert len(places) == (3 if wall else 5)
    for a, b in combinations(places.values(), 2):
        sides = (("x", "width"), ("y", "height"))
        assert any(a[at] + a[far] <= b[at] or b[at] + b[far] <= a[at] for at, far in sides)


def test_a_hit_a_full_row_and_the_end_are_cheered_once(loaded, watch):
    host = table_for(loaded, "paperless", "Ana")
    page, wall = watch(host), watch(host, "/screen", viewport={"width": 1280, "height": 720})
    for button in ("Start solo", "Next throw"):
        tap(page, button)
        expect(page.locator("#write")).to_be_disabled()
        for box in page.locator(".offer input").all():
            box.check()
        tap(page, "Write")
        if button == "Start solo":
            expect(page.locator(".gain")).to_have_text("Row 1 is full!+31 points")
            expect(wall.locator("#progress")).to_contain_text("Row 1 is full!")
            sparks = len(flown(page, "spark"))
            for tab in ("Rules", "Game"):
                tap(page, tab)
            expect(page.locator(".gain")).to_be_visible()
            assert len(flown(page, "spark")) == sparks > 0
            assert flaws(page) == []
    for button in ("Next throw", "Keep the dice", "Strike white"):
        tap(page, button)
    for shown in (page, wall):
        expect(shown.locator(".podium")).to_contain_text("43 points")
        assert flown(shown, "confetti")
    page.reload()
    expect(page.locator("#verdict")).to_have_text("Ana scores 43.")
    assert flown(page, "confetti") == []
