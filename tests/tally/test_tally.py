import contextlib
import io
import re
import textwrap
from random import Random

import openpyxl
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from sheetgen import BadInput, load_layout
from sheetgen.files.names import clean_name
from sheetgen.game import CLASSIC
from sheetgen.sets import MAX_SHEETS, arrange
from sheetgen.tally.reading import parse_tally, read_tally
from sheetgen.tally.writing import dump_csv, dump_yaml
from tests.games import layouts, play_out, tally_of
from tests.helpers import SAMPLES
from tests.tally.reading import faults, totals

YAML = """players:
  Jürgen:
    - 6 5 4 3 2 1
    - x 5 2 3 x 1
    - [4, ., 4]
  Ben:
    - x523x1
"""
CSV = """player,row,1,2,3,4,5,6
Jürgen,1,6,5,4,3,2,1
Jürgen,2,x,5,2,3,x,1
Jürgen,3,4,,4,,,
Ben,1,x,5,2,3,x,1
"""
TOTALS = {"Jürgen": 42 + 17 + 9, "Ben": 17}


@pytest.mark.parametrize("text", [YAML, CSV], ids=["yaml", "csv"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_any_encoding_and_line_end_gives_the_same_result(text, end, encoding):
    if (end, encoding) == ("\r", "cp1252"):
        encoding = "mac-roman"  # as Excel's "CSV (Macintosh)" has it
    assert totals(text.replace("\n", end).encode(encoding)) == TOTALS


@pytest.mark.parametrize("data", [CSV.encode("utf-16-le"), CSV.encode("utf-32"), b"\xff\xfeA"])
def test_an_encoding_that_is_not_read_is_refused(data):
    assert faults(data)[0].startswith("This is not a text file")


@pytest.mark.parametrize(
    "text",
    [
        CSV.replace(",", ";"),
        CSV.replace(",", "\t"),
        CSV.replace(",", " , "),
        CSV.replace(",", ",\xa0"),
        "sep=;\n" + CSV.replace(",", ";"),
        CSV.replace("player,row", "SPIELER,Reihe").replace("x", "X"),
        CSV.replace("player,row", "Jugador,Fila").replace("x", "-"),
        CSV.replace("Jürgen,2", " JÜRGEN ,2"),
        CSV.replace("Jürgen,2", ",2"),
        CSV.replace("ü", "u\u0308"),
        "Game night: Friday, 5 May\n,,,\n\n" + CSV.replace("\nBen", "\n\n,,,,\nBen"),
        "Players: Jürgen and Ben\n" + CSV,
        CSV.replace(",1,2,3,4,5,6", ",6,5,4,3,2,1"),
        CSV.replace(",1,2,3,4,5,6", ",Cell 1,Cell 2,Cell 3,Cell 4,Cell 5,Cell 6,Total").replace(
            "2,1\n", "2,1,42\n"
        ),
        CSV.replace("3,4,,4", "3.0,4.0,,4x").replace("\n", ",,\n"),
        "\n".join(",".join(line.split(",")[::-1]) for line in CSV.split("\n")),
        "\n".join(",".join(f'"{c}"' for c in line.split(",")) for line in CSV.split()),
        CSV.partition("\n")[2],
        "name,row,cells\nJürgen,1,654321\nJürgen,2,x 5 2 3 x 1\nJürgen,3,4.4\nBen,1,052301",
        f"```csv\n{CSV}```\n",
        CSV.replace("player", "Alumno") + "Total,,85\n,Summe,85",
        CSV.replace("player,row,1,2,3,4,5,6", "Player,Row,A,B,C,D,E,F"),
        re.sub(r"(?m)^(\w+,\d),", r"\1,6,", CSV).replace("1,2,3,4,5,6", "Total,A,B,C,D,E,F"),
        "Name,Row 1,Row 2,Row 3,Total\nJürgen,654321,x523x1,4.4,68\nBen,x523x1",
        "Titel: Spieleabend\nDatum: 24.12.\nOrt: Küche\n" + YAML,
        "Spieleabend:\ndate: 2.1.\n" + textwrap.dedent(YAML.partition("\n")[2]),
        "Game night: Friday\n" + YAML,
        YAML.replace("players", "Spieler"),
        YAML.replace("x 5 2 3 x 1", "- 5 2 3 - 1"),
        YAML.replace("x 5 2 3 x 1", "/, 5x, 2, 3X, 0, 1x  # the long one"),
        YAML.replace("x523x1", "052301"),
        YAML.replace("x523x1", "–523–1"),
        YAML.replace("[4, ., 4]", "4_4"),
        YAML.replace("[4, ., 4]", "4\t\t4"),
        YAML.replace("[4, ., 4]", "[4, null, 4]\n    -\n    - ......"),
        YAML.replace("[4, ., 4]", "- 4\n      - .\n      - 4"),
        YAML.partition("\n")[2],
        "players:\n  Jürgen: |\n    654321\n    x523x1\n    4.4\n  Ben: x523x1",
        '{"players": {"Jürgen": ["654321", "x523x1", [4, null, 4]], "Ben": ["x523x1"]}}',
        "players:\n- name: Jürgen\n  rows: [654321, x523x1, 4.4]\n- Ben: {1: x523x1}",
    ],
)
def test_a_file_as_people_type_it_gives_the_same_result(text):
    assert totals(text) == TOTALS


def test_a_workbook_gives_the_same_result():
    book = openpyxl.Workbook()
    book.active.append(["Game night"])
    for line in CSV.split():
        book.active.append([int(c) if c.isdigit() else c or None for c in line.split(",")])
    book.save(file := io.BytesIO())
    assert totals(file.getvalue()) == TOTALS


@pytest.mark.parametrize(
    "name", ["No", "yes", "Null", "~", "007", "1e3", "12:30", "Format", "Name"]
)
def test_a_name_that_yaml_would_convert_stays_as_typed(name):
    assert totals(f"players:\n  {name}:\n    - 6") == {name: 7}
    assert totals(f"player,row,1,2,3,4,5,6\n{name},1,6") == {name: 7}


def test_a_row_of_dashes_is_all_struck():
    assert totals("players:\n  Ana:\n    - - - - - - -\n    - - - 4") == {"Ana": 5}


def test_all_faults_come_at_once_with_line_player_row_and_cell():
    text = """players:
  Ana:
    - 6 5 5 3 2 1
    - 6 4x 4 3 2 1 1
    - 6 . x 7
    - 1
  ana:
    - - 4
  Ben: [111111, 111111, 111111, 111111, 111111, 111111]
"""
    starts = [
        "line 3: Ana, row 1, cell 3: 5 is above the printed 4. Type 1 to 4, or x",
        "line 4: Ana, row 2, cell 7: A row has six cells, and this one has 7",
        "line 4: Ana, row 2, cell 2: 4 is marked as a hit, but a hit needs the printed 5",
        'line 5: Ana, row 3, cell 4: "7" cannot go in a cell',
        "line 5: Ana, row 3, cell 2: This cell is open, but cell 3",
        "line 6: Ana, row 4, cell 1: This row has been started, but row 3 is unfinished",
        "line 7: ana: This name is also on line 2",
        "line 8: ana, row 1: YAML reads this row as a list in a list",
        "line 9: Ben, row 6: The variant classic has rows 1 to 5 only",
    ]
    assert [
        fault[: len(start)] for fault, start in zip(faults(text), starts, strict=True)
    ] == starts


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (CSV + "Ben,1,6", "line 6: Ben, row 1: This row is also on line 5"),
        (CSV + "Ben,2,6,5,4,3,2,1,1", "line 6: Ben, row 2, cell 7: A row has six cells"),
        (CSV + "Ben,2,65", 'line 6: Ben, row 2, cell 1: "65" cannot go'),
        (CSV + "Ben,3,6", "line 6: Ben, row 3, cell 1: This row has been started"),
        (CSV + "Ben,two,6", 'line 6: Ben: "two" is not a row number'),
        (CSV + "Ben,0,6", 'line 6: Ben: "0" is not a row number'),
        (CSV + "Ben,6,6", "line 6: Ben, row 6: The variant classic has rows 1 to 5"),
        ("Game night\n\n" + YAML, 'line 1: "Game night" cannot be read as YAML'),
        (YAML.replace("  ", "\t"), "line 2: YAML does not allow a tab"),
        (YAML.replace("[4, ., 4]", "[4, , 4]"), 'line 5: "- [4, , 4]" cannot be read as YAML'),
        (YAML.replace("[4, ., 4]", "[4, - , 4]"), 'line 5: "- [4, - , 4]" cannot be read as YAML'),
        ("players:\n  Ana:\n    6 5\n    4 3", "line 3: Ana, row 1: This is not a row"),
        ("Ana:\n  total: 70\nBen:\ntotal: 61", 'line 4: "total" belongs to nobody'),
        ("Ana:\n  total: 61\nBen:\nGesamt: 61", 'line 4: "Gesamt" belongs to nobody'),
        ("players:\n  Ana:\n  rows:\n  - 654321", 'line 3: "rows" belongs to nobody'),
        ("players:\n  Ana: 61\nBen: 5", 'line 3: "Ben" is not a known key'),
        ("players:\n  Ana:61\n  Ben: 5", 'line 2: "Ana:61" cannot be read as YAML'),
        ("Ana:\n- 654321\ntotal: 61\nBen: 52", 'line 3: total: "total" belongs to nobody'),
        ("Ana: 61\nBen: 52\nAna: 70", "line 3: Ana: This name is also on line 1"),
        ("Ana: 654", "line 1: Ana: 654 cannot be a total"),
        (CSV.partition("\n")[0], "There are no players"),
        (YAML.replace("players", "playres"), 'line 1: "playres" is not a known key. Did you mean'),
        (YAML.replace("4]", "4"), 'line 5: "- [4, ., 4" cannot be read as YAML'),
        ("format: 3\n" + YAML, "line 1: This is format 3, from a newer sheetgen"),
        ("sheetgen tally format 3\n" + CSV, "line 1: This is format 3"),
        (YAML + "---\n" + YAML, "line 9: A second document"),
        ("players:\n  a: &a [1]\n  b: *a", "line 2: YAML's anchors"),
        (YAML.replace("Ben", "#1 Dad"), "line 6: YAML reads #1 Dad as a comment"),
        ("rows:\n- 654321", "This is a layout file or a sheets.yaml"),
        ("Ana: 6 5 q\nBen: 6", 'line 1: Ana, row 1, cell 3: "q" cannot go'),
        ("Dear diary", "line 1: This does not look like a tally"),
        (b"", "This file is empty"),
        (b"\xef\xbb\xbf \r\n", "This file is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "This is not a text file"),
        (b"PK\x03\x04xl/", "This workbook cannot be opened"),
        pytest.param("#" * 1_000_001, "This file is larger than the limit of 1 MB", id="large"),
        pytest.param("players: " + "[" * 500_000, "line 1: Lists are nested more", id="deep"),
        pytest.param("players: [" + "1," * 400_000, "line 1: This file has more than", id="wide"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(data, message):
    assert faults(data)[0].startswith(message)


def test_the_stored_samples_still_open():
    for name, layout in (("tally-1.yaml", "classic"), ("tally-1.csv", "one-reroll")):
        result = read_tally(SAMPLES / name).result()
        assert result.layout == load_layout(layout)
        assert [(p.name, p.total) for p in result.players] == [
            ("Jürgen Müller", 17 + 42 + 15 + 22 + 7),
            ("Ana", 68),
            ("José", 13),
        ]


def test_a_layout_that_is_asked_for_wins_over_the_saved_one_with_a_warning():
    saved = dump_yaml(tally_of(load_layout("short"), {"Ana": [(6, 5, 4, 3, 2, 1)]}))
    tally = parse_tally(saved, CLASSIC)
    assert tally.layout == CLASSIC
    assert "saved with another variant" in str(tally.warnings[0])


def a_name(text):
    with contextlib.suppress(BadInput):
        return clean_name(text)


NAMES = st.one_of(
    st.text(min_size=1, max_size=12),
    st.text("-=+@#'\":;,[]{}&*!|>%`\\ ayN1", min_size=1, max_size=6),
    st.sampled_from(["players", "row", "No", "=1+1", "'=x", "layout", "sep=;", "- 1", "```"]),
)


@given(layouts(), NAMES.map(a_name).filter(bool), st.integers())
def test_what_is_saved_is_read_again(layout, name, seed):
    game = play_out(arrange(layout, 2).sheets, Random(seed))
    tally = tally_of(layout, {name: game.sheets[0].cells, "the other": game.sheets[1].cells})
    assert parse_tally(dump_yaml(tally)) == tally
    assert parse_tally(dump_csv(tally)) == tally
    assert list(yaml.safe_load(dump_yaml(tally))["players"]) == [name, "the other"]


def test_a_name_is_never_a_formula_in_csv():
    text = dump_csv(tally_of(CLASSIC, {"=SUM(A1)": [], "a;=1": []})).decode("utf-8-sig")
    assert text.splitlines()[2:] == ["'=SUM(A1),1,,,,,,,,", '"a;=1","1"' + ',""' * 8]


@given(
    st.sampled_from([YAML, CSV]),
    st.integers(0, 110),
    st.integers(0, 9),
    st.binary(max_size=4) | NAMES.map(lambda text: text.encode()),
)
def test_a_damaged_file_is_scored_or_refused_in_words(text, at, cut, junk):
    data = text.encode()
    try:
        scores = totals(data[:at] + junk + data[at + cut :])
    except BadInput as error:
        assert all(error.worded(language).strip() for language in ("en", "de", "es"))
    else:
        assert all(0 <= total <= 210 for total in scores.values())


@pytest.mark.parametrize(
    "text",
    [
        "# player, row, cells\nplayers:\n  Ana:\n    - 654321\n",
        "Ana:\n# Name; Reihe\n- 654321\n",
        "players:\n  Ana: 654321\n# name, row\n",
        'players:\n  "x, Name, Row, 1":\n    - 654321\n',
        "# player,row,1,2,3,4,5,6\nAna,1,6,5,4,3,2,1\n",
        "Scores:\nplayer,row,1,2,3,4,5,6\nAna,1,6,5,4,3,2,1\n",
    ],
)
def test_yaml_and_tables_are_told_apart_whatever_their_comments_and_names(text):
    assert [player.total for player in parse_tally(text.encode()).result().players] == [42]


def test_a_tally_holds_as_many_players_as_the_largest_set_has_sheets():
    text = "name,total\n" + "".join(f"Pupil {number},1\n" for number in range(MAX_SHEETS))
    assert len(totals(text + f"Total,{MAX_SHEETS}")) == MAX_SHEETS
    assert faults(text + "One more,1") == ["A tally holds at most 720 players. Split it."]
