"""The history's pages, without a socket: on loopback, every visitor is on the serving computer."""

import asyncio
import html
import io
import re
from contextlib import closing
from types import SimpleNamespace

import httpx
import pytest
from openpyxl import load_workbook
from pypdf import PdfReader
from starlette.requests import Request

from sheetgen.history import Store, past_games
from sheetgen.sets import arrange
from sheetgen.table.events import seat_everybody
from sheetgen.table.open_tables import OpenTables
from sheetgen.web.app import application
from sheetgen.web.site import Site, layouts_on_offer
from sheetgen.web.visitor import admit
from tests.history.stores import recorded, sample_store, totals
from tests.web.serving import Phone

pytestmark = pytest.mark.slow

ANA = {"Ana": [[6, 5, 4, 3, 2, 1]], "Ben": 30}  # 42


class Visiting(Phone):
    def __init__(self, site, name, local=False):
        app = application(site)

        async def admitted(scope, receive, send):
            admit(Request(scope), site, name, local=local)
            await app(scope, receive, send)

        async def answer(request):
            response = await httpx.ASGITransport(admitted).handle_async_request(request)
            return httpx.Response(
                response.status_code, headers=response.headers, content=await response.aread()
            )

        direct = httpx.MockTransport(lambda request: asyncio.run(answer(request)))
        self.http = httpx.Client(
            transport=direct, base_url="http://table.test", follow_redirects=True, trust_env=False
        )
        self.server, self.table = SimpleNamespace(link=site.root), None

    def read(self, path, **query):
        return words(self.get(path, **query))

    def change(self, do, game=1, **fields):
        return self.post(f"/games/{game}", data={"do": do, **fields})

    def correct(self, was, name, sheet, **more):
        """``sheet`` is a total, or the cells of the first row."""
        cells = {f"cell{row}-{column}": "" for row in range(5) for column in range(6)}
        if isinstance(sheet, list):
            form = {"kind": "cells", **cells, **{f"cell0-{n}": c for n, c in enumerate(sheet)}}
        else:
            form = {"kind": "total", "total": sheet}
        data = {"name": name, **form, **more}
        return self.post("/games/1/sheet", params={"player": was}, data=data)


def words(response):
    assert response.status_code == 200, response.text
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", response.text)).split())


@pytest.fixture
def site():
    with closing(Store()) as store:
        yield Site(OpenTables(store), "/key", layouts_on_offer())


@pytest.fixture
def computer(site):
    return Visiting(site, "computer", local=True)


@pytest.fixture
def host(site):
    """The phone at whose table game 1 was played: Ana 42, Ben 17."""
    host = Visiting(site, "host").open("tally")
    host.tap("add", names="Ana, Ben")
    host.enter(0, "654321")
    host.enter(1, "x523x1")
    return host


@pytest.mark.parametrize("closed", [False, True])
def test_a_game_is_changed_by_its_host_and_by_the_serving_computer_alone(
    site, host, computer, closed
):
    if closed:
        host.tap("close")
    guest, before = Visiting(site, "guest").open("tally"), past_games()
    assert "Remove this game" not in guest.read("/games/1")
    assert "can be changed on its host's phone" in guest.read("/games/1")
    tries = [guest.change(do, player="Ana") for do in ("forget", "rename", "restore", "leave_out")]
    tries += [guest.correct("Ben", "Ben", 99), guest.get("/games/1/sheet")]
    assert ({answer.status_code for answer in tries}, past_games()) == ({403}, before)
    for phone, total in ((host, 50), (computer, 60)):
        assert f"Ben wins with {total}" in words(phone.correct("Ben", "Ben", total))


def test_a_game_from_the_terminal_has_no_host(site, computer):
    recorded(ANA)
    assert Visiting(site, "guest").change("forget").status_code == 403
    assert "was removed" in words(computer.change("forget"))


