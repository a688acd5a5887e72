"""Every way in which the dice of a row's open cells can fall, and the best move for each.

Faces that are too high for their cell count as one, so the classic row has 4,320 throws and not
46,656. Arrays here have a line for each number of hits so far and a column for each throw.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sheetgen.coach.solver.states import HIT_COUNTS, MASKS, SIZE, Floats, Ints, columns_of
from sheetgen.game.dice import LOCKING_FACE
from sheetgen.game.layout import FACES
from sheetgen.game.rows import fits, is_hit

# [locked before, locked after]: the factor by which a reroll is likelier than the same fresh
# throw. It is 6 for each die that was locked, and 0 if such a die would no longer be a 1.
_masks = np.arange(MASKS)
_RELOCK = (_masks[:, None] & ~_masks == 0) * float(len(FACES)) ** SIZE[:, None]


@dataclass(frozen=True)
class Die:
    """The die of one cell. Its last face stands for all that are too high, with -inf points."""

    column: int
    faces: Ints
    points: Floats
    hits: Ints

    @classmethod
    def under(cls, column: int, printed: int) -> "Die":
        faces = [face for face in FACES if fits(face - 1, printed)]
        points = [face if fits(face, printed) else -np.inf for face in faces]
        hits = [int(is_hit(face, printed)) for face in faces]
        return cls(column, np.array(faces), np.array(points, dtype=float), np.array(hits))

    def chances(self, throws: float) -> Floats:
        """The chance of each face, when the die is thrown this often unless it locks."""
        free = (1 - 1 / len(FACES)) ** throws
        other = free / (len(FACES) - 1)
        chances: Floats = np.where(self.faces == LOCKING_FACE, 1 - free, other)
        chances[-1] += 1 - chances.sum()
        return chances


@dataclass(frozen=True)
class BestMoves:
    """For each throw: what the best move is worth, the state after it, and the numbers written."""

    worth: Floats
    after: Ints
    points: Floats


class Throws:
    """All throws of the dice that belong to a row's open cells, which ``mask`` gives."""

    def __init__(self, numbers: Sequence[int], mask: int) -> None:
        self.mask = mask
        self.dice = [Die.under(column, numbers[column]) for column in columns_of(mask)]
        self.hits = np.arange(HIT_COUNTS - len(self.dice))
        self.states = mask * HIT_COUNTS + self.hits
        self.fresh = self.chances(1)
        self.locked = _sums([(die.faces == LOCKING_FACE) << die.column for die in self.dice])

    def chances(self, throws: float) -> Floats:
        """The chance of each throw, when the dice were thrown this often."""
        chances: Floats = np.ones(1)
        for die in self.dice:
            chances = np.outer(chances, die.chances(throws)).ravel()
        return chances

    def best_moves(self, worth_after: Floats) -> BestMoves:
        """The best move for each throw, given what each state of the row is worth afterwards.

        The dice are decided one by one, written or left, which spares trying all their subsets.
        """
        left_open = _sums([np.array([0, 1 << die.column]) for die in self.dice])
        after = left_open * HIT_COUNTS + np.arange(HIT_COUNTS)[:, None]
        worth = np.where(left_open == self.mask, -np.inf, worth_after[after])
        for die in self.dice:
            worth_written, worth_left = _written_or_left(worth, die)
            after_written, after_left = _written_or_left(after, die)
            worth_written += die.points
            write = worth_written > worth_left
            worth = np.where(write, worth_written, worth_left).reshape(len(write), -1)
            after = np.where(write, after_written, after_left).reshape(len(write), -1)
        struck = ((self.mask & (self.mask - 1)) * HIT_COUNTS + self.hits)[:, None]
        after = np.where(worth_after[struck] > worth, struck, after)
        worth = np.maximum(worth_after[struck], worth)
        return BestMoves(worth, after, worth - worth_after[after])

    def reroll_worth(self, standing: Floats, rerolls: int) -> list[Floats]:
        """What a reroll is worth for each mask of locked dice, with 1, 2, ... rerolls left."""
        worths: list[Floats] = []
        for _ in range(rerolls):
            best = np.maximum(standing, worths[-1][:, self.locked]) if worths else standing
            worths.append(self._by_lock(best * self.fresh) @ _RELOCK.T)
        return worths

    def chances_standing(self, standing: Floats, reroll_worths: Sequence[Floats]) -> Floats:
        """The chance that the dice come to stand at each throw, for one who rerolls well."""
        thrown = np.broadcast_to(self.fresh, standing.shape)
        stood = np.zeros(standing.shape)
        for worth in reversed(reroll_worths):
            rerolled = thrown * (worth[:, self.locked] > standing)
            stood += thrown - rerolled
            thrown = (self._by_lock(rerolled) @ _RELOCK)[:, self.locked] * self.fresh
        return stood + thrown

    def _by_lock(self, amounts: Floats) -> Floats:
        """Sum the amounts of all throws that have the same dice locked."""
        return np.array([np.bincount(self.locked, line, MASKS) for line in amounts], dtype=float)


def _sums(parts: Sequence[Ints]) -> Ints:
    """Every sum of one item from each part, the last part changing fastest."""
    sums = np.zeros(1, dtype=np.intp)
    for part in parts:
        sums = np.add.outer(sums, part).ravel()
    return sums


def _written_or_left(table: np.ndarray, die: Die) -> tuple[np.ndarray, np.ndarray]:
    """Split a table on its first undecided die, and add an axis for that die's faces."""
    halves = table.reshape(len(table), 2, -1, 1)
    written = np.where(die.hits, halves[1:, 0], halves[:-1, 0])
    return written, halves[:-1, 1]
