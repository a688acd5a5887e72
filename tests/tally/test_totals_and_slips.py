from pathlib import Path

import numpy as np
import pytest
import yaml

import sheetgen as kit
from sheetgen.game import CLASSIC, OPEN_ROW
from sheetgen.tally.reading import parse_tally, read_tally
from sheetgen.tally.writing import dump_csv, dump_yaml
from tests.games import tally_of
from tests.helpers import SAMPLES, sheetgen, sheetgen_json
from tests.tally.reading import doubts, faults, left_out, result, totals, workbook

ODD = ("O'Neil", "O’Neil", "Ana Lena", "Analena", "#N/A", "a@x.org", "total", "rows", "Table 2")
SLIPS = "players:\n  Ana:\n    - 6 5 5 3 2 1\n  Ben:\n    - 6 . x\n    -\n    - 1\n  Cem: 654321\n"


@pytest.mark.parametrize(
    "data",
    [
        "player,total\nAna,42\nBen,61",
        "Punkte;Name\n42,0;Ana\n61;Ben",
        "Jugador\tPuntuación\nAna\t42\nBen\t61",
        "Ana: 654321\nBen: 61",
        "Ana: [654321, ......]\nBen:\n  061",
        "Ana: {total: 42}\nBen: '61'",
        "player,round,table,total points\nAna,2,3,42\nBen,2,3,61",
        "player,row,1,2,3,4,5,6,total\nAna,1,6,5,4,3,2,1,42\nBen,,,,,,,,61",
        "player,row,1,2,3,4,5,6\nBen,Total,61\nAna,1,6,5,4,3,2,1",
        "name,1,2,3,4,5,6,Gesamt\nAna,6,5,4,3,2,1\nBen,,,,,,,61",
        "name,row 1,row 2,total\nAna,654321\nBen,,,61",
        "name,row 1,row 2,total\nAna,21,21,42\nBen,40,21,61",
        "players:\n  Ana:\n    - 6 5 4 3 2 1\n  Ben:\n    total: 61",
        "Ana: 654321\nBen:\n  Gesamt: 61",
        "Ana: 42\nBen: 61",
        "players:\n  Ana: {total: 42}\n  Ben: 61",
        "players:\n  Ana: [654321, xxxxxx, xxxxxx, x]\n  Ben: 61",
        "players:\n- name: Ana\n  rows: [654321]\n- name: Ben\n  total: 61",
        '{"players": {"Ana": {"total": 42}, "Ben": {"total": 61}}}',
        pytest.param(workbook(Scores="Name,Score\nAna,42\nBen,61"), id="workbook"),
    ],
)
def test_a_total_is_taken_without_its_cells_also_beside_sheets(data):
    assert (totals(data), left_out(data), doubts(data)) == ({"Ben": 61, "Ana": 42}, {}, [])
    assert result(data).as_dict()["players"][0]["rows"] == []


@pytest.mark.parametrize(
    "text",
    [
        "Ana: {total: 42}\nBen: 6 1",
        "Ana: {total: 42}\nBen: [61]",
        "Ana: {total: 42}\nBen:\n  - 61",
    ],
)
def test_a_short_row_stays_a_row_when_written_as_one(text):
    assert totals(text)["Ben"] == 7 + 1


@pytest.mark.parametrize(
    ("text", "players", "lines"),
    [
        ("player,total\nAna,200\nBen,61\nTotal,261", ["Ana", "Ben"], {4: "footer"}),
        ("player,total\nSuma,104\nBen,61\nSuma,165", ["Suma", "Ben"], {4: "footer"}),
        ("player,total\nAna,104\nBen,61\n,165", ["Ana", "Ben"], {4: "footer"}),
        ("name;total\nAna;4\nBen;1\nSum;5\nAverage;2,5", ["Ana", "Ben"], {4: "footer", 5: "sum"}),
        ("name,total\nAna,9\nBen,4\nSum,13\nAverage,7", ["Ana", "Ben"], {4: "footer", 5: "sum"}),
        ("name,total\nAna,9\nBen,4\nMedia,6\nSuma,13", ["Ana", "Ben"], {4: "sum", 5: "footer"}),
        ("name,total\nAna,9\nBen,4\nMedia,8", ["Ana", "Media", "Ben"], {}),
        ("name,total\nAna,9\nSuma,9\nTotal,18", ["Ana", "Suma"], {4: "footer"}),
        ("Ana: 204\nBen: 98\nTotal: 302", ["Ana", "Ben"], {3: "footer"}),
        ("player,total\nAna,104\nBen,61\nSuma,164", ["Suma", "Ana", "Ben"], {}),
        ("player,total\nAna,61\nSuma,61\nBen,3", ["Ana", "Suma", "Ben"], {}),
        ("player,total\nAna,104\nBen,61\nCem,165", ["Cem", "Ana", "Ben"], {}),
        ("player,total\nAna,104\nBen,\nCem,0", ["Ana", "Cem"], {3: "no_score"}),
        ("Ana: 654321\nBen: {total: 3}\nTotal: {total: 45}", ["Ana", "Ben"], {3: "footer"}),
        ("Ana: 654321\nBen: {total: 3}\nSumme: 45", ["Ana", "Ben"], {3: "footer"}),
    ],
)
def test_a_last_line_with_a_sum_word_and_the_sum_of_the_others_is_a_footer(text, players, lines):
    assert (list(totals(text)), left_out(text)) == (players, lines)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "player,total\nAna,211\nBen,210",
            "line 2: Ana: 211 cannot be a total. A sheet scores 0 to",
        ),
        ("player,total\nAna,1\nBen,-1", "line 3: Ben: -1 cannot be a total"),
        ("player,total\nAna,1\nBen,6l", 'line 3: Ben: "6l" is not a total'),
        ("player,total\nAna,1\nana,2", "line 3: ana: This name is also on line 2"),
        ("player,total\nAna,1\n,2\nBen,3", "line 3: A name is missing"),
        ("player,total\nAna,200\nBen,61\nTotal,262", "line 4: Total: 262 cannot be a total"),
        ("Ana:\n  total: 42\n  rows: [654321]", "line 1: Ana: Give the rows or the total"),
        ("layout: short\nplayers:\n  Ana: {total: 127}", "line 3: Ana: 127 cannot be a total"),
    ],
)
def test_an_impossible_total_is_refused(text, message):
    [fault] = faults(text)
    assert fault.startswith(message)


