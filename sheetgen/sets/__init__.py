"""Arranging colours into a set of sheets, and checking a set."""

from sheetgen.sets.arrange import MAX_SEED_DIGITS, MAX_SHEETS, arrange, sheet_id, sheet_index
from sheetgen.sets.check import Distance, distance, set_faults, set_warnings
from sheetgen.sets.sheet_set import SheetSet

__all__ = [
    "MAX_SEED_DIGITS",
    "MAX_SHEETS",
    "Distance",
    "SheetSet",
    "arrange",
    "distance",
    "set_faults",
    "set_warnings",
    "sheet_id",
    "sheet_index",
]
