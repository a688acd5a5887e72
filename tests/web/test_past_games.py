"""The history's pages, and corrections made there."""

import asyncio
import html
import io
import json
import re
from contextlib import closing
from functools import partial
from itertools import count

import pytest
from openpyxl import load_workbook
from pypdf import PdfReader

from sheetgen.history.store import Store
from sheetgen.sets import arrange
from sheetgen.table import lesson_tables
from tests.history.stores import past_games, recorded, sample_store, totals
from tests.web.visiting import Visiting, site_on, words

pytestmark = pytest.mark.slow

ANA = {"Ana": [[6, 5, 4, 3, 2, 1]], "Ben": 30}  # 42


@pytest.fixture
def site(store):
    return site_on(store)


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
    tries = [guest.change(do) for do in ("forget", "rename", "restore", "bring_back", "erase")]
    tries.append(guest.correct("Ana", "Ana", 1, do="leave_out"))
    tries += [guest.correct("Ben", "Ben", 99), guest.get("/games/1/sheet")]
    assert ({answer.status_code for answer in tries}, past_games()) == ({403}, before)
    for phone, total in ((host, 50), (computer, 60)):
        assert f"Ben wins with {total}" in words(phone.correct("Ben", "Ben", total, agreed="total"))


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
    assert "1 Ana 1 1 42.0 42 2 Ben 1 0 17.0 17" in host.read("/standings", event="5b")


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
    assert "Cy wins with 29" in words(computer.correct("Ben", "Ben", 30, do="leave_out"))


def test_a_slip_is_named_first_and_counts_only_when_that_is_asked_for(computer):
    recorded(ANA)
    asked = words(computer.correct("Ana", "Ana", [6, 5, 5]))
    assert "cell 3: 5 is above the printed 4" in asked
    assert ("Count it anyway" in asked, "Type" in asked) == (True, False)
    assert totals(past_games()) == [[("Ana", 42), ("Ben", 30)]]
    assert "Counted anyway" in words(computer.correct("Ana", "Ana", [6, 5, 5], agreed="slips"))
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
        ("Ana", "Ana", [], "This sheet is empty"),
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
    assert "Points 1 Ana 1 1 42.0 42 2 Ben 1 0 30.0 30 Ranked" in printed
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
        computer = Visiting(site_on(store), "computer", local=True)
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
    asyncio.run(lesson_tables.start(site.tables, arrange(site.default_layout, 2), "5b"))
    assert 'href="/key/event?name=5b"' in computer.get("/standings", event="5b").text


def test_a_table_shows_its_game_as_the_history_has_it(host):
    host.correct("Ben", "Ben", 99, agreed="total")
    assert 'href="/key/games/1"' in host.page("/tally")
    host.tap("rematch")
    host.enter(0, "1")
    host.enter(1, "2")
    assert "2 games" in host.page("/tally")
    host.change("forget")
    assert "2 games" not in host.page("/tally")


def test_a_new_name_at_the_table_reaches_a_game_that_was_corrected_in_the_history(host):
    host.correct("Ben", "Ben", 99, agreed="total")
    host.tap("rename", seat=1, name="Benno")
    assert totals(past_games()) == [[("Benno", 99), ("Ana", 42)]]
    host.correct("Benno", "Ben Ott", 99)
    host.tap("rename", 400, seat=0, name="ben ott")  # would make two people of that game one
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


def test_a_ranked_game_stands_while_a_cell_is_retyped_and_after_the_table_is_closed(host):
    host.tap("erase", seat=0, row=0, column=0)
    host.tap("cell", seat=0, row=0, column=0, value=5)
    assert [p["total"] for p in host.state()["result"]["players"]] == [42, 17]
    assert "This result counts until that sheet is done" in host.page("/tally")
    host.tap("close")
    assert totals(past_games()) == [[("Ana", 42), ("Ben", 17)]]


def test_a_game_that_an_earlier_release_withdrew_for_an_edit_is_kept_and_counts_when_done():
    erased = json.dumps({"do": "erase", "seat": 0, "row": 0, "column": 0})
    sample_store(
        "store-1.sql",
        changes=f"""DELETE FROM scores;
        DELETE FROM actions WHERE table_id = 1 AND number >= (
            SELECT number FROM actions WHERE table_id = 1 AND action LIKE '%rematch%');
        INSERT INTO actions
            SELECT 1, MAX(number) + 1, '{erased}' FROM actions WHERE table_id = 1""",
    )
    with closing(Store()) as store:
        site = site_on(store)
        host = Visiting(site, site.tables.rooms[1].table.seats.host)
        host.table = "/tables/1"
        assert "would be lost" in host.tap("close", 409)
        host.enter(0, "6")
    assert totals(past_games()) == [[("Ana", 42), ("Ben", 17)]]


