"""What speaks for each value of a cell: its ink, its tick, its number and the player's habits."""

import numpy as np

from sheetgen.game import OPEN, STRUCK, Cell
from sheetgen.game.rows import fits
from sheetgen.scan.network import CROSSED, DIE_STRUCK, DIE_WRITTEN_ON, EMPTY, MUDDLED, SLASHED
from sheetgen.scan.views import Array

# A cell's weights have a column for each of these values, and a last one for "none of them".
VALUES: tuple[Cell, ...] = (STRUCK, 1, 2, 3, 4, 5, 6, OPEN)

_STRAY_TICKS = 0.02  # the share of cells that are ticked without being a hit
_MOST_TICKED = 0.85  # the share of hits, even for a player who has not forgotten one yet
_LEAST_SLASH = 0.3  # what is left of a slash where the player strikes with crosses
_SLIP = 0.1  # what is left of a digit that is too high, unless the ink favours it
_CORRECTION = 1.0
_ONLY_A_1 = 0.01  # what is left of a slip or a correction beside the tick under a printed 1
_ALIKE = 0.1  # shapes whose cosine is so much below 1 still count a third as much as equal ones
_TWIN = 10.0  # how much likelier a value gets by an equal shape that surely has it


def by_ink(writing: Array, heads: Array) -> Array:
    """Each value's share by the ink alone, given how this player strikes elsewhere."""
    die = heads.reshape(-1, 3, 2).sum(2)
    slashes, crosses = _others(writing[:, SLASHED]), _others(writing[:, CROSSED] > 0.8)
    slash_habit = np.clip((1 + 7 * slashes) / (1 + slashes + crosses), _LEAST_SLASH, 5)
    # A stroke on a dark die can hardly be seen, so it is assumed only where the habit shows.
    on_die = _scaled(die[:, DIE_STRUCK], np.where(_others(die[:, DIE_STRUCK] > 0.9), 3, 0.1))
    plainly_on_die = _scaled(die[:, DIE_STRUCK], 0.03)
    empty, digits = writing[:, EMPTY], writing[:, 1:7]
    struck = writing[:, CROSSED] + writing[:, SLASHED] * slash_habit + empty * on_die
    muddled = (
        writing[:, MUDDLED]
        + empty * _scaled(die[:, DIE_WRITTEN_ON], 0.3)
        + digits.sum(1) * plainly_on_die
    )
    return shares(np.column_stack([struck, digits, empty * (1 - on_die), muddled]) + 1e-9)


def by_place(ink: Array, ticked: Array, printed: Array) -> Array:
    """How well each value goes with the printed number and with the tick box."""
    cells = np.arange(len(printed))
    hits = ink[cells, printed] > 0.8
    habit = (_others(hits & (ticked > 0.5)) + 0.5) / (_others(hits) + 1.5)
    rates = np.minimum(habit, _MOST_TICKED), _STRAY_TICKS
    hit, other = (ticked * rate + (1 - ticked) * (1 - rate) for rate in rates)
    evidence = np.repeat(other[:, None], ink.shape[1], 1)
    evidence[cells, printed] = hit
    # A tick must not talk us out of a digit that is too high, nor out of a correction. But under
    # a 1 there is no other digit to correct, and a long upstroke looks like a 4 or a 7.
    odd = np.sqrt(hit * np.maximum(hit, other)) * np.where(printed == 1, _ONLY_A_1**ticked, 1)
    too_high = np.array([[bool(v) and not fits(v or 0, n) for v in (*VALUES, 0)] for n in printed])
    slip = odd[:, None] * np.where(ink > 0.4, 1, _SLIP)
    evidence[:, -1] = odd * _CORRECTION
    return np.where(too_high, slip, evidence)


def by_twins(weights: Array, shapes: Array) -> Array:
    """How much each cell looks like the others in which this player surely wrote each value."""
    unit = shapes / (np.linalg.norm(shapes, axis=1, keepdims=True) + 1e-9)
    alike = np.exp((unit @ unit.T - 1) / _ALIKE) * (1 - np.eye(len(unit)))
    sure = shares(weights) > 0.95
    sure[:, VALUES.index(OPEN) :] = False
    return np.asarray(1 + _TWIN * (alike[:, :, None] * sure).max(1))


def shares(weights: Array) -> Array:
    return np.asarray(weights / weights.sum(-1, keepdims=True))


def _others(shown: Array) -> Array:
    """For each cell, how many of the other cells show this."""
    return np.asarray(shown.sum() - shown)


def _scaled(probability: Array, factor: Array | float) -> Array:
    """The probability with its odds multiplied by the factor."""
    return np.asarray(probability * factor / (probability * factor + 1 - probability))
