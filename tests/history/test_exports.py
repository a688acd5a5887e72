import csv
import io
from contextlib import closing
from dataclasses import replace
from datetime import datetime

import openpyxl
import pytest
from pypdf import PdfReader

from sheetgen.errors import BadInput
from sheetgen.game import CLASSIC, score_game
from sheetgen.history import export
from sheetgen.history.past_game import Event, History
from sheetgen.history.poster import on_the_podium
from sheetgen.history.record import record
from sheetgen.history.standings import Standings
from sheetgen.history.store import Store
from sheetgen.locales import Translator
from sheetgen.paper.options import PrintOptions
from sheetgen.tally.reading import parse_tally
from sheetgen.tally.writing import dump_csv, dump_yaml
from tests.helpers import SAMPLES
from tests.history.stores import SEATING, new_game, past_games, recorded, sample_store, totals

# Ana has 21 + 21. Cy's 5 under a 4 counts, and is no hit: 6 + 5 + 5, and 3 for two hits.
MIXED = {"Ana": [[6, 5, 4, 3, 2, 1]], "Ben": 61, "Cy": [[6, 5, 5]], "Dora": 0}


def history(games, event=None):
    return History(games, (Event(1, event, 0),) if event else ())


def worksheets(data):
    book = openpyxl.load_workbook(io.BytesIO(data))
    return {sheet.title: [list(row) for row in sheet.values] for sheet in book}


def pages(games, event="5b", **options):
    pdf = PdfReader(
        io.BytesIO(export.standings_pdf(history(games, event), PrintOptions(**options)))
    )
    return [" ".join(page.extract_text().split()) for page in pdf.pages]


def test_totals_alone_and_slips_come_back_from_the_store_and_count_in_statistics():
    games = recorded(MIXED, {"Ben": 39, "Cy": 40})
    assert games[0].result() == score_game(CLASSIC, MIXED, ["Cy"])
    shape = export.history_dict(history(games))
    ben, ana, cy, dora = shape["games"][0]["players"]
    assert (ben["rows"], dora["rows"], len(ana["rows"]), "slips" in ana) == ([], [], 5, False)
    assert cy["slips"] == ["row 1, cell 3: Counted anyway: 5 is above the printed 4."]
    assert [(p["name"], p["wins"], p["best"], p["average"]) for p in shape["players"]] == [
        ("Ben", 1, 61, 50),
        ("Cy", 1, 40, 29.5),
        ("Ana", 0, 42, 42),
        ("Dora", 0, 0, 0),
    ]


def test_the_csv_and_the_saved_tallies_carry_totals_alone_and_slips():
    [game] = recorded(MIXED)
    lines = list(csv.reader(io.StringIO(export.history_csv(history([game])).decode("utf-8-sig"))))
    assert [line[3:7] for line in lines[1:]] == [
        ["Ben", "1", "61", ""],
        ["Ana", "2", "42", "42"],
        ["Cy", "3", "19", "19"],
        ["Dora", "4", "0", ""],
    ]
    for saved in (dump_yaml(game.tally()), dump_csv(game.tally())):
        assert parse_tally(saved).result().players == game.result().players


def test_the_sample_of_a_version_2_store_keeps_its_games():
    sample_store("store-2.sql")
    games = past_games()
    assert totals(games) == [[("Ben", 61), ("Ana", 42), ("Cy", 19)], [("Ana", 70), ("Ben", 7)]]
    assert [(g.event, g.title, g.corrected) for g in games] == [
        ("5b", "", False),
        ("", "Final", True),
    ]
    assert [len(player.slips) for player in games[0].result().players] == [0, 0, 1]
    with closing(Store()) as store:
        assert totals(store.games("removed")) == [[("Eve", 1)]]


def test_the_workbook_holds_numbers_and_dates_under_headings_in_the_users_language():
    games = recorded(MIXED, {"Ben": 38, "Cy": 40}, event="5b")
    book = worksheets(export.history_xlsx(history(games, "5b"), "de"))
    assert book["Gesamtstand"][:3] == [
        ["Platz", "Spieler", "Spiele", "Siege", "Punkte", "Rekord", "Schnitt"],
        [1, "Ben", 2, 1, 99, 61, 49.5],
        [2, "Cy", 2, 1, 59, 40, 29.5],
    ]
    head, ben, _, cy, *_ = book["Spiele"]
    assert (head[2], head[8], head[-3]) == ("Veranstaltung", "Reihe 1", "Regelverstöße")
    assert ben[2:] == ["5b", None, "classic", "Ben", 1, 61, *[None] * 8]
    assert cy[5:] == ["Cy", 3, 19, 19, 0, 0, 0, 0, 1, None, None]
    assert abs(ben[1] - datetime.fromtimestamp(games[0].played)).total_seconds() < 2


