"""The two views of a cell that the networks are shown, cut from a straightened sheet."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from sheetgen.paper.geometry import Box, CellBoxes, Geometry

Array = NDArray[Any]

SCALE = 5  # pixels to a design unit, on a straightened sheet
BORDER = 8  # units that a straightened sheet shows round its frame

_WRITING_SIZE = (64, 64)
_HEAD_SIZE = (64, 48)
_WIDER_THAN_A_STROKE = np.ones((13, 13), np.uint8)
_MOST_GRAIN = 24  # of 255; the networks take more noise than this for a scribble


def cells_of(boxes: Geometry) -> list[CellBoxes]:
    return [cell for row in boxes.rows for cell in row.cells]


def cut(flat: Array, box: Box) -> Array:
    """The part of a straightened sheet that shows this box."""
    left, top, right, bottom = (
        round((edge + BORDER) * SCALE) for edge in (box.x, box.y, box.right, box.bottom)
    )
    return flat[top:bottom, left:right]


def darkest_layer(image: Array) -> Array:
    """Each pixel's lowest of red, green and blue, in which print and ink of any colour are dark."""
    red, green, blue = cv2.split(image)
    return cv2.min(cv2.min(red, green), blue).astype(np.float32)


def views_of(flat: Array, cells: list[CellBoxes]) -> tuple[Array, Array, Array]:
    """The writing views, the head views, and which cells are clean enough to be read.

    The views of grainy cells are smoothed first.
    """
    writing = np.stack([writing_view(flat, cell) for cell in cells])
    heads = np.stack([head_view(flat, cell) for cell in cells])
    for radius in (1.0, 1.6, 2.2):
        if grainy := np.flatnonzero(_is_grainy(writing)).tolist():
            smooth = cv2.GaussianBlur(flat, (0, 0), radius)
            writing[grainy] = [writing_view(smooth, cells[index]) for index in grainy]
            heads[grainy] = [head_view(smooth, cells[index]) for index in grainy]
    return writing, heads, ~_is_grainy(writing)


def _is_grainy(writing: Array) -> Array:
    """Which views are noisy: even their lightest quarter looks inked, unlike any handwriting."""
    return np.asarray(np.percentile(writing[..., 0], 25, (1, 2)) > _MOST_GRAIN)


def writing_view(flat: Array, cell: CellBoxes) -> Array:
    """The writing box in two layers: strokes of any colour without the shadows, and plain dark."""
    crop = _resized(flat, cell.write.inset(-2.2), _WRITING_SIZE)
    paper = cv2.morphologyEx(crop, cv2.MORPH_CLOSE, _WIDER_THAN_A_STROKE)
    red, green, blue = cv2.split(cv2.divide(crop, paper, scale=255))
    ink = 1 - (np.minimum(np.minimum(red, green), blue) / 510 + green / 510)
    dark = _darkness(cv2.cvtColor(crop, cv2.COLOR_RGB2GRAY))
    return _as_bytes(np.dstack([ink**0.7, dark]))  # the power lifts faint pencil


def head_view(flat: Array, cell: CellBoxes) -> Array:
    """The die, its name and the tick box, in colour."""
    head = cell.card._replace(h=cell.write.y - cell.card.y).inset(-1)
    crop = _resized(flat, head, _HEAD_SIZE)
    return _as_bytes(np.dstack([_darkness(layer) for layer in cv2.split(crop)]))


def _resized(flat: Array, box: Box, size: tuple[int, int]) -> Array:
    return cv2.resize(cut(flat, box), size, interpolation=cv2.INTER_AREA)


def _darkness(layer: Array) -> Array:
    """From 0 for the whitest paper nearby to 1 for black."""
    white = max(int(cv2.blur(layer, (5, 5)).max()), 1)
    return 1 - layer.astype(np.float32) / white


def _as_bytes(shares: Array) -> Array:
    return np.asarray(np.clip(shares, 0, 1) * 255, np.uint8)
