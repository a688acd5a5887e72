"""A lesson on the web: who may see and change what, and the mistakes that must cost nothing."""

import asyncio
import html
import re
import time

import pytest

from sheetgen.history.record import record
from tests.history.stores import new_game, past_games, totals
from tests.web.serving import Server
from tests.web.visiting import Visiting, site_on, words

CLASS = "Ana\nBen\nZoé\nQuast, Ida"
EXPORTS = ("/history", "/history.json", "/history.csv", "/standings", "/home", "/games/1")


@pytest.fixture
def site(store):
    return site_on(store)


def seat(phone, names=CLASS, title="5b"):
    order = {"names": names, "tables": 2, "rounds": 2, "title": title, "want": "tables"}
    return phone.post("/print", data=order)


def at(phone, table):
    phone.table = f"/tables/{table}"
    return phone


def lesson_tap(phone, do, event="5b", **fields):
    headers = {"accept": "text/html"}
    return phone.post("/event", data={"do": do, "event": event, **fields}, headers=headers)


def choose(phone, question, label):
    """Tap the button of a question."""
    forms = re.findall(
        r'<form method="post" action="([^"]*)" class="single">(.*?)</form>', question.text, re.S
    )
    [(action, form)] = [found for found in forms if label in html.unescape(found[1])]
    fields = re.findall(r'name="(\w+)" value="([^"]*)"', form)
    return phone.http.post(action, data={name: html.unescape(value) for name, value in fields})


@pytest.fixture
def teacher(site):
    """The browser that has seated the class."""
    seat(teacher := Visiting(site, "teacher"))
    return teacher


@pytest.fixture
def pupil(site, teacher):
    """The phone that has entered round 1 at table 1, as game 1: 61 and 52."""
    pupil = at(Visiting(site, "pupil"), 1)
    pupil.tap("total", seat=0, total=61)
    pupil.tap("total", seat=1, total=52)
    return pupil


def points():
    return [[total for _, total in game] for game in totals(past_games())]


def test_a_finished_table_is_changed_by_the_phone_that_entered_it_and_is_marked(site, pupil):
    other = at(Visiting(site, "other"), 1)
    for do, fields in (("total", {"total": 210}), ("clear", {}), ("remove", {"played": "no"})):
        assert "Only the organiser, or the phone that entered it" in other.tap(
            do, 403, seat=0, **fields
        )
    assert other.correct("", "Nora", 210).status_code == 403
    assert (points(), "corrected" in other.read("/history")) == ([[61, 52]], False)
    pupil.tap("total", seat=0, total=62)
    assert (points(), "corrected" in other.read("/history")) == ([[62, 52]], True)
    assert "This result was corrected" in other.page("/tally")
    assert pupil.change("forget").status_code == 403


def test_a_finished_table_of_a_round_takes_no_new_game(teacher, pupil):
    assert "New game" not in pupil.page("/players")
    at(teacher, 1).tap("rematch", 409)
    assert (teacher.state()["round"], points()) == (1, [[61, 52]])


@pytest.mark.parametrize("how", ["ended", "another"])
def test_after_a_lesson_only_its_organiser_changes_it_and_strangers_see_nothing(
    site, teacher, pupil, how
):
    stranger, name = Visiting(site, "stranger"), past_games()[0].players[0].name
    assert name in stranger.read("/history")
    lesson_tap(teacher, "end") if how == "ended" else seat(teacher, "Eva\nFinn\nGus\nHal", "5c")
    paths = (*EXPORTS, "/tables/1/state.json", "/tables/3/players", "/games/1/tally.csv", "/event")
    for path in paths:
        for query in ({}, {"event": "5b", "name": "5b"}):
            assert name not in stranger.get(path, **query).text, path
    assert "5b" not in stranger.read("/home") + stranger.read("/history")
    assert name in pupil.read("/history")
    assert pupil.correct(name, name, 210).status_code == 403
    assert lesson_tap(pupil, "absent", name="Ben").status_code == 403
    late_tap = pupil.post("/tables/3", data={"do": "total", "game": 1, "seat": 0, "total": 1})
    assert late_tap.status_code == (404 if how == "ended" else 403)
    teacher.correct(name, name, 60)
    assert points() == [[60, 52]]


def test_only_the_organiser_ends_renames_and_erases(site, teacher, pupil):
    tries = [lesson_tap(pupil, do) for do in ("end", "anew")]
    for do in ("rename", "erase"):
        form = {"do": do, "event": "5b", "old": "Ana", "new": "Anna", "agreed": 1}
        tries.append(pupil.post("/standings", data=form))
    tries += [pupil.change("erase", agreed=1), pupil.send("rename", seat=0, name="Anna")]
    assert {answer.status_code for answer in tries} == {403}
    at(teacher, 1).tap("rename", seat=0, name="Anna")
    assert "Anna" in past_games()[0].sheets
    assert sum("Anna" in at(teacher, n).page("/players") for n in (3, 4)) == 1


