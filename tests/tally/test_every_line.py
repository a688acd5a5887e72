"""Nobody is dropped, and what can be read in two ways is said."""

import re
from pathlib import Path
from random import Random

import pytest

from sheetgen import BadInput
from tests.helpers import sheetgen, sheetgen_json
from tests.tally.reading import doubts, faults, left_out, result, totals, workbook

CASES = Path(__file__).parent / "cases"
NUMBERED, BLOCKS, SHEETS = "player,row,1,2,3,4,5,6", "name,1,2,3,4,5,6", "name,row 1,row 2"
WORDS = (
    "Suma Total Bonus Summe Punkte Score Points Hits Count Gesamt Media Average Name Nombre Player "
    "Players Spieler Jugador Kind Schuler Row Reihe Fila Round Title Titel Date Fecha Datum Format "
    "Layout Rows Sheets Slips List Tisch"
)


def test_the_case_of_the_player_named_suma():
    data = (CASES / "player-named-suma.csv").read_bytes()
    assert (totals(data), left_out(data), doubts(data)) == ({"Suma": 84, "Ben": 52}, {}, [])


def test_the_case_of_the_forgotten_colon():
    [fault] = faults((CASES / "colon-forgotten.yaml").read_bytes())
    assert fault.startswith('line 1: "Ana 654321" cannot be read as YAML')
    assert "colon" in fault


@pytest.mark.parametrize(
    ("case", "line", "readings"),
    [
        ("leading-zero-lost.xlsx", 2, ['"5 4 3 2 1 ."', '"x 5 4 3 2 1"']),
        ("two-anas.csv", 6, ["rows from line 2", "one sheet", "two players"]),
        ("sums-under-row-headings.csv", 2, ['"2 1 . . . ."', "the total 21"]),
    ],
)
@pytest.mark.parametrize("flags", [[], ["--allow-slips"]])
def test_an_ambiguous_case_is_refused_with_its_line_and_both_readings(case, line, readings, flags):
    done = sheetgen("score", CASES / case, *flags, code=1)
    first = done.stderr.splitlines()[0]
    assert f"line {line}: " in first
    assert all(reading in first for reading in readings)
    assert (done.stdout, "--allow-slips" in done.stderr) == ("", False)


@pytest.mark.parametrize("name", ["Suma", "Bonus", "Total", "Punkte", "Kind", "Date", "Name"])
@pytest.mark.parametrize(
    "text",
    [
        NUMBERED + "\nBen,1,5,5,4,3,2,1\n{},1,6,5,4,3,2,1\n{},2,4",
        "Ben,1,5,5,4,3,2,1\n{},1,6,5,4,3,2,1\n{},2,4",
        BLOCKS + "\n{},6,5,4,3,2,1\n{},4\nBen,5,5,4,3,2,1",
        BLOCKS + "\nBen,5,5,4,3,2,1\n{},6,5,4,3,2,1\n,4",
        SHEETS + "\nBen,554321\n{},654321,4",
        SHEETS + ",total\n{},6 5 4 3 2 1,4,46\nBen,554321,,35",
        "player,total\n{},46\nBen,35",
        "player,total\nBen,35\n{},46",
        "{}:\n  - 654321\n  - 4\nBen: 554321",
        "Ben: 554321\n{}: |\n  654321\n  4",
        "players:\n  Ben: 554321\n  {}:\n    total: 46",
    ],
)
def test_a_player_named_like_one_of_our_words_is_a_player(text, name):
    text = text.replace("{}", name)
    assert (totals(text), left_out(text), doubts(text)) == ({name: 46, "Ben": 35}, {}, [])


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (
            f"Game night\n\n{NUMBERED}\nAna,1,6,5,4,3,2,1\nAna,Total,42\n{NUMBERED}\n"
            "Ben,1,5,5,4,3,2,1\n,Summe,35\nTotal,,77\n# checked\nThanks for playing",
            {1: "title", 5: "sum", 6: "heading", 8: "sum", 9: "sum", 10: "comment", 11: "no_score"},
        ),
        (
            f"{BLOCKS}\nAna,6,5,4,3,2,1\nBonus,21\nHits,6\nBen,5,5,4,3,2,1\nSuma,11,10,8,6,4,2",
            {3: "sum", 4: "sum", 6: "sum"},
        ),
        (f"{SHEETS}\nAna,654321\nBen,554321\nTotal,1208642\n,77", {4: "sum", 5: "footer"}),
        (f"{SHEETS},total\nAna,654321,,42\nBen,554321,,35\nTotal,,,78", {4: "sum"}),
        (
            f"{NUMBERED},Total\nAna,1,654321\nTotal,,,,,,,,42\nBen,1,554321\nTotal,,,,,,,,36",
            {3: "sum", 5: "sum"},
        ),
        (f"Spieler,Punkte\n{NUMBERED}\nAna,1,654321\nBen,1,554321", {1: "title"}),
        (
            "Game night: May\n# Friday\ntitle: 5b\nplayers:\n  Ana: 654321\n  # Cem: 111111\n"
            "  Ben: 554321\ndate: 2.1.",
            {1: "title", 2: "comment", 3: "title", 6: "comment", 8: "title"},
        ),
        (
            f"Night,Friday\nDate,24.12.\n{SHEETS}\nAna,654321.0\nBen,554321",
            {1: "title", 2: "title"},
        ),
        (f"Tisch,2,Freitag\n{NUMBERED}\nAna,1,654321\nBen,1,554321", {1: "title"}),
        ("---\nDatum: 24.12.\nCem:\nAna: 654321\nBen: 554321", {2: "title", 3: "no_score"}),
        (f"{NUMBERED}\nAna\n,1,654321\nBen,,\n,1,554321", {}),
        (f"{SHEETS},total\nAna,654321,,43\nBen,554321,,35\nCem", {2: "other_total", 4: "no_score"}),
    ],
)
def test_every_other_line_is_listed_with_its_reason_and_gets_no_warning(text, lines):
    assert (totals(text), left_out(text), doubts(text)) == ({"Ana": 42, "Ben": 35}, lines, [])


