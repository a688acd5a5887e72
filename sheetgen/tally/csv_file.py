"""Tallies as tables. A line is a player's if it is shaped like one, whatever its words."""

import re
from collections import Counter

from sheetgen.errors import BadInput
from sheetgen.files.names import name_key
from sheetgen.files.spreadsheet import SEPARATORS, FileLine, split_lines, worksheets
from sheetgen.files.text import excerpt, whole_number
from sheetgen.game import CLASSIC, Layout
from sheetgen.locales import Message, msg
from sheetgen.tally.ambiguous import numbers_in_doubt, second_block
from sheetgen.tally.columns import Columns, bare, headed
from sheetgen.tally.entries import Entry, entry_of
from sheetgen.tally.sums import is_sum
from sheetgen.tally.typed import FORMAT, TypedPlayer, TypedRow, TypedTally


def find_table(text: str) -> list[FileLine] | None:
    """The text's lines, split by whichever separator makes a tally of them."""
    head = "\n".join(text[:100_000].lstrip().split("\n")[:1000])
    tables = {sep: split_lines(head, sep) for sep in SEPARATORS if sep in head}
    for recognises in (headed, bare):
        for separator, lines in tables.items():
            if recognises(lines):
                return split_lines(text, separator)
    return None


def read_workbook(data: bytes, layout: Layout | None) -> TypedTally:
    """The first worksheet with a header of sheets, or else of totals, or else the first."""
    found = worksheets(data)
    holds = {title: c.line_holds for title, lines in found.items() if (c := headed(lines))}
    chosen = min(holds, key=lambda title: holds[title] == "total", default=next(iter(found)))
    tally = read_table(found.pop(chosen), layout)
    for title, lines in found.items():
        tally.leave_out(lines[0].number, title, "worksheet")
    return tally


def read_table(lines: list[FileLine], layout: Layout | None) -> TypedTally:
    columns = headed(lines) or bare(lines)
    if columns is None:
        raise BadInput(msg("tally.not_a_tally").at(line=lines[0].number))
    tally, entries = TypedTally(), []
    for line in lines:
        above = bool(columns.header and line.number < columns.header.number)
        if line is columns.header or (above and _is_preamble(line, tally)):
            continue
        entry = entry_of(line, columns)
        if why := _why_no_data(entry, columns, above):
            tally.leave_out(line.number, line.text, why)
        else:
            entries.append(entry)
    _Players(tally, columns, layout or tally.layout or CLASSIC).gather(entries)
    return tally


def _is_preamble(line: FileLine, tally: TypedTally) -> bool:
    """Take in the format or the layout, which we write above the header."""
    version = re.fullmatch(r"sheetgen tally format (\S+)", line.cells[0])
    if not version and not (line.cells[0] == "layout" and line.cell(1).startswith("{")):
        return False
    from sheetgen.files import layouts, yaml_tree

    if version:
        found = yaml_tree.Node(line.number, text=version[1]).number
        yaml_tree.check_version(found, FORMAT, line.number)
    else:
        tally.layout = layouts.layout_from(yaml_tree.parse("\n" * (line.number - 1) + line.cell(1)))
    return True


def _why_no_data(entry: Entry, columns: Columns, above_header: bool) -> str | None:
    if columns.header and entry.line.cells == columns.header.cells:
        return "heading"
    if entry.line.cells[0].startswith("# ") and not (entry.label and entry.total):
        return None if entry.row_number is not None else "comment"
    if above_header and not (entry.name and entry.shows_a_row):
        return "title"
    return None


class _Players:
    """Gathers each player's lines, and tells a total alone from a line of sums."""

    def __init__(self, tally: TypedTally, columns: Columns, layout: Layout) -> None:
        self.tally, self.columns, self.layout = tally, columns, layout
        self.with_rows: dict[str, TypedPlayer] = {}
        self.in_two_blocks: set[str] = set()
        self.name = ""  # merged cells leave a name to the line above

    def gather(self, entries: list[Entry]) -> None:
        rest = []
        for entry in entries:
            if self._has_rows(entry):
                self._add_rows(entry)
            else:
                rest.append(entry)
                self.name = self.name if is_sum(entry.name) else entry.name or self.name
        # Beside sheets, a column of sums or a label that repeats is what sums look like.
        plain = [e for e in rest if e.total and e.name and not is_sum(e.name)]
        alone = any(name_key(entry.name) not in self.with_rows for entry in plain)
        summed = not alone and any(entry.total and entry.values for entry in entries)
        counts = Counter(name_key(entry.name) for entry in rest)
        for entry in rest:
            among_sums = bool(self.with_rows) and (summed or counts[name_key(entry.name)] > 1)
            self._add_total(entry, among_sums)
        self.tally.players.sort(key=lambda player: player.line)

    def _has_rows(self, entry: Entry) -> bool:
        if entry.row_number is not None or not entry.rows:
            return bool(entry.rows)
        if self.columns.row is not None:
            return bool(entry.label or entry.values) and not is_sum(entry.name)
        goes_on = self.columns.line_holds == "row" and name_key(entry.name) == name_key(self.name)
        nameless = self.columns.line_holds == "sheet" and not entry.name
        if (is_sum(entry.name) and not goes_on) or nameless:
            return not entry.has_only_amounts
        return bool(entry.values or not entry.total)

    def _add_rows(self, entry: Entry) -> None:
        line, whole_sheet = entry.line.number, self.columns.line_holds == "sheet"
        name = entry.name if whole_sheet else entry.name or self.name
        player = self.with_rows.get(key := name_key(name))
        doubts: list[Message] = []
        if player is None or whole_sheet:
            self.with_rows[key] = player = TypedPlayer(line, name)
            self.tally.players.append(player)
        elif self.columns.row is None and key not in {name_key(self.name), *self.in_two_blocks}:
            self.in_two_blocks.add(key)
            doubts.append(second_block(player))
        self.name, player.slips = name, entry.line.cell(self.columns.slips) or player.slips
        first = len(player.rows) + 1 if self.columns.row is None else entry.row_number
        if first is None:
            fault = msg("files.row_number", value=excerpt(entry.label))
            self.tally.faults.append(fault.at(line=line, player=excerpt(name)))
            return
        player.rows += [TypedRow(line, *row) for row in enumerate(entry.cells, first)]
        doubts += numbers_in_doubt(entry, first, self.columns, self.layout)
        self.tally.doubts += [doubt.at(line=line, player=excerpt(name)) for doubt in doubts]

    def _add_total(self, entry: Entry, among_sums: bool) -> None:
        line, number = entry.line, whole_number(entry.total)
        labelled = not entry.name or (is_sum(entry.name) and not is_sum(entry.label))
        has_sheet = name_key(entry.name) in self.with_rows
        like_sums = among_sums or entry.values or _is_fraction(entry.total)
        nobodys = has_sheet or (self.with_rows and not entry.name) or (labelled and like_sums)
        if not (entry.total or entry.values or (has_sheet and entry.label)):
            if not has_sheet:  # else the name heads its rows
                self.tally.leave_out(line.number, line.text, "no_score")
        elif nobodys or not entry.total:
            self.tally.leave_out(line.number, line.text, "sum")
        else:
            as_sum = number if labelled else None
            player = TypedPlayer(line.number, entry.name, total=entry.total, as_sum=as_sum)
            self.tally.players.append(player)


def _is_fraction(text: str) -> bool:
    return bool(re.fullmatch("[0-9]+[.,]0*[1-9][0-9]*", text))
