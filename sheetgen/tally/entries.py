"""One line of a table under its columns: whose it is, and the rows or the total in it."""

import re

from sheetgen.files.spreadsheet import FileLine
from sheetgen.files.text import whole_number
from sheetgen.game import COLUMNS, MAX_ROWS
from sheetgen.tally.columns import ROW, Columns
from sheetgen.tally.notation import is_full_row, split_row
from sheetgen.tally.sums import is_sum, total_among


class Entry:
    def __init__(self, line: FileLine, columns: Columns) -> None:
        self.line, self.columns = line, columns
        self.name = " ".join(" ".join(map(line.cell, columns.player)).split())
        self.label, self.total = line.cell(columns.row), line.cell(columns.total)
        self.row_number = whole_number(re.sub(rf"(?i)^{ROW} |\.$", "", self.label))
        cells = [line.cell(column) for column in columns.cells]
        if columns.line_holds == "row":
            cells += [
                cell for at, cell in enumerate(line.cells) if cell and at not in columns.known
            ]
        spread = columns.line_holds == "row" and not _is_in_one_cell(cells)
        texts = [] if spread else cells[:1] if columns.line_holds == "row" else cells
        self.texts = [re.sub(r"^([0-6]{5,6})[.,]0+$", r"\1", text) for text in texts]  # a row each
        self.rows = [cells] if spread else [split_row(text) for text in self.texts]
        self.values = list(filter(None, self.texts or cells))
        if is_sum(self.label):
            amount = self.total or "".join(self.values[-1:])
            self.total = "" if total_among([self.label]) is None else amount
        if is_sum(self.label) or (columns.line_holds == "sheet" and self._adds_up()):
            self.rows, self.values = [], []

    def shows_a_row(self) -> bool:
        """Whether nothing but a sheet gives such a line: a full row, or a numbered one."""
        cells = self.rows[0] if self.rows else []
        marks = any(cells) and all(re.fullmatch(r"[0-6xX\W]?", cell) for cell in cells)
        return is_full_row(cells) or (marks and self.row_number in range(1, MAX_ROWS + 1))

    def has_rows(self, goes_on: bool) -> bool:
        """Whether it is part of a sheet. One that ``goes_on`` has the name of the line above."""
        if self.row_number is not None or not self.rows:
            return bool(self.rows)
        if self.columns.row is not None:
            return bool(self.label or self.values) and not is_sum(self.name)
        whole_sheet = self.columns.line_holds == "sheet"
        if (is_sum(self.name) and (whole_sheet or not goes_on)) or (whole_sheet and not self.name):
            return not self._has_only_amounts()
        return bool(self.values or not self.total)

    def _has_only_amounts(self) -> bool:
        """Whether these are numbers as sums give them, and not three to six cells of a row."""
        fewest = COLUMNS if any(self.rows[1:]) else 3
        is_row = re.fullmatch(
            f"[0-6]( [0-6]){{{fewest - 1},5}}", " ".join(filter(None, self.rows[0]))
        )
        return not is_row and all(re.fullmatch("[0-9]+([.,][0-9]+)?", v) for v in self.values)

    def _adds_up(self) -> bool:
        """Whether the values are the sums of rows, as the total beside them proves."""
        sums = [int(value) for value in self.values if re.fullmatch("[0-9]{1,3}", value)]
        proven = len(sums) == len(self.values) and sum(sums) == whole_number(self.total)
        return proven and any(amount > 6 for amount in sums)


def _is_in_one_cell(cells: list[str]) -> bool:
    alone = len(cells) == 1 or (len(cells[0]) > 3 and not any(cells[1:]))
    return alone and not re.fullmatch("[0-6][.,]0+", cells[0])
