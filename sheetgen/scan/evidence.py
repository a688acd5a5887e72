"""The evidence for each value of a cell: its ink, its tick, its number and the player's habits.

Each kind of evidence gives a weight for every value, and ``judge`` multiplies them. A *muddle* is
ink that is no single value, such as a digit written over another.
"""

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
    die_states,
)
from sheetgen.scan.views import Array

# A cell's weights have a column for each of these values, and a last one for a muddle.
VALUES: tuple[Cell, ...] = (STRUCK, 1, 2, 3, 4, 5, 6, OPEN)

# The network is too sure of unknown hands, and has seen twice as many 1s as other digits.
_SOFTENING = 0.75  # its probabilities are raised to this power, which evens them out
_ONE_FACTOR = 0.7  # the factor on its probability of a 1
# The least and the most weight of a slash as a strike. It rises if the player's other strikes are
# slashes too, and falls if they are of another kind.
_SLASH_WEIGHTS = 0.15, 3

_HIT_FACTOR = 2.3  # an exact hit is this many times as likely as the digit below it
_LOWER_FACTOR = 0.75  # the factor for each further point below the printed number
_STRAY_TICKS = 0.02  # the share of cells that are ticked without being a hit
_MOST_TICKED = 0.92  # the highest share of hits that any player is expected to tick
_TOO_HIGH_FACTOR = 0.1  # the factor on a digit above the printed number, unless the ink favours it
_MUDDLE_FACTOR = 0.6  # the factor on a muddle
_TICKED_1_FACTOR = 0.01  # a further factor on both, in a ticked cell with a printed 1

_TWIN_CHANCE = 0.95  # the chance that two cells with equal shapes hold the same value
_TWIN_FALLOFF = 0.1  # that chance falls to 1/e where the shapes' cosine is this much below 1


def by_ink(writing: Array, heads: Array) -> Array:
    """Each value's share by the ink alone, given how this player strikes elsewhere."""
    writing = shares(
        writing**_SOFTENING * np.where(np.arange(WRITING_CLASSES) == 1, _ONE_FACTOR, 1)
    )
    die = die_states(heads)
    struck_dice = die[:, DIE_STRUCK] > 0.9
    # Slanted 1s look like a habit of slashes, so a strike of another kind counts for more.
    slashes = _others(writing[:, SLASHED])
    otherwise = _others((writing[:, CROSSED] > 0.8) | struck_dice)
    slash_habit = np.clip((1 + 7 * slashes) / (1 + slashes + 4 * otherwise), *_SLASH_WEIGHTS)
    # A stroke on a dark die can hardly be seen, so it counts mainly if other dice are struck too.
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
    evidence[:, 1:7] *= _LOWER_FACTOR ** np.maximum(printed[:, None] - np.arange(2, 8), 0)
    evidence[cells, printed] = hit * _HIT_FACTOR
    # A tick must not outweigh a digit that is too high, nor a muddle: both need a question. A
    # ticked cell with a printed 1 is the exception, since a 1 with a long upstroke looks like a 4
    # or a 7, and no other digit can stand there.
    odd = np.sqrt(hit * np.maximum(hit, other)) * np.where(
        printed == 1, _TICKED_1_FACTOR**ticked, 1
    )
    too_high = np.array([[not fits(value or 0, n) for value in (*VALUES, OPEN)] for n in printed])
    slip = odd[:, None] * np.where(ink > 0.4, 1, _TOO_HIGH_FACTOR)
    evidence[:, -1] = odd * _MUDDLE_FACTOR
    return np.where(too_high, slip, evidence)


def by_twins(ink: Array, place: Array, shapes: Array) -> Array:
    """Evidence from each cell's twin: the other cell whose ink has the most similar shape.

    ``place`` is the result of ``by_place``. If a tick shows that one oddly written digit is a 1,
    its twin is likely a 1 too. Having a twin speaks against a muddle.
    """
    unit = shapes / (np.linalg.norm(shapes, axis=1, keepdims=True) + 1e-9)
    same = _TWIN_CHANCE * np.exp((unit @ unit.T - 1) / _TWIN_FALLOFF) * (1 - np.eye(len(unit)))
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
