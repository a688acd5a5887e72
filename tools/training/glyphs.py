"""Shapes that a pen can draw, and digits and strikes made up from a few control points."""

from dataclasses import dataclass, replace

import numpy as np


@dataclass(frozen=True)
class Glyph:
    """Paths of (x, y) points, y downwards. ``filled`` paths are outlines, not a pen's track."""

    paths: tuple[np.ndarray, ...]
    filled: bool = False

    def mapped(self, move):
        return replace(self, paths=tuple(move(path) for path in self.paths))

    @property
    def bounds(self):
        points = np.vstack(self.paths)
        return points.min(0), points.max(0)

    def normalised(self):
        """Centred on the origin, with its longer side 1 long."""
        low, high = self.bounds
        return self.mapped(lambda path: (path - (low + high) / 2) / max(*(high - low), 1e-6))


# Ways to write each digit, on a grid 100 high. A comma starts a new stroke or turns a corner.
_DIGITS = {
    1: (
        "30 0 30 100",
        "0 55 25 28 45 0, 45 0 44 50 42 100",
        "0 80 28 42 48 0, 48 0 50 50 54 100",
        "0 42 28 26 50 0, 50 0 42 50 34 100",
        "15 20 40 0, 40 0 40 100",
        "5 32 36 0, 36 0 36 100, 5 100 68 100",
        "0 50 22 28 40 0, 40 0 38 98, 10 100 66 97",
        "18 14 35 0, 35 0 35 100, 14 100 56 100",
    ),
    2: (
        "5 24 30 0 58 20 40 60 2 100, 2 100 35 98 68 100",
        "6 20 34 0 58 26 36 78 10 100 0 86 18 76 44 94 70 96",
        "4 8 32 0 58 6, 58 6 30 54 2 98, 2 98 68 98",
        "16 36 6 18 32 0 56 22 34 66 4 100, 4 100 24 88 48 100 70 88",
        "8 14 36 0 50 26 22 68 6 94 30 98 70 92",
    ),
    3: (
        "6 14 32 0 54 20 24 46, 24 46 58 62 50 92 22 100 2 86",
        "4 2 58 2, 58 2 24 42, 24 42 56 54 56 86 26 100 2 88",
        "8 8 38 0 50 20 28 44 52 60 50 88 6 100",
        "4 18 30 0 56 18 34 46 16 48, 16 48 42 48 62 74 34 100 0 84",
    ),
    4: (
        "50 0 0 68, 0 68 72 68, 50 0 50 100",
        "24 0 14 32 2 62, 2 62 68 60, 50 30 46 100",
        "6 0 4 52, 4 52 56 52, 56 0 56 100",
        "34 0 0 66, 0 66 70 64, 46 42 44 100",
        "10 0 4 38 24 52 54 38, 58 2 54 50 48 100",
        "30 0 6 48 12 64 44 58 54 40, 54 40 42 100",
        "46 100 50 0, 50 0 22 32 0 60, 0 60 36 62 72 56",
    ),
    5: (
        "14 0 8 44, 8 44 36 36 60 62 42 96 2 90, 14 0 62 0",
        "62 0 14 4, 14 4 10 40, 10 40 44 44 56 74 30 100 2 90",
        "62 2 26 4 10 28 42 48 54 78 28 100 2 92",
        "16 6 10 46, 10 46 40 42 54 72 30 100 4 88, 24 8 48 2 76 0",
    ),
    6: (
        "52 2 22 20 4 62 20 98 52 90 56 60 30 50 6 70",
        "44 0 16 40 6 80 28 100 52 80 38 60 10 74",
        "58 14 38 0 10 26 4 72 30 100 60 76 38 46 6 62",
        "40 0 10 44 8 86 38 98 58 72 40 58 24 76 26 98",
    ),
    7: ("2 2 62 0, 62 0 22 100, 16 52 62 50", "2 16 2 0, 2 0 64 0, 64 0 36 50 24 100"),
    8: ("52 12 30 0 8 20 32 48 56 76 30 100 4 78 30 48 52 12",),
    9: ("56 14 30 0 4 24 26 48 56 22, 56 10 56 66 36 98 6 90",),
    0: ("32 0 6 26 6 76 30 100 56 74 56 24 28 2",),
}
_CROSSES = (
    "0 0 50 50 100 100, 100 0 50 50 0 100",
    "0 0 44 56 100 100, 96 4 46 44 6 100",
    "0 0 50 50 100 96, 100 96 104 50 96 0, 96 0 50 50 0 100",  # the pen is not lifted
)
# An x as it is written in a word: plain, bent, from two bows, with a loop, and with a lead-in.
_LETTER_XS = (
    "0 0 50 50 100 100, 100 0 50 50 0 100",
    "0 0 36 44 100 100, 90 0 56 40 0 100",
    "10 10 50 56 86 100, 110 -20 50 50 -10 120",
    "0 10 22 2 48 50 74 98 100 88, 92 0 50 50 6 100",
    "0 0 60 44 96 100, 100 10 40 44 14 100",
    "0 8 28 2 50 50 28 98 0 92, 100 8 72 2 50 50 72 98 100 92",
    "0 0 50 52 86 96 104 60 88 6 50 50 0 100",
    "100 0 50 50 10 96 -4 54 12 6 52 52 100 100",
    "-20 60 12 4, 12 4 50 52 80 98 116 80, 92 0 50 50 10 100",
)
_CHECK = "0 55 35 100, 35 100 62 46 100 0"


