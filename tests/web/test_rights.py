"""Who may do what, asked of the real server."""

import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from sheetgen.web.visitor import preferred_language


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


def test_a_player_cannot_move_for_another_or_do_what_the_host_does(shared, game):
    ana, ben, cy = game
    cy.tap("strike", seat=2)
    before = ana.state()
    for phone in (ben, shared.phone().at(ana)):
        for do in ("strike", "write", "take_back", "release", "remove", "hand_over", "allow"):
            phone.tap(do, 403, seat=2)
        for do in ("reroll", "rematch", "close", "settings", "add", "opponent", "take_over"):
            phone.tap(do, 403)
    assert ana.state() == before


def test_the_host_moves_for_one_absentee_and_removes_another(game):
    ana, ben, _ = game
    assert "Move for Ben" in ana.tap("strike", seat=0)
    ana.tap("strike", seat=1)
    assert "Waiting for Cy." in ben.page()
    ana.tap("remove", seat=2)
    ben.tap("throw")
    assert [(p["name"], p["cells"][0]) for p in ben.state()["players"]] == [
        ("Ana", "x....."),
        ("Ben", "x....."),
    ]


def test_the_rules_are_enforced(game):
    ana, ben, cy = game
    assert "Still to write or strike: Ana, Ben, Cy." in ben.tap("throw", 409)
    assert "at least one die" in ben.tap("write", 409, seat=1)
    assert "no die of the colour pink" in ben.tap("write", 409, seat=1, colour="pink")
    ana.tap("reroll", 409)
    ben.tap("strike", seat=1)
    assert "already moved" in ben.tap("strike", 409, seat=1)
    ana.tap("strike", seat=0)
    cy.tap("strike", seat=2)
    cy.tap("throw", 403)


def test_a_move_can_be_taken_back_until_the_next_throw(game):
    ana, ben, cy = game
    for seat, phone in enumerate(game):
        phone.tap("strike", seat=seat)
    cy.tap("take_back", seat=2)
    assert ana.state()["players"][2]["cells"][0] == "......"
    cy.tap("strike", seat=2)
    old_page = cy.seen()
    ben.tap("throw")
    assert "no move to take back" in cy.tap("take_back", 409, seat=2)
    assert "thrown since" in cy.tap("strike", 409, seat=2, **old_page)
    assert ana.state()["players"][2]["cells"][0] == "x....."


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


def test_on_paper_the_next_player_waits_until_the_dice_stand(shared):
    host = shared.phone().open()
    ana, ben = shared.phone().at(host), shared.phone().at(host)
    host.tap("add", names="Ana, Ben")
    ana.tap("claim", seat=0)
    ben.tap("join", name="ben")
    ben.tap("throw", 403)
    ana.tap("throw")
    if not ana.state()["standing"]:  # as they do by themselves with six 1s
        assert "Ana may still throw again" in ben.tap("throw", 409)
        ana.tap("keep")
    ben.tap("throw")
    assert host.state()["player"] == "Ben"
    ben.tap("cell", 403, seat=0, row=0, column=0, value=6)


def test_a_new_phone_gets_its_seat_back_when_the_host_allows_it(shared, game):
    ana, old, cy = game
    new = shared.phone().at(ana)
    assert "must allow it" in new.tap("claim", seat=1)
    new.tap("strike", 403, seat=1)
    for phone in (new, cy):
        phone.tap("allow", 403, seat=1)
    assert "Another phone wants to play as Ben." in ana.page()
    ana.tap("allow", seat=1)
    old.tap("strike", 403, seat=1)
    new.tap("strike", seat=1)


def test_a_host_with_a_new_phone_is_let_in_by_a_player_and_is_host_again(shared, game):
    old, ben, _ = game
    new = shared.phone().at(ben)
    new.tap("claim", seat=0)
    ben.tap("allow", seat=0)
    old.tap("remove", 403, seat=2)
    new.tap("remove", seat=2)


def test_a_player_cannot_help_themselves_to_a_second_seat(shared):
    host = shared.phone().open()
    host.tap("add", names="Ana, Ben")
    ben = shared.phone().at(host)
    ben.tap("claim", seat=1)
    ben.tap("claim", seat=0)
    ben.tap("throw", 403)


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
