"""Settling doubts with the dice of the game. A clear digit is never touched."""

import numpy as np

from sheetgen.game import Cell
from sheetgen.game.reach import Turns, fitting_values, have_colours_of
from sheetgen.scan.evidence import VALUES, shares
from sheetgen.scan.judge import THRESHOLD
from sheetgen.scan.reading import Doubt, Reading
from sheetgen.scan.views import Array

_MISCOPIED = 0.02  # the factor on the odds of a value that the dice rule out
_POSSIBLE = 0.002  # a value with lower odds is ignored when other cells are fitted to the dice
_TRACE = 0.05  # the least share of a value for an overwritten cell to be read as that value


def in_own_colours(turns: Turns, reading: Reading) -> Turns:
    """The dice under the sheet's colour ids. Stand-ins follow the order of the dice."""
    if not reading.own_colours:
        return turns
    return [dict(zip(reading.sheet.layout.colour_ids, f.values(), strict=True)) for f in turns]


def settled(reading: Reading, turns: Turns | None) -> Reading:
    """The reading without the doubts that the dice decide. Dice that do not fit decide nothing."""
    turns = in_own_colours(turns or (), reading)
    if not turns or not have_colours_of(turns, reading.sheet.layout):
        return reading
    while (better := _one_settled(reading, turns)) is not None:
        reading = better
    return reading


def _one_settled(reading: Reading, turns: Turns) -> Reading | None:
    """Settle the surest doubt, which narrows the others. None if the dice decide no doubt."""
    possible = {doubt.place: _possible(doubt) for doubt in reading.unsure}
    fitting = fitting_values(reading.sheet, turns, possible)
    odds = [
        (_odds(doubt, fitting[doubt.place]), doubt.place)
        for doubt in reading.unsure
        if doubt.odds and not doubt.clear and fitting[doubt.place]
    ]
    for own, place in sorted(odds, key=lambda pair: -pair[0][:-1].max()):
        value = VALUES[int(own[:-1].argmax())]
        better = reading.answered({place: value})
        if own[:-1].max() >= THRESHOLD and value in fitting[place] and not better.card.slips:
            return better
    return None


def _possible(doubt: Doubt) -> list[Cell]:
    if not doubt.odds or doubt.odds[-1] > _TRACE:
        return list(VALUES)
    return [value for value, odds in zip(VALUES, doubt.odds, strict=False) if odds > _POSSIBLE]


def _odds(doubt: Doubt, fitting: list[Cell]) -> Array:
    """The doubt's odds, given the values that the dice allow.

    A muddle is a cell that was written over. It counts for the one value that fits the dice, if
    the ink hints at that value too.
    """
    odds, muddle = np.array(doubt.odds[:-1]), doubt.odds[-1]
    fits = np.array([value in fitting for value in VALUES])
    hinted = fits & (shares(odds) > _TRACE)
    odds *= np.where(fits, 1, _MISCOPIED)
    if hinted.any() and len(fitting) == 1:
        odds[hinted], muddle = odds[hinted] + muddle, muddle * _MISCOPIED
    return shares(np.append(odds, muddle))
