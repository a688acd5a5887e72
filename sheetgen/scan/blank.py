"""Whether paper is really blank: a scanned page, or a writing box in which nothing was read.

A thumb, a glare and a very faint pencil all look empty to the network, and would cost points
without a question.
"""

import cv2
import numpy as np

from sheetgen.game import COLUMNS
from sheetgen.paper.geometry import Box, CellBoxes
from sheetgen.scan.marks import without_shadows
from sheetgen.scan.views import Array, cut, darkest_layer

_MOST_TINT = 0.15  # by which a box's red to blue may differ from the other boxes', as a logarithm
_LEAST_OUTLINE = 0.3  # of the contrast of the sheet's fainter outlines
_FAINTEST_INK = 0.03  # of the paper's brightness
_ABOVE_GRAIN = 7  # standard deviations by which ink must stand out from the photo's noise
_MANY = 4  # with more doubtful cells than this, no open cell of the sheet is trusted

_PAGE = (1000, 1000)  # pixels at which a page is looked at
_DARKEST_PAPER = 180  # of 255, as a scanner shows it
_SHINES_THROUGH = 190  # print on the other side is no darker than this
_MOST_SPECKS = 0.002  # of a page; our smallest sheet alone on it covers several times as much


def is_blank_page(picture: Array) -> bool:
    """Whether this is the back of a sheet. It may have specks, punched holes and a dark edge."""
    grey = cv2.resize(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), _PAGE, None, 0, 0, cv2.INTER_AREA)
    grey = cv2.GaussianBlur(grey, (0, 0), 1.2)  # a copier may make grey from black dots
    inside = without_shadows(np.maximum(grey, 40), 15)[25:-25, 25:-25]  # evens out punched holes
    return bool(
        np.median(grey) > _DARKEST_PAPER and np.mean(inside < _SHINES_THROUGH) < _MOST_SPECKS
    )


def doubtfully_open(flat: Array, cells: list[CellBoxes], read_open: Array) -> Array:
    """Which of the cells that were read as open may hide a number, and should be asked about."""
    if not read_open.any():
        return read_open
    doubted = read_open & ~_look_blank(flat, cells)
    if doubted.sum() > _MANY:
        return read_open
    unfinished = (read_open & ~doubted).reshape(-1, COLUMNS).any(1)
    not_begun = np.cumsum(unfinished) > unfinished  # a row above is surely unfinished
    return np.asarray(doubted & ~np.repeat(not_begun, COLUMNS))


def _look_blank(flat: Array, cells: list[CellBoxes]) -> Array:
    """For each cell: its box has the paper's colour, its whole outline, and no trace of ink."""
    red, _, blue = np.log1p([np.median(cut(flat, c.write.inset(1)), (0, 1)) for c in cells]).T
    tint = abs(red - blue - np.median(red - blue))
    darkest = cv2.GaussianBlur(darkest_layer(flat), (0, 0), 0.8) + 1
    outlines = np.array([_outline(darkest, cell) for cell in cells])
    whole = outlines.min(1) >= _LEAST_OUTLINE * np.percentile(outlines, 25)
    inked = np.array([_has_trace(cut(darkest, cell.write.inset(2))) for cell in cells])
    return np.asarray((tint < _MOST_TINT) & whole & ~inked)


def _outline(darkest: Array, cell: CellBoxes) -> list[float]:
    """How much darker than the box its printed line is: on the left, on the right and below."""
    card, box = cell.card, cell.write.inset(1.5)
    left = cut(darkest, Box(card.x - 0.5, box.y, 2, box.h))
    right = cut(darkest, Box(card.right - 1.5, box.y, 2, box.h))
    below = cut(darkest, Box(box.x, card.bottom - 1.5, box.w, 2)).T
    return [float(np.median(1 - side.min(1) / side.max(1))) for side in (left, right, below)]


def _has_trace(box: Array) -> bool:
    """Whether some stroke, however pale, stands out from the grain of the photo."""
    smooth = cv2.GaussianBlur(box, (0, 0), 1.0)
    depth = 1 - smooth / cv2.morphologyEx(smooth, cv2.MORPH_CLOSE, np.ones((11, 11), np.uint8))
    usual = np.median(depth)
    grain = 1.48 * np.median(abs(depth - usual))
    return bool(np.percentile(depth, 98) - usual > max(_FAINTEST_INK, _ABOVE_GRAIN * grain))
