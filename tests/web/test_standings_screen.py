import pytest
from playwright.sync_api import expect

from tests.history.stores import recorded
from tests.web.browsing import flaws, link_for_phones, tap

pytestmark = pytest.mark.browser

NAMES = ["Ana", "WILMA HOFMANN", "Maximiliane Fernández", "María del Carmen Fernández de la Torre"]
PROJECTOR = {"viewport": {"width": 1280, "height": 720}, "is_mobile": False, "has_touch": False}
_WHOLE = """() => [...document.querySelectorAll('.board tbody tr')].filter(line => {
    const name = line.querySelector('bdi'), box = line.getBoundingClientRect();
    const uncut = name.scrollHeight <= name.parentNode.clientHeight + 3;
    return uncut && box.top >= 0 && box.bottom <= innerHeight && box.right <= innerWidth;
}).map(line => parseFloat(getComputedStyle(line).fontSize))"""


def test_the_big_screen_shows_everybody_at_once(server, scan_the_code):
    page = scan_the_code(server, **PROJECTOR)
    for count, smallest in ((1, 36), (6, 36), (28, 22), (36, 18), (60, 16), (120, 11)):
        players = {f"{NAMES[n % len(NAMES)]} {n}": 210 - n for n in range(count)}
        recorded(players, event=str(count), data=server.folder)
        page.goto(f"{link_for_phones(server)}/standings/screen?event={count}")
        sizes = page.evaluate(_WHOLE)
        assert (len(sizes), page.evaluate("document.documentElement.scrollHeight")) == (count, 720)
        assert min(sizes) >= smallest


def test_a_correction_on_a_phone_reaches_the_big_screen_by_itself(server, scan_the_code):
    recorded({"Ana": [[6, 5, 4, 3, 2, 1]], "Ben": 30}, event="5b", data=server.folder)
    screen, phone = scan_the_code(server, **PROJECTOR), scan_the_code(server)
    screen.goto(f"{link_for_phones(server)}/standings/screen?event=5b")
    leader = screen.locator(".board .first")
    expect(leader).to_contain_text("Ana")
    assert flaws(screen) == []

    for path in ("/history", "/standings?event=5b", "/games/1"):
        phone.goto(link_for_phones(server) + path)
        assert flaws(phone) == [], path
    tap(phone, "Correct: Ana")
    phone.get_by_label("Row 1, cell 1,").select_option("x")
    phone.get_by_label("Row 1, cell 3,").select_option("5")
    tap(phone, "Save")
    expect(phone.locator("#question")).to_contain_text("5 is above the printed 4")
    assert flaws(phone) == []
    tap(phone, "Count it anyway")
    expect(leader).to_contain_text("Ben")  # Ana has 16, and 10 for four hits

    questions = []
    phone.on("dialog", lambda dialog: questions.append(dialog.message))
    tap(phone, "Remove this game")
    expect(screen.locator("main")).to_contain_text('No game of "5b"')
    tap(phone, "Bring it back")
    expect(screen.locator(".board tbody tr").last).to_contain_text("26")
    assert len(questions) == 1

    recorded({"Cem": 99}, event="5b", data=server.folder)  # as the terminal does
    expect(leader).to_contain_text("Cem")
    tap(screen, "Back")
    expect(screen.get_by_role("link", name="PDF to pin up")).to_be_visible()
    screen.goto(f"{link_for_phones(server)}/standings/screen?event=5b")
    screen.keyboard.press("Escape")
    expect(screen.get_by_role("link", name="PDF to pin up")).to_be_visible()
