"""From what the networks see to a legal sheet, and to how sure we are of each of its cells."""

from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np

from sheetgen.game import COLUMNS, OPEN, STRUCK, Cell, Layout, Row
from sheetgen.game.rows import fits, is_complete, row_faults, sheet_faults
from sheetgen.scan.network import CROSSED, DIE_STRUCK, DIE_WRITTEN_ON, EMPTY, MUDDLED, SLASHED
from sheetgen.scan.views import Array

# A cell is asked about below this confidence. ``python -m training.threshold`` chooses it.
THRESHOLD = 0.89

# A cell's weights have a column for each of these values, and a last one for "none of them".
_VALUES: tuple[Cell, ...] = (STRUCK, 1, 2, 3, 4, 5, 6, OPEN)
_OPEN = _VALUES.index(OPEN)

_STRAY_TICKS = 0.02  # the share of cells that are ticked without being a hit
_BROKEN_ORDER = 0.1  # what is left of a reading that the other cells rule out


@dataclass(frozen=True)
class BestGuess:
    cells: tuple[Row, ...]
    confidence: Array  # by row and column


def judge(layout: Layout, writing: Array, heads: Array) -> BestGuess:
    """``writing`` and ``heads`` hold the two networks' answers for every cell, in reading order.

    What the rules forbid is never the best guess, but it keeps its weight: a clear 5 under a
    printed 4 must become a question, and not a confident 3.
    """
    printed = np.ravel(layout.rows)
    die = heads.reshape(-1, 3, 2).sum(2)
    ticked = heads[:, 1::2].sum(1)
    weights = _weights(writing, die)
    weights *= _tick_evidence(weights, ticked, printed)
    cells = _likeliest_legal(layout, weights.reshape(len(layout.rows), COLUMNS, -1))
    chosen = np.array([_VALUES.index(cell) for row in cells for cell in row])
    weights[:, :-1] *= _order_evidence(layout, cells)
    confidence = weights[np.arange(len(chosen)), chosen] / weights.sum(1)
    confidence[(ticked > 0.9) & (chosen != printed) & (die[:, DIE_STRUCK] < 0.5)] = 0
    return BestGuess(cells, confidence.reshape(-1, COLUMNS))


def _others(shown: Array) -> Array:
    """For each cell, how many of the other cells show this."""
    return np.asarray(shown.sum() - shown)


def _weights(writing: Array, die: Array) -> Array:
    """Each value's weight by the ink alone, given how this player strikes elsewhere."""
    slashes, crosses = _others(writing[:, SLASHED]), _others(writing[:, CROSSED] > 0.8)
    slash_habit = np.clip((1 + 7 * slashes) / (1 + slashes + crosses), 0.3, 5)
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
    return np.asarray(np.column_stack([struck, digits, empty * (1 - on_die), muddled]) + 1e-9)


def _scaled(probability: Array, factor: Array | float) -> Array:
    """The probability with its odds multiplied by the factor."""
    return np.asarray(probability * factor / (probability * factor + 1 - probability))


def _tick_evidence(weights: Array, ticked: Array, printed: Array) -> Array:
    """How well each value explains the tick box, given how often this player ticks a hit."""
    hits = weights[np.arange(len(printed)), printed] > 0.8 * weights.sum(1)
    habit = (_others(hits & (ticked > 0.5)) + 0.5) / (_others(hits) + 1.5)
    on_hit = np.minimum(habit, 0.85)
    hit, other = (ticked * rate + (1 - ticked) * (1 - rate) for rate in (on_hit, _STRAY_TICKS))
    evidence = np.repeat(other[:, None], weights.shape[1], 1)
    evidence[np.arange(len(printed)), printed] = hit
    # A tick must not talk us out of a digit that is too high, nor out of a correction.
    doubtful = np.array([[v is not OPEN and not fits(v, n) for v in _VALUES] for n in printed])
    doubtful = np.column_stack([doubtful, np.ones(len(printed), bool)])
    return np.where(doubtful, np.sqrt(hit * np.maximum(hit, other))[:, None], evidence)


def _likeliest_legal(layout: Layout, weights: Array) -> tuple[Row, ...]:
    """Try each row as the one that the player has got to."""
    options = [_row_options(*row) for row in zip(layout.rows, np.log(weights), strict=True)]
    sheets = [
        [
            row[0 if index < reached else 1 if index == reached else 2]
            for index, row in enumerate(options)
        ]
        for reached in range(len(options))
    ]
    best = max(sheets, key=lambda rows: sum(fit for fit, _ in rows))
    return tuple(row for _, row in best)


def _row_options(numbers: tuple[int, ...], fit: Array) -> list[tuple[float, Row]]:
    """The best complete row, the best legal row and the empty row, each with its log weight."""
    digits = [
        1 + int(fit[column, 1 : number + 1].argmax()) for column, number in enumerate(numbers)
    ]
    shapes, complete = _row_shapes()
    rows = np.where(shapes == 1, digits, shapes)
    totals = fit[np.arange(COLUMNS), rows].sum(1)
    picks = (np.where(complete, totals, -np.inf).argmax(), totals.argmax(), -1)
    return [(totals[pick], tuple(_VALUES[value] for value in rows[pick])) for pick in picks]


@cache
def _row_shapes() -> tuple[Array, Array]:
    """Every legal row with 1 for any digit, the empty one last, and which of them are complete."""
    rows = product((STRUCK, 1, OPEN), repeat=COLUMNS)
    legal = [row for row in rows if not any(row_faults((1,) * COLUMNS, row))]
    shapes = np.array([[_VALUES.index(cell) for cell in row] for row in legal])
    return shapes, np.array([is_complete(row) for row in legal])


def _order_evidence(layout: Layout, cells: tuple[Row, ...]) -> Array:
    """For each cell, whether the other cells allow it to be struck, written or open."""
    evidence = np.ones((len(cells), COLUMNS, len(_VALUES)))
    for row, column in np.ndindex(len(cells), COLUMNS):
        for value, alike in ((STRUCK, slice(1)), (1, slice(1, _OPEN)), (OPEN, slice(_OPEN, None))):
            changed = (*cells[row][:column], value, *cells[row][column + 1 :])
            if any(sheet_faults(layout, (*cells[:row], changed, *cells[row + 1 :]))):
                evidence[row, column, alike] = _BROKEN_ORDER
    return evidence.reshape(-1, len(_VALUES))
