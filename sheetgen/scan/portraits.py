"""A picture of a straightened sheet's cells, for a person to look at."""

import cv2
import numpy as np

from sheetgen.game import COLUMNS
from sheetgen.paper.geometry import CellBoxes
from sheetgen.scan.views import Array, cut


def all_cells(flat: Array, cells: list[CellBoxes]) -> bytes:
    """A JPEG of every cell in its row and column. All have one size, and no gaps lie between."""
    crops = [cut(flat, cell.card) for cell in cells]
    height, width = np.min([crop.shape[:2] for crop in crops], axis=0)
    crops = [crop[:height, :width] for crop in crops]
    rows = [np.hstack(crops[start : start + COLUMNS]) for start in range(0, len(crops), COLUMNS)]
    picture = np.vstack([_whitened(row) for row in rows])
    return cv2.imencode(".jpg", picture[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()


def _whitened(picture: Array) -> Array:
    """The picture on paper that is white again."""
    white = np.maximum(np.percentile(picture[::2, ::2], 95, (0, 1)), 1)
    return np.asarray(np.clip(picture * (250 / white), 0, 255), np.uint8)
