"""The text in a sheet's QR code: all that is needed to score the sheet from a photo.

    T21:1:<size>:<id>:<numbers>:<bonus>:<colours>:<player>
    T21:2:<size>:<id>:<numbers>:<bonus>:<colours>:<round>.<table>:<player>

``size`` is L, or S on a page of four, followed by X where the layout has colours of its own.
``numbers`` has three base-36 digits a row, or just three where all rows are equal. ``bonus`` has
two decimal digits for each count of hits, and is empty for the classic table. ``colours`` has two
base-36 digits a row: the rank of its order among all 720. ``player`` is UTF-8, and is left out
where it would need a denser code. All but the player fits QR's compact alphanumeric mode.
Format 2 is for a sheet of a round, where its round and table fit too.
"""

import re
from dataclasses import dataclass
from functools import cache

from sheetgen.errors import BadInput
from sheetgen.game import CLASSIC, COLUMNS, PALETTE, Layout, Sheet
from sheetgen.locales import msg
from sheetgen.sets.orders import ColourOrder, every_order

FORMAT = 2
PREFIX = "T21:"
QR_VERSION = 3  # 29 modules a side
_QR_BITS = 352  # what that version holds at error correction level M
_DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_FIELDS = re.compile(
    r"([LS])(X?):([A-Z]{1,3}):((?:[0-9A-Z]{3}){1,6}):(|[0-9]{12}):((?:[0-9A-Z]{2}){1,6}):(.*)",
    re.DOTALL,
)
_SEAT = re.compile("([0-9]{1,3})[.]([0-9]{1,3}):")


@dataclass(frozen=True)
class Code:
    """What a code says. With ``own_colours``, the sheet's colour ids are only stand-ins."""

    sheet: Sheet
    small: bool
    own_colours: bool


def encode(sheet: Sheet, small: bool) -> tuple[str, bytes]:
    """The alphanumeric part of the code, and the player's name where it fits."""
    layout = sheet.layout
    own = layout.colour_ids != CLASSIC.colour_ids
    rows = layout.rows[:1] if len(set(layout.rows)) == 1 else layout.rows
    fields = [
        ("S" if small else "L") + ("X" if own else ""),
        sheet.id,
        "".join(_base36(int("".join(str(n - 1) for n in row), 6), 3) for row in rows),
        "" if layout.bonus == CLASSIC.bonus else "".join(f"{n:02}" for n in layout.bonus),
        "".join(
            _base36(_ranks()[tuple(map(layout.colour_ids.index, row))], 2) for row in sheet.colours
        ),
    ]
    text = f"{PREFIX}2:{':'.join(fields)}:{sheet.round}.{sheet.table}:"
    if not _SEAT.match(f"{sheet.round}.{sheet.table}:") or not _fits(text):
        text = f"{PREFIX}1:{':'.join(fields)}:"
    name = (sheet.player or "").encode()
    return text, name if _fits(text, name) else b""


def _fits(text: str, name: bytes = b"") -> bool:
    """The text takes a 13-bit header and 11 bits for two characters; the name 12, and 8 a byte."""
    return 13 + (11 * len(text) + 1) // 2 + (12 + 8 * len(name) if name else 0) <= _QR_BITS


def decode(data: bytes) -> Code:
    """The sheet that a code stands for. It is blank, and has the classic rerolls."""
    version, _, rest = data.decode(errors="replace").removeprefix(PREFIX).partition(":")
    if not data.startswith(PREFIX.encode()) or not re.fullmatch("[0-9]{1,4}", version):
        raise BadInput(msg("paper.foreign_code"))
    if int(version) > FORMAT:
        raise BadInput(msg("files.future_format", found=int(version), known=FORMAT))
    if not (match := _FIELDS.fullmatch(rest)):
        raise BadInput(msg("paper.foreign_code"))
    size, own, sheet_id, numbers, bonus, colours, player = match.groups()
    round_ = table = None
    if int(version) == 2:
        if not (seat := _SEAT.match(player)):
            raise BadInput(msg("paper.foreign_code"))
        round_, table, player = int(seat[1]), int(seat[2]), player[seat.end() :]
    ranks = _numbers(colours, 2, 36)
    rows = tuple(
        tuple(value // 6**place % 6 + 1 for place in reversed(range(COLUMNS)))
        for value in _numbers(numbers, 3, 36)
    )
    if max(ranks) >= len(_ranks()) or len(rows) not in (1, len(ranks)):
        raise BadInput(msg("paper.foreign_code"))
    rows *= len(ranks) // len(rows)
    points = _numbers(bonus, 2, 10) or CLASSIC.bonus
    layout = (
        CLASSIC if (rows, points) == (CLASSIC.rows, CLASSIC.bonus) else Layout(rows, bonus=points)
    )
    orders = list(_ranks())
    ids = tuple(tuple(PALETTE[place].id for place in orders[rank]) for rank in ranks)
    sheet = Sheet(layout, sheet_id, ids, player or None, table, round=round_)
    return Code(sheet, size == "S", bool(own))


@cache
def _ranks() -> dict[ColourOrder, int]:
    return {order: rank for rank, order in enumerate(every_order())}


def _base36(value: int, width: int) -> str:
    return "".join(_DIGITS[value // 36**place % 36] for place in reversed(range(width)))


def _numbers(text: str, width: int, base: int) -> tuple[int, ...]:
    return tuple(int(text[at : at + width], base) for at in range(0, len(text), width))
