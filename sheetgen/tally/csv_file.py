"""Tallies as tables. A line is a player's if it is shaped like one, whatever its words."""

import re
from collections import Counter

from sheetgen.errors import BadInput
from sheetgen.files.names import name_key
from sheetgen.files.spreadsheet import SEPARATORS, FileLine, split_lines, worksheets
from sheetgen.files.text import excerpt, whole_number
from sheetgen.game import CLASSIC, Layout
from sheetgen.locales import msg
from sheetgen.tally.ambiguous import numbers_in_doubt
from sheetgen.tally.columns import bare, headed
from sheetgen.tally.entries import Entry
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
        if why := _why_no_data(entry := Entry(line, columns), above):
            tally.leave_out(line.number, line.text, why)
        else:
            entries.append(entry)
    rest = _take_sheets(entries, layout or tally.layout or CLASSIC, tally)
    _take_totals(rest, any(entry.total and entry.values for entry in entries), tally)
    tally.players.sort(key=lambda player: player.line)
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


def _why_no_data(entry: Entry, above_header: bool) -> str | None:
    header = entry.columns.header
    if header and entry.line.cells == header.cells:
        return "heading"
    if entry.line.cells[0].startswith("# ") and not (entry.label and entry.total):
        return None if entry.row_number is not None else "comment"
    return "title" if above_header and not (entry.name and entry.shows_a_row()) else None


def _take_sheets(entries: list[Entry], layout: Layout, tally: TypedTally) -> list[Entry]:
    """Gather each player's rows, and give the lines that hold none."""
    sheets: dict[str, TypedPlayer] = {}
    rest, in_two_blocks, above = [], set(), ""  # merged cells leave a name to the line above
    for entry in entries:
        line, columns, doubts = entry.line.number, entry.columns, []
        if not entry.has_rows(goes_on=name_key(entry.name) == name_key(above)):
            rest.append(entry)
            above = above if is_sum(entry.name) else entry.name or above
            continue
        name = entry.name if columns.line_holds == "sheet" else entry.name or above
        if (key := name_key(name)) not in sheets or columns.line_holds == "sheet":
            sheets[key] = TypedPlayer(line, name)
            tally.players.append(sheets[key])
        elif columns.row is None and key != name_key(above) and key not in in_two_blocks:
            in_two_blocks.add(key)
            doubts.append(msg("tally.doubt.two_blocks", first=sheets[key].line))
        player, above = sheets[key], name
        player.slips = entry.line.cell(columns.slips) or player.slips
        first = len(player.rows) + 1 if columns.row is None else entry.row_number
        if first is None:
            fault = msg("files.row_number", value=excerpt(entry.label))
            tally.faults.append(fault.at(line=line, player=excerpt(name)))
            continue
        player.rows += [TypedRow(line, *row) for row in enumerate(entry.rows, first)]
        doubts += numbers_in_doubt(entry, first, layout)
        tally.doubts += [doubt.at(line=line, player=excerpt(name)) for doubt in doubts]
    return rest


def _take_totals(rest: list[Entry], sheets_have_totals: bool, tally: TypedTally) -> None:
    """Tell a total alone from a line of sums."""
    sheets = {name_key(player.name) for player in tally.players}
    counts = Counter(name_key(entry.name) for entry in rest)
    alone = {name_key(e.name) for e in rest if e.total and e.name and not is_sum(e.name)} - sheets
    for entry in rest:
        line, key = entry.line, name_key(entry.name)
        labelled = not entry.name or (is_sum(entry.name) and not is_sum(entry.label))
        among_sums = sheets and (not key or counts[key] > 1 or (sheets_have_totals and not alone))
        no_total = entry.values or re.fullmatch("[0-9]+[.,]0*[1-9][0-9]*", entry.total)
        if not (entry.total or entry.values or (key in sheets and entry.label)):
            if key not in sheets:  # else the name heads its rows
                tally.leave_out(line.number, line.text, "no_score")
        elif key in sheets or not entry.total or (labelled and (among_sums or no_total)):
            tally.leave_out(line.number, line.text, "sum")
        else:
            as_sum = whole_number(entry.total) if labelled else None
            tally.players.append(TypedPlayer(line.number, entry.name, [], entry.total, "", as_sum))