def test_a_slip_is_refused_with_the_offer_and_then_counted_as_it_stands():
    assert "--allow-slips" in sheetgen("score", "-", input=SLIPS, code=1).stderr.splitlines()[-1]
    done = sheetgen("score", "-", "--allow-slips", input=SLIPS)
    ranking = [line.split() for line in done.stdout.splitlines()[2:5]]
    assert [(line[1], *line[7:]) for line in ranking] == [
        ("Cem", "42"),
        ("Ana", str(22 + 15), "!"),
        ("Ben", str(7 + 1), "!"),
    ]
    assert "Ana, row 1, cell 3: Counted anyway: 5 is above the printed 4." in done.stderr


def test_what_is_no_cell_is_never_counted_anyway():
    assert '"7" cannot go in a cell' in faults("Ana: 7 5 4", allow_slips=True)[0]
    assert "--allow-slips" not in sheetgen("score", "-", input="Ana: 7 5 4", code=1).stderr


@pytest.mark.parametrize("name", ["game.yaml", "game.csv"])
def test_a_saved_tally_remembers_whose_slips_count(name):
    first = sheetgen_json("score", "-", "--allow-slips", "--save", name, input=SLIPS)
    assert sheetgen_json("score", name) == first
    text = Path(name).read_text("utf-8-sig")
    edited = text.replace("- 6 5 4 3", "- 6 6 4 3").replace("Cem,1,6,5", "Cem,1,6,6")
    [fault] = faults(edited)
    assert "Cem, row 1, cell 2: 6 is above" in fault


@pytest.mark.parametrize(
    "players",
    [
        {"Ana": ((6, 5, 4, 3, 2, 1), *[OPEN_ROW] * 4)},
        {"Ana": ((6, 6, 4, 3, 2, 1), *[OPEN_ROW] * 4)},
        {"Ana": 61, "# 1": 0, "Suma": 61},
    ],
)
def test_every_tally_is_saved_in_format_2_and_read_back(players):
    tally = tally_of(CLASSIC, players)
    assert yaml.safe_load(dump_yaml(tally))["format"] == 2
    assert dump_csv(tally).decode("utf-8-sig").startswith("sheetgen tally format 2\r\n")
    for saved in (dump_yaml(tally), dump_csv(tally)):
        cards = parse_tally(saved).players
        assert {name: card.handed_in for name, card in cards.items()} == players
        assert cards == tally.players


@pytest.mark.parametrize("sample", ["tally-2.yaml", "tally-2.csv"])
def test_the_samples_of_format_2_still_open(sample):
    players = read_tally(SAMPLES / sample).result().players
    assert [(p.name, p.total, len(p.rows), len(p.slips)) for p in players] == [
        ("José", 61, 0, 0),
        ("Ana", 42 + 17, 5, 0),
        ("Jürgen Müller", 22 + 15 + 7, 5, 1),
    ]


def test_a_program_gives_totals_and_allows_slips():
    players = {"Ana": ["655321"], "Ben": 61, "Cem": {"total": 0}}
    scored = kit.score(players, allow_slips=True)
    assert [(p.name, p.total) for p in scored.players] == [("Ben", 61), ("Ana", 37), ("Cem", 0)]
    with pytest.raises(kit.BadInput, match="Ana, row 1, cell 3: 5 is above"):
        kit.score(players)


@pytest.mark.parametrize("total", [61, "61", " 61 ", 61.0, np.int64(61), np.float32(61)])
def test_a_program_gives_a_total_as_any_whole_number_or_as_text(total):
    assert [(p.total, p.rows) for p in kit.score({"Ana": total}).players] == [(61, ())]
    assert kit.score({"Ana": ["61"]}).players[0].total == 7 + 1


@pytest.mark.parametrize("total", [61.5, float("nan"), True, "654", -1])
def test_a_program_cannot_give_any_other_number_as_a_total(total):
    with pytest.raises(kit.BadInput, match=r"Ana: .* total"):
        kit.score({"Ana": total})


@pytest.mark.parametrize(
    "saved",
    [
        "format: 1\nplayers:\n" + "".join(f'  "{name}":\n    - 6 . . . . .\n' for name in ODD),
        "sheetgen tally format 1\nplayer,row,1,2,3,4,5,6\n" + "".join(f"{n},1,6\n" for n in ODD),
    ],
)
def test_an_earlier_release_could_save_players_of_any_name(saved):
    assert (totals(saved), left_out(saved)) == (dict.fromkeys(ODD, 7), {})
