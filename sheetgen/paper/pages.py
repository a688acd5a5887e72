"""Placing sheets on pages. Lengths are PDF points, from the page's lower left corner."""

from dataclasses import dataclass
from typing import NamedTuple

from sheetgen.paper.geometry import FULL_HEIGHT, WIDTH, Box
from sheetgen.paper.options import PAPERS

MM = 72 / 25.4
EDGE = 6.7 * MM  # many printers cannot reach the outer 6.35 mm
_BESIDE_CUT = 4.8 * MM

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
    short, long = (side * MM for side in PAPERS[paper])
    width, height = (long, short) if per_page == 2 else (short, long)
    across, down = {1: (1, 1), 2: (2, 1), 4: (2, 2)}[per_page]
    scale = min(_room(width, across) / WIDTH, _room(height, down) / FULL_HEIGHT)
    slots = tuple(
        Slot(left, height - top, scale)
        for top in _starts(height, down, sheet_height * scale)
        for left in _starts(width, across, WIDTH * scale)
    )
    cuts = [
        (width / 2, EDGE, width / 2, height - EDGE),
        (EDGE, height / 2, width - EDGE, height / 2),
    ]
    return PagePlan((width, height), slots, tuple(cuts[: across + down - 2]))


def _room(length: float, parts: int) -> float:
    return length - 2 * EDGE if parts == 1 else length / 2 - EDGE - _BESIDE_CUT


def _starts(length: float, parts: int, extent: float) -> list[float]:
    """Each sheet as near to the middle of its part as the paper's edge allows."""
    margin = max(EDGE, (length / parts - extent) / 2)
    return [margin, length - margin - extent][:parts]