def test_a_removed_game_counts_nowhere_until_it_is_brought_back(host):
    host.change("rename", event="5b")
    assert "Bring it back" in words(host.change("forget"))
    assert host.get("/history.json").json() == {"players": [], "evening": [], "games": []}
    assert b"Ana" not in host.get("/history.csv").content
    for page in ("/standings", "/standings/screen"):
        assert "Ana" not in host.read(page) + host.read(page, event="5b")
    counted, _, removed = host.read("/history").partition("Removed games")
    assert ("Ana" in counted, "Ana" in removed) == (False, True)
    assert "Ana wins with 42" in words(host.change("restore"))
    assert "1 Ana 1 1 42 2 Ben 1 0 17" in host.read("/standings", event="5b")


def test_a_game_takes_a_name_and_an_event_and_can_lose_them_again(computer):
    recorded(ANA)
    computer.change("rename", title=" The  final ", event="Club")
    assert [(game.title, game.event) for game in past_games()] == [("The final", "Club")]
    assert "The final" in computer.read("/standings", event="club")
    assert computer.change("rename", title="x" * 121).status_code == 400
    computer.change("rename", title="", event=" ")
    assert [(game.title, game.event) for game in past_games()] == [("", "")]


def test_players_are_renamed_rescored_added_and_left_out(computer):
    recorded(ANA)
    computer.correct("Ana", "Anna", list("x523x1"))
    computer.correct("", "Cy", " 29 ")
    assert totals(past_games()) == [[("Ben", 30), ("Cy", 29), ("Anna", 17)]]
    assert "Cy wins with 29" in words(computer.change("leave_out", player="Ben"))


def test_a_slip_is_named_first_and_counts_only_when_that_is_asked_for(computer):
    recorded(ANA)
    asked = words(computer.correct("Ana", "Ana", [6, 5, 5]))
    assert "cell 3: 5 is above the printed 4" in asked
    assert ("Count it anyway" in asked, "Type" in asked) == (True, False)
    assert totals(past_games()) == [[("Ana", 42), ("Ben", 30)]]
    assert "Counted anyway" in words(computer.correct("Ana", "Ana", [6, 5, 5], anyway="yes"))
    computer.correct("Ana", "Anna", [6, 5, 5])  # what was counted is not asked about again
    assert totals(past_games()) == [[("Ben", 30), ("Anna", 19)]]


@pytest.mark.parametrize(
    ("was", "name", "sheet", "said"),
    [
        ("Ana", "ben", 1, "in this game already"),
        ("Ana", "Ana", 211, "0 to 210"),
        ("Ana", "Ana", "many", "0 to 210"),
        ("Ana", "Ana", "", "0 to 210"),
        ("Eve", "Eve", 1, "not in this game any more"),
        ("Ana", "Ana", [7], ""),
    ],
)
def test_a_bad_correction_is_refused_and_changes_nothing(computer, was, name, sheet, said):
    before = recorded(ANA)
    answer = computer.correct(was, name, sheet)
    assert (answer.status_code, past_games()) == (400, before)
    assert said in answer.text


def test_every_change_has_the_open_pages_drawn_again(site, computer):
    recorded(ANA)
    revision = [site.tables.changes.revision]
    for do in ("rename", "forget", "restore"):
        computer.change(do)
        revision.append(site.tables.changes.revision)
    assert revision == sorted(set(revision))


def test_an_events_downloads_hold_that_event_alone(computer):
    recorded(ANA, event="5b & Co/1")
    recorded({"Dora": 99}, event="5c")
    page = computer.get("/standings", event="5B & co/1").text
    links = map(html.unescape, re.findall(r'href="([^"]*)" download', page))
    pdf, xlsx, csv = (computer.http.get(link).content for link in links)
    printed = " ".join(PdfReader(io.BytesIO(pdf)).pages[0].extract_text().split())
    assert "5b & Co/1" in printed
    assert "Points 1 Ana 1 1 42 2 Ben 1 0 30 Ranked" in printed
    assert [row[1] for row in load_workbook(io.BytesIO(xlsx)).active.values][1:] == ["Ana", "Ben"]
    assert (b"Ana" in csv, b"Dora" in csv) == (True, False)


def test_a_pdf_that_cannot_be_made_says_why(computer):
    assert "No game has been finished" in computer.get("/standings.pdf").text
    recorded({"李": 1})
    assert "spell it another way" in computer.get("/standings.pdf").text


