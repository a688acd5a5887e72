"""Tallies as tables: a line for each row of each player."""

import re
from dataclasses import dataclass

from sheetgen.errors import BadInput
from sheetgen.files import yaml_tree
from sheetgen.files.headings import is_sum, name_columns, name_roles
from sheetgen.files.layouts import layout_from
from sheetgen.files.names import name_key
from sheetgen.files.spreadsheet import SEPARATORS, FileLine, split_lines, workbook_lines
from sheetgen.files.text import excerpt, folded, whole_number
from sheetgen.game import CLASSIC, COLUMNS, Layout
from sheetgen.locales import msg
from sheetgen.tally.notation import split_row
from sheetgen.tally.typed import FORMAT, TypedPlayer, TypedRow, TypedTally

_ROW = re.compile("(rows?|line|round|reihen?|zeile|runde|filas?|linea|ronda)( (no|nr|number))?")
_CELL = re.compile(
    "(?:c|cell|col|column|box|die|feld|zelle|spalte|wurfel|casilla|celda|columna|dado)?"
    " ?([0-9]{1,2})(?: 0+)?"
)
_HEADER_WITHIN = 50  # lines


@dataclass(frozen=True)
class _Columns:
    player: list[int]
    row: int | None
    cells: list[int]
    ignored: frozenset[int] = frozenset()  # with headings of their own, such as a total
    header: FileLine | None = None
    whole_rows: bool = False  # a line for each player, and each of ``cells`` holds a row


def find_table(text: str) -> list[FileLine] | None:
    """The text's lines, split by whichever separator makes a tally of them."""
    head = "\n".join(text[:100_000].lstrip().split("\n")[:1000])
    tables = {sep: split_lines(head, sep) for sep in SEPARATORS if sep in head}
    for recognises in (_headed, _bare):
        for separator, lines in tables.items():
            if recognises(lines):
                return split_lines(text, separator)
    return None


def read_workbook(data: bytes) -> TypedTally:
    return read_table(workbook_lines(data, _headed))


def read_table(lines: list[FileLine]) -> TypedTally:
    columns = _headed(lines) or _bare(lines)
    if columns is None:
        raise BadInput(msg("files.not_a_tally").at(line=lines[0].number))
    start = lines.index(columns.header) + 1 if columns.header else 0
    tally = TypedTally(layout=_preamble(lines[:start]))
    players: dict[str, TypedPlayer] = {}
    player = None
    for line in lines[start:]:
        name, typed_row = " ".join(map(line.cell, columns.player)).strip(), line.cell(columns.row)
        number = whole_number(re.sub(rf"(?i)^{_ROW.pattern} |\.$", "", typed_row))
        remark = line.cells[0].startswith("# ") or is_sum(name) or is_sum(typed_row)
        if number is None and (remark or (columns.header and line.cells == columns.header.cells)):
            continue
        if columns.whole_rows:
            cells = enumerate((split_row(line.cell(column)) for column in columns.cells), 1)
            rows = [TypedRow(line.number, *row) for row in cells]
            tally.players.append(TypedPlayer(line.number, name, rows))
            continue
        if name or player is None:  # else merged cells have left the name to the line above
            key = name_key(" ".join(name.split()))
            player = players.setdefault(key, TypedPlayer(line.number, name))
        if columns.row is None:
            number = len(player.rows) + 1
        if number is None:
            fault = msg("files.row_number", value=excerpt(typed_row))
            tally.faults.append(fault.at(line=line.number, player=excerpt(player.name)))
        else:
            player.rows.append(TypedRow(line.number, number, _cells(line, columns)))
    tally.players += players.values()
    return tally


def _cells(line: FileLine, columns: _Columns) -> list[str]:
    cells = [line.cell(column) for column in columns.cells]
    known = {*columns.player, columns.row, *columns.cells, *columns.ignored}
    cells += [cell for column, cell in enumerate(line.cells) if cell and column not in known]
    alone = not any(cells[1:]) and whole_number(cells[0]) not in range(7)
    if alone and (len(cells[0]) > 3 or len(cells) == 1):  # the whole row in one cell
        return split_row(cells[0])
    return cells


def _headed(lines: list[FileLine]) -> _Columns | None:
    return next(filter(None, map(_header, lines[:_HEADER_WITHIN])), None)


def _header(line: FileLine) -> _Columns | None:
    if len(headings := line.cells[:100]) < 2:
        return None
    player = name_columns(name_roles(headings))
    if not player:
        return None
    words = [folded(text[:40]) for text in headings]
    row = next((at for at, word in enumerate(words) if _ROW.fullmatch(word)), None)
    labels = {
        at: int(found[1]) for at, word in enumerate(words) if (found := _CELL.fullmatch(word))
    }
    if row is None and list(labels.values()) != [1, 2, 3, 4, 5, 6]:
        rows = [at for at, word in enumerate(words) if re.fullmatch(f"{_ROW.pattern} ?[0-9]", word)]
        rows.sort(key=lambda at: words[at][-1])
        return _Columns(player, None, rows, header=line, whole_rows=True) if rows else None
    if row is None or len(labels) > 1:
        cells = _labelled(labels, player[0], line)
    else:
        first = max(*player, row) + 1
        after = range(first, first + (1 if len(words) == first + 1 else len(words) + COLUMNS))
        cells = [at for at in after if not is_sum(line.cell(at))][:COLUMNS] or [first]
    ignored = {at for at, word in enumerate(words) if word or at < player[0]} - set(cells)
    return _Columns(player, row, cells, frozenset(ignored), line)


def _labelled(labels: dict[int, int], player: int, header: FileLine) -> list[int]:
    """After the name, 6 5 4 3 2 1 are the printed numbers. Any other order is a reordering."""
    cells = list(labels)
    as_printed = tuple(labels.values()) == CLASSIC.rows[0] and player < cells[0]
    if sorted(labels.values()) == list(range(1, len(labels) + 1)) and not as_printed:
        return sorted(cells, key=labels.__getitem__)
    if len(labels) < COLUMNS:
        raise BadInput(msg("files.missing_column").at(line=header.number))
    return cells


def _bare(lines: list[FileLine]) -> _Columns | None:
    """A table without a header: name, row number, cells. Its first line must be a row 1."""
    first = lines[0].cells if lines else []
    if len(first) > 2 and first[1] == "1" and not re.search(r"^[-#] |^-$|[:\[]", first[0]):
        return _Columns([0], 1, list(range(2, 2 + COLUMNS)))
    return None


def _preamble(lines: list[FileLine]) -> Layout | None:
    """The format and the layout, which we write above the header."""
    layout = None
    for line in lines:
        if match := re.fullmatch(r"sheetgen tally format (\S+)", line.cells[0]):
            yaml_tree.check_version(
                yaml_tree.Node(line.number, text=match[1]).number, FORMAT, line.number
            )
        if line.cells[0] == "layout" and line.cell(1).startswith("{"):
            layout = layout_from(yaml_tree.parse("\n" * (line.number - 1) + line.cell(1)))
    return layout
