"""A sheet as one number.

All that matters for the rest of a sheet is its current row, that row's open cells and its hits.
A set of cells is a mask with bit 0 for the leftmost cell. Within a row, the state is
``mask * HIT_COUNTS + hits``. On a sheet, ``ROW_STATES`` is added for every complete row.
"""

import numpy as np
from numpy.typing import NDArray

from sheetgen.game import COLUMNS, OPEN, Layout, Sheet, score_row

Floats = NDArray[np.floating]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]

MASKS = 1 << COLUMNS
HIT_COUNTS = COLUMNS + 1
ROW_STATES = MASKS * HIT_COUNTS
ROW_START = (MASKS - 1) * HIT_COUNTS

BITS = 1 << np.arange(COLUMNS)
CELLS = (np.arange(MASKS)[:, None] & BITS > 0).astype(np.intp)  # [mask, column]
SIZE = CELLS.sum(axis=1)

# Every cell is filled, open, or open with its die locked: ``lock_index`` counts in base three.
LOCK_STATES = 3**COLUMNS
_TERNARY = CELLS @ 3 ** np.arange(COLUMNS)


def lock_index(mask: Ints | int, locked: Ints) -> Ints:
    index: Ints = _TERNARY[mask] + _TERNARY[locked & mask]
    return index


def columns_of(mask: int) -> list[int]:
    return [column for column in range(COLUMNS) if mask >> column & 1]


def subsets_of(mask: int) -> Ints:
    """Every mask within this one, rising from the empty one."""
    return np.flatnonzero(np.arange(MASKS) & ~mask == 0)


def bonuses(layout: Layout) -> Ints:
    """The bonus for each number of hits, from none."""
    return np.array([layout.bonus_for(hits) for hits in range(HIT_COUNTS)])


def finished_state(layout: Layout) -> int:
    """The state of a full sheet: the start of a row that is not there."""
    return len(layout.rows) * ROW_STATES + ROW_START


def state_of(sheet: Sheet) -> int:
    """The state of a sheet that is not yet full."""
    row = sheet.current_row
    cells = sheet.cells[row]
    mask = sum(1 << column for column, cell in enumerate(cells) if cell is OPEN)
    return row * ROW_STATES + mask * HIT_COUNTS + score_row(sheet.layout, row, cells).hits


def split(states: Ints) -> tuple[Ints, Ints, Ints]:
    """The row, the mask of open cells and the hits of each state."""
    rows, rest = np.divmod(states, ROW_STATES)
    masks, hits = np.divmod(rest, HIT_COUNTS)
    return rows, masks, hits