def spline(points, steps=6):
    """A Catmull-Rom curve through the points."""
    padded = np.vstack([2 * points[0] - points[1], points, 2 * points[-1] - points[-2]])
    a, b, c, d = (padded[at : at + len(points) - 1, None] for at in range(4))
    t = np.linspace(0, 1, steps, endpoint=False)[:, None]
    curve = b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))
    return np.vstack([curve.reshape(-1, 2), points[-1]])


def wobbled(glyph, rng, amount):
    """The glyph bent by a smooth wave, so that strokes that meet still meet."""
    waves, phases = rng.normal(0, 3.2, (2, 2)), rng.uniform(0, 2 * np.pi, 2)
    return glyph.mapped(lambda path: path + amount * np.sin(path @ waves + phases))


def _drawn(recipe, rng, shake):
    strokes = (np.array(part.split(), float).reshape(-1, 2) / 100 for part in recipe.split(","))
    return Glyph(tuple(spline(points + rng.normal(0, shake, points.shape)) for points in strokes))


def made_up_digit(digit, rng):
    """A digit in one of the common hands, most of them continental."""
    glyph = _drawn(rng.choice(_DIGITS[digit]), rng, rng.uniform(0.003, 0.028))
    return wobbled(glyph, rng, rng.uniform(0, 0.05)).normalised()


def cross(rng):
    recipe = rng.choice(_CROSSES, p=(0.66, 0.3, 0.04))
    return _drawn(recipe, rng, rng.uniform(0, 0.08)).normalised()


def letter_x(rng):
    """A plain X that is written as a letter is, not drawn as a cross."""
    recipe = rng.choice(_LETTER_XS, p=(0.22, 0.16, 0.16, 0.14, 0.14, 0.08, 0.03, 0.03, 0.04))
    glyph = wobbled(_drawn(recipe, rng, rng.uniform(0.01, 0.09)), rng, rng.uniform(0, 0.06))
    shape = np.array([[rng.uniform(0.6, 1.3), rng.normal(0, 0.12)], [rng.normal(-0.08, 0.2), 1]])
    return glyph.mapped(lambda path: path @ shape).normalised()


