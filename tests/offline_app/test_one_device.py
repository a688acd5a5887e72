"""Play on one device. Every test runs against the served table and against the app."""

import csv
import re

import pytest
import yaml
from openpyxl import load_workbook
from playwright.sync_api import expect
from pypdf import PdfReader

import sheetgen
from tests.helpers import SAMPLES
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
from tests.web.browsing import add, flaws, tap

pytestmark = [pytest.mark.browser, pytest.mark.slow]

BONUS = [0, 1, 3, 6, 10, 15, 21]
SHEETS = {"Ana": "6 5 4 3 2 1  6 x 4", "<b>Zoë</b> & Co": "x 5 2 3 x 1"}
TOTALS = {"Ana": (21 + 21) + (10 + 3), "<b>Zoë</b> & Co": 11 + 6}


@pytest.fixture(params=["server", "app"])
def page(request, phone):
    if request.param == "app":
        return running(phone.open(request.getfixturevalue("host").link))
    return phone.open(request.getfixturevalue("server").link.replace("127.0.0.1", "localhost"))


def test_the_dice_for_a_paper_game(page):
    begin(page, "paper")
    first = throw(page, 1)
    assert len(first) == 6 and set(first.values()) <= {1, 2, 3, 4, 5, 6}
    if set(first.values()) != {1}:
        page.locator("#reroll").dblclick()
        expect(page.locator("#turn .count")).to_contain_text("Turn 1, throw 2")
        assert all(dice(page)[colour] == 1 for colour, face in first.items() if face == 1)
    lying = throw(page, 2)
    follow(page, "/rules")
    expect(page.locator("main")).to_contain_text("exact hit")
    tap(page, "Dice")
    at_turn(page, 2)
    page.reload()
    expect(page.locator("#dice")).to_be_visible(timeout=PATIENCE)
    assert dice(page) == lying
    page.go_back()
    expect(page.locator("#begin")).to_be_visible()
    follow(page, "/tables/1")
    assert dice(page) == lying


def test_a_tally_is_corrected_ranked_kept_and_exported(page):
    begin(page, "tally")
    tally(page, {**SHEETS, "Ana": "6 5 4 3 2 1  6 x 3"})
    page.locator("#sheets").get_by_role("link", name="Ana").click()
    page.get_by_role("link", name="Row 2, cell 3").click()
    expect(page.locator(".cell[aria-current]")).to_contain_text("Row 2, cell 3")
    page.locator("[data-key='4']").click()
    expect(page.locator("#total")).to_have_text("55")
    page.go_back()
    assert ranking(page) == TOTALS

    tap(page, "Past games")
    table = downloaded(page, page.locator("a[href*='history.csv']")).read_text("utf-8-sig")
    assert {r["player"]: int(r["total"]) for r in csv.DictReader(table.splitlines())} == TOTALS
    workbook = load_workbook(downloaded(page, page.locator("a[href*='history.xlsx']")))
    assert any({"Ana", 55} <= set(row) for row in workbook.active.values)
    follow(page, "/standings")
    [pinned] = PdfReader(downloaded(page, page.locator("a[href*='standings.pdf']"))).pages
    assert "<b>Zoë</b> & Co" in pinned.extract_text()
    page.go_back()
    follow(page, "/games/1")
    assert ranking(page) == TOTALS
    saved = sheetgen.score(downloaded(page, page.locator("a[href$='tally.yaml']")))
    assert {player.name: player.total for player in saved.players} == TOTALS


class Pencil:
    """Writes every die that fits, and keeps the sheet apart from the pages."""

    def __init__(self):
        self.rows = [{}]

    def move(self, page):
        if len(self.rows[-1]) == 6:
            self.rows.append({})
        row, faces = self.rows[-1], dice(page)
        colours = page.locator(".current .name").all_inner_texts()
        printed = dict(zip(colours, (6, 5, 4, 3, 2, 1), strict=True))
        free = [colour for colour in colours if colour not in row]
        fitting = [colour for colour in free if faces[colour] <= printed[colour]]
        for colour in fitting:
            page.locator(f".current [value={colour}]").check()
        page.locator("#write" if fitting else "#strike").click()
        row |= {c: (faces[c], faces[c] == printed[c]) for c in fitting} or {free[0]: (0, False)}

    @property
    def finished(self):
        return sum(map(len, self.rows)) == 18

    @property
    def total(self):
        sums = ([sum(part) for part in zip(*row.values(), strict=True)] for row in self.rows)
        return sum(points + BONUS[hits] for points, hits in sums)


