"""What speaks for each value of a cell: its ink, its tick, its number and the player's habits."""

import numpy as np

from sheetgen.game import OPEN, STRUCK, Cell
from sheetgen.game.rows import fits
from sheetgen.scan.network import (
    CROSSED,
    DIE_STRUCK,
    DIE_WRITTEN_ON,
    EMPTY,
    MUDDLED,
    SLASHED,
    WRITING_CLASSES,
)
from sheetgen.scan.views import Array

# A cell's weights have a column for each of these values, and a last one for "none of them".
VALUES: tuple[Cell, ...] = (STRUCK, 1, 2, 3, 4, 5, 6, OPEN)

# The network is too sure of unknown hands, and has seen twice as many 1s as other digits.
_HUMILITY = 0.75  # the power to which its answers are raised
_ONES = 0.7
_SLASH_HABIT = 0.15, 3  # the weight of a slash, where the player strikes otherwise and strikes so

_HIT = 2.3  # times as likely as the digit below it
_LOWER = 0.75  # what is left with each further point that a player would give away
_STRAY_TICKS = 0.02  # the share of cells that are ticked without being a hit
_MOST_TICKED = 0.92  # the share of hits, even for a player who has not forgotten one yet
_SLIP = 0.1  # what is left of a digit that is too high, unless the ink favours it
_CORRECTION = 0.6  # what is left of a muddle
_ONLY_A_1 = 0.01  # what is left of both beside the tick under a printed 1

_SAME = 0.95  # how surely equal shapes are the same value
_ALIKE = 0.1  # shapes whose cosine is so much below 1 still count a third as much


def by_ink(writing: Array, heads: Array) -> Array:
    """Each value's share by the ink alone, given how this player strikes elsewhere."""
    writing = shares(writing**_HUMILITY * np.where(np.arange(WRITING_CLASSES) == 1, _ONES, 1))
    die = heads.reshape(-1, 3, 2).sum(2)
    struck_dice = die[:, DIE_STRUCK] > 0.9
    # Slanted 1s look like a habit of slashes, so a strike of another kind counts for more.
    slashes = _others(writing[:, SLASHED])
    otherwise = _others((writing[:, CROSSED] > 0.8) | struck_dice)
    slash_habit = np.clip((1 + 7 * slashes) / (1 + slashes + 4 * otherwise), *_SLASH_HABIT)
    # A stroke on a dark die can hardly be seen, so it is assumed only where the habit shows.
    on_die = _scaled(die[:, DIE_STRUCK], np.where(_others(struck_dice), 3, 0.1))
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
    evidence[:, 1:7] *= _LOWER ** np.maximum(printed[:, None] - np.arange(2, 8), 0)
    evidence[cells, printed] = hit * _HIT
    # A tick must not talk us out of a digit that is too high, nor out of a correction. But under
    # a 1 there is no other digit to correct, and a long upstroke looks like a 4 or a 7.
    odd = np.sqrt(hit * np.maximum(hit, other)) * np.where(printed == 1, _ONLY_A_1**ticked, 1)
    too_high = np.array([[not fits(value or 0, n) for value in (*VALUES, OPEN)] for n in printed])
    slip = odd[:, None] * np.where(ink > 0.4, 1, _SLIP)
    evidence[:, -1] = odd * _CORRECTION
    return np.where(too_high, slip, evidence)


def by_twins(ink: Array, place: Array, shapes: Array) -> Array:
    """What the places of other cells say, as far as the player wrote the same shape in them.

    An odd 1 that its tick has settled so vouches for its twin. No correction has a twin.
    """
    unit = shapes / (np.linalg.norm(shapes, axis=1, keepdims=True) + 1e-9)
    same = _SAME * np.exp((unit @ unit.T - 1) / _ALIKE) * (1 - np.eye(len(unit)))
    same *= ink[:, VALUES.index(OPEN)] < 0.3  # all empty boxes look alike
    said = place / (ink * place).sum(1, keepdims=True)
    said[:, -1] = 0
    twin = same.argmax(1)
    share = same.max(1, keepdims=True)
    return np.asarray(1 - share + share * said[twin])


def shares(weights: Array) -> Array:
    return np.asarray(weights / weights.sum(-1, keepdims=True))


def _others(shown: Array) -> Array:
    """For each cell, how many of the other cells show this."""
    return np.asarray(shown.sum() - shown)


def _scaled(probability: Array, factor: Array | float) -> Array:
    """The probability with its odds multiplied by the factor."""
    return np.asarray(probability * factor / (probability * factor + 1 - probability))