def test_the_next_morning_the_lesson_goes_on_and_offers_to_start_anew(
    site, teacher, pupil, monkeypatch
):
    at(pupil, 2).tap("total", seat=0, total=77)
    begun, now = time.strftime("%Y-%m-%d"), time.time
    monkeypatch.setattr("time.time", lambda: now() + 20 * 3600)
    assert "5b" in teacher.read("/home").partition("Earlier")[0]
    page = words(seat(teacher))
    assert f"This event of {begun} continues where it stopped. Start again" in page
    assert (pupil.state()["players"][0]["total"], len(site.tables.rooms)) == (77, 4)
    assert "0 of 2 finished" in words(lesson_tap(teacher, "anew"))
    assert [game.event for game in past_games()] == ["5b"]
    assert at(teacher, 2).state()["players"][0]["total"] == 77  # no entered total is dropped


def test_the_standings_name_the_unfinished_tables_and_lists_name_the_place(teacher, pupil):
    for page in ("/standings", "/standings/screen"):
        assert "Not finished: round 1, table 2; round 2" in teacher.read(page, event="5b")
    assert "Round 1, table 1" in teacher.read("/history")
    csv = teacher.get("/history.csv", event="5b")
    assert csv.text.splitlines()[1].endswith(",5b,1,1")
    assert 'filename="5b.csv"' in csv.headers["content-disposition"]


def test_a_surname_first_under_has_come_late_is_the_absent_pupil(site, teacher):
    seating = lambda: site.tables.store.seating(site.tables.store.event("5b"))  # noqa: E731
    for typed in ("Quast, Ida", "quast,  ida"):
        lesson_tap(teacher, "absent", name="Quast, Ida")
        lesson_tap(teacher, "late", names=typed)
        assert (seating().absent, len(seating().pupils)) == (set(), 4)
    lesson_tap(teacher, "absent", name="Quast, Ida")
    choose(teacher, lesson_tap(teacher, "late", names="Ida Quast"), "Yes, Quast, Ida")
    assert (seating().absent, len(seating().pupils)) == (set(), 4)
    choose(teacher, lesson_tap(teacher, "late", names="Neu, Nora"), "Add Neu, Nora as a new")
    lesson_tap(teacher, "late", names="Wim")
    assert seating().pupils.count("Neu, Nora") == seating().pupils.count("Wim") == 1
    assert len(seating().pupils) == 6


def test_an_absent_pupil_who_is_listed_by_first_name_is_found_by_surname_too(site):
    seat(teacher := Visiting(site, "teacher"), CLASS.replace("Quast, Ida", "Ida Quast"))
    lesson_tap(teacher, "absent", name="Ida Quast")
    lesson_tap(teacher, "late", names="Quast, Ida")
    seating = site.tables.store.seating(site.tables.store.event("5b"))
    assert (seating.absent, len(seating.pupils)) == (set(), 4)


def test_a_name_that_is_added_at_a_table_is_held_against_the_seating(site, teacher):
    table = next(at(teacher, n) for n in (1, 2) if "Zoé" not in at(teacher, n).page("/players"))
    assert "Do you mean Zoé?" in table.tap("add", 400, names="Zoey")
    table.tap("add", names="zoe")
    assert table.state()["players"][-1]["name"] == "Zoé"


def test_an_event_is_erased_after_a_question(site, teacher, pupil):
    question = teacher.post(
        "/standings", data={"do": "erase", "event": "5b"}, headers={"accept": "text/html"}
    )
    assert (question.status_code, len(past_games())) == (400, 1)
    assert "No game has been finished" in words(choose(teacher, question, "Erase for good"))
    assert (site.tables.rooms, b"Quast" in site.tables.store.path.read_bytes()) == ({}, False)


def test_the_table_of_an_erased_game_can_be_entered_again(site, teacher, pupil):
    teacher.change("erase", agreed=1)
    assert "Continue this event" in teacher.read("/event", name="5b")
    lesson_tap(teacher, "go_on")
    at(pupil, 5).tap("total", seat=0, total=1)
    pupil.tap("total", seat=1, total=2)
    assert [(game.where, game.players[0].total) for game in past_games()] == [((1, 1), 2)]


def test_a_game_from_a_file_is_guarded_while_its_table_waits_for_another_sheet(site, teacher):
    first, second = (player["name"] for player in at(teacher, 1).state()["players"])
    teacher.tap("total", seat=1, total=52)
    record(site.tables.store, [new_game({first: 61}, 1, 1)], "5b")
    asyncio.run(site.tables.catch_up())
    at(Visiting(site, "other"), 1).tap("total", 403, seat=0, total=210)
    teacher.tap("done", seat=1)
    assert totals(past_games()) == [[(first, 61), (second, 52)]]


def test_serving_under_the_name_of_an_ended_lesson_does_not_let_phones_in_again(store, teacher):
    lesson_tap(teacher, "end")
    with Server(store.path.parent, "--event", "5b"):
        assert not store.event("5b").open_to_phones
