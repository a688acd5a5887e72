"""Every column is read or reported, and tables and rounds part the games."""

import datetime
from pathlib import Path

import pytest

import sheetgen as kit
from sheetgen.tally.reading import parse_games
from tests.tally.reading import faults, result, totals

CASES = Path(__file__).parent / "cases"


def games(data):
    found = parse_games(data.encode() if isinstance(data, str) else data)
    return {
        (game.round, game.table): {name: card.points for name, card in game.tally.players.items()}
        for game in found.games
    }


@pytest.mark.parametrize(
    ("case", "cause"),
    [
        ("two-tables-side-by-side.csv", "line 1: The columns A (player) and D (player)"),
        ("two-total-columns.csv", "line 1: The columns B (total) and C (total)"),
        ("total-after-a-tab.yaml", "line 5: YAML does not allow a tab"),
        ("total-not-indented.yaml", 'line 5: "total" belongs to nobody'),
        ("two-dates.csv", "line 4: The column date has 2026-05-10 here, and 2026-05-03 on line 2"),
        ("one-name-in-two-blocks.csv", "line 4: Ana: This name already has rows from line 2"),
        ("formula-without-a-value.xlsx", "has the formula =6, but its result was not saved"),
    ],
)
def test_an_unclear_case_is_refused_with_its_cause(case, cause):
    [fault] = faults((CASES / case).read_bytes())
    assert cause in fault


def test_the_case_of_the_sums_of_rows():
    assert totals((CASES / "sums-of-rows.csv").read_bytes()) == {"José": 111, "Inés": 98}


def test_the_case_of_the_table_column():
    found = parse_games((CASES / "table-column.csv").read_bytes()).games
    assert [(game.table, game.tally.result().winners) for game in found] == [
        (1, ("José",)),
        (2, ("Lucía",)),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "table,player,total\n2,Cem,7\n1,Ana,42\n1.0,Ben,35",
        "Name;Tisch-Nr.;Punkte\nAna;Tisch 1;42\nBen;1;35\nCem;T2;7",
        "Mesa;Jugador;Total\nA;Ana;42\na;Ben;35\nB;Cem;7",
        "table,player,total\n1,Ana,42\n1,Ben,35\n,Total,77\n2,Cem,7\n2,Total,7\nTotal,,84",
        "table,player,row,1,2,3,4,5,6\n1,Ana,1,654321\n,,2\n1,Ben,1,554321\n2,Cem,total,7",
        "table,player,total\nTable 1\n1,Ana,42\n1,Ben,35\nTable 2\n2,Cem,7",
    ],
)
def test_a_table_column_parts_the_games(text):
    assert games(text) == {(None, 1): {"Ana": 42, "Ben": 35}, (None, 2): {"Cem": 7}}


@pytest.mark.parametrize(
    "text",
    [
        "player,round,total\nAna,1,42\nAna,2,35",
        "Runde;Name;Reihe 1\n2. Runde;Ana;554321\n1. Runde;Ana;654321",
        "round,player,row,1,2,3,4,5,6\n1,Ana,1,654321\n2,Ana,1,554321",
        "round,player,1,2,3,4,5,6\n1,Ana,654321\n1,Ana,xxxxxx\n2,Ana,554321\n2,Ana,xxxxxx",
    ],
)
def test_a_player_appears_once_in_each_round(text):
    assert games(text) == {(1, None): {"Ana": 42}, (2, None): {"Ana": 35}}


def test_a_round_column_in_the_place_of_the_row_column_numbers_the_rows():
    text = "Spieler,Runde,1,2,3,4,5,6\nAna,1,6,5,4,3,2,1\nAna,2,5,5,4,3,2,1"
    assert games(text) == {(None, None): {"Ana": 77}}
    assert "This row is also on line 3" in faults(text + "\nAna,2,1")[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("table,player,total\n1,Ana,42\n2,Ana,35", "line 3: Ana: This name is also on line 2"),
        ("table,player,total\n1,Ana,42\n,Ben,35", "line 3: Ben: The table or the round is missing"),
        ("table,player,total\n1,Ana,42\nl,Ben,35", 'line 3: "l" under table is not a number'),
        ("round,player,total\nFinal,Ana,42", 'line 2: "Final" under round is not a number'),
        ("table,player,total\n1,Ana,42\n2,Ben,35", "This tally holds 2 games"),
        ("game,player,total\n1,Ana,42\n2,Ben,35", "line 3: The column game has 2 here"),
        ("Datum;Name;Punkte\n3. Mai;Ana;42\n4. Mai;Ben;35", "line 3: The column Datum has 4. Mai"),
        ("name,player,total\nAna,Ben,42", "line 1: The columns A (name) and B (player)"),
        ("name,total,name 2,total 2\nAna,1,Ben,2", "line 1: The columns A (name) and C (name 2)"),
        ("Name;Punkte;Gesamt\nAna;42;99", "line 1: The columns B (Punkte) and C (Gesamt)"),
        ("name,row 1,total,total\nAna,,42,9", "line 1: The columns C (total) and D (total)"),
        ("table,name,total,table\n1,Ana,42,2", "line 1: The columns A (table) and D (table)"),
        ("player,total\nAna,61,,Cem,70", "line 2: Column E holds the number 70"),
        ("player,total\nAna,61\n#N/A,52", "line 3: Cell A3 shows the error #N/A"),
    ],
)
def test_columns_that_leave_a_doubt_are_refused(text, cause):
    [fault] = faults(text)
    assert fault.startswith(cause)


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("Vorname;Nachname;Punkte;Notiz\nAna;Gil;42", []),
        ("Puesto\tJugador\tPuntuación\n1\tAna Gil\t42", ["Puesto"]),
        ("name,points,bonus,total\nAna Gil,21,21,42", ["points", "bonus"]),
        (",name,total\n0,Ana Gil,42,well done", ["A", "D"]),
        ("name,row,1,2,3,4,5,6,note\nAna Gil,1,6,5,4,3,2,1,#N/A", ["note"]),
    ],
)
def test_any_other_column_that_holds_something_is_reported(text, columns):
    assert totals(text) == {"Ana Gil": 42}
    assert [(s.line, s.text, str(s.why)) for s in result(text).skipped] == [
        (1, heading, "a column that is not read") for heading in columns
    ]


@pytest.mark.parametrize(
    ("first", "second", "day"),
    [
        ("2026-05-03", "2026-05-03 00:00:00", 3),
        ("3.5.26", "03.05.2026", 3),
        ("17/05/2026", "5/17/2026", 17),
        ("05/05/2026", "", 5),
        ("03/05/2026 9:10", "03/05/2026 9:15", None),
        ("Friday", "friday", None),
    ],
)
def test_one_date_is_given_unless_it_can_be_read_in_two_ways(first, second, day):
    found = parse_games(f"date,player,total\n{first},Ana,42\n{second},Ben,35".encode())
    assert found.date == (day and datetime.date(2026, 5, day))


def test_a_program_cannot_rank_several_tables_of_a_manifest_as_one():
    kit.generate(names=["Ana", "Ben", "Cem", "Dora"], tables=2, out="set")
    Path("all.csv").write_text("player,total\nAna,1\nBen,2\nCem,3\nDora,4")
    with pytest.raises(kit.BadInput, match="several tables"):
        kit.score("all.csv", manifest="set/sheets.yaml")
    assert kit.score({"Ana": 1, "Guest": 2}, manifest="set/sheets.yaml").winners == ("Guest",)