def set_up_a_short_game(page, names):
    begin(page, "paperless")
    add(page, names)
    page.locator("#settings summary").click()
    page.locator("[name=layout]").select_option("short")
    expect(page.locator("[name=layout] [selected]")).to_have_attribute("value", "short")


def keep(page, turn):
    at_turn(page, turn)
    if page.locator("#keep").count():  # six 1s stand by themselves
        page.locator("#keep").click()


def test_a_game_without_paper_goes_from_hand_to_hand(page):
    set_up_a_short_game(page, "Ana, Ben")
    tap(page, "Start with 2 players")
    pencils, order = {"Ana": Pencil(), "Ben": Pencil()}, ["Ana", "Ben"]
    for turn in range(1, 19):
        keep(page, turn)
        for name in order:
            if name == order[1]:
                tap(page, f"{name}'s sheet")
            expect(page.locator(".current:has(#strike) .who")).to_contain_text(name)
            pencils[name].move(page)
        if any(pencil.finished for pencil in pencils.values()):
            break
        order.reverse()
        tap(page, f"{order[0]} throws")
    expect(page.locator("#ranking")).to_be_visible(timeout=PATIENCE)
    assert ranking(page) == {name: pencil.total for name, pencil in pencils.items()}
    expect(page.locator("#review")).to_be_visible()


def test_an_opponent_plays_by_itself_and_a_hint_can_be_followed(page):
    set_up_a_short_game(page, "Ana")
    tap(page, "Hard")
    tap(page, "Start with 2 players")
    keep(page, 1)
    expect(page.locator("#strike")).to_be_visible()
    tap(page, "Hint")
    expect(page.locator("#hint")).to_contain_text(re.compile("Write|Strike"), timeout=PATIENCE)
    advised, faces = page.locator(".advised input").all(), dice(page)
    points = sum(faces[box.get_attribute("value")] for box in advised)
    for box in advised:
        box.check()
    page.locator("#write" if advised else "#strike").click()
    expect(page.locator("#turn h2")).to_have_text("Robo Ace's turn")
    expect(page.locator("#strike")).to_be_visible()
    assert int(page.locator("#progress .points").first.inner_text()) >= points


@pytest.mark.parametrize("file", ["hidden-worksheet.xlsx", "macintosh.csv"])
def test_a_class_list_is_shown_and_printed(page, file):
    lists = SAMPLES / "class-lists"
    expected = yaml.safe_load((lists / "expected.yaml").read_text("utf-8"))[file]
    names = expected["names"]
    for _ in range(2):  # the form's script has to work on a second visit too
        go_home(page)
        follow(page, "/print")
        page.get_by_role("button", name="Start again").click()
        page.locator("[name=class_list]").set_input_files(lists / file)
        expect(page.locator("#name-box")).to_have_value("\n".join(names), timeout=PATIENCE)
    printed = "".join(
        sheet.extract_text()
        for sheet in PdfReader(downloaded(page, page.locator("#download"))).pages
    )
    assert all(name in printed for name in names)


def test_a_refusal_is_worded_and_has_a_way_back(page):
    begin(page, "paperless")
    page.locator("#names").fill("A, B, C, D, E, F, G")
    page.locator("#add button").click()
    expect(page.locator("#notice")).to_contain_text("6")
    expect(page.locator("#names")).to_have_value("A, B, C, D, E, F, G")
    page.goto(page.url.replace("/tables/1", "/games/77"))
    expect(page.locator("main")).to_contain_text("77")
    go_home(page)


@pytest.mark.parametrize(("language", "code"), [("Deutsch", "de"), ("Español", "es")])
def test_a_language_is_chosen_in_mid_game_and_stays(page, language, code):
    begin(page, "paper")
    throw(page, 1)
    english = page.locator("#turn").inner_text()
    page.locator("#languages summary").click()
    tap(page, language)
    expect(page.locator("html")).to_have_attribute("lang", code)
    assert "1" in page.locator("#turn").inner_text() != english
    go_home(page)
    page.reload()
    expect(page.locator("html")).to_have_attribute("lang", code)
    expect(page.locator("#tables")).to_be_visible(timeout=PATIENCE)
    assert flaws(page) == []
    follow(page, "/rules")
    expect(page.locator("#top h1")).not_to_have_text("Twenty One")
    assert "exact hit" not in page.locator("main").inner_text()
