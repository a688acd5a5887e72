"""Our real PDFs as pictures, and pens that write on them."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
import pypdfium2

from sheetgen.game import CLASSIC, Colour, Layout
from sheetgen.game.colours import NAMED
from sheetgen.locales import LANGUAGES
from sheetgen.paper.document import render
from sheetgen.paper.geometry import Geometry
from sheetgen.paper.options import PAPERS, PER_PAGE, STYLES, PrintOptions

_FINE = 3  # strokes are drawn this much larger and then shrunk
_INKS = (
    (0.08, 0.08, 0.1),
    (0.2, 0.2, 0.22),
    (0.1, 0.15, 0.55),
    (0.2, 0.3, 0.75),
    (0.8, 0.12, 0.15),
    (0.1, 0.5, 0.25),
    (0.5, 0.2, 0.6),
    (0.95, 0.45, 0.15),
)


@dataclass(frozen=True)
class Pen:
    colour: tuple[float, float, float] = _INKS[2]  # the share of light that it lets through
    width: float = 0.5  # in design units
    grain: float = 0.0
    hides: float = 0.0  # how much it covers the print, as graphite does: from 0 to 1

    def faded(self, strength):
        return Pen(tuple(1 - strength * (1 - part) for part in self.colour), self.width + 0.4)


def any_pen(rng):
    """A pencil, a ballpoint or a felt pen."""
    kind = rng.random()
    if kind < 0.35:
        grey = (rng.uniform(0.3, 0.74),) * 3
        return Pen(grey, rng.uniform(0.25, 0.85), rng.uniform(0, 0.5), rng.random())
    ink = _INKS[rng.integers(4 if rng.random() < 0.7 else len(_INKS))]
    width = rng.uniform(0.17, 0.65) if kind < 0.75 else rng.uniform(0.65, 1.6)
    return Pen(ink, width, rng.uniform(0, 0.2), hides=float(rng.random() < 0.3))


@dataclass
class Paper:
    """An RGB picture, and where one sheet lies in it. Sheets of one page share the picture."""

    image: np.ndarray
    scale: float  # pixels to a unit
    origin: np.ndarray  # the pixel of the sheet's top left corner
    boxes: Geometry

    def cut_out(self, border):
        """A copy of this sheet alone, with so many units of white round it."""
        size = (np.array(self.boxes.frame[2:]) + 2 * border) * self.scale
        origin = np.full(2, border * self.scale)
        shift = np.c_[np.eye(2), np.round(origin - self.origin)]
        image = cv2.warpAffine(self.image, shift, size.round().astype(int), borderValue=(255,) * 3)
        return Paper(image, self.scale, origin, self.boxes)

    def draw(self, glyph, pen, rng):
        glyph = glyph.mapped(lambda path: path * self.scale + self.origin)
        room = pen.width * self.scale + 2
        low, high = glyph.bounds
        low = np.maximum(low - room, 0).astype(int)
        patch = self.image[low[1] : int(high[1] + room), low[0] : int(high[0] + room)]
        height, width = patch.shape[:2]
        fine = np.zeros((height * _FINE, width * _FINE), np.uint8)
        paths = [((path - low) * _FINE).astype(np.int32) for path in glyph.paths]
        if glyph.filled:
            cv2.fillPoly(fine, paths, 255)
        else:
            cv2.polylines(fine, paths, False, 255, max(1, round(pen.width * self.scale * _FINE)))
        cover = cv2.resize(fine, (width, height), interpolation=cv2.INTER_AREA) / np.float32(255)
        pressure = cv2.resize(rng.random((4, 4), np.float32), (width, height))
        cover *= 1 - pen.grain * (0.6 * pressure + 0.6 * rng.random(cover.shape, np.float32))
        inked = (patch * (1 - pen.hides) + 255 * pen.hides) * np.float32(pen.colour)
        patch[:] = patch + cover[..., None] * (inked - patch)


def printed(sheets, options, scale):
    """The sheets with their marks, on the first page of a PDF, at ``scale`` pixels to a unit."""
    document = render(sheets, replace(options, marks=True))
    placed = [one for one in document.placed if one.page == 1]
    zoom = scale / placed[0].slot.scale
    with pypdfium2.PdfDocument(document.pdf) as pdf:
        height = pdf[0].get_height()
        image = pdf[0].render(zoom, rev_byteorder=True).to_numpy()[..., :3].copy()
    return [
        Paper(image, scale, np.array([one.slot.left, height - one.slot.top]) * zoom, one.boxes)
        for one in placed
    ]


def any_options(rng):
    return PrintOptions(
        paper=str(rng.choice(list(PAPERS))),
        per_page=int(rng.choice(PER_PAGE)),
        style=str(rng.choice(STYLES)),
        language=str(rng.choice(LANGUAGES)),
    )


def any_layout(rng):
    """The classic layout, or one with other rows and, now and then, other colours."""
    if rng.random() < 0.5:
        return CLASSIC
    rows = rng.integers(1, 7, (rng.integers(1, 7), 6)).tolist()
    layout = Layout(tuple(map(tuple, rows)))
    if rng.random() < 0.6:
        return layout
    names = rng.permutation(list(NAMED))[:6].tolist()
    return replace(layout, colours=tuple(Colour(name, NAMED[name]) for name in names))
