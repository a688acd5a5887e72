"""Tables as lines of cells, and CSV with any usual separator. ``workbook`` reads xlsx."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sheetgen.errors import BadInput
from sheetgen.files.text import excerpt
from sheetgen.locales import Message, msg

SEPARATORS = ("\t", ";", ",", "|")
MAX_LINES = 10_000
MAX_COLUMNS = 16_384  # as many as a worksheet has
MAX_CELLS = 2_000_000
HEADER_WITHIN = 50  # lines
_END = "\x1e"  # added as a last line, to notice an unclosed quote; ``decode`` refuses it in a file
_FORMULA = re.compile(r"'*[=+\-@]")
# What spreadsheets in our languages show for a formula that failed: #N/A, #WERT!, #¿NOMBRE?
_ERROR = re.compile(r"#(N/[AD]|NV|[¡¿]?[A-ZÚ]{3,}(/0)?[!?])")


class FileLine(NamedTuple):
    number: int
    cells: list[str]
    hidden: bool = False  # a workbook's row that is hidden, or filtered out
    errors: frozenset[int] = frozenset()  # columns with an error, or a formula without its value
    merged: frozenset[int] = frozenset()  # columns whose cell is merged with the one above

    @property
    def text(self) -> str:
        """The line as a message quotes it."""
        return ", ".join(" ".join(cell.split()) for cell in self.cells if cell)

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def joined(self, columns: Iterable[int]) -> str:
        """The words of these columns, such as a first and a last name."""
        return " ".join(" ".join(map(self.cell, columns)).split())

    def part(self, start: int, end: int) -> "FileLine":
        """The line with all other columns emptied, so that messages still name the right cell."""
        return self._replace(
            cells=[""] * start + self.cells[start:end], errors=self.errors & set(range(start, end))
        )

    def faults_in(self, needed: Iterable[int | None]) -> list[Message]:
        """A fault for each needed cell that holds an error, or a formula without its value."""
        return [
            msg(
                "files.formula" if self.cells[column].startswith("=") else "files.error_value",
                cell=f"{column_letters(column)}{self.number}",
                text=excerpt(self.cells[column]),
            ).at(line=self.number)
            for column in sorted(self.errors.intersection(needed))
        ]


def column_letters(column: int) -> str:
    """A, B, ..., Z, AA for the columns from 0."""
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04") and b"xl/" in data


def split_lines(text: str, separator: str) -> list[FileLine]:
    """The lines that hold anything, each as its cells without stray spaces."""
    rows = _csv_rows(f"{text}\n{_END}", separator)
    if rows[-1][1] != [_END]:  # a quote was never closed, so none may reach past its line
        lines = enumerate(text.split("\n"), 1)
        rows = [(number, _csv_rows(line, separator)[0][1]) for number, line in lines if line]
    return tidy(
        FileLine(number, cells, errors=_errors(cells))
        for number, cells in rows
        if not re.fullmatch(f"(?i)sep=.?|{_END}", "".join(cells))
    )


def _errors(cells: list[str]) -> frozenset[int]:
    return frozenset(at for at, cell in enumerate(cells) if _ERROR.fullmatch(cell))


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


def tidy(raw: Iterable[FileLine]) -> list[FileLine]:
    """The lines that hold anything, without stray spaces and empty cells at their ends."""
    lines: list[FileLine] = []
    for line in raw:
        cells = [cell and _unguarded(cell.strip()) for cell in line.cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            lines.append(line._replace(cells=cells))
        if len(cells) > MAX_COLUMNS:
            raise BadInput(msg("files.too_many_columns", most=MAX_COLUMNS).at(line=line.number))
        if len(lines) > MAX_LINES:
            raise BadInput(msg("files.too_many_lines", most=MAX_LINES))
    return lines


def _unguarded(cell: str) -> str:
    """The cell without the apostrophe that ``to_csv`` puts before text that is like a formula."""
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
