"""Tables as people save them: CSV with any usual separator, and xlsx workbooks."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from sheetgen.errors import BadInput, SheetgenError, needs_extra
from sheetgen.locales import msg

SEPARATORS = ("\t", ";", ",", "|")
MAX_LINES = 10_000
_MAX_COLUMNS = 100
_MAX_SHEETS = 10
_MAX_UNPACKED = 20_000_000
_END = "\x1e"  # no text that we read holds it
_FORMULA = re.compile(r"'*[=+\-@]")


class FileLine(NamedTuple):
    number: int
    cells: list[str]
    hidden: bool = False  # a workbook's row that is hidden, or filtered out

    @property
    def text(self) -> str:
        """The line as a message quotes it."""
        return ", ".join(" ".join(cell.split()) for cell in self.cells if cell)

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04") and b"xl/" in data


def split_lines(text: str, separator: str) -> list[FileLine]:
    """The lines that hold anything, each as its cells without stray spaces."""
    rows = _csv_rows(f"{text}\n{_END}", separator)
    if rows[-1][1] != [_END]:  # a quote was never closed, so none may reach past its line
        lines = enumerate(text.split("\n"), 1)
        rows = [(number, _csv_rows(line, separator)[0][1]) for number, line in lines if line]
    return _tidy(row for row in rows if not re.fullmatch(f"(?i)sep=.?|{_END}", "".join(row[1])))


def _csv_rows(text: str, separator: str) -> list[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows = []
    start = 1
    try:
        for cells in reader:
            if cells:
                rows.append((start, cells))
            start = reader.line_num + 1
    except csv.Error:
        raise BadInput(msg("files.long_line").at(line=start)) from None
    return rows


def worksheets(data: bytes) -> dict[str, list[FileLine]]:
    """The visible worksheets that hold anything, by title. The one that was open comes first."""
    import warnings
    import zipfile

    with needs_extra("xlsx"):
        import openpyxl
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > _MAX_UNPACKED:
                raise BadInput(msg("files.too_large", megabytes=_MAX_UNPACKED // 1_000_000))
        with warnings.catch_warnings(action="ignore"):  # about styles and other things we ignore
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            visible.sort(key=lambda sheet: sheet is not book.active)
            read = {sheet.title: _worksheet_lines(sheet) for sheet in visible[:_MAX_SHEETS]}
    except SheetgenError:
        raise
    except Exception as error:  # a damaged workbook fails in zip, XML or openpyxl's own ways
        raise BadInput(msg("files.bad_workbook")) from error
    if not any(read.values()):
        raise BadInput(msg("files.empty"))
    return {title: lines for title, lines in read.items() if lines}


def _worksheet_lines(sheet: Any) -> list[FileLine]:
    from xml.etree.ElementTree import iterparse

    rows = sheet.iter_rows(1, 10 * MAX_LINES, 1, _MAX_COLUMNS, values_only=True)
    lines = _tidy(
        (number, ["" if value is None else str(value) for value in row])
        for number, row in enumerate(rows, 1)
        if row.count(None) < len(row)
    )
    # Only openpyxl's normal mode tells hidden rows, and that makes an object of every cell of a
    # merged range: a million for one column.
    hidden = set()
    with sheet._get_source() as xml:
        for _, element in iterparse(xml):
            if element.tag.endswith("}row") and element.get("hidden") in ("1", "true"):
                hidden.add(element.get("r"))
            element.clear()
    return [line._replace(hidden=str(line.number) in hidden) for line in lines]


def _tidy(rows: Iterable[tuple[int, list[str]]]) -> list[FileLine]:
    lines: list[FileLine] = []
    for number, raw in rows:
        cells = [_unguarded(cell.strip()) for cell in raw]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            lines.append(FileLine(number, cells))
        if len(lines) > MAX_LINES:
            raise BadInput(msg("files.too_many_lines", most=MAX_LINES))
    return lines


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def to_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """CSV for spreadsheets. An apostrophe keeps text from being taken for a formula."""
    out = io.StringIO()
    plain, all_quoted = csv.writer(out), csv.writer(out, quoting=csv.QUOTE_ALL)
    for row in rows:
        cells = [f"'{c}" if isinstance(c, str) and _FORMULA.match(c) else c for c in row]
        # Where spreadsheets split at semicolons, one in a name would start a cell of its own.
        (all_quoted if any(";" in str(cell) for cell in cells) else plain).writerow(cells)
    return out.getvalue().encode("utf-8-sig")
