"""Placing sheets on pages. Lengths are PDF points, from the page's lower left corner."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sheetgen.game import Sheet
from sheetgen.paper.geometry import FULL_HEIGHT, WIDTH, Box
from sheetgen.paper.options import PAPERS

MM = 72 / 25.4
# Many printers cannot reach the outer 6.35 mm of the paper, nor its last 15 mm. Which short edge
# comes last depends on how the driver turns the page, so both stay free.
_LONG_EDGE = 6.7 * MM
_SHORT_EDGE = 15.3 * MM
_BESIDE_CUT = 4 * MM

CutLine = tuple[float, float, float, float]


class Slot(NamedTuple):
    """Where a sheet's top left corner lies, and how many points make one of its units."""

    left: float
    top: float
    scale: float

    def on_page(self, box: Box) -> list[float]:
        """A box of the sheet as ``[x, y, w, h]`` on the page."""
        x, y = self.left + box.x * self.scale, self.top - box.bottom * self.scale
        return [round(value, 2) for value in (x, y, box.w * self.scale, box.h * self.scale)]


@dataclass(frozen=True)
class PagePlan:
    size: tuple[float, float]
    slots: tuple[Slot, ...]  # in reading order
    cuts: tuple[CutLine, ...]


def page_for(paper: str, per_page: int, sheet_height: float = FULL_HEIGHT) -> PagePlan:
    """Every page that we print is planned here, so that all keep clear of the paper's edges."""
    short, long = (side * MM for side in PAPERS[paper])
    sides = [(short, _LONG_EDGE), (long, _SHORT_EDGE)]  # each with the margin at both its ends
    (width, left), (height, top) = sides[::-1] if per_page == 2 else sides
    across, down = {1: (1, 1), 2: (2, 1), 4: (2, 2)}[per_page]
    scale = min(_room(width, left, across) / WIDTH, _room(height, top, down) / FULL_HEIGHT)
    slots = tuple(
        Slot(x, height - y, scale)
        for y in _starts(height, top, down, sheet_height * scale)
        for x in _starts(width, left, across, WIDTH * scale)
    )
    cuts = [(width / 2, top, width / 2, height - top), (left, height / 2, width - left, height / 2)]
    return PagePlan((width, height), slots, tuple(cuts[: across + down - 2]))


def pad_pages(sheets: Sequence[Sheet], copies: int, per_page: int) -> list[list[Sheet]]:
    """The pages of a pad. Cut as a stack, they give piles that each run through the set in order.

    Each pile goes on where the one before it ended, so every sheet comes equally often. Whenever
    whole sets have been dealt, the next pile starts one sheet further on, so that piles which lie
    side by side do not begin alike.
    """
    total, piles, dealt, shift = len(sheets) * copies, [], 0, 0
    for place in range(per_page):
        height = len(range(place, total, per_page))
        piles.append([sheets[(dealt + shift + n) % len(sheets)] for n in range(height)])
        dealt += height
        shift += dealt % len(sheets) == 0
    return [[pile[n] for pile in piles if n < len(pile)] for n in range(len(piles[0]))]


def _room(length: float, margin: float, parts: int) -> float:
    return length - 2 * margin if parts == 1 else length / 2 - margin - _BESIDE_CUT


def _starts(length: float, margin: float, parts: int, extent: float) -> list[float]:
    """Each sheet as near to the middle of its part as the margin allows."""
    start = max(margin, (length / parts - extent) / 2)
    return [start, length - start - extent][:parts]
