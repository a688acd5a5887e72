"""The worksheets of an xlsx workbook, as lines of text."""

import io
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from typing import Any

from sheetgen.errors import BadInput, SheetgenError, needs_extra
from sheetgen.files.spreadsheet import MAX_CELLS, FileLine, tidy
from sheetgen.locales import msg

with needs_extra("xlsx"):
    import openpyxl
    from openpyxl.utils import range_boundaries
    from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

_MAX_UNPACKED = 20_000_000
_STRICT = b"http://purl.oclc.org/ooxml/"  # the namespace of Strict Open XML, unknown to openpyxl


def worksheets(data: bytes) -> dict[str, list[FileLine]]:
    """The visible worksheets that hold anything, by title. The one that was open comes first."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > _MAX_UNPACKED:
                raise BadInput(msg("files.too_large", megabytes=_MAX_UNPACKED // 1_000_000))
            if any(_STRICT in archive.read(n) for n in archive.namelist() if "workbook.xml" in n):
                raise BadInput(msg("files.strict_workbook"))
        with warnings.catch_warnings(action="ignore"):  # about styles and other things we ignore
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            visible.sort(key=lambda sheet: sheet is not book.active)
            reader = _Reader(book)
            read = {sheet.title: reader.lines(sheet) for sheet in visible}
    except SheetgenError:
        raise
    except Exception as error:  # a damaged workbook fails in zip, XML or openpyxl's own ways
        raise BadInput(msg("files.bad_workbook")) from error
    if not any(read.values()):
        raise BadInput(msg("files.empty"))
    return {title: lines for title, lines in read.items() if lines}


class _Parser(WorkSheetParser):
    """openpyxl's parser, which here also marks a formula without a stored value as an error.

    Its public modes will not do. The read-only one hides merged cells and hidden rows, and the
    normal one makes an object of every cell of a merged range: a million for one column.
    """

    def parse_cell(self, element: Any) -> Any:
        cell = super().parse_cell(element)
        formula = element.findtext(FORMULA_TAG)
        gave_empty_text = cell["data_type"] == "str"
        if formula is not None and cell["value"] is None and not gave_empty_text:
            cell |= {"value": f"={formula}", "data_type": "e"}
        return cell


class _Reader:
    """Reads a workbook's worksheets, and counts their cells against the limit."""

    def __init__(self, book: Any) -> None:
        self.book, self.cells = book, 0

    def lines(self, sheet: Any) -> list[FileLine]:
        with sheet._get_source() as xml:
            dates = self.book.epoch, self.book._date_formats
            parser = _Parser(xml, sheet._shared_strings, True, *dates)
            rows: Any = parser.parse()
            lines = tidy(self._line(number, cells, parser) for number, cells in rows)
        for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
            self._fill_down(lines, merged.ref)
        return lines

    def _line(self, number: int, parsed: list[Any], parser: _Parser) -> FileLine:
        filled = {cell["column"] - 1: cell for cell in parsed if cell["value"] is not None}
        cells = [""] * self._count(max(filled, default=-1) + 1)
        for column, cell in filled.items():
            cells[column] = str(cell["value"])
        hidden = parser.row_dimensions.get(str(number), {}).get("hidden") in ("1", "true")
        errors = frozenset(column for column, cell in filled.items() if cell["data_type"] == "e")
        return FileLine(number, cells, hidden, errors)

    def _fill_down(self, lines: list[FileLine], merged: str) -> None:
        """Give every line of a merged range the value of its first cell."""
        left, top, _, bottom = (edge or 1 for edge in range_boundaries(merged))
        first = bisect_left(lines, top, key=lambda line: line.number)
        end = bisect_right(lines, bottom, key=lambda line: line.number)
        column = left - 1
        if first == end or lines[first].number != top or not (value := lines[first].cell(column)):
            return
        for at, line in enumerate(lines[first + 1 : end], first + 1):
            missing = [""] * (left - len(line.cells))
            self._count(len(missing) + 1)
            line.cells.extend(missing)
            line.cells[column] = value
            lines[at] = line._replace(merged=line.merged | {column})

    def _count(self, cells: int) -> int:
        self.cells += cells
        if self.cells > MAX_CELLS:
            raise BadInput(msg("files.too_many_values", most=MAX_CELLS))
        return cells
