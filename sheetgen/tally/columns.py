"""Finding the header of a tally in a table, and what each of its columns holds."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from sheetgen.errors import BadInput
from sheetgen.files.headings import name_columns, name_roles
from sheetgen.files.spreadsheet import FileLine
from sheetgen.files.text import folded
from sheetgen.game import CLASSIC, COLUMNS
from sheetgen.locales import msg
from sheetgen.tally.sums import is_sum, total_among

ROUND = "round|runde|ronda"  # a row to some, and a whole game to others
ROW = f"(rows?|line|reihen?|zeile|filas?|linea|{ROUND})( (no|nr|number))?"
_CELL = re.compile(
    "(?:c|cell|col|column|box|die|feld|zelle|spalte|wurfel|casilla|celda|columna|dado)?"
    " ?([0-9]{1,2})(?: 0+)?"
)
_HEADER_WITHIN = 50  # lines


@dataclass(frozen=True)
class Columns:
    """A line holds one row in its ``cells``, a sheet with a row in each of them, or a total."""

    line_holds: Literal["row", "sheet", "total"]
    player: list[int]
    cells: list[int]
    row: int | None = None
    total: int | None = None
    slips: int | None = None
    known: frozenset[int] = frozenset()  # what stands in any other column is one cell too many
    header: FileLine | None = None


def headed(lines: list[FileLine]) -> Columns | None:
    """The columns under the first header. A title may pass for one of totals, so that is last."""
    found = []
    for line in lines[:_HEADER_WITHIN]:
        columns = _header(line, lines)
        if columns and columns.line_holds != "total":
            return columns
        found += [columns] if columns else []
    return next(iter(found), None)


def bare(lines: list[FileLine]) -> Columns | None:
    """A table without a header: name, row number, cells. Its first line must be a row 1."""
    first = next((line.cells for line in lines if not line.cells[0].startswith("# ")), [])
    if len(first) > 2 and first[1] == "1" and not re.search(r"^- |^-$|[:\[]", first[0]):
        columns = range(2 + COLUMNS)
        return Columns("row", [0], list(columns[2:]), row=1, known=frozenset(columns))
    return None


def _header(line: FileLine, lines: list[FileLine]) -> Columns | None:
    if len(headings := line.cells[:100]) < 2 or not (player := name_columns(name_roles(headings))):
        return None
    words = [folded(text[:40]) for text in headings]
    slips = words.index("slips") if "slips" in words else None
    totals = Columns("total", player, [], None, total_among(headings), slips, header=line)
    row = next((at for at, word in enumerate(words) if re.fullmatch(ROW, word)), None)
    labels = {
        at: int(found[1]) for at, word in enumerate(words) if (found := _CELL.fullmatch(word))
    }
    if row is None and list(labels.values()) != [1, 2, 3, 4, 5, 6]:
        rows = [at for at, word in enumerate(words) if re.fullmatch(f"{ROW} ?[0-9]", word)]
        if rows:
            rows.sort(key=lambda at: words[at][-1])
            return replace(totals, line_holds="sheet", cells=rows)
        return totals if any(re.match("-?[0-9]", x.cell(totals.total)) for x in lines) else None
    if row is None or len(labels) > 1:
        cells = _labelled(labels, player[0], line)
    elif re.match(ROUND, words[row]) and _is_round_of_totals(totals, words, lines):
        return totals
    else:
        first = max(*player, row) + 1
        after = range(first, first + (1 if len(words) == first + 1 else len(words) + COLUMNS))
        cells = [at for at in after if not is_sum(line.cell(at))][:COLUMNS] or [first]
    known = frozenset([*cells, *(at for at, word in enumerate(words) if word or at < player[0])])
    return replace(totals, line_holds="row", cells=cells, row=row, known=known)


def _is_round_of_totals(columns: Columns, words: list[str], lines: list[FileLine]) -> bool:
    """Whether there is no room for cells, and no row stands under the heading of a total."""
    longest = max(len(re.sub("[^0-9xX]", "", line.cell(columns.total))) for line in lines)
    return 0 < longest < COLUMNS - 1 and len(words) < 3 + COLUMNS


def _labelled(labels: dict[int, int], player: int, header: FileLine) -> list[int]:
    """After the name, 6 5 4 3 2 1 are the printed numbers. Any other order is a reordering."""
    cells = list(labels)
    as_printed = tuple(labels.values()) == CLASSIC.rows[0] and player < cells[0]
    if sorted(labels.values()) == list(range(1, len(labels) + 1)) and not as_printed:
        return sorted(cells, key=labels.__getitem__)
    if len(labels) < COLUMNS:
        raise BadInput(msg("files.missing_column").at(line=header.number))
    return cells
