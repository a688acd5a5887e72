"""A lesson is entered in every way, with repeats and mistakes, beside a plain dictionary."""

import asyncio
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from sheetgen.files.manifest import read_manifest
from sheetgen.history.store import Store
from sheetgen.table import lesson_tables
from tests.helpers import sheetgen, sheetgen_json
from tests.scan.photos import ROWS, filled, photo_of
from tests.web.visiting import Visiting, site_on

pytestmark = pytest.mark.slow

PUPILS = ("Ana", "Zoé", "O’Neil", "Weiß", "Weiss", "Cem")
PHOTOGRAPHED = (42, 59, 77)  # the totals of the first one, two and three of ROWS
STEPS = 45


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    """The manifest of two rounds at two tables, and photos of the first table's sheets."""
    folder = tmp_path_factory.mktemp("lesson")
    order = ("--names", ",".join(PUPILS), "--tables", 2, "--rounds", 2, "--title", "5b")
    sheetgen("generate", *order, "--out", folder)
    for count, sheet in enumerate(read_manifest(folder / "sheets.yaml").games[1, 1], 1):
        photo = photo_of(replace(sheet, cells=filled(ROWS[:count]).cells))
        (folder / f"{sheet.player}.jpg").write_bytes(photo)
    return folder


class Lesson:
    """Each step acts on the product and on ``games``. Pupils go by their printed names there."""

    def __init__(self, folder, rng, monkeypatch):
        self.folder, self.rng, self.monkeypatch = folder, rng, monkeypatch
        self.sheets = read_manifest(folder / "sheets.yaml")
        self.seats = {w: [sheet.player for sheet in own] for w, own in self.sheets.games.items()}
        self.games = {}  # {(round, table): {pupil: total}}
        self.names = {pupil: pupil for pupil in PUPILS}
        self.call = ("--manifest", folder / "sheets.yaml", "--event", "5b")
        self.backups, self.store, self.photos_left = [], None, 3
        self.restart()

    def totals_for(self, where, everybody=False):
        """For some of a table's pupils. Most repeat what is recorded."""
        pupils = self.seats[where]
        pupils = pupils if everybody else self.rng.sample(pupils, self.rng.randint(2, 3))
        known = self.games.get(where, {}) if self.rng.random() < 0.6 else {}
        return {pupil: known.get(pupil, self.rng.randrange(100, 200)) for pupil in pupils}

    def enter(self, where, totals, command, *call, **options):
        """Without --replace, a different result is refused."""
        known, replaces = self.games.get(where, {}), self.rng.random() < 0.5
        differs = any(known.get(pupil, total) != total for pupil, total in totals.items())
        refused = differs and not replaces
        sheetgen(
            command, *call, *self.call, *["--replace"] * replaces, code=int(refused), **options
        )
        if not refused:
            self.games[where] = known | totals

    def file(self):
        totals = self.totals_for(where := self.rng.choice(list(self.seats)))
        spelt = (self.rng.choice([pupil, self.names[pupil]]).replace("’", "'") for pupil in totals)
        lines = (f"{name},{total}\n" for name, total in zip(spelt, totals.values(), strict=True))
        Path("round.csv").write_text("player,total\n" + "".join(lines), "utf-8")
        self.enter(where, totals, "score", "round.csv", "--round", where[0])

    def prompt(self):
        totals = self.totals_for(where := self.rng.choice(list(self.seats)), everybody=True)
        typed = "".join(f"t {total}\n" for total in totals.values())
        self.enter(where, totals, "score", "--round", where[0], "--table", where[1], input=typed)

    def photos(self):
        if self.photos_left:
            self.photos_left -= 1
            totals = dict(
                self.rng.sample(list(zip(self.seats[1, 1], PHOTOGRAPHED, strict=True)), 2)
            )
            pile = [self.folder / f"{pupil}.jpg" for pupil in totals]
            self.enter((1, 1), totals, "scan", *pile, "--no-questions")

    def table(self, where):
        """The teacher's browser at this table, and the pupils' seats. None once it is closed."""
        rooms = lesson_tables.rooms_of(self.site.tables, "5b")
        if room := next((room for room in rooms if room.where == where), None):
            self.teacher.table = f"/tables/{room.id}"
            seats = {player["name"]: player["seat"] for player in self.teacher.state()["players"]}
            return {pupil: seats[self.names[pupil]] for pupil in self.seats[where]}
        return None

    def taps(self):
        if seats := self.table(where := self.rng.choice(list(self.seats))):
            self.games[where] = self.totals_for(where, everybody=True)
            for pupil, total in self.games[where].items():
                self.teacher.tap("total", seat=seats[pupil], total=total)

    def half_an_edit(self):
        """A sheet is cleared and begun again, and never finished. A new game is tried too."""
        if seats := self.table(self.rng.choice(list(self.seats))):
            seat = self.rng.choice(list(seats.values()))
            self.teacher.tap("clear", seat=seat)
            self.teacher.tap("cell", seat=seat, row=0, column=0, value=6)
            self.teacher.tap("rematch", 409)

    def correction(self):
        if self.games:
            where = self.rng.choice(list(self.games))
            pupil, total = self.rng.choice(list(self.games[where])), self.rng.randrange(201, 210)
            number, name = self.number_of(where), self.names[pupil]
            self.teacher.correct(name, name, total, game=number, agreed="total").raise_for_status()
            if self.games[where][pupil] != total and self.rng.random() < 0.4:
                sheetgen("history", number, "--undo")
            else:
                self.games[where][pupil] = total

    def rename(self):
        pupil = self.rng.choice(PUPILS)
        old, self.names[pupil] = self.names[pupil], f"{pupil} {self.rng.randrange(10**6)}th"
        if self.rng.random() < 0.5:
            sheetgen("history", "--rename", old, self.names[pupil], "--event", "5b")
        else:
            form = {"do": "rename", "event": "5b", "old": old, "new": self.names[pupil]}
            self.teacher.post("/standings", data=form).raise_for_status()

    def restart(self):
        """As ``serve --manifest`` does. A finished lesson then gives way to a new one."""
        if self.store:
            self.store.close()
        self.store = Store()
        self.site = site_on(self.store)
        self.teacher = Visiting(self.site, "teacher", local=True)
        started = asyncio.run(lesson_tables.start(self.site.tables, self.sheets))
        assert (started.event.name == "5b") == (len(self.games) < len(self.seats))

    def backup(self):
        self.backups.append(self.store.path.read_bytes())
        Path("backup.sqlite3").write_bytes(self.rng.choice(self.backups))
        sheetgen("history", "--import", "backup.sqlite3")

    def clock(self):
        now, jump = time.time, self.rng.choice([-3600, 13 * 3600, 400 * 24 * 3600])
        self.monkeypatch.setattr("time.time", lambda: now() + jump)

    def number_of(self, where):
        games = self.teacher.get("/history.json", event="5b").json()["games"]
        return next(game["game"] for game in games if (game["round"], game["table"]) == where)

    def check(self):
        points, games = Counter(), Counter()
        for totals in self.games.values():
            for pupil, total in totals.items():
                points[self.names[pupil]] += total
                games[self.names[pupil]] += 1
        shown = sheetgen_json("history")
        assert {p["name"]: (p["games"], p["total"]) for p in shown["players"]} == {
            name: (games[name], points[name]) for name in points
        }
        for where, totals in self.games.items():
            if self.table(where):
                result = self.teacher.state()["result"]["players"]
                assert {p["name"]: p["total"] for p in result} == {
                    self.names[pupil]: total for pupil, total in totals.items()
                }


@pytest.mark.parametrize("seed", range(3))
def test_after_every_step_the_standings_are_those_of_a_dictionary(printed, seed, monkeypatch):
    lesson = Lesson(printed, rng := Random(seed), monkeypatch)
    steps = [lesson.file, lesson.prompt, lesson.photos, lesson.taps, lesson.half_an_edit]
    steps += [lesson.correction, lesson.rename, lesson.restart, lesson.backup, lesson.clock]
    for step in rng.sample(steps * 5, STEPS):
        print(step.__name__)
        step()
        lesson.check()
    lesson.store.close()
    assert lesson.games
