"""Which sheets a picture shows, and where."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
import zxingcpp

from sheetgen.errors import BadInput
from sheetgen.game import MAX_ROWS
from sheetgen.locales import msg
from sheetgen.paper.code import Code, decode
from sheetgen.paper.geometry import Box, Geometry, geometry
from sheetgen.paper.marks import mark_ids
from sheetgen.scan.marks import (
    Mark,
    anchors,
    corners_of,
    find_marks,
    fit,
    groups,
    mapped,
    without_shadows,
)
from sheetgen.scan.views import Array

_WORST_FIT = 1.6  # units by which curled paper may miss a flat sheet's marks
_CODE_SCALE = 7  # pixels to a unit at which the QR code is read
_QR_ONLY = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)


@dataclass(frozen=True)
class Found:
    """A sheet in a picture. ``on_sheet`` and ``seen`` are the same points, in units and pixels."""

    code: Code
    boxes: Geometry
    on_sheet: Array
    seen: Array
    to_picture: Array

    def outline(self, box: Box) -> Array:
        return mapped(self.to_picture, corners_of(box)).astype(np.float32)


def locate(picture: Array) -> tuple[list[Found], bool]:
    """The sheets that show at least three marks, and whether part of another one shows too."""
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    every_group = list(groups(find_marks(grey)))
    fitted = [(group, *_likeliest_size(group)) for group in every_group if len(group) > 2]
    fitted.sort(key=lambda candidate: (-len(candidate[0]), candidate[2]))
    candidates = [(group, guess) for group, guess, miss in fitted if miss < _WORST_FIT]
    sheets: list[Found] = []
    taken: set[Mark] = set()
    for group, guess in candidates:
        if taken.isdisjoint(group) and (sheet := _identified(grey, group, guess)):
            sheets.append(sheet)
            taken.update(group)
    if any(taken.isdisjoint(group) for group, _ in candidates):
        raise BadInput(msg("scan.one_of_several" if sheets else "scan.blurred"))
    left_over = any(taken.isdisjoint(group) for group in every_group)
    if not sheets:
        raise BadInput(msg("scan.cut_off" if left_over else "scan.no_sheet"))
    if any(_lies_on(upper, lower) for upper in sheets for lower in sheets if upper is not lower):
        raise BadInput(msg("scan.overlapping"))
    return sheets, left_over


def _likeliest_size(group: Sequence[Mark]) -> tuple[Geometry, float]:
    """The size of sheet that fits these marks best, and how well."""
    sizes = [geometry(rows + 1, small) for rows in range(MAX_ROWS) for small in (False, True)]
    return min(((boxes, fit(*anchors(group, boxes))[1]) for boxes in sizes), key=lambda s: s[1])


def _identified(grey: Array, group: Sequence[Mark], guess: Geometry) -> Found | None:
    """The sheet of these marks, if the code between them agrees with their ids and places."""
    for data, code_corners in _codes(grey, fit(*anchors(group, guess))[0], guess.code.inset(-7)):
        code = decode(data)
        boxes = geometry(len(code.sheet.layout.rows), code.small)
        on_sheet, seen = anchors(group, boxes)
        on_sheet = np.vstack([on_sheet, corners_of(boxes.code)])
        seen = np.vstack([seen, code_corners])
        to_picture, miss = fit(on_sheet, seen)
        if group[0].id in mark_ids(code.sheet.id) and miss < _WORST_FIT:
            return Found(code, boxes, on_sheet, seen, to_picture)
    return None


def _codes(grey: Array, to_picture: Array, box: Box) -> Iterator[tuple[bytes, Array]]:
    """The QR code in this box with its corners, tried as it is and then ever more sharpened."""
    patch, from_patch = straight(grey, to_picture, box, _CODE_SCALE)
    # Where the picture ends right at the code, paper must stand in for its quiet zone.
    shown, _ = straight(np.full_like(grey, 255), to_picture, box, _CODE_SCALE, cv2.BORDER_CONSTANT)
    patch[shown < 128] = patch.max()
    patch = without_shadows(patch, 5 * _CODE_SCALE)
    for radius, strength in ((0.3, 0), (0.3, 1.5), (0.5, 1.5), (0.35, 4), (0.6, 4)):
        soft = cv2.GaussianBlur(patch, (0, 0), radius * _CODE_SCALE)
        sharp = cv2.addWeighted(patch, 1 + strength, soft, -strength, 0)
        for binarizer in (zxingcpp.Binarizer.LocalAverage, zxingcpp.Binarizer.GlobalHistogram):
            for code in zxingcpp.read_barcodes(sharp, _QR_ONLY, binarizer=binarizer):
                at = code.position
                points = (at.top_left, at.top_right, at.bottom_right, at.bottom_left)
                yield code.bytes, mapped(from_patch, np.array([(p.x, p.y) for p in points]))


def straight(
    picture: Array, to_picture: Array, box: Box, scale: int, beyond: int = cv2.BORDER_REPLICATE
) -> tuple[Array, Array]:
    """A box of the sheet seen from above, and the homography from there back to the picture."""
    outline = mapped(to_picture, corners_of(box)).astype(np.float32)
    detail = np.sqrt(cv2.contourArea(outline) / (box.w * box.h)) / scale
    finer = 2 if detail > 1.4 else 1  # or a thin stroke could fall between two samples
    width, height = round(box.w * scale), round(box.h * scale)
    view = cv2.warpPerspective(
        picture,
        to_picture @ _from_pixels(box, scale * finer),
        (width * finer, height * finer),
        flags=cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR,
        borderMode=beyond,
    )
    view = cv2.resize(view, (width, height), interpolation=cv2.INTER_AREA)
    return view, to_picture @ _from_pixels(box, scale)


def _from_pixels(box: Box, scale: int) -> Array:
    step = 1 / scale
    return np.array([[step, 0, box.x + step / 2], [0, step, box.y + step / 2], [0, 0, 1]])


def _lies_on(upper: Found, lower: Found) -> bool:
    frame = upper.outline(upper.boxes.frame)
    rows = (lower.outline(row.band) for row in lower.boxes.rows)
    return any(cv2.intersectConvexConvex(frame, row)[0] > 0 for row in rows)
