"""Bad input and too much of it get a clear refusal, and change nothing."""

import random

import pytest

from tests.web.serving import Server

pytestmark = pytest.mark.slow

SCRIPT = '<img src=x onerror="alert(1)">{{7*7}}'


def test_names_stay_text_on_every_page(shared):
    host = shared.phone().open()
    host.tap("join", name=SCRIPT)
    host.tap("throw")
    host.tap("throw")
    host.enter(0, "654321")
    pages = [host.page(view) for view in ("", "/tally", "/players", "/screen")]
    pages += [host.page("/tally", game=1, seat=0)]
    for page in [*pages, *(host.get(path).text for path in ("/history", "/games/1", "/home"))]:
        assert "&lt;img src=x onerror=&#34;alert(1)&#34;&gt;{{7*7}}" in page
        assert "<img src=x" not in page
    host.tap("rematch")
    start_page = host.get("/home").text  # which cuts a long name short while a game goes on
    assert ("&lt;img src=x oner…" in start_page, "<img src=x" in start_page) == (True, False)


def test_names_and_seats_have_limits(shared):
    host = shared.phone().open("paperless")
    assert "longer than 120 characters" in host.tap("join", 400, name="A" * 121)
    assert "A name is missing" in host.tap("join", 400, name=" \x00 ")
    assert "has 6 seats" in host.tap("add", 400, names="A, B, C, D, E, F, G")
    host.tap("join", name="Ana")
    assert "already has a seat" in shared.phone().at(host).tap("join", 400, name="ANA")
    assert len(host.state()["players"]) == 1


@pytest.mark.parametrize(
    ("path", "size", "limit"),
    [("", 100_001, "100 kB"), ("/photo", 30_000_001, "30 MB")],
)
@pytest.mark.parametrize("chunked", [False, True])
def test_a_request_past_its_limit_is_refused(shared, path, size, limit, chunked):
    host, body = shared.phone().open(), b"a" * size
    kind = {"content-type": "application/x-www-form-urlencoded"}
    answer = host.post(host.table + path, content=iter([body]) if chunked else body, headers=kind)
    assert (answer.status_code, f"limit of {limit}" in answer.text) == (413, True)


def test_the_number_of_tables_is_limited_and_closing_one_makes_room(tmp_path):
    with Server(tmp_path) as server:
        phone = server.phone()
        for _ in range(100):
            phone.http.cookies.clear()
            phone.get("/health")
            phone.open()
        refused = server.phone().post("/tables", data={"kind": "paper"})
        assert (refused.status_code, "100 tables are open" in refused.text) == (400, True)
        phone.tap("close")
        assert phone.get(phone.table).status_code == 404
        assert server.phone().open().state()["table"] == 100


def test_a_double_tap_opens_one_table(shared):
    phone = shared.phone()
    assert phone.open().table == phone.open().table


@pytest.mark.parametrize("kind", ["paper", "paperless"])
def test_no_jumble_of_taps_breaks_a_table(server, kind):
    rng, host = random.Random(21), server.phone().open(kind)
    phones = [host, host, server.phone().at(host)]
    taps = ["throw", "reroll", "keep", "write", "strike", "take_back", "cell", "done"] * 3
    taps += ["join", "add", "claim", "release", "allow", "refuse", "remove", "settings", "rematch"]
    taps += ["clear", "hand_over", "nonsense", "erase", "total", "rename", "earlier", "later"]
    taps += ["resume", "bring_back", "withdraw"]
    odd = ["", "-1", "9" * 5000, "1e3", "٣", "\x00", "x", "None"]

    def value(*usual):
        return rng.choice(odd if rng.random() < 0.08 else usual)

    for _ in range(250):
        phone = rng.choice(phones)
        answer = phone.send(
            rng.choice(taps),
            seat=value(0, 1, 2),
            row=value(0, 0, 1),
            column=value(0, 1, 2),
            value=value(*"123x."),
            colour=value("yellow", "blue"),
            name=value("Ana", "Ben", "Cy"),
            names=value("Dee", "Ana, Eve"),
            layout=value("classic", "short"),
            rerolls=value(0, 2),
            total=value(0, 61),
            **rng.choice([{}, {"anyway": 1, "played": "no"}]),
            view=value("", "/tally", "/screen"),
        )
        view = rng.choice(["", "/tally", "/screen", "/players"])
        page = phone.get(host.table + view, seat=value(0, 1), cell=value(3, 99), game=value(1, 2))
        assert (answer.status_code in (200, 400, 403, 409), page.status_code) == (True, 200)
    before = host.state()
    server.restart()
    assert host.state() == before


@pytest.mark.parametrize(
    "path", ["/tables/999", "/tables/" + "9" * 5000, "/static/0/nothing", "/x"]
)
def test_an_address_that_leads_nowhere_says_so(shared, path):
    answer = shared.phone().get(path)
    assert (answer.status_code, "There is nothing here" in answer.text) == (404, True)


@pytest.mark.parametrize("kind", ["multipart/form-data", "multipart/form-data; boundary=a", "a/b"])
def test_a_garbled_form_is_refused(shared, kind):
    host = shared.phone().open()
    answer = host.post(host.table, content=b"--a\r\n\xff\xfe", headers={"content-type": kind})
    assert (answer.status_code, "so that did nothing" in answer.text) == (400, True)
