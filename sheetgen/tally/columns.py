"""Finding the header of a tally in a table, and what each of its columns holds."""

import datetime
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from sheetgen.errors import BadInput
from sheetgen.files import headings
from sheetgen.files.dates import day_of, parse_date
from sheetgen.files.headings import is_sum, is_total, label_number, name_columns, name_roles
from sheetgen.files.spreadsheet import HEADER_WITHIN, FileLine, column_letters
from sheetgen.files.text import excerpt, folded, whole_number
from sheetgen.game import CLASSIC, COLUMNS
from sheetgen.locales import msg
from sheetgen.tally.gathering import Game

LineHolds = Literal["row", "sheet", "total"]

ROW = "(?:rows?|line|reihen?|zeile|filas?|linea)(?: (?:no|nr|number))?"
_SINGLE = ("row", "round", "table", "date", "game", "slips")
_HEADINGS = {
    "row": re.compile(ROW),
    "round": headings.ROUND,  # a row to some, and a whole game to others
    "table": headings.TABLE,
    "date": re.compile("date|day|(spiel)?(datum|tag)|fecha|dia"),
    "game": re.compile("game|spiel|partie|partida"),
    "slips": re.compile("slips"),
    "bonus": re.compile("bonus"),
    "one row": re.compile(f"(?:{ROW}|round|runde|ronda) ?[0-9]"),
    "one cell": re.compile(
        "(?:c|cell|col|column|box|die|feld|zelle|spalte|wurfel|casilla|celda|columna|dado)?"
        " ?([0-9]{1,2})(?: 0+)?"
    ),
}


@dataclass(frozen=True)
class Columns:
    """Which column of a table holds what. Columns count from 0.

    ``line_holds`` tells what one line of the table is: a row, whose six cells are in the columns
    ``cells``; a sheet, with a whole row in each of those columns; or only a total.
    """

    line_holds: LineHolds
    header: FileLine  # with the number 0 if the table has none
    player: list[int]
    cells: list[int]
    totals: list[int] = field(default_factory=list)
    row: int | None = None
    round: int | None = None
    table: int | None = None
    date: int | None = None
    game: int | None = None
    slips: int | None = None
    # For the round's and the table's column, the number of each label, as ``game_numbers`` gives it
    numbers: Mapping[int | None, Mapping[str, int]] = field(default_factory=dict)

    @classmethod
    def of(cls, lines: list[FileLine]) -> "Columns":
        """Work out the columns from the header. Two that hold the same thing are refused."""
        if not (found := find_header(lines)):
            if not is_bare(lines):
                raise BadInput(msg("tally.not_a_tally").at(line=lines[0].number))
            return cls("row", FileLine(0, []), [0], list(range(2, 2 + COLUMNS)), row=1)
        header, holds = found
        kinds, player = _kinds(header), name_columns(name_roles(header.cells))
        roles = name_roles([text.rstrip("0123456789") for text in header.cells])  # also Player 2
        refuse_second(header, [player[0], *(at for at in roles if at not in player)])
        row, round_, table, date, game, slips = (refuse_second(header, kinds[k]) for k in _SINGLE)
        cells = _cell_columns(header, kinds, player) if holds == "row" else kinds["one row"]
        if holds == "row" and row is None:
            below = (line for line in lines if line.number > header.number and line.cell(round_))
            times = Counter((line.joined(player), line.cell(round_)) for line in below)
            if 1 in times.values():  # a round that is a game has several rows of each player
                row, round_ = round_, None
        totals = [at for at in kinds["total"] if at not in cells]
        if kinds["bonus"]:  # then the points before the bonus are no total
            totals = [at for at in totals if at > kinds["bonus"][0]] or [
                at for at in totals if re.search("total|gesamt", folded(header.cells[at]))
            ]
        if holds == "total" and refuse_second(header, totals) is None:
            raise BadInput(msg("tally.not_a_tally").at(line=header.number))
        return cls(holds, header, player, cells, totals, row, round_, table, date, game, slips)

    @property
    def total(self) -> int | None:
        return self.totals[-1] if self.totals else None

    @property
    def used(self) -> set[int | None]:
        parting = (self.round, self.table, self.date)
        return {*self.player, *self.cells, self.row, self.total, self.slips, *parting}

    def values(self, line: FileLine) -> list[str]:
        """The values in ``cells``, and any after a row's end, which are refused as too many."""
        after = range(max(self.cells) + 1, len(line.cells)) if self.line_holds == "row" else ()
        stray = (line.cells[at] for at in after if not self.header.cell(at))
        return [*map(line.cell, self.cells), *filter(None, stray)]

    def unread(self, lines: list[FileLine]) -> list[str]:
        """The headings of the unused columns. A number under no heading is refused."""
        used, unread = self.used, {}
        for line in lines:
            for at, text in enumerate(line.cells):
                heading = self.header.cell(at)
                is_a_cell = self.line_holds == "row" and not heading and at > max(self.cells)
                if not text or at in used or is_a_cell:
                    continue
                if not heading and at > self.player[0] and whole_number(text) is not None:
                    fault = msg("tally.no_heading", column=column_letters(at), value=text)
                    raise BadInput(fault.at(line=line.number))
                unread[at] = heading or column_letters(at)
        return [unread[at] for at in sorted(unread)]

    def game_numbers(self, lines: list[FileLine]) -> dict[int | None, dict[str, int]]:
        """For the round's and the table's column, the number of each label such as ``Tisch 3``."""
        numbers = {}
        for column in (self.round, self.table):
            labels = {line.cell(column): line.number for line in lines if line.cell(column)}
            odd = [label for label in labels if not label_number(label)]
            if odd and (len(odd) < len(labels) or column == self.round):
                heading = self.header.cell(column)
                fault = msg("tally.not_a_number", value=excerpt(odd[0]), heading=heading)
                raise BadInput(fault.at(line=labels[odd[0]]))
            if labels:
                numbers[column] = headings.table_numbers(list(labels))
        return numbers

    def game_of(self, line: FileLine) -> Game | None:
        """The line's round and table, or None if it lacks one that the other lines have."""
        found = {
            column: labels.get(line.cell(column)) or label_number(line.cell(column))
            for column, labels in self.numbers.items()
        }
        return (found.get(self.round), found.get(self.table)) if all(found.values()) else None

    def one_date(self, lines: list[FileLine]) -> datetime.date | None:
        """The file's date. Several dates are refused, as are several games without tables."""
        for column in (self.date, None if self.numbers else self.game):
            filled = [line for line in lines if line.cell(column)]
            for line in filled:
                value, other = line.cell(column), filled[0].cell(column)
                if day_of(value) != day_of(other):
                    shown = {"value": excerpt(value), "other": excerpt(other)}
                    heading, first = self.header.cell(column), filled[0].number
                    fault = msg("tally.several_values", heading=heading, first=first, **shown)
                    raise BadInput(fault.at(line=line.number))
        return parse_date(max((line.cell(self.date) for line in lines), default=""))


