"""Finding corner marks in a picture, and the groups of them that can belong to one sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product

import cv2
import numpy as np

from sheetgen.paper.geometry import Box, Geometry
from sheetgen.paper.marks import MARK_GROUPS
from sheetgen.scan.views import Array

# Each search is the picture's longer side in pixels, and whether its shadows are taken out.
_SEARCHES = ((2400, False), (1500, True), (900, True))
_MOST_MARKS = 64

_CORNERS = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])  # clockwise from the top left
# How far apart two marks of a sheet can seem at any tilt, across and down, in widths of a mark.
_NEAREST, _FARTHEST = np.array([6, 3]), np.array([20, 30])


@dataclass(frozen=True, eq=False)
class Mark:
    id: int
    corners: Array  # clockwise from its own top left, in the picture's pixels

    @property
    def corner(self) -> int:
        return self.id % 4

    @property
    def centre(self) -> Array:
        return np.asarray(self.corners.mean(0))

    @property
    def axes(self) -> Array:
        """Its upper and its left side, as the columns of a matrix."""
        a, b, c, d = self.corners
        return np.asarray(np.column_stack([b - a + c - d, d - a + c - b]) / 2)


def corners_of(box: Box) -> Array:
    return np.asarray(box[:2] + _CORNERS * box[2:], float)


def mapped(homography: Array, points: Array) -> Array:
    moved = cv2.perspectiveTransform(np.asarray(points, float).reshape(-1, 1, 2), homography)
    return moved.reshape(points.shape)


def without_shadows(grey: Array, widest: int) -> Array:
    """The picture with evenly white paper. Dark areas wider than ``widest`` count as shadows."""
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((widest, widest), np.uint8))
    return cv2.divide(grey, paper, scale=255)


def find_marks(grey: Array) -> list[Mark]:
    found: list[Mark] = []
    for side, remove_shadows in _SEARCHES:
        for mark in _search(grey, side, remove_shadows):
            if not any(_same(mark, other) for other in found):
                found.append(mark)
    return found[:_MOST_MARKS]


def _search(grey: Array, side: int, remove_shadows: bool) -> Iterator[Mark]:
    zoom = min(side / max(grey.shape), 1.5)
    if min(grey.shape) * zoom < 32:
        return
    smooth = cv2.GaussianBlur(grey, (0, 0), 0.4 / zoom) if zoom < 0.6 else grey
    image = cv2.resize(smooth, None, fx=zoom, fy=zoom)
    if remove_shadows:
        image = without_shadows(image, side // 25 | 1)
    rim = 8  # a mark that touches the picture's edge would be passed over
    image = cv2.copyMakeBorder(image, rim, rim, rim, rim, cv2.BORDER_CONSTANT, value=(255,))
    outlines, ids, _ = _detector().detectMarkers(image)
    for outline, mark_id in zip(outlines, () if ids is None else ids.ravel(), strict=True):
        if mark_id < 4 * MARK_GROUPS:
            yield Mark(int(mark_id), (outline.reshape(4, 2) - rim + 0.5) / zoom - 0.5)


def _detector() -> cv2.aruco.ArucoDetector:
    settings = cv2.aruco.DetectorParameters()
    settings.adaptiveThreshWinSizeMin = settings.adaptiveThreshWinSizeMax = 25
    settings.adaptiveThreshConstant = 9
    settings.minMarkerPerimeterRate = 0.025
    settings.polygonalApproxAccuracyRate = 0.05
    settings.minMarkerDistanceRate = 0.05
    settings.perspectiveRemovePixelPerCell = 8
    settings.perspectiveRemoveIgnoredMarginPerCell = 0.25
    settings.errorCorrectionRate = 1  # one wrong module
    dictionary = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
    return cv2.aruco.ArucoDetector(dictionary, settings)


def _same(mark: Mark, other: Mark) -> bool:
    near = np.linalg.norm(mark.centre - other.centre) < np.linalg.norm(mark.axes) / 3
    return mark.id == other.id and bool(near)


def groups(marks: Sequence[Mark]) -> Iterator[tuple[Mark, ...]]:
    """Every choice of two to four marks that lie as the corners of one sheet would."""
    pairs = {pair for pair in combinations(sorted(marks, key=_id), 2) if _go_together(*pair)}
    for family in sorted({mark.id // 4 for mark in marks}):
        corners = [[m for m in marks if m.id == 4 * family + corner] for corner in range(4)]
        for choice in product(*([None, *candidates] for candidates in corners)):
            group = tuple(filter(None, choice))
            if len(group) > 1 and pairs.issuperset(combinations(group, 2)):
                yield group


def _id(mark: Mark) -> int:
    return mark.id


def _go_together(first: Mark, second: Mark) -> bool:
    """Whether these can be two corners of one sheet, by their ids, sizes and places."""
    if first.id // 4 != second.id // 4 or first.corner == second.corner:
        return False
    axes = (first.axes + second.axes) / 2
    if np.linalg.norm(first.axes - second.axes) > 0.8 * np.linalg.norm(axes):
        return False
    way = np.linalg.lstsq(axes, second.centre - first.centre)[0]
    expected = _CORNERS[second.corner] - _CORNERS[first.corner]
    in_reach = (way * expected > _NEAREST) & (way * expected < _FARTHEST)
    in_line = abs(way) < 0.3 * abs(way).max()
    return bool(np.where(expected, in_reach, in_line).all())


def anchors(group: Sequence[Mark], boxes: Geometry) -> tuple[Array, Array]:
    """The corners of the marks: where they are on the sheet, and where in the picture."""
    on_sheet = np.vstack([corners_of(boxes.marks[mark.corner]) for mark in group])
    return on_sheet, np.vstack([mark.corners for mark in group])


def fit(on_sheet: Array, seen: Array) -> tuple[Array, float]:
    """The homography from the sheet to the picture, and how many units it misses by."""
    to_sheet, _ = cv2.findHomography(seen, on_sheet)
    if to_sheet is None:
        return np.eye(3), np.inf
    misses = np.linalg.norm(mapped(to_sheet, seen) - on_sheet, axis=1)
    return np.linalg.pinv(to_sheet), float(np.sqrt(np.mean(misses**2)))
