"""Numbers in one cell of a table that can be read in two ways."""

import re
from collections.abc import Iterator

from sheetgen.files.text import folded
from sheetgen.game import COLUMNS, Layout, score_row
from sheetgen.game.rows import row_faults
from sheetgen.locales import Message, msg
from sheetgen.tally.columns import ROUND, Columns
from sheetgen.tally.entries import Entry
from sheetgen.tally.sums import is_sum


def numbers_in_doubt(entry: Entry, first_row: int, layout: Layout) -> Iterator[Message]:
    """Rows in one cell that may be sums, or else may have lost zeros in a spreadsheet."""
    numbered = enumerate(entry.texts, first_row)
    rows = {row: text for row, text in numbered if text and 1 <= row <= len(layout.rows)}
    if rows and all(_may_be_a_sum(text, row, entry.columns, layout) for row, text in rows.items()):
        yield msg("tally.doubt.sums", value=(text := rows[min(rows)]), cells=" ".join(text))
        return
    for number, text in rows.items():
        whole = text.zfill(COLUMNS)
        short = re.fullmatch("[1-6][0-6]{0,4}", text)
        if short and not any(row_faults(layout.rows[number - 1], list(map(int, whole)))):
            struck, begun = whole.replace("0", "x"), text.ljust(COLUMNS, ".")
            yield msg("tally.doubt.zeros", value=text, struck=struck, begun=begun).at(row=number)


def _may_be_a_sum(text: str, row: int, columns: Columns, layout: Layout) -> bool:
    heading = folded(columns.header.cell(columns.cells[0])) if columns.header else ""
    best = score_row(layout, row - 1, layout.rows[row - 1]).total
    most = layout.maximum if re.match(ROUND, heading) else best
    under_sums = columns.line_holds == "sheet" or is_sum(heading)
    return under_sums and bool(re.fullmatch("[1-9][0-9]{0,2}", text)) and int(text) <= most