def find_header(lines: list[FileLine]) -> tuple[FileLine, LineHolds] | None:
    """The header line. One with rows is preferred, since a title can look like one of totals."""
    found = [(line, holds) for line in lines[:HEADER_WITHIN] if (holds := _lines_below_hold(line))]
    return min(found, key=lambda header: header[1] == "total", default=None)


def is_bare(lines: list[FileLine]) -> bool:
    """Whether this is a table without a header: name, row number, cells. It begins with a row 1."""
    first = next((line.cells for line in lines if not line.cells[0].startswith("# ")), [])
    return len(first) > 2 and first[1] == "1" and not re.search(r"^- |^-$|[:\[]", first[0])


def refuse_second(header: FileLine, columns: list[int]) -> int | None:
    """The only one of these columns, or None if there is none. Several are refused."""
    if len(columns) > 1:
        first, second = (
            f"{column_letters(at)} ({excerpt(header.cells[at])})" for at in sorted(columns[:2])
        )
        raise BadInput(msg("tally.two_columns", first=first, second=second).at(line=header.number))
    return columns[0] if columns else None


def _kinds(header: FileLine) -> dict[str, list[int]]:
    """The columns under each kind of heading."""
    words = list(enumerate(folded(text[:40]) for text in header.cells))
    kinds = {kind: [at for at, w in words if it.fullmatch(w)] for kind, it in _HEADINGS.items()}
    return kinds | {"total": [at for at, word in words if is_total(word)]}


def _lines_below_hold(line: FileLine) -> LineHolds | None:
    """What the lines below hold, if this is a header."""
    if len(line.cells) < 2 or not name_columns(name_roles(line.cells)):
        return None
    kinds = _kinds(line)
    if kinds["row"] or list(_cell_labels(line, kinds).values()) == [1, 2, 3, 4, 5, 6]:
        return "row"
    if kinds["one row"]:
        return "sheet"
    if kinds["round"] and (len(kinds["one cell"]) > 1 or not kinds["total"]):
        return "row"
    return "total" if kinds["total"] else None


def _cell_labels(header: FileLine, kinds: dict[str, list[int]]) -> dict[int, int]:
    return {at: int(re.findall("[0-9]+", folded(header.cells[at]))[0]) for at in kinds["one cell"]}


def _cell_columns(header: FileLine, kinds: dict[str, list[int]], player: list[int]) -> list[int]:
    """The columns of a row's cells, from left to right on the sheet. One may hold all six."""
    labels = _cell_labels(header, kinds)
    if len(labels) < 2:  # they follow the name and the row's number
        first = max(*player, *(kinds["row"] or kinds["round"])) + 1
        taken = {at for kind in kinds if kind != "one cell" for at in kinds[kind]}
        after = range(first, first + (1 if len(header.cells) == first + 1 else 3 * COLUMNS))
        free = [at for at in after if at not in taken and not is_sum(header.cell(at))]
        return free[:COLUMNS] or [first]
    # After the name, 6 5 4 3 2 1 are the printed numbers. Any other order is a reordering.
    as_printed = tuple(labels.values()) == CLASSIC.rows[0] and player[0] < min(labels)
    if sorted(labels.values()) == list(range(1, len(labels) + 1)) and not as_printed:
        return sorted(labels, key=labels.__getitem__)
    if len(labels) < COLUMNS:
        raise BadInput(msg("files.missing_column").at(line=header.number))
    return list(labels)
