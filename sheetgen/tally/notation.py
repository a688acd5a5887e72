"""How a row is typed (``6 5 4 3 2 1``, ``x523x1``, ``4x . 4``), and how a total is."""

import re
from collections.abc import Sequence

from sheetgen.errors import BadInput, refuse
from sheetgen.files.text import excerpt, whole_number
from sheetgen.game import CLASSIC, COLUMNS, OPEN, STRUCK, Cell, Layout, Row
from sheetgen.game.layout import FACES
from sheetgen.game.rows import fits, is_complete, is_hit, row_faults
from sheetgen.game.scoring import total_faults
from sheetgen.locales import Message, msg

_STRIKES = frozenset("xX0-/\\×✗✘–—−")
_OPENS = frozenset(["", ".", "_", "·"])
_TICKED = re.compile(r"([1-6]) ?[xX×✗✘✓✔]")
_STAND_IN = 1  # for an unreadable cell: legal anywhere, so that it causes no further faults


def split_row(text: str) -> list[str]:
    """The cells of a typed row. Between commas, semicolons or tabs a cell may be empty."""
    text = text.strip(" []\"'“”„‘’«»").replace("…", "...")
    if re.search("[,;|\t]", text):
        return [cell for part in re.split("[,;|\t]", text) for cell in part.split() or [""]]
    return text.split() if re.search(r"\s", text) else list(text)


def read_cells(numbers: Sequence[int], typed: Sequence[str]) -> tuple[Row, list[Message]]:
    """Six cells, and what could not be read. Whether the row is legal is not asked here."""
    typed = list(typed)
    while len(typed) > COLUMNS and not typed[-1]:
        typed.pop()
    faults = []
    if len(typed) > COLUMNS:
        faults.append(msg("files.too_many_cells", count=len(typed)).at(cell=COLUMNS + 1))
    cells: list[Cell] = [OPEN] * COLUMNS
    for index, (printed, text) in enumerate(zip(numbers, typed, strict=False)):
        cell = _cell(text, printed)
        if isinstance(cell, Message):
            faults.append(cell.at(cell=index + 1))
        cells[index] = _STAND_IN if isinstance(cell, Message) else cell
    return tuple(cells), faults


def parse_row(numbers: Sequence[int], text: str) -> Row:
    """A typed row under these printed numbers, or an error with all that is wrong with it."""
    row, faults = read_cells(numbers, split_row(text))
    refuse([*faults, *row_faults(numbers, row)])
    return row


def is_full_row(typed: Sequence[str]) -> bool:
    """Whether these are six cells of a classic row, as hardly any title or date is."""
    row, faults = read_cells(CLASSIC.rows[0], typed)
    return is_complete(row) and not faults and not any(row_faults(CLASSIC.rows[0], row))


def is_bare_total(text: str) -> bool:
    """Whether this is a total, and not a row, where it stands directly after a name."""
    return bool(re.fullmatch(r"[0-9]{1,3}(\.0)?", text.strip()))


def parse_total(layout: Layout, text: str) -> int:
    """A total that a sheet of this layout can have."""
    if (total := whole_number(text)) is None:
        raise BadInput(msg("tally.not_a_total", value=excerpt(text), most=layout.maximum))
    refuse(total_faults(layout, total))
    return total


def format_row(row: Sequence[Cell], separator: str = " ") -> str:
    return separator.join("." if c is OPEN else "x" if c == STRUCK else str(c) for c in row)


def _cell(text: str, printed: int) -> Cell | Message:
    if text in _OPENS:
        return OPEN
    if text in _STRIKES:
        return STRUCK
    if ticked := _TICKED.fullmatch(text):
        face = int(ticked[1])
        if fits(face, printed) and not is_hit(face, printed):
            return msg("files.tick_without_hit", value=face, printed=printed)
        return face
    number = whole_number(text) if text[0].isdigit() and not re.match("0[0-9]", text) else None
    if number == STRUCK or number in FACES:
        return number
    return msg("files.bad_cell", value=excerpt(text), printed=printed)
