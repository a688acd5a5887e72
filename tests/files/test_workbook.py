"""What only a workbook can hold: formulas, errors, merged cells, and far corners."""

import io
import zipfile

import openpyxl
import pytest

from sheetgen import BadInput
from sheetgen.files.class_list import ClassList, read_class_list
from sheetgen.tally.reading import parse_games
from tests.helpers import SAMPLES
from tests.tally.reading import totals


def book_of(*rows, merged=(), cells=(), covers=0):
    book = openpyxl.Workbook()
    sheet = book.active
    for _ in range(covers):
        sheet.append(["Notes"])
        sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    for cell, value in dict(cells).items():
        sheet[cell] = value
    for span in merged:
        sheet.merge_cells(span)
    book.save(file := io.BytesIO())
    return file.getvalue()


def rewritten(data, old, new):
    """The workbook with its XML changed, as another program would have saved it."""
    with zipfile.ZipFile(io.BytesIO(data)) as source:
        parts = {name: source.read(name) for name in source.namelist()}
    assert any(old in part for part in parts.values())
    with zipfile.ZipFile(file := io.BytesIO(), "w") as target:
        for name, part in parts.items():
            target.writestr(name, part.replace(old, new))
    return file.getvalue()


def names(data):
    return list(ClassList(data).names().names)


@pytest.mark.parametrize(
    ("value", "cause"), [("=B9", "has the formula =B9"), ("#N/A", "shows the error #N/A")]
)
def test_a_cell_without_a_value_is_refused_only_where_it_is_needed(value, cause):
    header = ["Vorname", "Nachname", "Punkte", "Notiz"]
    for read in (names, totals):
        with pytest.raises(BadInput, match=f"line 2: Cell B2 {cause}"):
            read(book_of(header, ["Ana", value, 42]))
        assert list(read(book_of(header, ["Ana", "Gil", 42, value]))) == ["Ana Gil"]
    with pytest.raises(BadInput, match=f"line 2: Cell C2 {cause}"):
        totals(book_of(header, ["Ana", "Gil", value]))
    assert names(book_of(header, ["Ana", "Gil", value])) == ["Ana Gil"]


def test_a_sum_that_was_never_worked_out_is_not_needed():
    header, row = ["player", "row", 1, 2, 3, 4, 5, 6, "total"], [6, 5, 4, 3, 2, 1]
    assert totals(book_of(header, ["Ana", 1, *row, "=SUM(C2:H2)"])) == {"Ana": 42}
    assert totals(book_of(["player", "total"], ["Ana", 42], ["Total", "=B2"])) == {"Ana": 42}


def test_the_case_of_the_error_value():
    with pytest.raises(BadInput, match=r"Cell [A-Z][0-9] shows the error #"):
        read_class_list(SAMPLES / "class-lists" / "error-value.xlsx")


def test_the_stored_result_of_a_formula_is_read_also_if_it_is_empty():
    data = book_of(["player", "row", 1, 2], ["Ana", 1, "=2*3", '=""'])
    data = rewritten(data, b"<f>2*3</f><v />", b"<f>2*3</f><v>6</v>")
    assert totals(rewritten(data, b'<c r="D2">', b'<c r="D2" t="str">')) == {"Ana": 7}


def test_a_merged_cell_has_its_value_in_every_row():
    rows = [[1, "Ana", 42], [None, "Ben", 35], [2, "Cem", 7], [None, "Dora", 9]]
    data = book_of(["5b"], ["Table", "Name", "Total"], *rows, merged=["A1:C1", "A3:A4", "A5:A99"])
    assert ClassList(data).names().tables == (1, 1, 2, 2)
    games = parse_games(data).games
    assert [list(game.tally.players) for game in games] == [["Ana", "Ben"], ["Cem", "Dora"]]


def test_a_name_that_is_merged_over_two_rows_is_one_pupil():
    rows = [["Name", "Test"], [None, "A"], ["Ana", 1], [None, 2], ["Ana", 3], ["Ben", 4]]
    assert names(book_of(*rows, merged=["A1:A2", "A3:A4"])) == ["Ana", "Ana (2)", "Ben"]


def test_far_worksheets_columns_and_rows_are_read():
    assert names(book_of(["Name"], ["Ana"], covers=11)) == ["Ana"]
    assert names(book_of(["Vorname"], ["Ana"], cells={"CW1": "Nachname", "CW2": "Gil"})) == [
        "Ana Gil"
    ]
    data = book_of(["Name", "Total"], ["Ana", 42], cells={"A100001": "Ben", "B100001": 61})
    assert (totals(data), names(data)) == ({"Ben": 61, "Ana": 42}, ["Ana", "Ben"])


def test_a_workbook_with_too_many_cells_is_refused():
    with pytest.raises(BadInput, match="more than the limit of 2000000"):
        names(book_of(["Name"], cells={f"XFD{row}": 1 for row in range(2, 200)}))


def test_a_strict_workbook_is_told_to_be_saved_as_an_ordinary_one():
    ordinary = b"http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    data = rewritten(book_of(["Ana"]), ordinary, b"http://purl.oclc.org/ooxml/spreadsheetml/main")
    with pytest.raises(BadInput, match=r"Strict Open XML.*ordinary"):
        names(data)
