"""Labelled views of cells to learn from: printed, written on, photographed and cut out."""

from dataclasses import replace

import cv2
import numpy as np

from sheetgen.scan import network, views
from sheetgen.scan.network import CROSSED, EMPTY, MUDDLED, SLASHED
from sheetgen.sets import arrange
from tools.training import camera, glyphs
from tools.training.hand import any_hand, any_strike
from tools.training.paper import any_layout, any_options, printed

_SHEETS_A_PRINT = 25  # rendering a PDF is slow, so each blank sheet is filled in this often


def examples(writers, count, rng):
    """For each kind of network, ``count`` views and their labels, as a probability a class."""
    stream = _endless_examples(writers, rng)
    record = np.dtype([("", part.dtype, part.shape) for part in next(stream)])
    table = np.fromiter(stream, record, count)  # a list of them would take twice the memory
    writing, writing_labels, heads, head_labels = (table[name] for name in record.names)
    return {"writing": (writing, writing_labels), "head": (heads, head_labels)}


def _endless_examples(writers, rng):
    while True:
        blank = _blank(rng)
        for _ in range(_SHEETS_A_PRINT):
            yield from _sheet_examples(replace(blank, image=blank.image.copy()), writers, rng)


def _blank(rng):
    sheets = arrange(any_layout(rng), 1, seed=int(rng.integers(1000))).sheets
    paper = printed(sheets, any_options(rng), 2 * views.SCALE)[0].cut_out(views.BORDER)
    image = cv2.resize(paper.image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    if rng.random() < 0.15:  # a printer without colours
        image = cv2.cvtColor(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    return replace(paper, image=image, scale=views.SCALE, origin=paper.origin / 2)


def _sheet_examples(paper, writers, rng):
    cells = views.cells_of(paper.boxes)
    labels = [_mark(paper, cell, any_hand(rng.choice(writers), rng), rng) for cell in cells]
    flat = _photographed(paper.image, rng)
    return [
        (views.writing_view(flat, cell), writing, views.head_view(flat, cell), head)
        for cell, (writing, head) in zip(cells, labels, strict=True)
    ]


def _photographed(image, rng):
    """As a photo or a scan looks once it has been straightened."""
    kind = rng.random()
    if kind < 0.08:
        return image
    if kind < 0.11:  # a scanner that knows only black and white
        grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
        white = cv2.GaussianBlur(np.uint8(grey > 222) * np.uint8(255), None, 0.6)
        return cv2.cvtColor(white, cv2.COLOR_GRAY2RGB)
    shot = camera.hard_shot(rng)
    shot = replace(shot, blur=rng.uniform(0.03, 0.36), noise=rng.uniform(0, 7))
    zoom = min(1, rng.uniform(0.55, 1.6))
    photo = camera.exposed(cv2.resize(image, None, fx=zoom, fy=zoom), shot, views.SCALE * zoom, rng)
    seen = cv2.imdecode(np.frombuffer(photo, np.uint8), cv2.IMREAD_COLOR_RGB)
    return cv2.resize(_retouched(seen, rng) if kind > 0.6 else seen, image.shape[1::-1])


def _retouched(image, rng):
    """A phone's own sharpening and tone curve, and the haze of a lamp's reflection."""
    strength, haze = rng.uniform(0, 1.2), rng.uniform(0, 0.4) * rng.random()
    image = cv2.addWeighted(image, 1 + strength, cv2.GaussianBlur(image, None, 1.5), -strength, 0)
    curve = haze + (1 - haze) * np.linspace(0, 1, 256) ** rng.uniform(0.65, 1.4)
    return cv2.LUT(image, np.uint8(curve * 255))


def _mark(paper, cell, hand, rng):
    """Do one of the things that players do to a cell, and say what the networks should answer."""
    action = rng.choice(list(_ACTIONS), p=list(_ACTIONS.values()))
    if rng.random() < 0.06:
        _blemish(paper, cell, hand, rng)
    label, die = action(paper, cell, hand, rng)
    if ticked := rng.random() < 0.35:
        hand.tick(paper, cell, rng)
    writing = np.zeros(network.WRITING_CLASSES, np.float32)
    writing[list(label)] = list(label.values())
    return writing, np.eye(network.HEAD_CLASSES, dtype=np.float32)[2 * die + ticked]


def _blemish(paper, cell, hand, rng):
    """What must not change the reading: a well erased digit, or a dot where the pen rested."""
    if rng.random() < 0.5:
        ghost = hand.pen.faded(rng.uniform(0.04, 0.1))
        replace(hand, pen=ghost).digit(paper, cell.write, rng.integers(1, 7), rng)
    else:
        spot = cell.write[:2] + rng.random(2) * cell.write[2:]
        paper.draw(glyphs.Glyph((spot + rng.normal(0, 0.2, (2, 2)),)), hand.pen, rng)


def _digit(paper, cell, hand, rng):
    digit = rng.choice([1, 1, 2, 3, 4, 5, 6])
    hand.digit(paper, cell.write, digit, rng)
    return {digit: 1}, network.DIE_CLEAN


def _nothing(paper, cell, hand, rng):
    return {EMPTY: 1}, network.DIE_CLEAN


def _strike(paper, cell, hand, rng):
    hand.strike(paper, cell, rng)
    shape, where = hand.strike_with
    if where == "write":
        return {SLASHED if shape is glyphs.slash else CROSSED: 1}, network.DIE_CLEAN
    return {EMPTY if where == "die" else CROSSED: 1}, network.DIE_STRUCK


def _letter_x(paper, cell, hand, rng):
    replace(hand, writer=lambda _, rng: glyphs.letter_x(rng)).digit(paper, cell.write, 0, rng)
    return {CROSSED: 1}, network.DIE_CLEAN


def _strike_on_die(paper, cell, hand, rng):
    return _strike(paper, cell, replace(hand, strike_with=(any_strike(rng)[0], "die")), rng)


def _digit_on_die(paper, cell, hand, rng):
    replace(hand, size=rng.uniform(0.7, 1.1)).digit(paper, cell.die, rng.integers(1, 7), rng)
    return {EMPTY: 1}, network.DIE_WRITTEN_ON


def _overwritten(paper, cell, hand, rng):
    digit = rng.integers(1, 7)
    hand.overwrite(paper, cell, digit, rng)
    return {MUDDLED: 0.8, digit: 0.2}, network.DIE_CLEAN


def _corrected(paper, cell, hand, rng):
    digit = rng.integers(1, 7)
    hand.correct(paper, cell, digit, rng)
    return {MUDDLED: 0.8, digit: 0.2}, network.DIE_CLEAN


def _struck_digit(paper, cell, hand, rng):
    hand = replace(hand, stray=0.2, strike_with=(any_strike(rng)[0], "write"))
    hand.digit(paper, cell.write, rng.integers(1, 7), rng)
    hand.strike(paper, cell, rng)
    return {MUDDLED: 0.7, CROSSED: 0.3}, network.DIE_CLEAN


def _impossible_digit(paper, cell, hand, rng):
    digit = rng.choice([0, 7, 8, 9])
    hand.digit(paper, cell.write, digit, rng)
    return {MUDDLED: 1} if digit else {MUDDLED: 0.6, CROSSED: 0.4}, network.DIE_CLEAN


def _covered(paper, cell, hand, rng):
    _digit(paper, cell, hand, rng)
    camera.cover(paper, cell.write.inset(rng.uniform(1.5, 3.5)), rng)
    return {MUDDLED: 1}, network.DIE_CLEAN


# What players do to a cell, with its share of the examples. Each function draws it, and gives the
# label for the writing box, as probabilities by class, and the state of the die.
_ACTIONS = {
    _digit: 0.6,
    _nothing: 0.06,
    _strike: 0.145,
    _letter_x: 0.07,
    _strike_on_die: 0.025,
    _digit_on_die: 0.015,
    _overwritten: 0.04,
    _corrected: 0.015,
    _struck_digit: 0.012,
    _impossible_digit: 0.01,
    _covered: 0.008,
}