@pytest.mark.parametrize("language", ["en", "de", "es"])
@pytest.mark.parametrize("sample", ["store-1-evening.sql", "store-2.sql"])
def test_every_link_of_the_history_leads_to_a_page_with_a_way_back(sample, language):
    sample_store(sample)
    with closing(Store()) as store:
        computer = Visiting(
            Site(OpenTables(store), "/key", layouts_on_offer()), "computer", local=True
        )
        waiting, seen = ["/key/history"], set()
        while waiting:
            seen.add(link := waiting.pop())
            page = computer.http.get(link, headers={"accept-language": language})
            assert page.status_code == 200, link
            assert 'class="button quiet back"' in page.text, link
            found = re.findall(r'href="(/key/(?:history|games|standings)[^".]*)"', page.text)
            waiting += {html.unescape(link) for link in found} - seen - set(waiting)
    assert {"/key/standings/screen", "/key/games/2/sheet"} < seen


def test_names_stay_text_on_every_page(computer):
    name = '<i x="1">{{7*7}}'
    recorded({name: 5, "Ben": 3}, event=name)
    computer.change("rename", title=name, event=name)
    for path in ("/history", "/standings", "/standings/screen", "/games/1", "/games/1/sheet"):
        page = computer.get(path, event=name, player=name).text
        assert (name in page, name in html.unescape(page)) == (False, True), path


def test_older_games_are_a_page_away_and_so_are_the_latest(computer):
    recorded(*[{"Ana": total} for total in range(31)], event="5b")
    assert "Game 1," not in computer.read("/standings", event="5b")
    assert "event=5b&amp;before=2" in computer.get("/standings", event="5b").text
    older = computer.read("/standings", event="5b", before=2)
    assert ("Game 1," in older, "Game 2," in older, "Latest games" in older) == (True, False, True)


def test_an_events_standings_lead_back_to_its_tables_while_those_are_open(site, computer):
    assert "/event?" not in computer.get("/standings", event="5b").text
    asyncio.run(seat_everybody(site.tables, arrange(site.default_layout, 2), event="5b"))
    assert 'href="/key/event?name=5b"' in computer.get("/standings", event="5b").text


def test_a_table_shows_its_game_as_the_history_has_it(host):
    host.correct("Ben", "Ben", 99)
    assert 'href="/key/games/1"' in host.page("/tally")
    host.tap("rematch")
    host.enter(0, "1")
    host.enter(1, "2")
    assert "2 games" in host.page("/tally")
    host.change("forget")
    assert "2 games" not in host.page("/tally")


def test_a_new_name_at_the_table_reaches_a_game_that_was_corrected_in_the_history(host):
    host.correct("Ben", "Ben", 99)
    host.tap("rename", seat=1, name="Benno")
    assert totals(past_games()) == [[("Benno", 99), ("Ana", 42)]]
    host.correct("Benno", "Ben Ott", 99)
    host.tap("rename", seat=0, name="ben ott")  # would make two people of that game one
    assert totals(past_games()) == [[("Ben Ott", 99), ("Ana", 42)]]


def test_the_start_page_cuts_long_names_as_the_table_does(site, computer):
    Visiting(site, "host").open().tap("add", names="Maximiliane Müller, Maximiliane Meier")
    page = computer.read("/home")
    assert ("Maximi…Müller, Maximi…Meier" in page, "Maximiliane" in page) == (True, False)


def test_the_big_screen_of_a_tally_shows_whose_sheet_is_missing_and_no_dice(site):
    host = Visiting(site, "host").open("tally")
    host.tap("add", names="Ana, Ben")
    assert "Sheets entered: 0 of 2" in host.page("/screen")
    host.tap("total", seat=1, total=50)
    page = host.page("/screen")
    assert re.findall(r'<li class="card( done)?">.*?<bdi>(\w+)', page) == [
        ("", "Ana"),
        (" done", "Ben"),
    ]
    assert ('id="dice"' in page, 'id="throw"' in page) == (False, False)