def test_another_worksheet_is_listed():
    data = workbook(Cover="Game night", One=f"{SHEETS}\nAna,654321", Two=f"{SHEETS}\nBen,554321")
    assert totals(data) == {"Ana": 42}
    assert [line.text for line in result(data).skipped] == ["Cover", "Two"]


def test_left_out_lines_are_in_the_terminal_and_in_the_json():
    text = "Spieleabend\n\nName;Punkte\nAna;104\nBen;61\nSumme;165\n"
    assert sheetgen("score", "-", input=text).stderr.splitlines() == [
        "Left out, line 1 (a title): Spieleabend",
        "Left out, line 6 (a footer with the sum): Summe, 165",
    ]
    skipped = sheetgen_json("score", "-", "--lang", "de", input=text)["skipped"]
    assert skipped[0] == {"line": 1, "text": "Spieleabend", "why": "ein Titel"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("name,row,cells\nAna,1,654321\nAna,2,54321", [(3, "zeros")]),
        (f"{NUMBERED}\nAna,1,4321", [(2, "zeros")]),
        (f"{SHEETS}\nAna,654321,321\nBen,52301", [(2, "zeros"), (3, "zeros")]),
        (f"{SHEETS}\nAna,21,654321", [(2, "zeros")]),
        (f"{SHEETS}\nAna,42\nBen,5\nCem,654321,4", [(2, "sums"), (3, "sums")]),
        ("name,row,total\nAna,1,23", [(2, "sums")]),
        ("name,row,total\nAna,1,61", [(2, "sums")]),
        (f"{NUMBERED},total\nAna,1,,,,,,,21\nAna,2,,,,,,,34", [(2, "neither"), (3, "neither")]),
        ("name,round 1\nAna,61", [(2, "neither")]),
        ("name,round 1,round 2\nAna,35,40", [(2, "neither")]),
        (f"{SHEETS}\nAna,55,61", [(2, "neither")]),
        ("name,row 1,row 2,row 3\nAna,21,,17", [(2, "neither")]),
        (f"{SHEETS},total\nAna,21,17,39", [(2, "other_total")]),
        (f"{SHEETS},total\nAna,654321,,42\nSuma,,,61", [(3, "sum_or_player")]),
        (f"{BLOCKS}\nAna,111111\nBen,111111\nANA,111111", [(4, "two_blocks")]),
    ],
)
@pytest.mark.parametrize("allow_slips", [False, True])
def test_what_can_be_read_in_two_ways_is_refused(text, expected, allow_slips):
    with pytest.raises(BadInput) as caught:
        result(text, allow_slips=allow_slips)
    assert [(f.place.line, f.key.removeprefix("tally.doubt.")) for f in caught.value.faults] == (
        expected
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            f"{SHEETS}\nAna,6543\nBen,54x21\nCem,054321\nDora,5 4 3\nEva,54321.\nFinn,65",
            {"Ana": 28, "Ben": 12, "Cem": 30, "Dora": 12, "Eva": 15, "Finn": 14},
        ),
        (f"{NUMBERED}\nAna,1,1\nBen,1,5,4,3,2,1", {"Ana": 1, "Ben": 15}),
        ("Ana: 54321", {"Ana": 15}),
        (f"{NUMBERED}\nAna,1,111111\nBen,1,111111\nAna,2,111111", {"Ana": 14, "Ben": 7}),
        (f"{SHEETS}\nAna,54321,654321", {"Ana": 30 + 42}),
        (f"{SHEETS}\nAna,21,17\nBen,21.0,34\nCem,654321", {"Ana": 38, "Ben": 55, "Cem": 42}),
        ("row 2,row 1,name\n34,21,Ana", {"Ana": 55}),
        ("name,row,points\nAna,1,21\nAna,2,34", {"Ana": 55}),
        ("Name;Runde 1;Runde 2;Runde 3;Runde 4;Runde 5\nAna;21;34;23;22;11", {"Ana": 111}),
        ("name,round 1,round 2,total\nAna,61,52,113", {"Ana": 113}),
    ],
)
def test_where_only_one_reading_is_legal_it_is_taken(text, expected):
    assert (totals(text), doubts(text)) == (expected, [])
    assert totals(text, allow_slips=True) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ana 6 5 4 3 2 1\nplayers:\n  Ben: 554321", 'line 1: "Ana 6 5 4 3 2 1" cannot be read'),
        ("Ana: x523x1\nplayers:\n  Ben: 554321", 'line 1: "Ana: x523x1" looks like'),
        ("Ana: 61\nplayers:\n  Ben: 52", 'line 1: "Ana: 61" looks like'),
        ("Ana,61\nplayer,total\nBen,52", 'line 1: "Ana, 61" looks like'),
        (f"Ana,1,654321\n{NUMBERED}\nBen,1,554321", 'line 1: "Ana, 1, 654321" looks like'),
        (f"{SHEETS}\nSuma,664321\nBen,554321", "line 2: Suma, row 1, cell 2: 6 is above"),
        (f"{NUMBERED}\nSuma,,6,5,4,3,2,1", 'line 2: Suma: "" is not a row number'),
        ("name,total\nAna,6\nBen,5\nSum,11\nCem,7", 'line 4: "Sum, 11" seems to begin another'),
        ("1,Ana,61\ntable,player,total\n1,Ben,52", 'line 1: "1, Ana, 61" looks like'),
        ("Table 1\nplayer,total\nAna,61\nTable 2\nBen,52", 'line 4: "Table 2" seems to begin'),
    ],
)
def test_a_refusal_names_the_likely_cause(text, cause):
    assert faults(text)[-1].startswith(cause)