def long_one(rng, reach, width):
    """A continental 1, whose upstroke starts ``reach`` below the top and ``width`` to the left."""
    reach, width = np.array([reach, width]) * rng.uniform(0.85, 1.15, 2)
    start, foot = np.array([-width, min(reach, 1)]), np.array([rng.normal(-0.03, 0.1), 1])
    rise = [start, start / 2 + rng.normal(0.03, 0.05, 2), (0, 0)]
    stem = [(0, 0), foot / 2 + (rng.normal(0, 0.035), 0), foot]
    if rng.random() < 0.15:  # the pen comes in with a hook
        rise.insert(0, start - rng.uniform((0.03, -0.03), (0.15, 0.12)))
    if rng.random() < 0.15:  # and flicks off
        stem.append(foot + rng.uniform((-0.1, -0.15), (0.2, 0.02)))
    rounded = [[*rise[:-1], (-rng.uniform(0.05, 0.2), 0.04), *stem]]
    strokes = [rise, stem] if rng.random() < 0.75 else rounded
    if rng.random() < 0.15:
        strokes.append([(foot[0] + side * rng.uniform(0.15, 0.4), 1) for side in (-1, 1)])
    glyph = Glyph(tuple(spline(np.array(stroke, float)) for stroke in strokes))
    return wobbled(glyph, rng, rng.uniform(0, 0.04)).normalised()


def has_long_upstroke(one):
    """Whether the pen's track of this 1 first rises by two fifths of its height, to the right."""
    track, (low, high) = one.paths[0], one.bounds
    across, down = track[track[:, 1].argmin()] - track[0]
    return not one.filled and across > 0 and -down > 0.4 * (high - low)[1]


def check(rng):
    return _drawn(_CHECK, rng, 0.06).normalised()


def line(rng, start, end):
    points = np.linspace(start, end, 3).astype(float)
    points[1] += rng.normal(0, rng.uniform(0, 0.04), 2)
    return Glyph((spline(points),))


def slash(rng):
    return line(rng, (-0.5, 0.5), (0.5, -0.5))


def backslash(rng):
    return line(rng, (-0.5, -0.5), (0.5, 0.5))


def dash(rng):
    tilt = rng.normal(0, 0.09)
    return line(rng, (-0.5, tilt), (0.5, -tilt))


def wave(rng):
    along = np.linspace(-0.5, 0.5, 30)
    across = rng.uniform(0.04, 0.2) * np.sin(along * rng.uniform(9, 25) + rng.uniform(0, 6))
    return Glyph((np.c_[along, across + along * rng.normal(0, 0.15)],))


def ring(rng):
    angle = rng.uniform(0, 6) + np.linspace(0, rng.uniform(5.8, 7), 24)
    return wobbled(Glyph((np.c_[np.cos(angle), np.sin(angle)] / 2,)), rng, 0.03)


def blot(rng):
    return replace(ring(rng), filled=True)


def hatching(rng):
    """Two or three lines side by side, or two of them crossed by two more."""
    kind = (slash, backslash, dash)[rng.integers(3)]
    step = np.array([0, 1.0] if kind is dash else [1.0, 0]) * rng.uniform(0.15, 0.35)
    paths = [kind(rng).paths[0] + step * at for at in range(rng.integers(2, 4))]
    if kind is slash and rng.random() < 0.3:
        paths += [backslash(rng).paths[0] + step * at for at in range(2)]
    return Glyph(tuple(paths)).normalised()


def scribble(rng):
    """A zigzag, a coil or a tangle."""
    turns, kind = rng.integers(5, 19), rng.random()
    along = np.linspace(-0.5, 0.5, turns)
    if kind < 0.6:
        across = (-1) ** np.arange(turns) * rng.uniform(0.3, 0.5, turns)
        points = np.c_[along + across * rng.uniform(-0.6, 0.3), across]
        points = points[:, ::-1] if rng.random() < 0.35 else points
        points = points + rng.normal(0, 0.025, points.shape)
    elif kind < 0.8:
        angle = np.linspace(0, rng.uniform(3, 7) * 2 * np.pi, 36)
        drift = np.linspace(-1, 1, 36) * rng.uniform(0.1, 0.5)
        points = np.c_[drift + 0.25 * np.cos(angle), 0.4 * np.sin(angle)]
        points += rng.normal(0, 0.04, points.shape)
    else:
        points = rng.uniform(-0.5, 0.5, (turns + 2, 2))
    return Glyph((spline(points) if rng.random() < 0.5 else points,)).normalised()
