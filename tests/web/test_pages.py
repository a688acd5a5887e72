"""What the pages of a table show, and where a tap leads, asked of the real server."""

import html
import random
import re

import pytest

from sheetgen.web.short_names import short_names
from tests.helpers import sheetgen, sheetgen_json
from tests.web.serving import Server

pytestmark = pytest.mark.slow


class Thumb:
    """Presses the keypad's keys as a browser without scripts would: by the page's own forms."""

    def __init__(self, phone):
        self.phone = phone
        self.page = phone.page("/tally", game=1, seat=0)

    @property
    def mark(self):
        found = re.search(r'cell=(\d+)" aria-current', self.page)
        return int(found[1]) if found else None

    def follow(self, pattern):
        path = html.unescape(re.search(pattern, self.page)[1])
        self.page = self.phone.http.get(self.phone.server.origin + path).text

    def submit(self, form, times, **more):
        inner = re.search(f'id="{form}">(.*?)</form>', self.page, re.S)[1]
        if " disabled" not in inner:
            fields = dict(re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', inner))
            for _ in range(times):
                answer = self.phone.post(self.phone.table, data=fields | more)
            assert answer.status_code in (200, 400), answer.text
            self.page = answer.text if answer.status_code == 200 else self.page

    def press(self, key, times=1):
        """A key is sent a second time when its answer was lost."""
        if key == "<":
            self.follow(r'data-key="ArrowLeft" href="(.*?)"')
        elif isinstance(key, int):
            self.follow(f'href="([^"]*cell={key})"')
        elif key == "\b":
            self.submit("erasing", times)
        else:
            self.submit("keys", times, value=key)

    @property
    def cells(self):
        return "".join(self.phone.state()["players"][0]["cells"])


def thumb_at(server):
    host = server.phone().open("tally")
    host.tap("add", names="Ana")
    host.tap("settings", layout="short")
    return Thumb(host)


@pytest.mark.parametrize(("back", "cells"), [("<", "6243"), ("\b", "6221")])
def test_a_key_moves_the_mark_on_but_a_correction_changes_one_cell(shared, back, cells):
    thumb = thumb_at(shared)
    for key in f"6543{back * 3}221":
        thumb.press(key)
    assert thumb.cells.rstrip(".") == cells


class PlainKeypad:
    """Eighteen cells under three rows of 6 to 1, and a mark."""

    def __init__(self):
        self.cells, self.mark = ["."] * 18, 0

    @staticmethod
    def slips(cells):
        rows = [cells[start : start + 6] for start in (0, 6, 12)]
        high = {("high", n) for n, c in enumerate(cells) if c.isdigit() and int(c) > 6 - n % 6}
        gaps = {
            ("gap", n) for n, c in enumerate(cells) if c == "." and "x" in rows[n // 6][n % 6 :]
        }
        early = {("early", r) for r in (1, 2) if set(rows[r]) != {"."} and "." in cells[: 6 * r]}
        return high | gaps | early

    def press(self, key):
        end = len("".join(self.cells).rstrip("."))
        if key == "<":
            self.mark = max((end if self.mark is None else self.mark) - 1, 0)
        elif isinstance(key, int):
            self.mark = key
        elif self.mark is None:
            return
        elif key == "\b":
            if self.mark == 18 or self.cells[self.mark] == ".":
                self.mark = max(self.mark - 1, 0)
            self.cells[self.mark] = "."
        elif self.mark < 18:
            after = [*self.cells[: self.mark], key, *self.cells[self.mark + 1 :]]
            if self.slips(after) <= self.slips(self.cells):
                self.cells, self.mark = after, None if self.mark < end else self.mark + 1


@pytest.mark.parametrize("seed", range(3))
def test_the_keypad_does_what_a_plain_model_does_even_when_answers_are_lost(shared, seed):
    rng, thumb, model = random.Random(seed), thumb_at(shared), PlainKeypad()
    for _ in range(90):
        key = rng.choice([*"1111111223456xx.<\b\b", rng.randrange(18)])
        thumb.press(key, times=rng.choice([1, 1, 2]))
        model.press(key)
        mark = None if model.mark == 18 else model.mark
        assert (thumb.cells, thumb.mark) == ("".join(model.cells), mark), key


def tallied(server, *totals):
    host = server.phone().open("tally")
    host.tap("add", names="Ana, Ben")
    for seat, total in enumerate(totals):
        host.tap("total", seat=seat, total=total)
    return host


def recorded(phone):
    games = phone.get("/history.json").json()["games"]
    return [[(player["name"], player["total"]) for player in game["players"]] for game in games]


def test_the_history_follows_a_new_name_and_outlasts_a_cleared_sheet_and_a_closed_table(server):
    host = tallied(server, 90, 61)
    host.tap("rematch")
    host.tap("rename", seat=1, name="Benno")
    for seat, total in enumerate((70, 50)):
        host.tap("total", seat=seat, total=total)
    first = [("Ana", 90), ("Benno", 61)]
    assert recorded(host) == [first, [("Ana", 70), ("Benno", 50)]]
    assert "This result counts until" in host.tap("clear", seat=0) + host.page("/tally")
    host.tap("close")
    assert recorded(host) == [first, [("Ana", 70), ("Benno", 50)]]


def test_a_forgotten_game_counts_nowhere_and_its_table_hears_of_it(server):
    host = tallied(server, 90, 61)
    for _ in range(2):
        host.tap("rematch")
        host.tap("total", seat=0, total=10)
        host.tap("total", seat=1, total=20)
    assert "This table: 3 games" in host.page("/tally")
    with host.http.stream("GET", server.link + host.table + "/events") as stream:
        counts = (line for line in stream.iter_lines() if line.startswith("data"))
        before = next(counts)
        sheetgen("history", 3, "--forget", "--data", server.folder)
        assert next(counts) != before
    page = host.page("/tally")
    assert ("This table: 2 games" in page, "no longer counts" in page) == (True, True)


def test_looking_at_a_sheet_gives_no_buttons_and_ends_with_the_turn(shared):
    ana = shared.phone().open("paperless")
    ana.tap("join", name="Ana")
    ben = shared.phone().at(ana)
    ben.tap("join", name="Ben")
    ana.tap("throw")
    ana.tap("keep")
    look = ana.page(seat=1, turn="1-1")
    assert ("Sheet B: Ben" in look, 'id="move"' in look) == (True, False)
    assert 'id="strike"' in ana.page(turn="1-1", **{"for": 1})
    assert 'id="strike"' not in ben.page(turn="1-1", **{"for": 0})
    for seat in (0, 1):
        ana.tap("strike", seat=seat)
    ben.tap("throw")
    assert "Sheet A: Ana" in ana.page(seat=1, turn="1-1")


def test_the_end_of_a_game_still_shows_your_sheet(server):
    ana = server.phone().open("paperless")
    ana.tap("join", name="Ana")
    ana.tap("settings", layout="short")
    ana.tap("settings", rerolls=0)
    for _ in range(18):
        ana.tap("throw")
        end = ana.tap("strike", seat=0)
    sheet = end.partition('id="sheet"')[2].partition("</section>")[0]
    assert ("Sheet A: Ana" in sheet, sheet.count(">struck<")) == (True, 18)


def test_the_start_page_lists_only_tables_in_use_and_no_class_as_buttons(server):
    server.phone().open()
    finished = tallied(server, 90, 61)
    server.phone().open("tally").tap("add", names=", ".join(f"No. {n}" for n in range(28)))
    page = server.phone().get("/home").text
    assert re.findall(r'href="[^"]*(/tables/[^"]*)"', page) == ["/tables/3/tally"]
    assert ("28 players" in page, "I am" in page) == (True, False)
    assert "/tables/2" in finished.get("/home").text.partition("Earlier tables")[2]


def test_the_rules_are_one_tap_away_and_have_the_tables_own_numbers(shared):
    host = shared.phone().open()
    assert f'{host.table}/rules"' in host.tap("settings", rerolls=1)
    page = host.page("/rules")
    assert ("throw again once." in page, "<td>15</td><td>21</td>" in page) == (True, True)


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (("Ana", "Maximiliane Müller"), ("Ana", "Maximiliane Mül…")),
        (("Maximiliane Müller", "Maximiliane Meier"), ("Maximi…Müller", "Maximi…Meier")),
    ],
)
def test_long_names_are_cut_where_they_can_still_be_told_apart(names, short):
    assert short_names(names) == short


