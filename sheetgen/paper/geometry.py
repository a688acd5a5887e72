"""Where every box lies on a sheet, for printing and for scanning.

Lengths are in design units from the sheet's top left corner, with y downwards. A unit is about a
millimetre on a page of two, and every other size is the same drawing scaled.

Sheets with marks must stay readable from photos. To move one of their marks, codes, cards, dice,
writing boxes or tick boxes, raise the format in ``code.py`` and keep these figures for the old one.
Sheets without marks are never scanned, so they are free to use the room better.
"""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from sheetgen.game import COLUMNS

WIDTH = 135.0
FULL_HEIGHT = 196.0
_TALLEST_ROW = 41.0
_ROW_GAP = 1.9
_PADDING = 1.15  # between a row's edge and its cards
_CARD_GAP = 1.1
_FOOTER = 12.4
_BELOW_ROWS = 5.6 + _FOOTER


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.w / 2, self.y + self.h / 2

    def inset(self, by: float) -> "Box":
        return Box(self.x + by, self.y + by, self.w - 2 * by, self.h - 2 * by)

    def middle(self, side: float) -> "Box":
        """A square around the same centre."""
        x, y = self.centre
        return Box(x - side / 2, y - side / 2, side, side)


class CellBoxes(NamedTuple):
    card: Box  # the whole cell
    die: Box
    tick: Box
    label: Box  # the colour's name
    write: Box  # white and empty


class RowBoxes(NamedTuple):
    band: Box  # the whole row
    tab: Box  # the row's number
    cells: tuple[CellBoxes, ...]
    scores: Box  # for the sum, the bonus and the row's total


@dataclass(frozen=True)
class Geometry:
    frame: Box
    header: Box
    rows: tuple[RowBoxes, ...]
    hint: Box
    footer: Box
    marks: tuple[Box, ...] = ()  # clockwise from the top left
    code: Box = Box(0, 0, 0, 0)  # noqa: RUF009 (a tuple). The QR code without its quiet zone.


@cache
def geometry(row_count: int, small: bool) -> Geometry:
    """A sheet with marks. On a page of four it is ``small``, and they take more of its room."""
    mark, code = (12.4, 23.2) if small else (9.6, 19.6)
    side = mark + mark / 6 + 0.8  # a mark with its quiet zone
    top = code + 2.8 if small else 24.6
    rows = []
    for band in _bands(row_count, top, _BELOW_ROWS):
        cards = _cards(band.inset(_PADDING), 6.15, 17.6)
        rows.append(_row(band, tuple(map(_marked_cell, cards))))
    end = rows[-1].band.bottom
    height = end + _BELOW_ROWS
    code_box = Box(WIDTH - side - 0.6 - code, 0, code, code)
    corners = ((0, 0), (WIDTH - mark, 0), (WIDTH - mark, height - mark), (0, height - mark))
    return Geometry(
        frame=Box(0, 0, WIDTH, height),
        header=Box(side, 0, code_box.x - 3.4 - side, top - 2.4),
        rows=tuple(rows),
        hint=Box(side, end + 0.2, WIDTH - 2 * side, 4.4),
        footer=Box(side, height - _FOOTER, WIDTH - 2 * side, _FOOTER),
        marks=tuple(Box(x, y, mark, mark) for x, y in corners),
        code=code_box,
    )


@cache
def clean_geometry(row_count: int) -> Geometry:
    """A sheet without marks."""
    top, footer, below = 24.6, 11.0, 17.2
    rows = tuple(
        _row(band, clean_cells(band.inset(0.5), 6.15, 16.4))
        for band in _bands(row_count, top, below)
    )
    end = rows[-1].band.bottom
    return Geometry(
        frame=Box(0, 0, WIDTH, end + below),
        header=Box(0, 0, WIDTH, top - 2.6),
        rows=rows,
        hint=Box(0, end + 0.6, WIDTH, 4.4),
        footer=Box(0, end + below - footer, WIDTH, footer),
    )


def clean_cells(row: Box, left: float, width: float) -> tuple[CellBoxes, ...]:
    """Six cells of this width, each with its die in the middle and its tick box in a corner."""
    cells = []
    for card in _cards(row, left, width):
        side, tick = min(10.4, card.h * 0.345), min(4.2, card.w * 0.25)
        die = Box(card.centre[0] - side / 2, card.y + 1.2, side, side)
        label = Box(card.x + 0.5, die.bottom + 0.1, card.w - 1, 3.7)
        corner = Box(card.right - 0.9 - tick, card.bottom - 0.9 - tick, tick, tick)
        top = label.bottom + 0.8
        write = Box(card.x + 1.3, top, card.w - 3.1 - tick, card.bottom - 1.3 - top)
        cells.append(CellBoxes(card, die, corner, label, write))
    return tuple(cells)


def _marked_cell(card: Box) -> CellBoxes:
    side = min(10.2, card.h * 0.34)
    tick = 4.5
    die = Box(card.x + 1.0 + (10.2 - side) / 2, card.y + 1.0, side, side)
    label = Box(card.x + 0.8, die.bottom + 0.1, card.w - 1.6, 3.7 if card.h > 23 else 3.2)
    return CellBoxes(
        card=card,
        die=die,
        tick=Box(card.right - 1.0 - tick, die.centre[1] - tick / 2, tick, tick),
        label=label,
        write=Box(card.x + 0.9, label.bottom + 0.5, card.w - 1.8, card.bottom - label.bottom - 1.4),
    )


def _bands(count: int, top: float, below: float) -> list[Box]:
    pitch = min(_TALLEST_ROW, (FULL_HEIGHT - top - below + _ROW_GAP) / count)
    return [Box(0, top + index * pitch, WIDTH, pitch - _ROW_GAP) for index in range(count)]


def _cards(row: Box, left: float, width: float) -> list[Box]:
    return [Box(left + n * (width + _CARD_GAP), row.y, width, row.h) for n in range(COLUMNS)]


def _row(band: Box, cells: tuple[CellBoxes, ...]) -> RowBoxes:
    last = cells[-1].card
    scores = Box(last.right + 1.8, last.y, WIDTH - last.right - 1.8, last.h)
    return RowBoxes(band, Box(0, last.y, 5, last.h), cells, scores)
