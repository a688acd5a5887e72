"""From what the networks see to a legal sheet, and to how sure we are of each of its cells."""

from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np

from sheetgen.game import COLUMNS, OPEN, STRUCK, Layout, Row
from sheetgen.game.rows import is_complete, row_faults, sheet_faults
from sheetgen.scan.evidence import VALUES, by_ink, by_place, by_twins, shares
from sheetgen.scan.network import DIE_STRUCK, die_states
from sheetgen.scan.views import Array

# A cell is asked about below this confidence. ``python -m tools.training.threshold`` chooses it.
THRESHOLD = 0.85

_OPEN = VALUES.index(OPEN)

_CLEAR = 0.85  # a value with this share by the ink alone is clearly written
_BROKEN_ORDER = 0.1  # the factor on a value that the rules forbid beside the other cells


@dataclass(frozen=True)
class BestGuess:
    """Arrays go by row and column. ``odds`` has a share for each of ``VALUES`` and a muddle."""

    cells: tuple[Row, ...]
    confidence: Array
    clear: Array  # the index of the value that the ink leaves no doubt about, or -1
    odds: Array


def judge(layout: Layout, writing: Array, heads: Array, shapes: Array | None = None) -> BestGuess:
    """``writing`` and ``heads`` hold the networks' answers for every cell, in reading order.

    What the rules forbid is never the best guess, but it keeps its weight: a clear 5 under a
    printed 4 must become a question, and not a confident 3.
    """
    printed, grid = np.ravel(layout.rows), (len(layout.rows), COLUMNS, -1)
    ticked, die_struck = heads[:, 1::2].sum(1), die_states(heads)[:, DIE_STRUCK]
    ink = by_ink(writing, heads)
    place = by_place(ink, ticked, printed)
    weights = ink * place
    if shapes is not None:
        weights *= by_twins(ink, place, shapes)
    cells = _likeliest_legal(layout, weights.reshape(grid))
    chosen = np.array([VALUES.index(cell) for row in cells for cell in row])
    weights[:, :-1] *= _order_evidence(layout, cells)
    odds = shares(weights)
    confidence = odds[np.arange(len(chosen)), chosen]
    no_hit = (chosen != printed) | (ink.argmax(1) == _OPEN)
    confidence[(ticked > 0.9) & no_hit & (die_struck < 0.5)] = 0
    clear = np.where(ink[:, :-1].max(1) > _CLEAR, ink.argmax(1), -1)
    clear[(clear == _OPEN) & (ticked > 0.5)] = -1
    return BestGuess(
        cells, confidence.reshape(grid[:2]), clear.reshape(grid[:2]), odds.reshape(grid)
    )


def _likeliest_legal(layout: Layout, weights: Array) -> tuple[Row, ...]:
    """The likeliest legal sheet: complete rows, at most one unfinished row, and empty rows."""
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
    return [(totals[pick], tuple(VALUES[value] for value in rows[pick])) for pick in picks]


@cache
def _row_shapes() -> tuple[Array, Array]:
    """Every legal pattern of struck, written (1) and open cells, and which are complete.

    The empty row comes last.
    """
    rows = product((STRUCK, 1, OPEN), repeat=COLUMNS)
    legal = [row for row in rows if not any(row_faults((1,) * COLUMNS, row))]
    shapes = np.array([[VALUES.index(cell) for cell in row] for row in legal])
    return shapes, np.array([is_complete(row) for row in legal])


def _order_evidence(layout: Layout, cells: tuple[Row, ...]) -> Array:
    """For each cell, whether the other cells allow it to be struck, written or open."""
    evidence = np.ones((len(cells), COLUMNS, len(VALUES)))
    for row, column in np.ndindex(len(cells), COLUMNS):
        for value, alike in ((STRUCK, slice(1)), (1, slice(1, _OPEN)), (OPEN, slice(_OPEN, None))):
            changed = (*cells[row][:column], value, *cells[row][column + 1 :])
            if any(sheet_faults(layout, (*cells[:row], changed, *cells[row + 1 :]))):
                evidence[row, column, alike] = _BROKEN_ORDER
    return evidence.reshape(-1, len(VALUES))