def test_no_two_names_are_cut_alike():
    rng = random.Random(2)
    for _ in range(300):
        names = {
            " ".join(rng.choices(["Maximiliane", "von", "Meier", "Meyer"], k=4)) for _ in "abcdef"
        }
        assert len(set(short_names(tuple(names)))) == len(names)


def test_serve_seats_a_class_list_once_however_often_it_starts(tmp_path):
    (tmp_path / "class.csv").write_text("Last,First\nOtt,Ben\nRoth,Eva\n")
    call = ["--names-file", tmp_path / "class.csv", "--name-columns", "2,1", "--event", "5b"]
    with Server(tmp_path / "data", *call) as server:
        server.end()
        server.start()
        pupil = server.phone()
        pupil.table = "/tables/1"
        assert [player["name"] for player in pupil.state()["players"]] == ["Ben Ott", "Eva Roth"]
        assert pupil.get("/tables/2").status_code == 404
        for seat in (0, 1):
            pupil.tap("total", seat=seat, total=50 + seat)
        tallied(server, 1, 2)
        server.end()
    assert len(sheetgen_json("history", "--event", "5b", "--data", server.folder)["games"]) == 2


def test_serve_takes_a_manifest_and_leads_from_round_to_round(tmp_path):
    order = ["--names", "Ana,Ben,Cem,Dora", "--tables", 2, "--rounds", 2, "--title", "5b"]
    sheets = sheetgen_json("generate", *order, "--out", tmp_path)["sheets"]
    with Server(tmp_path / "data", "--manifest", tmp_path / "sheets.yaml") as server:
        pupil = server.phone()
        assert "/event?name=5b" in pupil.get("/home").text
        pupil.table = "/tables/1"
        first = [player["name"] for player in pupil.state()["players"]]
        pupil.tap("total", seat=0, total=50)
        end = pupil.tap("total", seat=1, total=60)
        later = {sheet["player"]: sheet["table"] for sheet in sheets if sheet["round"] == 2}
        onward = re.findall(r'"who">(\w+)</b></span>Table (\d)', end)
        assert onward == [(name, str(later[name])) for name in first]
        assert '/event?name=5b&amp;round=2"' in end
        opened = re.findall(
            r'id="round(\d)[^>]* open', pupil.get("/event", name="5b", round=2).text
        )
        assert opened == ["2"]
        page = pupil.post("/event", data={"event": "5b", "do": "absent", "name": first[0]}).text
        assert f"Bring {first[0]} back" in page
        page = pupil.post("/event", data={"event": "5b", "do": "late", "names": "Emil"}).text
        assert page.count(" · Emil") == 1  # the sheets of round 1 are coming in
        assert re.search(r"Emil</bdi></b><br>Round 2, table \d<", page)
        pupil.post("/event", data={"event": "5b", "do": "end"})
        assert "/event?name=5b" not in pupil.get("/home").text


@pytest.mark.parametrize(
    ("printed", "refusal"),
    [(["--players", 2], "only 2 sheets"), (["--names", "Eva,Max,Ida"], "already have names")],
)
def test_serve_refuses_names_that_do_not_go_with_the_manifest(printed, refusal):
    sheetgen("generate", *printed)
    call = ["--host", "127.0.0.1", "--manifest", "output/sheets.yaml", "--names", "Ana,Ben,Cem"]
    assert refusal in sheetgen("serve", *call, code=1).stderr
