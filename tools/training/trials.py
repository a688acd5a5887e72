"""Whole trials: a game is played, written down, photographed and read."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from sheetgen.errors import BadInput
from sheetgen.game import STRUCK, Sheet
from sheetgen.scan import read_photo
from sheetgen.scan.throws import settled
from sheetgen.sets import arrange
from tools.training import camera, glyphs
from tools.training.hand import any_hand
from tools.training.paper import any_layout, any_options, printed

OVERWRITTEN = 0.02  # of the written digits
COVERED_MARK = 0.25  # of the photos


@dataclass(frozen=True)
class Trial:
    """``overwritten`` and ``upstrokes`` hold cells as (row, column), from 0."""

    sheet: Sheet
    turns: list
    overwritten: frozenset
    upstrokes: frozenset
    photo: bytes


def played(sheet, rng):
    """The sheet at the end of a game, which another player often ends first, and the dice."""
    turns, most = [], rng.integers(2 * len(sheet.cells), 6 * len(sheet.cells)) + 1
    while len(turns) < most and not sheet.finished:
        faces = dict(zip(sheet.layout.colour_ids, rng.integers(1, 7, 6).tolist(), strict=True))
        row = sheet.current_row
        numbers = dict(zip(sheet.colours[row], sheet.layout.rows[row], strict=True))
        good = tuple(c for c in sheet.writable(faces) if numbers[c] - faces[c] <= rng.integers(5))
        sheet = sheet.write(faces, good) if good else sheet.strike()
        turns.append(faces)
    return sheet, turns


def hard_trial(writer, rng, habit=None):
    """Any sheet that we print, in any hand, in a hard photo."""
    sheet, turns = played(arrange(any_layout(rng), 12).sheets[rng.integers(12)], rng)
    paper = printed([sheet], any_options(rng), 10)[0].cut_out(6)
    written = [at for at in np.ndindex(len(sheet.cells), 6) if sheet.cells[at[0]][at[1]]]
    overwritten = frozenset(place for place in written if rng.random() < OVERWRITTEN)
    hand = any_hand(writer, rng)
    drawn = (habit(hand, rng) if habit else hand).fill(paper, sheet, rng, overwritten)
    ones = (place for place in drawn if sheet.cells[place[0]][place[1]] == 1)
    upstrokes = frozenset(place for place in ones if glyphs.has_long_upstroke(drawn[place]))
    if rng.random() < COVERED_MARK:
        camera.cover(paper, paper.boxes.marks[rng.integers(4)].inset(1), rng)
    photo = camera.photograph(paper, camera.hard_shot(rng), rng)
    return Trial(sheet, turns, overwritten, upstrokes, photo)


@dataclass(frozen=True)
class Outcomes:
    """How many sheets were found in how many photos, and some facts for each of their cells."""

    photos: int
    found: int
    right: np.ndarray
    confidence: np.ndarray
    overwritten: np.ndarray
    upstroke: np.ndarray
    struck: np.ndarray
    right_with_throws: np.ndarray
    asked_with_throws: np.ndarray

    def asked(self, threshold):
        return self.confidence < threshold

    def silently_wrong(self, threshold):
        return ~self.right & ~self.asked(threshold)


def run_trials(writers, photos, seed, habits=(None,)):
    """Read so many hard photos. The writers take turns, and so do the habits.

    A habit is a function that changes a ``Hand``, such as ``continental``, or None.
    """
    found, cells = 0, []
    for number in range(photos):
        round_, turn = divmod(number, len(writers))
        rng = np.random.default_rng([seed, number])
        trial = hard_trial(writers[turn], rng, habits[round_ % len(habits)])
        with suppress(BadInput):
            (reading,) = read_photo(trial.photo)
            cells += _compared(trial, reading)
            found += 1
    return Outcomes(photos, found, *map(np.array, zip(*cells, strict=True)))


def _compared(trial, reading):
    truth, read, helped = trial.sheet, reading.sheet, settled(reading, trial.turns)
    if (read.id, read.layout.rows) != (truth.id, truth.layout.rows):
        raise AssertionError(f"Sheet {truth.id} was taken for another one")
    for place in np.ndindex(len(truth.cells), 6):
        row, column = place
        value = truth.cells[row][column]
        yield (
            read.cells[row][column] == value,
            reading.confidence[row][column],
            place in trial.overwritten,
            place in trial.upstrokes,
            value == STRUCK,
            helped.sheet.cells[row][column] == value,
            any(doubt.place == place for doubt in helped.unsure),
        )
