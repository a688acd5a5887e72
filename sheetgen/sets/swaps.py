"""Improving a seating by swapping two players within a round: a tabu search."""

from collections.abc import Sequence
from itertools import combinations, product
from math import inf
from random import Random
from typing import TypeVar

T = TypeVar("T")

Round = list[list[int]]  # the players at each table
_Swap = tuple[int, int, list[int], int, list[int]]  # added cost, player, table, player, table

# Work is counted in seats looked at, never in seconds, so that a seed gives the same everywhere.
_MOST_WORK = 900_000
_STEP_WORK = 40
_UPHILL_CHANCE = 0.1  # the chance of making a swap that adds a repeat, to get out of a dead end
_REPEAT_COST = 1000  # a third meeting costs one more, which spreads repeats over different pairs


def shuffled(items: Sequence[T], rng: Random) -> list[T]:
    """Shuffled by ``Random.random``, the one method that every Python keeps the same."""
    return sorted(items, key=lambda _: rng.random())


def swapped(rounds: list[Round], fewest: int, rng: Random) -> list[Round]:
    """The best seating found from this one, stopping at ``fewest`` repeats. Round 1 stays."""
    search = _Search(rounds, rng)
    best, least = _copied(search.rounds), search.cost
    while search.repeats > fewest and search.work < _MOST_WORK:
        search.step(least)
        if search.cost < least:
            best, least = _copied(search.rounds), search.cost
    return best


class _Search:
    def __init__(self, rounds: list[Round], rng: Random) -> None:
        self.rounds, self.rng = _copied(rounds), rng
        players = range(sum(map(len, rounds[0])))
        self.met = [[0 for _ in players] for _ in players]
        self.next_costs = [[0 for _ in players] for _ in players]  # what one more meeting adds
        self.last_costs = [[0 for _ in players] for _ in players]  # what one fewer saves
        self.barred_until = [[0 for _ in players] for _ in rounds]
        self.cost = self.repeats = self.work = self.steps = 0
        for one in rounds:
            for table in one:
                for player, other in combinations(table, 2):
                    self._meet(player, other, 1)

    def step(self, least: int) -> None:
        """Make the best swap in some round. One that adds a repeat is made only now and then."""
        self.steps += 1
        number = self._pick(range(1, len(self.rounds)))
        if not (swaps := self._best_swaps(number, least - self.cost)):
            return
        change, player, here, other, there = self._pick(swaps)
        if change > _REPEAT_COST / 2 and self.rng.random() > _UPHILL_CHANCE:
            return
        for leaving, table, coming in ((player, here, other), (other, there, player)):
            table.remove(leaving)
            for neighbour in table:
                self._meet(leaving, neighbour, -1)
                self._meet(coming, neighbour, 1)
            table.append(coming)
            self.barred_until[number][leaving] = self.steps + self._pick(
                range(2 * len(self.rounds))
            )

    def _best_swaps(self, number: int, record: int) -> list[_Swap]:
        """The cheapest swaps in round ``number`` that move a player who has a repeat there.

        A player who moved lately is barred, unless the swap changes the cost by less than
        ``record``, which makes the best seating so far.
        """
        tables, next_costs = self.rounds[number], self.next_costs
        free = [until < self.steps for until in self.barred_until[number]]
        saved = {p: sum(map(self.last_costs[p].__getitem__, one)) for one in tables for p in one}
        self.work += _STEP_WORK + 2 * len(saved)
        best: list[_Swap] = []
        least = inf
        for here in tables:
            if not (movers := [player for player in here if saved[player]]):
                continue
            joining = list(map(sum, zip(*(next_costs[player] for player in here), strict=True)))
            self.work += len(saved) * (1 + len(movers))
            for player, there in product(movers, (one for one in tables if one is not here)):
                costs = next_costs[player]
                moved = sum(map(costs.__getitem__, there)) - saved[player]
                for other in there:
                    change = moved + joining[other] - saved[other] - 2 * costs[other]
                    if change <= least and (change < record or (free[player] and free[other])):
                        best = best if change == least else []
                        best.append((change, player, here, other, there))
                        least = change
        return best

    def _pick(self, items: Sequence[T]) -> T:
        return items[int(self.rng.random() * len(items))]

    def _meet(self, player: int, other: int, more: int) -> None:
        """Count one meeting more (1) or fewer (-1), and update the costs."""
        before = self.met[player][other]
        met = before + more
        self.cost += more * _cost(min(met, before))
        self.repeats += more * (min(met, before) > 0)
        for a, b in ((player, other), (other, player)):
            self.met[a][b] = met
            self.next_costs[a][b], self.last_costs[a][b] = _cost(met), _cost(met - 1)


def _cost(earlier: int) -> int:
    """What a meeting costs after so many earlier ones."""
    return _REPEAT_COST + earlier - 1 if earlier > 0 else 0


def _copied(rounds: list[Round]) -> list[Round]:
    return [[list(table) for table in one] for one in rounds]
