"""A simulated player, who writes, strikes, ticks and corrects in a way of their own."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from sheetgen.game import OPEN, STRUCK
from sheetgen.scan.views import cells_of
from tools.training import glyphs
from tools.training.paper import Pen, any_pen

# A way to strike is a shape and the box that it goes across, here with its share of players.
STRIKES = {
    (glyphs.cross, "write"): 0.35,
    (glyphs.slash, "write"): 0.13,
    (glyphs.backslash, "write"): 0.04,
    (glyphs.dash, "write"): 0.09,
    (glyphs.wave, "write"): 0.02,
    (glyphs.blot, "write"): 0.01,
    (glyphs.scribble, "write"): 0.11,
    (glyphs.hatching, "write"): 0.03,
    (glyphs.cross, "die"): 0.05,
    (glyphs.slash, "die"): 0.03,
    (glyphs.dash, "die"): 0.02,
    (glyphs.scribble, "die"): 0.02,
    (glyphs.cross, "card"): 0.04,
    (glyphs.slash, "card"): 0.03,
    (glyphs.backslash, "card"): 0.02,
    (glyphs.scribble, "card"): 0.01,
}
_TICKS = {glyphs.cross: 0.68, glyphs.check: 0.22, glyphs.slash: 0.06, glyphs.blot: 0.04}


@dataclass(frozen=True)
class Hand:
    """The defaults are a tidy player who does as the sheet asks."""

    writer: Callable = glyphs.made_up_digit
    pen: Pen = Pen()  # noqa: RUF009 (frozen)
    size: float = 0.68  # of the writing box's height
    tallest: float = 15  # units; a taller box does not make the writing larger
    slant: float = 0.05
    stray: float = 0.3  # how far from the middle, as a share of the room that is left
    strike_with: tuple = (glyphs.cross, "write")
    ticks: float = 1.0  # the share of hits that get their tick

    def digit(self, paper, box, digit, rng):
        height = min(box.h, self.tallest) * self.size * rng.uniform(0.88, 1.12)
        slant, turn = self.slant + rng.normal(0, 0.05), rng.normal(0, 0.08)
        shape = np.array([[rng.uniform(0.75, 1.3), turn], [-slant - turn, 1]])
        glyph = glyphs.wobbled(self.writer(digit, rng), rng, rng.uniform(0, 0.03))
        glyph = glyph.mapped(lambda path: path @ shape).normalised()
        self._put(paper, glyph, box, max(height, 3.6), rng)
        return glyph

    def strike(self, paper, cell, rng):
        shape, where = self.strike_with
        box = getattr(cell, where)
        if where != "write":
            size = np.array(box[2:]) * rng.uniform(0.75, 1.2 if where == "die" else 1.0, 2)
        elif rng.random() < 0.6:
            size = np.array(box[2:]) * rng.uniform(0.55, 1.1) * rng.uniform(0.85, 1.1, 2)
        else:
            size = max(min(box.h, 15) * self.size, 4.5) * np.array([rng.uniform(0.65, 1.3), 1])
        self._put(paper, shape(rng), box, size, rng)

    def tick(self, paper, cell, rng):
        shape = rng.choice(list(_TICKS), p=list(_TICKS.values()))
        size = cell.tick.w * rng.uniform(0.55, 1.25) * rng.uniform(0.9, 1.1, 2)
        self._put(paper, shape(rng), cell.tick, size, rng)

    def overwrite(self, paper, cell, digit, rng):
        """Write another digit first, and the right one on top of it."""
        steady = replace(self, stray=0.12, size=max(self.size, 0.5))
        steady.digit(paper, cell.write, rng.choice([n for n in range(1, 7) if n != digit]), rng)
        bolder = replace(self.pen, width=self.pen.width * rng.uniform(1, 1.4))
        replace(steady, pen=bolder).digit(paper, cell.write, digit, rng)

    def correct(self, paper, cell, digit, rng):
        """Cross another digit out, and write the right one beside it."""
        half = cell.write._replace(w=cell.write.w / 2)
        wrong, right = (half, half._replace(x=half.right))[:: 1 if rng.random() < 0.8 else -1]
        small = replace(self, stray=0.2, size=min(self.size, 0.7))
        small.digit(paper, wrong, rng.integers(1, 7), rng)
        shape = rng.choice([glyphs.cross, glyphs.slash, glyphs.scribble, glyphs.hatching])
        small._put(paper, shape(rng), wrong, np.array([7, min(wrong.h, 15) * small.size]), rng)
        small.digit(paper, right, digit, rng)

    def fill(self, paper, sheet, rng, overwritten=()):
        """Put the sheet's cells on the paper. ``overwritten`` holds (row, column), from 0.

        Gives the glyph of each digit that was written once.
        """
        drawn = {}
        for index, cell in enumerate(cells_of(paper.boxes)):
            row, column = divmod(index, 6)
            value = sheet.cells[row][column]
            if value == STRUCK:
                self.strike(paper, cell, rng)
            elif value is not OPEN and (row, column) in overwritten:
                self.overwrite(paper, cell, value, rng)
            elif value is not OPEN:
                drawn[row, column] = self.digit(paper, cell.write, value, rng)
            if value == sheet.layout.rows[row][column] and rng.random() < self.ticks:
                self.tick(paper, cell, rng)
        return drawn

    def _put(self, paper, glyph, box, size, rng):
        low, high = glyph.bounds
        room = np.maximum(np.array(box[2:]) - (high - low) * size, 0) / 2 + 1.2
        middle = box.centre + room * self.stray * rng.uniform(-1, 1, 2)
        pen = replace(self.pen, width=min(self.pen.width, max(0.6, np.max(size) / 6)))
        paper.draw(glyph.mapped(lambda path: path * size + middle), pen, rng)


def any_strike(rng):
    return list(STRIKES)[rng.choice(len(STRIKES), p=list(STRIKES.values()))]


def any_hand(writer, rng):
    return Hand(
        writer,
        pen=any_pen(rng),
        size=rng.triangular(0.28, 0.7, 1.12),
        tallest=rng.uniform(12, 24),
        slant=rng.normal(0.02, 0.1),
        stray=rng.uniform(0.2, 1),
        strike_with=any_strike(rng),
        ticks=rng.choice([1, 0.85, 0.5, 0], p=(0.35, 0.35, 0.15, 0.15)),
    )


def continental(hand, rng):
    """The hand with a long upstroke on every 1, a plain X for a strike and a tick for every hit."""
    reach, width = rng.uniform(0.45, 1), rng.uniform(0.25, 0.85)

    def write(digit, rng):
        return glyphs.long_one(rng, reach, width) if digit == 1 else hand.writer(digit, rng)

    return replace(hand, writer=write, strike_with=(glyphs.letter_x, "write"), ticks=1)


def steady(hand, rng):
    """The hand with only two shapes for each digit, as one person has. A data set mixes many."""
    person = rng.integers(2**32)

    def write(digit, rng):
        return hand.writer(digit, np.random.default_rng([person, digit, rng.integers(2)]))

    return replace(hand, writer=write)
