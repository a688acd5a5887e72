"""Drawing a die, and the cell that it heads."""

from sheetgen.game import Colour, Layout
from sheetgen.game.dice import PIPS
from sheetgen.paper.geometry import Box, CellBoxes
from sheetgen.paper.pen import BLACK, WHITE, Ink, Pen
from sheetgen.paper.styles import Style, ink_of, is_black, is_white

_HATCHES = ("dots", "across", "upright", "falling", "grid", "rising")
_PIP_RADIUS = 0.09  # of the die's side
_PIP_STEP = 0.26
_CORNER = 0.2
_MONO_LINE = 0.03
_RIM = 0.11  # the hatched edge of a die in mono


def hatches(layout: Layout) -> dict[str, str]:
    """How each colour looks in black and white. The classic six get heraldry's hatchings."""
    patterns: dict[str, str] = {}
    free = iter(_HATCHES)
    for colour in layout.colours:
        plain = "white" if is_white(colour) else "black" if is_black(colour) else None
        patterns[colour.id] = plain if plain and plain not in patterns.values() else next(free)
    return patterns


def draw_die(pen: Pen, style: Style, box: Box, colour: Colour, face: int, hatch: str) -> None:
    radius, ink = box.w * _CORNER, ink_of(colour)
    if style.name == "colour":
        pen.box(box, radius, ink, None if colour.is_dark else style.text, box.w * 0.024)
        _pips(pen, box, face, WHITE if colour.is_dark else BLACK)
    elif style.name == "ink-saver" and is_black(colour):  # a rim alone would pass for white
        pen.box(box, radius, ink_of(colour, 0.25), ink, box.w * 0.04)
        _pips(pen, box, face, ink, 0.85)
    elif style.name == "ink-saver":
        rim = 0.02 if is_white(colour) else 0.036 if colour.is_dark else 0.065
        tint = ink_of(colour, 0.07 if colour.is_dark else 0.16)
        pen.box(box, radius, tint, style.soft if is_white(colour) else ink, box.w * rim)
        _pips(pen, box, face, ink if colour.is_dark else style.text, 0.85)
    elif hatch in ("black", "white"):
        ground, pips = (BLACK, WHITE) if hatch == "black" else (WHITE, BLACK)
        pen.box(box, radius, ground, BLACK, box.w * _MONO_LINE)
        _pips(pen, box, face, pips)
    else:
        _hatched(pen, box, face, hatch)


def draw_cell(
    pen: Pen, style: Style, boxes: CellBoxes, colour: Colour, face: int, hatch: str, label: str
) -> None:
    """One card that holds the die, its name and its two boxes."""
    if style.band:
        tint = ink_of(colour, 0.15 if colour.is_dark else 0.28)
        edge = style.line if is_white(colour) else ink_of(colour)
        pen.box(boxes.card, 2.0, tint, edge, 0.2 if is_white(colour) else 0.36)
        pen.box(boxes.write.inset(-0.5), 1.6, WHITE)
    else:
        pen.box(boxes.card, 2.0, None, style.line, 0.18)
    if is_white(colour) or not style.band:  # no tint sets the writing box off
        y = boxes.write.y - 0.45
        pen.lines([[(boxes.card.x + 1.2, y), (boxes.card.right - 1.2, y)]], style.line, 0.1)
    draw_die(pen, style, boxes.die, colour, face, hatch)
    pen.box(boxes.tick, 0.9, WHITE, style.line, 0.22)
    pen.text(boxes.label, label, boxes.label.h * 0.9, style.text)


def _pips(pen: Pen, box: Box, face: int, ink: Ink, size: float = 1) -> None:
    x, y = box.centre
    step, radius = box.w * _PIP_STEP, box.w * _PIP_RADIUS * size
    for column, line in PIPS[face]:
        centre = Box(x + (column - 1) * step, y + (line - 1) * step, 0, 0)
        pen.box(centre.inset(-radius), radius, ink)


def _hatched(pen: Pen, box: Box, face: int, pattern: str) -> None:
    """The hatching keeps to the rim, so that the pips stand on plain white and can be counted.

    They stand almost as on any other die: the photo reader takes huddled pips for handwriting.
    """
    radius = box.w * _CORNER
    pen.box(box, radius, WHITE)
    with pen.clipped(box, radius):
        _hatch(pen, box, pattern)
    pen.box(box, radius, None, BLACK, box.w * _MONO_LINE)
    pen.box(box.inset(box.w * _RIM), radius / 2, WHITE)
    _pips(pen, box.inset(box.w * 0.03), face, BLACK)


def _hatch(pen: Pen, box: Box, pattern: str) -> None:
    x, y, side = box.x, box.y, box.w
    steps = [side * (0.078 + 0.844 * index / 7) for index in range(8)]
    wide = [side * index / 6 for index in range(-6, 7)]
    across = [[(x, y + step), (x + side, y + step)] for step in steps]
    upright = [[(x + step, y), (x + step, y + side)] for step in steps]
    strokes = {
        "dots": [[(x + a, y + b), (x + a + 0.01, y + b)] for a in steps for b in steps],
        "across": across,
        "upright": upright,
        "grid": across + upright,
        "falling": [[(x + step, y), (x + step + side, y + side)] for step in wide],
        "rising": [[(x + step, y + side), (x + step + side, y)] for step in wide],
    }
    pen.lines(strokes[pattern], BLACK, side * (0.052 if pattern == "dots" else 0.032))
