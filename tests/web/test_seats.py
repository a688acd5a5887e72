"""What the pages tell players about their seats, asked of the real server."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.browsing import flaws, tap

pytestmark = pytest.mark.slow


def ana_and_ben(server, kind="paperless"):
    ana = server.phone().open(kind)
    ana.tap("join", name="Ana")
    ben = server.phone().at(ana)
    ben.tap("join", name="Ben")
    return ana, ben


def test_a_removed_player_is_told_so_and_offered_the_next_game(shared):
    ana, ben = ana_and_ben(shared)
    ana.tap("throw")
    ana.tap("remove", seat=1)
    assert "removed you" not in ana.page()
    assert re.search("removed you from this table, Ben.*Join the next game", ben.page(), re.S)
    page = ben.tap("join", name="Ben")
    assert ("removed you" in page, "You play in the next one" in page) == (False, True)


def test_a_removed_opponent_can_be_brought_back(shared):
    ana = shared.phone().open("paperless")
    ana.tap("join", name="Ana")
    ana.tap("opponent", strength="easy")
    ana.tap("throw")
    assert "Bring Robo Pip back" in ana.tap("remove", seat=1, view="/players")
    ana.tap("bring_back", seat=1)
    assert [(p["opponent"], p["sheet"]) for p in ana.state()["players"]][1] == ("easy", "B")


@pytest.mark.parametrize("kind", ["paperless", "tally"])
def test_the_big_screen_has_a_field_for_names_and_a_way_to_the_sheets(shared, kind):
    host = shared.phone().open(kind)
    assert 'name="names"' in host.page("/screen")
    page = host.tap("add", names="Ana", view="/screen")
    if kind == "paperless":
        page = host.tap("throw", view="/screen")
    link = re.search(r'<a [^>]*href="[^"]*(/tables/[^"]*)" data-key="Enter"', page)[1]
    assert ('id="move"' if kind == "paperless" else 'id="sheets"') in host.get(link).text
    assert "Play on your phones" in shared.phone().at(host).page("/screen")


@pytest.mark.browser
def test_a_guest_who_looks_at_past_games_is_told_of_the_rematch(server, scan_the_code):
    ana = server.phone().open()
    ana.tap("add", names="Ana, Ben")
    ben = scan_the_code(server)
    tap(ben, "I am Ben")
    expect(ben.locator("#dice")).to_be_visible()
    for seat in (0, 1):
        ana.tap("total", seat=seat, total=50)
    tap(ben, "Past games")
    expect(ben.locator("h1")).to_have_text("Past games")
    assert ben.locator("main .ask").count() == 0
    ana.tap("rematch")
    expect(ben.locator("main .ask")).to_contain_text("The rematch has begun at table 1.")
    assert flaws(ben) == []
    assert "rematch has begun" not in ana.get("/history").text
    tap(ben, "Back to the game")
    expect(ben.locator("#dice")).to_be_visible()