SHAPES = {
    "numbered": (NUMBERED, "{name},1,{cells}"),
    "bare": ("", "{name},1,{cells}"),
    "blocks": (BLOCKS, "{name},{cells}"),
    "sheets": (SHEETS, "{name},{row}"),
    "totals": ("player,total", "{name},{total}"),
    "keyed": ("players:", "  {name}: {row}"),
    "keyed totals": ("players:", "  {name}: {{total: {total}}}"),
    "at the top": ("", "{name}: {row}"),
}
ROWS = {"654321": 42, "554321": 35, "x523x1": 17, "111111": 7, "4.4...": 9}


@pytest.mark.parametrize("shape", SHAPES)
def test_whatever_the_names_everybody_comes_out_or_is_listed_or_the_file_is_refused(shape):
    header, pattern = SHAPES[shape]
    rng, read = Random(shape), 0
    for _ in range(100):
        rows = {
            name: rng.choice(list(ROWS)) for name in rng.sample(WORDS.split(), rng.randint(1, 5))
        }
        title = rng.choice(["", *WORDS.split()]) if header else ""
        lines = [f"# {title}" if title and header == "players:" else title, header]
        for name, row in rows.items():
            cells = ",".join(row).replace(".", "")
            lines.append(pattern.format(name=name, row=row, cells=cells, total=ROWS[row]))
        try:
            found, listed = totals("\n".join(lines)), left_out("\n".join(lines))
        except BadInput as error:
            assert re.match("line [0-9]+: |This is a layout|There are no players", str(error))
            continue
        read += 1
        assert found == {
            n: ROWS[r] for at, (n, r) in enumerate(rows.items(), 3) if at not in listed
        }
        assert (1 in listed) == bool(lines[0])
    assert read > 50
