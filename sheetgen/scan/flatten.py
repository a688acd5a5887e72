"""Straightening a sheet. Paper curls, so each cell is looked for near where the marks put it."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from sheetgen.errors import BadInput
from sheetgen.locales import msg
from sheetgen.paper.geometry import Box, CellBoxes
from sheetgen.scan.locate import Found, straight
from sheetgen.scan.marks import corners_of, mapped
from sheetgen.scan.views import BORDER, SCALE, Array, cells_of, cut, darkest_layer

_REACH = 4.5  # units from its expected place within which a cell is looked for
_RIM = 1.2  # units round a cell that belong to its pattern
_LEAST_MATCH = 0.25  # the least correlation of a cell with its pattern
_STIFFNESS = 45  # units over which one bend of the paper spreads


@dataclass(frozen=True)
class Flat:
    """A straightened sheet, and for each cell whether its print was found."""

    image: Array
    visible: Array


def flatten(picture: Array, sheet: Found) -> Flat:
    image, _ = straight(picture, sheet.to_picture, sheet.boxes.frame.inset(-BORDER), SCALE)
    cells = cells_of(sheet.boxes)
    marks_seen = mapped(np.linalg.inv(sheet.to_picture), sheet.seen)
    bend = _Bend(sheet.on_sheet, marks_seen - sheet.on_sheet)
    bend, visible = _find_cells(_edges(image), cells, bend)
    corners = np.vstack([corners_of(cell.card.inset(1)) for cell in cells])
    seen = mapped(sheet.to_picture, corners + bend.at(corners))
    if (seen < 0).any() or (seen > picture.shape[1::-1]).any():
        raise BadInput(msg("scan.cut_off"))
    if visible.mean() < 0.7:
        raise BadInput(msg("scan.covered"))
    return Flat(_unbent(image, bend), visible)


@dataclass(frozen=True)
class _Bend:
    """How far the print has moved at some points of the sheet, and smoothly in between."""

    points: Array
    shifts: Array

    def at(self, points: Array) -> Array:
        among = _closeness(self.points, self.points) + 0.01 * np.eye(len(self.points))
        return np.asarray(_closeness(points, self.points) @ np.linalg.solve(among, self.shifts))

    def with_point(self, point: Array, shift: Array) -> "_Bend":
        return _Bend(np.vstack([self.points, point]), np.vstack([self.shifts, shift]))


def _closeness(these: Array, those: Array) -> Array:
    """For each pair of points, how alike their shifts are: 1 in one place, and 0 far apart."""
    apart = np.linalg.norm(these[:, None] - those, axis=2) / _STIFFNESS
    return np.asarray((1 + apart) * np.exp(-apart))


def _find_cells(edges: Array, cells: list[CellBoxes], bend: _Bend) -> tuple[_Bend, Array]:
    """Find every cell, and give the refined bend and which cells were found.

    The next cell is always the one nearest to a mark or to a cell that was already found.
    """
    centres = np.array([cell.card.centre for cell in cells])
    visible = np.zeros(len(cells), bool)
    for _ in range(2):  # a cell that was missed may turn up once its neighbours are known
        waiting = list(np.flatnonzero(~visible))
        while waiting:
            index = waiting.pop(int(_closeness(centres[waiting], bend.points).max(1).argmax()))
            shift, match = _matched(edges, cells[index], bend.at(centres[[index]])[0])
            if match > _LEAST_MATCH:
                bend, visible[index] = bend.with_point(centres[index], shift), True
    return bend, visible


def _matched(edges: Array, cell: CellBoxes, expected: Array) -> tuple[Array, float]:
    """How far the cell lies from its place on a flat sheet, and how well it matches there."""
    pattern, printed = _pattern(cell)
    reach = round(_REACH * SCALE)
    size = (pattern.shape[1] + 2 * reach, pattern.shape[0] + 2 * reach)
    middle = (cell.card.centre + expected + BORDER) * SCALE - 0.5
    window = cv2.getRectSubPix(edges, size, tuple(middle))
    matches = cv2.matchTemplate(window, pattern, cv2.TM_CCOEFF_NORMED, mask=printed)
    matches[~(abs(matches) <= 1)] = 0  # a blank window has no correlation
    steps = np.arange(-reach, reach + 1) / SCALE
    likely = matches - 0.1 * (steps**2 + steps[:, None] ** 2) / _REACH**2
    line, column = np.unravel_index(likely.argmax(), likely.shape)
    return expected + steps[[column, line]], float(matches[line, column])


def _edges(image: Array) -> Array:
    """Where the brightness changes, with faint lines counting nearly as much as strong ones."""
    level = cv2.log(cv2.GaussianBlur(darkest_layer(image), (0, 0), 1.0) + 20)
    slope = cv2.magnitude(cv2.Sobel(level, -1, 1, 0), cv2.Sobel(level, -1, 0, 1))
    return np.asarray(cv2.GaussianBlur(slope / (slope + 0.25), (0, 0), 1.0))


@lru_cache(64)
def _pattern(cell: CellBoxes) -> tuple[Array, Array]:
    """The edges that a cell has in every style, and a mask that leaves its handwriting out."""
    size = (np.array([cell.card.bottom, cell.card.right]) + 2 * BORDER) * SCALE
    sheet = np.zeros(size.astype(int), np.float32)
    for box, strength in ((cell.card, 0.8), (cell.die, 1), (cell.tick, 0.8)):
        cut(sheet, box.inset(-0.4))[:] = strength
        cut(sheet, box.inset(0.4))[:] = 0.7 if box is cell.die else 0
    word = Box(cell.label.centre[0] - 3.5, cell.label.y + 0.6, 7, cell.label.h - 1)
    cut(sheet, word)[:] = 1
    printed = np.ones_like(sheet, np.uint8)
    cut(printed, cell.write.inset(1.2))[:] = 0
    around = cell.card.inset(-_RIM)
    return cv2.GaussianBlur(cut(sheet, around), (0, 0), 1.2), cut(printed, around).copy()


def _unbent(image: Array, bend: _Bend) -> Array:
    height, width = image.shape[:2]
    knots = [(np.arange(24) + 0.5) / 24 * side / SCALE - BORDER for side in (width, height)]
    shifts = bend.at(np.dstack(np.meshgrid(*knots)).reshape(-1, 2)).reshape(24, 24, 2)
    source = cv2.resize(shifts.astype(np.float32) * SCALE, (width, height))
    source[..., 0] += np.arange(width)
    source[..., 1] += np.arange(height)[:, None]
    across, down = cv2.split(source)
    return cv2.remap(image, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
