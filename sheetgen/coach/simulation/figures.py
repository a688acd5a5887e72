"""Averages with confidence intervals. Only counts are kept, so more games take no more memory."""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist

import numpy as np

from sheetgen.coach.solver.states import Floats, Ints

CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


@dataclass(frozen=True)
class Interval:
    mean: float
    low: float
    high: float


@dataclass
class Counts:
    """How often each whole number came up."""

    of: Counter[int] = field(default_factory=Counter)

    def add(self, values: Ints) -> None:
        found, counts = np.unique(values, return_counts=True)
        self.of.update(dict(zip(found.tolist(), counts.tolist(), strict=True)))

    @property
    def mean(self) -> float:
        return sum(value * count for value, count in self.of.items()) / self.of.total()

    @property
    def deviation(self) -> float:
        mean = self.mean
        squares = sum((value - mean) ** 2 * count for value, count in self.of.items())
        return sqrt(squares / (self.of.total() - 1))

    @property
    def interval(self) -> Interval:
        """Student's interval for the mean. The series for t needs ten values or more."""
        freedom = self.of.total() - 1
        t = (
            _Z
            + (_Z**3 + _Z) / (4 * freedom)
            + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)
        )
        margin = t * self.deviation / sqrt(self.of.total())
        return Interval(self.mean, self.mean - margin, self.mean + margin)

    def as_dict(self) -> dict[str, object]:
        return {
            **vars(self.interval),
            "deviation": self.deviation,
            "min": min(self.of),
            "max": max(self.of),
            "counts": {str(value): self.of[value] for value in sorted(self.of)},
        }


@dataclass
class Wins:
    """Games and wins. Those who tie for first place share one win."""

    games: int = 0
    wins: float = 0.0

    def add(self, shares: Floats) -> None:
        self.games += len(shares)
        self.wins += float(shares.sum())

    @property
    def interval(self) -> Interval:
        """Wilson's interval for the rate. Shared wins make it a little wider than it need be."""
        rate, weight = self.wins / self.games, _Z**2 / self.games
        middle = (rate + weight / 2) / (1 + weight)
        margin = sqrt(weight * rate * (1 - rate) + weight**2 / 4) / (1 + weight)
        return Interval(
            rate, min(max(middle - margin, 0), rate), max(min(middle + margin, 1), rate)
        )

    def as_dict(self) -> dict[str, object]:
        return {"games": self.games, "wins": self.wins, "win_rate": vars(self.interval)}
