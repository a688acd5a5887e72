"""Drawing a die, and the cell that it heads."""

from typing import NamedTuple

from sheetgen.game import Colour
from sheetgen.game.dice import PIPS
from sheetgen.paper.geometry import Box, CellBoxes
from sheetgen.paper.pen import BLACK, WHITE, Ink, Pen
from sheetgen.paper.styles import Style, ink_of, is_black, is_white

_PIP_RADIUS = 0.09  # of the die's side
_PIP_STEP = 0.26
_CORNER = 0.2
_CARD_CORNER = 2.4
_OFF_WHITE: Ink = (0.895, 0.885, 0.86)  # the card of a white die


class Pips(NamedTuple):
    ink: Ink
    size: float = 1


class DieLook(NamedTuple):
    fill: Ink
    edge: Ink | None
    edge_width: float  # as a share of the die's side
    pips: Pips


def die_look(style: Style, colour: Colour) -> DieLook:
    ink = ink_of(colour)
    if style.name == "colour":
        edge = style.text if is_white(colour) else None if colour.is_dark else _shaded(ink)
        return DieLook(ink, edge, 0.024, Pips(WHITE if colour.is_dark else BLACK))
    if style.name == "mono":  # only the name under a die tells its colour, unless it is black
        fill, pips = (BLACK, WHITE) if is_black(colour) else (WHITE, BLACK)
        return DieLook(fill, BLACK, 0.03, Pips(pips))
    if is_black(colour):  # with little ink, a rim alone would pass for white
        return DieLook(ink_of(colour, 0.25), ink, 0.04, Pips(ink, 0.85))
    if colour.is_dark:
        return DieLook(ink_of(colour, 0.07), ink, 0.036, Pips(ink, 0.85))
    edge, width = (style.soft, 0.02) if is_white(colour) else (ink, 0.065)
    return DieLook(ink_of(colour, 0.16), edge, width, Pips(style.text, 0.85))


def draw_blank_die(pen: Pen, box: Box, look: DieLook) -> None:
    pen.box(box, box.w * _CORNER, look.fill, look.edge, box.w * look.edge_width)


def draw_pips(pen: Pen, box: Box, face: int, pips: Pips) -> None:
    (x, y), step = box.centre, box.w * _PIP_STEP
    centres = [(x + (column - 1) * step, y + (line - 1) * step) for column, line in PIPS[face]]
    pen.discs(centres, box.w * _PIP_RADIUS * pips.size, pips.ink)


def draw_card(pen: Pen, style: Style, boxes: CellBoxes, colour: Colour) -> None:
    """A cell's background on a sheet without marks, with the tick box in its lower corner."""
    card, tick = boxes.card, boxes.tick
    corner = tick._replace(w=2 * tick.w, h=2 * tick.h)  # reaches past the card, which clips it
    if style.band:
        pen.box(card, _CARD_CORNER, _tint(colour))
        pen.box(boxes.write._replace(w=card.w - 2.6).inset(-0.55), 1.7, WHITE)
        with pen.clipped(card, _CARD_CORNER):
            pen.box(corner.inset(-0.75), 1.9, _tint(colour))
        pen.box(tick.inset(-0.15), 1.3, WHITE)
    else:
        with pen.clipped(card, _CARD_CORNER):
            pen.box(corner, 1.4, None, style.line, 0.14)
        pen.box(card, _CARD_CORNER, None, style.line, 0.18)


def draw_marked_card(pen: Pen, style: Style, boxes: CellBoxes, colour: Colour) -> None:
    """Like ``draw_card``, for a sheet with marks, whose tick box is beside the die.

    It looks as the photo reader has learnt it: a thin edge, and a line or a pale tint that ends
    above the writing box. The reader would take a broad rim for a 1.
    """
    card, divide = boxes.card, boxes.write.y - 0.45
    if style.band:
        with pen.clipped(card, _CARD_CORNER):
            pen.box(card._replace(h=divide - card.y), 0, _tint(colour, 0.75))
        edge = style.line if is_white(colour) else ink_of(colour, 0.6 if colour.is_dark else 1)
        pen.box(card, _CARD_CORNER, None, edge, 0.22)
    else:
        pen.lines([[(card.x + 1.2, divide), (card.right - 1.2, divide)]], style.line, 0.1)
        pen.box(card, _CARD_CORNER, None, style.line, 0.18)
    pen.box(boxes.tick, 0.9, WHITE, style.line, 0.22)


def _tint(colour: Colour, strength: float = 1) -> Ink:
    if is_white(colour):
        return _OFF_WHITE
    return ink_of(colour, strength * (0.24 if colour.is_dark else 0.42))


def _shaded(ink: Ink) -> Ink:
    red, green, blue = (part * 0.62 for part in ink)
    return red, green, blue