@pytest.mark.parametrize("version", [1, 2])
def test_a_workbook_keeps_the_figures_and_the_columns_of_each_earlier_format(version):
    sample_store("store-2-served.sqlite3")
    sample = SAMPLES / f"history-{version}.xlsx"
    assert openpyxl.load_workbook(sample).properties.version == str(version)
    with closing(Store()) as store:
        now = worksheets(export.history_xlsx(store.history(["Class 5b"]), "en"))
    for own, then in zip(now.values(), worksheets(sample.read_bytes()).values(), strict=True):
        # The second column of the games is a time, which depends on the time zone.
        width, timeless = len(then[0]), lambda line: [c for c in line if type(c) is not datetime]
        assert [timeless(line[:width]) for line in own[1:]] == list(map(timeless, then[1:]))


def test_names_stay_text_in_the_workbook():
    names = ["=1+1", "+49", "-Ana", "@Ben", "007", "#N/A", "1/2", "TRUE", "<b>&"]
    games = recorded({name: 100 - n for n, name in enumerate(names)}, event="=A1")
    book = openpyxl.load_workbook(io.BytesIO(export.history_xlsx(history(games, "=A1"), "en")))
    for cells in (book["Standings"]["B"], book["Games"]["F"]):
        assert [(cell.value, cell.data_type) for cell in cells[1:]] == [(n, "s") for n in names]
    assert (book["Games"]["C2"].value, book["Games"]["C2"].data_type) == ("=A1", "s")


def test_an_empty_history_is_a_workbook_of_headings():
    assert [len(lines) for lines in worksheets(export.history_xlsx(History(), "es")).values()] == [
        1,
        1,
    ]


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "2 games · 4 players"),
        ("de", "Platz Spieler Spiele Siege Schnitt Punkte"),
        ("es", "2 partidas · 4 participantes"),
    ],
)
def test_the_poster_reads_as_the_standings(language, words):
    games = recorded({"Zoë": 60, "Ben": 50}, {"(Ana) \\": 60, "Ben": 39, "Łucja": 5})
    [page] = pages(games, language=language)
    lines = "1 Ben 2 0 44.5 89 2 (Ana) \\ 1 1 60.0 60 2 Zoë 1 1 60.0 60 4 Łucja 1 0 5.0 5"
    assert (lines if language == "en" else lines.replace(".", ",")) in page
    assert words in page


@pytest.mark.parametrize(("count", "expected"), [(1, 1), (36, 1), (37, 2), (200, 5)])
def test_a_class_fits_on_one_page_and_a_school_loses_nobody(count, expected):
    read = pages(recorded({f"Pupil no{n}": 210 - n for n in range(count)}), style="mono")
    assert len(read) == expected
    text = " ".join(read)
    assert all(f"{n + 1} Pupil no{n} 1 " in text for n in range(count))


def test_every_export_names_the_round_and_the_table_and_the_poster_what_is_missing(store):
    record(store, [new_game({"Ana": 1}, 1, 2), new_game({"Ben": 1}, 2, 1)], "5b", SEATING)
    past = store.history(["5b"])
    places = [(game["round"], game["table"]) for game in export.history_dict(past)["games"]]
    games = worksheets(export.history_xlsx(past, "en"))["Games"]
    assert places == [(1, 2), (2, 1)] == [tuple(line[-2:]) for line in games[1:]]
    assert export.history_csv(past).decode().splitlines()[0].endswith(",event,round,table")
    page = PdfReader(io.BytesIO(export.standings_pdf(past, PrintOptions()))).pages[0]
    assert "Not finished: round 1, table 1; round 2, table 2" in page.extract_text()


def test_the_poster_says_the_days_that_it_covers():
    [game] = recorded({"Ana": 1})
    games = [replace(game, played=datetime(2026, 3, day, 12).timestamp()) for day in (2, 2, 9)]
    assert "02.03.2026 – 09.03.2026" in pages(games, None, language="de")[0]
    assert "2026-03-02 · 2 games" in pages(games[:2], None)[0]


@pytest.mark.parametrize(
    ("points", "ranks"),
    [
        ([9, 8, 7, 6], [1, 2, 3]),
        ([9, 9, 7, 7, 1, 0], [1, 1, 3, 3]),
        ([9, 8, 7, 7, 7, 7], [1, 2]),
        ([9] * 6, []),
    ],
)
def test_those_who_share_a_rank_share_the_podium_or_stay_off_it(points, ranks):
    game = score_game(CLASSIC, {f"P{n}": total for n, total in enumerate(points)})
    lines = Standings.of([game], "5b").lines(Translator())
    assert [line.rank for line in on_the_podium(lines)] == ranks


def test_a_name_that_the_font_lacks_is_refused_by_name():
    with pytest.raises(BadInput, match=r'"李" cannot be printed.*--font'):
        pages(recorded({"李": 1}))