def test_a_table_with_sheets_that_are_in_no_game_does_not_close(site):
    host = Visiting(site, "host").open("tally")
    host.tap("add", names="Ana, Ben")
    host.tap("total", seat=0, total=61)
    assert "would be lost: Ana." in host.tap("close", 409)
    host.tap("clear", seat=0)
    host.tap("close")
    assert site.tables.rooms == {}


def test_taking_over_as_host_gives_no_power_over_finished_games(site, host, monkeypatch):
    monkeypatch.setattr(site.tables.rooms[1].presence, "_clock", partial(next, count(10**9, 3600)))
    stranger = Visiting(site, "stranger").at(host)
    stranger.tap("take_over")
    stranger.tap("claim", seat=1)
    for do, fields in (("total", {"total": 210}), ("rename", {"name": "Me"}), ("clear", {})):
        stranger.tap(do, 403, seat=1, **fields)
    assert stranger.correct("Ben", "Ben", 210).status_code == 403
    stranger.tap("rematch")
    stranger.tap("rename", seat=1, name="Me")
    assert totals(past_games()) == [[("Ana", 42), ("Ben", 17)]]


def test_a_host_who_moves_to_another_phone_can_still_correct_the_game(site, host):
    host.tap("claim", seat=0)
    new_phone = Visiting(site, "new phone").at(host)
    new_phone.tap("claim", seat=0)
    host.tap("allow", seat=0)
    new_phone.tap("total", seat=1, total=50)
    assert totals(past_games()) == [[("Ben", 50), ("Ana", 42)]]


def test_cells_give_way_to_a_total_only_after_a_question(computer):
    recorded(ANA)
    computer.correct("Ana", "Ana", 42)
    assert "The cells of Ana add up to 42" in words(computer.correct("Ana", "Ana", 24))
    assert past_games()[0].player("Ana").cells[0] == (6, 5, 4, 3, 2, 1)
    computer.correct("Ana", "Ana", 24, agreed="total")
    assert past_games()[0].sheets == {"Ben": 30, "Ana": 24}


def test_two_devices_do_not_overwrite_each_other_unseen(host, computer):
    seen = past_games()[0].version
    host.tap("total", seat=1, total=50)
    assert "who now has 50 points" in words(computer.correct("Ben", "Ben", 60, version=seen))
    computer.correct("Ana", "Ana", list("x523x1"), version=seen)
    assert totals(past_games()) == [[("Ben", 50), ("Ana", 17)]]
    assert [player["total"] for player in host.state()["players"]] == [17, 50]


def test_a_correction_is_undone_at_the_table_too(host):
    first = past_games()[0].version
    assert "Earlier results Ben 17 Bring back" in words(
        host.correct("Ben", "Ben", 99, agreed="total")
    )
    assert "corrected" not in words(host.change("bring_back", version=first))
    assert host.state()["players"][1]["cells"][0] == "x523x1"


@pytest.mark.parametrize(
    ("agreed", "names"), [("everywhere", ["Anna", "Anna"]), ("here", ["Anna", "Ana"])]
)
def test_a_new_name_in_one_game_asks_whether_it_means_all(computer, agreed, names):
    recorded({"Ana": 1}, {"Ana": 2}, event="5b")
    assert "in all games, or only in this one?" in words(computer.correct("Ana", "Anna", 1))
    computer.correct("Ana", "Anna", 1, agreed=agreed)
    assert [game.players[0].name for game in past_games()] == names


def test_two_spellings_are_joined_after_a_question_and_parted_again(computer):
    recorded({"Ana": 1}, {"Anna": 20}, event="5b")
    form = {"do": "rename", "event": "5b", "old": "Ana", "new": "anna"}
    assert "the same person?" in computer.post("/standings", data=form).text
    page = computer.post("/standings", data={**form, "new": "Anna", "agreed": 1})
    assert "1 Anna 2 0 10.5 21" in words(page)
    undo = {
        "do": "separate",
        "event": "5b",
        "join": re.search(r'"join" value="(\d+)', page.text)[1],
    }
    assert "1 Anna 1 0 20.0 20 2 Ana 1 0 1.0 1" in words(computer.post("/standings", data=undo))


def test_a_games_date_is_corrected(computer):
    recorded(ANA)
    assert "Game 1, 2026-05-17" in words(computer.change("rename", date="2026-05-17"))
    for typed in ("17.5.", "0001-01-01", "0226-05-17"):
        assert "not a date" in computer.change("rename", title="Final", date=typed).text
    assert [(str(game.time.date()), game.title) for game in past_games()] == [("2026-05-17", "")]
