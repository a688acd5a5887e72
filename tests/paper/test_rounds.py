import re
from dataclasses import replace
from pathlib import Path

import pypdfium2
import pytest
import zxingcpp

from sheetgen import BadInput, generate
from sheetgen.files.manifest import dump_manifest, is_our_manifest, parse_manifest, read_manifest
from sheetgen.game import CLASSIC, Colour, Layout
from sheetgen.paper.code import decode, encode
from sheetgen.paper.document import render_order
from sheetgen.paper.options import PrintOptions
from sheetgen.paper.order import PrintOrder
from sheetgen.sets import arrange
from tests.helpers import SAMPLES
from tests.paper.pictures import MM, Printed

NAMES = ["Zoe", "Öz", "Ana", "Ben", "Pia", "Kid 10", "Kid 9", "Müller, Eva", "Uwe"]


def texts(pdf):
    pages = pypdfium2.PdfDocument(pdf.read_bytes() if isinstance(pdf, Path) else pdf)
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pages]


@pytest.fixture
def lesson():
    return generate(names=NAMES, tables=3, rounds=3, title="Class 5b", rules=True)


def test_plans_come_first_then_the_list_then_each_round_from_a_new_page(lesson):
    pages = texts(lesson.pdf)
    assert len(pages) == lesson.pages == 3 + 1 + 3 * 5 + 3
    assert "Where do I sit?" in pages[3]
    assert ["How to play" in page for page in pages[-4:]] == [False, True, True, True]  # 3 tables
    sheets = lesson.as_dict()["sheets"]
    assert [(s["round"], s["table"]) for s in sheets] == [
        (number, table) for number in (1, 2, 3) for table in (1, 2, 3) for _ in range(3)
    ]
    assert [s["page"] for s in sheets] == [5 + 5 * r + n // 2 for r in range(3) for n in range(9)]


def test_sheets_plans_and_the_list_agree_on_who_sits_where(lesson):
    pages, pdf = texts(lesson.pdf), pypdfium2.PdfDocument(lesson.pdf.read_bytes())
    sheets = lesson.as_dict()["sheets"]
    for sheet in sheets:
        x, y, w, h = sheet["frame"]
        shown = pdf[sheet["page"] - 1].get_textpage().get_text_bounded(x, y, x + w, y + h)
        for words in ("Class 5b", "Round {round}", "Table {table}", "{player}"):
            assert words.format(**sheet) in shown
        heading, *tables = re.split(r"Table \d", pages[sheet["round"] - 1])
        assert heading.strip() == f"Round {sheet['round']} Class 5b"
        assert f"{sheet['player']} {sheet['id']}" in tables[sheet["table"] - 1]
    lines = [
        name + "".join(str(s["table"]) for s in sheets if s["player"] == name)
        for name in ["Ana", "Ben", "Kid 9", "Kid 10", "Müller, Eva", "Öz", "Pia", "Uwe", "Zoe"]
    ]
    assert "".join(lines).replace(" ", "") in pages[3].replace(" ", "")


def test_a_name_reprints_all_of_a_players_sheets_without_the_plans(lesson):
    again = generate(only="müller, eva")
    assert [(p.sheet.player, p.sheet.round) for p in again.placed] == [
        ("Müller, Eva", number) for number in (1, 2, 3)
    ]
    assert again.pages == 2
    assert "Class 5b" in texts(again.pdf)[0]
    assert len(generate(only="AA").placed) == 1


@pytest.mark.parametrize(("typed", "meant"), [("eva", "Müller, Eva"), ("Bem", "Ben")])
def test_a_name_that_is_nearly_right_gets_a_suggestion(typed, meant):
    order = PrintOrder(names=NAMES, only=[typed])
    with pytest.raises(BadInput, match=f'Did you mean "{meant}"'):
        order.chosen(order.sheet_set())


def test_players_without_a_name_get_a_number():
    assert generate(4, names="Ana", rounds=2, lang="de").as_dict()["names"] == [
        *("Ana", "Nr. 2", "Nr. 3", "Nr. 4")
    ]


@pytest.mark.parametrize(
    ("tables", "rounds", "first", "note"),
    [
        ([2, 1] * 4, 2, "BDFH", "seated as the list says"),
        ([2] * 7 + [1], 2, "ABCD", "its table 2 has 7 players"),
        ([2, 1] * 4, None, "ABCD", "only with rounds"),
    ],
)
def test_a_lists_tables_count_with_rounds_if_none_is_too_full(tables, rounds, first, note):
    order = PrintOrder(names=list("ABCDEFGH"), tables=2, rounds=rounds, first_tables=tables)
    assert "".join(sheet.player for sheet in order.sheet_set().sheets[:4]) == first
    assert note in str(*order.notes)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_many_long_names_all_stand_on_the_plans_and_clear_of_the_edge(paper):
    names = [f"{number} " + "Wolfeschlegelstein " * (number % 6) + "Ott" for number in range(54)]
    options = PrintOptions(paper, per_page=4, style="mono")
    document = render_order(PrintOrder(options, names=names, rounds=1, title="W" * 120))
    assert document.placed[0].page == 2 + 2 + 1
    pages = texts(document.pdf)
    for together in (pages[:2], pages[2:4]):
        assert [name for name in names if name not in " ".join(together)] == []
    top, edge = int(15 * MM), int(6.35 * MM)
    for page in list(pypdfium2.PdfDocument(document.pdf))[:5]:
        picture = page.render(1).to_numpy().copy()
        picture[top:-top, edge:-edge] = 255
        assert (picture == 255).all()


def test_a_preview_draws_one_page_and_counts_them_all():
    order = PrintOrder(PrintOptions(rules=True), names=NAMES, tables=3, rounds=3)
    whole, first = render_order(order), render_order(order, first_page=True)
    assert (first.pages, first.sheet_count) == (whole.pages, 27)
    assert texts(first.pdf) == [texts(whole.pdf)[4]]


def test_a_title_is_tidied_and_limited_and_must_be_printable():
    assert generate(1, title=" 5b:\n#1 \x1b[31m").sheet_set.title == "5b: #1"
    assert read_manifest("output/sheets.yaml").title == "5b: #1"
    for title, why in (("x" * 121, "longer than 120"), ("李", "U.674E")):
        with pytest.raises(BadInput, match=why):
            generate(1, title=title)


def test_a_printed_code_tells_the_round_and_the_table():
    sheet = arrange(CLASSIC, 9, names=NAMES, tables=3, rounds=3).sheets[-1]
    (found,) = zxingcpp.read_barcodes(Printed([sheet]).picture())
    assert found.bytes.startswith(b"T21:2:L:AA:")
    assert decode(found.bytes).sheet == sheet
    assert encode(replace(sheet, round=None), False)[0].startswith("T21:1:")


def test_a_code_with_no_room_for_the_round_is_still_printed():
    colours = tuple(Colour(f"c{n}", f"#00000{n}") for n in range(6))
    rows = tuple((n, 1, 1, 1, 1, 1) for n in range(1, 7))
    sheet = arrange(Layout(rows, bonus=(9,) * 6, colours=colours), 1).sheets[0]
    (found,) = zxingcpp.read_barcodes(
        Printed([replace(sheet, id="AAA", round=24, table=6)]).picture()
    )
    assert decode(found.bytes).sheet.layout.rows == rows


def test_the_sample_of_format_2_keeps_opening():
    sheet_set = read_manifest(SAMPLES / "manifest-2.yaml")
    assert (sheet_set.title, sheet_set.rounds, sheet_set.repeats) == ("5b", 2, 0)
    assert [sheet.player for sheet in sheet_set.games[1, 2]] == ["Cem", "Dora"]
    assert is_our_manifest((SAMPLES / "manifest-2.yaml").read_bytes())
    assert sheet_set.has_marks


def test_the_sample_of_format_3_keeps_opening():
    sheet_set = read_manifest(SAMPLES / "manifest-3.yaml")
    assert (sheet_set.players, sheet_set.has_tables) == (("Ana", "Jürgen"), False)
    assert sheet_set.has_marks
    assert dump_manifest(sheet_set) == (SAMPLES / "manifest-3.yaml").read_bytes()


@pytest.mark.parametrize("new", [{}, {"tables": 2}, {"title": "No"}, {"rounds": 1}])
def test_a_manifest_is_always_written_in_the_current_format(new):
    sheet_set = PrintOrder(**new).sheet_set()
    assert dump_manifest(sheet_set).startswith(b"format: 3\n")
    assert parse_manifest(dump_manifest(sheet_set)) == sheet_set


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("round: 1", "round: one", 'sheet A: round cannot be "one"'),
        ("round: 1", "round: 0", 'sheet A: round cannot be "0"'),
        ("    round: 1\n", "", "sheet A: In a set with rounds"),
        ("player: Ben", "player: Ana", "sheet B: Ana also has sheet A in this round"),
        ("format: 2", "format: 4", "newer sheetgen"),
        ("seed:", "marks: perhaps\nseed:", 'marks cannot be "perhaps"'),
    ],
)
def test_an_edited_manifest_is_checked(old, new, fault):
    text = (SAMPLES / "manifest-2.yaml").read_text("utf-8").replace(old, new, 1)
    with pytest.raises(BadInput, match=fault) as refusal:
        parse_manifest(text.encode())
    assert len(refusal.value.faults) == 1
