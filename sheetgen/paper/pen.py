"""Drawing on a reportlab canvas in a sheet's own units, with y downwards."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from typing import Literal

from reportlab.pdfgen.canvas import Canvas

from sheetgen.paper.direction import direction_mark
from sheetgen.paper.fonts import TEXT, Fonts
from sheetgen.paper.geometry import Box
from sheetgen.paper.pages import Slot

Ink = tuple[float, float, float]
Align = Literal["left", "centre", "right"]

WHITE: Ink = (1, 1, 1)
BLACK: Ink = (0, 0, 0)
_CAP_HEIGHT = 0.68  # of both packaged fonts, near enough to centre a line by
_LINE = 1.05  # from line to line, in font sizes
_ARC = 0.4477  # how far a quarter circle's Bezier handles lie from its corner, in radii


class Pen:
    """Shapes are written as PDF operators: reportlab's own take most of a short job's time."""

    def __init__(self, canvas: Canvas, fonts: Fonts) -> None:
        self.canvas = canvas
        self.fonts = fonts
        self._forms: dict[Hashable, str] = {}

    @contextmanager
    def in_slot(self, slot: Slot) -> Iterator[None]:
        self.canvas.saveState()
        self.canvas.transform(slot.scale, 0, 0, slot.scale, slot.left, slot.top)
        yield
        self.canvas.restoreState()

    @contextmanager
    def turned(self, x: float, y: float, degrees: float) -> Iterator[None]:
        """Draw around the point (x, y), turned anticlockwise."""
        self.canvas.saveState()
        self.canvas.translate(x, -y)
        self.canvas.rotate(degrees)
        yield
        self.canvas.restoreState()

    @contextmanager
    def clipped(self, box: Box, radius: float) -> Iterator[None]:
        self.canvas.addLiteral(f"q {_outline(box, radius)} W n")
        yield
        self.canvas.addLiteral("Q")

    def define(self, key: Hashable, draw: Callable[[], None]) -> None:
        """Store a drawing in the file once, however often it is stamped."""
        if key not in self._forms:
            self._forms[key] = name = f"f{len(self._forms)}"
            self.canvas.beginForm(name, -20, -220, 160, 20)
            draw()
            self.canvas.endForm()

    def stamp(self, *keys: Hashable, at: tuple[float, float] = (0, 0)) -> None:
        """Show these stored drawings, one over the other."""
        self.canvas.addLiteral(f"q 1 0 0 1 {at[0]:.2f} {-at[1]:.2f} cm")
        for key in keys:
            self.canvas.doForm(self._forms[key])
        self.canvas.addLiteral("Q")

    def box(
        self,
        box: Box,
        radius: float,
        fill: Ink | None = None,
        line: Ink | None = None,
        width: float = 0.25,
    ) -> None:
        """A rounded box. Its line lies inside it."""
        if line:
            box, radius = box.inset(width / 2), max(0, radius - width / 2)
        paint = "B" if fill and line else "f" if fill else "S" if line else "n"
        inks = _ink(fill, "rg") + _ink(line, "RG")
        self.canvas.addLiteral(f"{inks}{width:.2f} w {_outline(box, radius)} {paint}")

    def discs(self, centres: Sequence[tuple[float, float]], radius: float, ink: Ink) -> None:
        disc = _outline(Box(0, 0, 0, 0).inset(-radius), radius)
        placed = (f"q 1 0 0 1 {x:.2f} {-y:.2f} cm {disc} f Q" for x, y in centres)
        self.canvas.addLiteral(_ink(ink, "rg") + " ".join(placed))

    def lines(
        self, strokes: Sequence[Sequence[tuple[float, float]]], ink: Ink, width: float
    ) -> None:
        """Strokes with round ends, each through its points."""
        path = " ".join(
            f"{x:.2f} {-y:.2f} {'l' if index else 'm'}"
            for stroke in strokes
            for index, (x, y) in enumerate(stroke)
        )
        self.canvas.addLiteral(f"{_ink(ink, 'RG')}{width:.2f} w 1 J 1 j {path} S")

    def modules(self, box: Box, grid: Sequence[Sequence[bool]]) -> None:
        """A square of black and white modules, as one path so that no seams show."""
        runs = []
        for y, line in enumerate(grid):
            x = 0
            for black, run in groupby(line):
                length = len(list(run))
                if black:
                    runs.append(f"{x} {y} {length} 1 re")
                x += length
        step = box.w / len(grid)
        matrix = f"{step:.5f} 0 0 {-step:.5f} {box.x:.2f} {-box.y:.2f} cm"
        self.canvas.addLiteral(f"q 0 g {matrix} {' '.join(runs)} f Q")

    def text(
        self,
        box: Box,
        text: str,
        size: float,
        ink: Ink,
        font: str = TEXT,
        align: Align = "centre",
    ) -> float:
        """One line, halfway down the box and shrunk to its width. Gives the width it took."""
        if (width := self.fonts.width(text, font, size)) > box.w:
            size, width = size * box.w / width, box.w
        x = box.x + {"left": 0, "centre": 0.5, "right": 1}[align] * (box.w - width)
        baseline = box.centre[1] + size * _CAP_HEIGHT / 2
        self.canvas.addLiteral(_ink(ink, "rg"))
        for name, piece, advance in self.fonts.runs(text, font, size):
            line = self.canvas.beginText(x, -baseline)
            line.setFont(name, size)
            line.textOut(piece)
            self.canvas.drawText(line)
            x += advance
        return width

    def block(
        self, box: Box, text: str, size: float, ink: Ink, down: float = 0.5, align: Align = "left"
    ) -> None:
        """Wrap the text, and shrink it until it fits. ``down`` is 0 at the top, 1 at the foot."""
        while len(lines := self.wrap(text, size, box.w)) * size * _LINE > box.h:
            size *= 0.94
        top = box.y + down * (box.h - len(lines) * size * _LINE)
        for index, line in enumerate(lines):
            room = Box(box.x, top + index * size * _LINE, box.w, size)
            self.text(room, direction_mark(text) + line, size, ink, align=align)

    def wrap(self, text: str, size: float, width: float, font: str = TEXT) -> list[str]:
        """The text in lines of that width. A word that is too long keeps a line to itself."""
        lines: list[str] = []
        for word in text.split(" "):
            if lines and self.fonts.width(f"{lines[-1]} {word}", font, size) <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines


def _ink(ink: Ink | None, operator: str) -> str:
    return f"{ink[0]:.4f} {ink[1]:.4f} {ink[2]:.4f} {operator} " if ink else ""


def _outline(box: Box, radius: float) -> str:
    left, right, top, bottom = box.x, box.right, -box.y, -box.bottom
    r, k = radius, radius * _ARC
    steps = [
        ((left + r, top), "m"),
        ((right - r, top), "l"),
        ((right - k, top, right, top - k, right, top - r), "c"),
        ((right, bottom + r), "l"),
        ((right, bottom + k, right - k, bottom, right - r, bottom), "c"),
        ((left + r, bottom), "l"),
        ((left + k, bottom, left, bottom + k, left, bottom + r), "c"),
        ((left, top - r), "l"),
        ((left, top - k, left + k, top, left + r, top), "c"),
    ]
    return " ".join("%.2f " * len(points) % points + step for points, step in steps) + " h"
