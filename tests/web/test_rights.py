"""The key, the cookie and a few rights, asked of the real server. The rest: tests/table."""

import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from sheetgen.web.visitor import preferred_language

pytestmark = pytest.mark.slow


@pytest.fixture
def game(shared):
    """Ana, the host, Ben and Cy, each on a phone. The dice of Ana's turn stand."""
    ana = shared.phone().open("paperless")
    ben, cy = shared.phone().at(ana), shared.phone().at(ana)
    for phone, name in ((ana, "Ana"), (ben, "Ben"), (cy, "Cy")):
        phone.tap("join", name=name)
    ana.tap("throw")
    ana.tap("keep")
    return ana, ben, cy


def test_without_the_key_nothing_is_shown_or_changed(shared, game):
    ana, before = game[0], game[0].state()
    for key in ("", "/" + shared.key[:-1], "/" + shared.key + "a", "/" + shared.key.upper(), "/ü"):
        for path in ("", ana.table, ana.table + "/events", "/history.csv", "/qr.svg"):
            for method in ("GET", "POST"):
                answer = ana.http.request(method, shared.origin + key + path, data={"do": "close"})
                assert answer.status_code == 404
                assert answer.text.startswith("This link is not complete")
    assert ana.state() == before
    assert re.fullmatch("[a-z2-9]{26}", shared.key)


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "http://other.test"},
        {"origin": "null"},
        {"origin": "http://127.0.0.1"},
        {"sec-fetch-site": "cross-site"},
    ],
)
def test_another_site_cannot_act(game, headers):
    ana = game[0]
    answer = ana.post(ana.table, data={"do": "strike", "seat": 0, **ana.seen()}, headers=headers)
    assert answer.status_code == 403
    assert ana.state()["waiting_for"] == ["Ana", "Ben", "Cy"]


def test_a_phone_without_cookies_is_told_so(shared):
    answer = httpx.post(shared.link + "/tables", data={"kind": "paper"}, trust_env=False)
    assert (answer.status_code, "Allow cookies" in answer.text) == (403, True)


def test_rights_and_rules_reach_a_phone_as_refusals(game):
    ana, ben, _ = game
    assert "Only Cy can do that." in ben.tap("strike", 403, seat=2)
    assert "Still to write or strike: Ana, Ben and Cy." in ben.tap("throw", 409)
    assert "Move for Ben" in ana.tap("strike", seat=0)
    ana.tap("strike", seat=1)
    assert "Waiting for Cy." in ben.page()


@pytest.mark.parametrize(("do", "turn", "throw"), [("throw", 2, 1), ("reroll", 1, 2)])
def test_phones_that_tap_at_once_make_one_throw(shared, do, turn, throw):
    host = shared.phone().open()
    host.tap("throw")
    while not host.state()["rerolls_left"] or len(host.state()["locked"]) == 6:
        host = shared.phone().open()
        host.tap("throw")
    phones, seen = [shared.phone().at(host) for _ in range(6)], host.seen()
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda phone: phone.tap(do, **seen), phones))
    assert (host.state()["turn"], host.state()["throw"]) == (turn, throw)


def test_a_request_for_a_seat_and_its_answer_are_shown(shared, game):
    ana, new = game[0], shared.phone().at(game[0])
    assert "must allow it" in new.tap("claim", seat=1)
    assert "Another phone wants to play as Ben." in ana.page()
    ana.tap("refuse", seat=1)
    assert "was declined" in new.page()
    assert "was declined" not in new.tap("claim", seat=1)
    ana.tap("allow", seat=1)
    assert "you now play as Ben" in new.page()


def test_the_printed_link_leads_each_phone_back_to_its_own_table(shared, game):
    other = shared.phone().open()
    assert game[1].get("").url.path.endswith(game[0].table)
    assert other.get("").url.path.endswith(other.table)
    assert "Join a table" in shared.phone().get("").text


def test_each_phone_has_its_own_language(shared, game):
    german = shared.phone(**{"accept-language": "fr-CH, de;q=0.8, en;q=0.5"}).at(game[0])
    game[1].post("/language", data={"language": "es", "back": "//other.test"})
    assert "Ana ist dran" in german.page()
    assert "Le toca a Ana" in game[1].page()
    assert "Ana&#39;s turn" in game[2].page()
    assert "Das kann nur der Gastgeber" in german.tap("close", 403)


@pytest.mark.parametrize(
    ("header", "language"),
    [("es-MX,es;q=0.9", "es"), ("en;q=0.2, DE", "de"), ("en;q=0, fr", "de"), ("*;q=x", "de")],
)
def test_the_browsers_wishes_choose_the_language(header, language):
    assert preferred_language(header, default="de") == language
