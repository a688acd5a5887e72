"""One line of a table under its columns: whose it is, and the rows or the total in it."""

import re
from dataclasses import dataclass

from sheetgen.files.spreadsheet import FileLine
from sheetgen.files.text import whole_number
from sheetgen.game import COLUMNS, MAX_ROWS
from sheetgen.tally.columns import ROW, Columns
from sheetgen.tally.notation import is_full_row, split_row
from sheetgen.tally.sums import is_sum, total_among

_DECIMALS = re.compile("(?<=^[0-6]{5})[.,]0+$|(?<=^[0-6]{6})[.,]0+$")  # as in 654321.0


@dataclass(frozen=True)
class Entry:
    line: FileLine
    name: str
    label: str  # what stands in the column of row numbers
    rows: list[list[str] | str]  # each as its cells, or as the text of one cell
    total: str

    @property
    def row_number(self) -> int | None:
        return whole_number(re.sub(rf"(?i)^{ROW} |\.$", "", self.label))

    @property
    def cells(self) -> list[list[str]]:
        return [split_row(row) if isinstance(row, str) else row for row in self.rows]

    @property
    def values(self) -> list[str]:
        """The table's cells that are filled in."""
        cells = ([row] if isinstance(row, str) else row for row in self.rows)
        return [value for row in cells for value in row if value]

    @property
    def shows_a_row(self) -> bool:
        """Whether nothing but a sheet gives such a line: a full row, or a numbered one."""
        cells = [cell for row in self.cells[:1] for cell in row]
        numbered = self.row_number in range(1, MAX_ROWS + 1) and any(cells)
        return is_full_row(cells) or (
            numbered and all(re.fullmatch(r"[0-6xX\W]?", c) for c in cells)
        )

    @property
    def has_only_amounts(self) -> bool:
        """Whether these are numbers as sums give them, and not three to six cells of a row."""
        first = "".join(f"{cell}," for row in self.cells[:1] for cell in row if cell)
        cells = len(first) // 2 if re.fullmatch("([0-6],){3,6}", first) else 0
        is_row = cells == COLUMNS or (cells and not any(self.rows[1:]))
        return not is_row and all(re.fullmatch("[0-9]+([.,][0-9]+)?", v) for v in self.values)


def entry_of(line: FileLine, columns: Columns) -> Entry:
    name = " ".join(" ".join(map(line.cell, columns.player)).split())
    label, total = line.cell(columns.row), line.cell(columns.total)
    rows: list[list[str] | str] = [line.cell(column) for column in columns.cells]
    if columns.line_holds == "row":
        rows = [_row(line, columns)]
    rows = [_DECIMALS.sub("", row) if isinstance(row, str) else row for row in rows]
    entry = Entry(line, name, label, rows, total)
    if is_sum(label):
        is_total = total_among([label]) is not None
        return Entry(line, name, label, [], total or "".join(entry.values[-1:]) if is_total else "")
    if columns.line_holds == "sheet" and _add_up(entry.values, total):
        return Entry(line, name, label, [], total)
    return entry


def _row(line: FileLine, columns: Columns) -> list[str] | str:
    cells = [line.cell(column) for column in columns.cells]
    known = {*columns.player, columns.row, *columns.cells, *columns.others}
    cells += [cell for column, cell in enumerate(line.cells) if cell and column not in known]
    one_number = re.fullmatch("[0-6][.,]0+", cells[0])
    in_one_cell = len(cells) == 1 or (len(cells[0]) > 3 and not any(cells[1:]))
    return cells[0] if in_one_cell and not one_number else cells


def _add_up(values: list[str], total: str) -> bool:
    """Whether the values are the sums of rows, as the total beside them proves."""
    sums = [int(value) for value in values if re.fullmatch("[0-9]{1,3}", value)]
    return (
        len(sums) == len(values) and any(n > 6 for n in sums) and sum(sums) == whole_number(total)
    )
