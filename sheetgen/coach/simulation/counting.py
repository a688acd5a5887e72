"""Many games of a layout, counted by seat, by order of throwing and by sheet."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from sheetgen.coach.players.roster import strategy
from sheetgen.coach.simulation.batch import play
from sheetgen.coach.simulation.figures import CONFIDENCE, Counts, Wins
from sheetgen.coach.solver.states import Ints
from sheetgen.errors import BadInput
from sheetgen.game import MAX_PLAYERS, Layout
from sheetgen.locales import msg
from sheetgen.sets import arrange, sheet_id

MIN_GAMES = 10
MAX_GAMES = 100_000_000


class Simulation:
    """The results of many games. A seat keeps its strategy, and the seats take turns to start."""

    def __init__(self, layout: Layout, strategies: Sequence[str], seed: int) -> None:
        self.layout, self.strategies, self.seed = layout, tuple(strategies), seed
        self.turns = Counts()
        self.scores = [Counts() for _ in strategies]
        self.by_seat = [Wins() for _ in strategies]
        self.by_order = [Wins() for _ in strategies]  # index 0 is whoever threw first
        self._by_sheet: defaultdict[str, Wins] = defaultdict(Wins)

    @property
    def games(self) -> int:
        return self.turns.of.total()

    @property
    def by_sheet(self) -> dict[str, Wins]:
        return dict(sorted(self._by_sheet.items()))

    def add(self, dealt: Ints, first: int, scores: Ints, turns: Ints) -> None:
        """Count games that ended with these [game, seat] scores."""
        winners = scores == scores.max(axis=1, keepdims=True)
        shares = winners / winners.sum(axis=1, keepdims=True)
        self.turns.add(turns)
        for seat in range(len(self.strategies)):
            self.scores[seat].add(scores[:, seat])
            self.by_seat[seat].add(shares[:, seat])
            self.by_order[(seat - first) % len(self.strategies)].add(shares[:, seat])
        for sheet in np.unique(dealt).tolist():
            self._by_sheet[sheet_id(sheet)].add(shares[dealt == sheet])

    def as_dict(self) -> dict[str, Any]:
        """The shape that ``simulate --json`` prints."""
        seats = zip(self.strategies, self.scores, self.by_seat, strict=True)
        return {
            "layout": self.layout.name,
            "rerolls": self.layout.rerolls,
            "games": self.games,
            "seed": self.seed,
            "confidence": CONFIDENCE,
            "turns": self.turns.as_dict(),
            "seats": [
                {"seat": seat, "strategy": name, **wins.as_dict(), "score": scores.as_dict()}
                for seat, (name, scores, wins) in enumerate(seats, 1)
            ],
            "order": [{"order": n, **wins.as_dict()} for n, wins in enumerate(self.by_order, 1)],
            "sheets": [{"sheet": id, **wins.as_dict()} for id, wins in self.by_sheet.items()],
        }


def simulate(
    layout: Layout,
    strategies: Sequence[str],
    games: int,
    *,
    seed: int = 0,
    progress: Callable[[int, int], object] = lambda done, games: None,
) -> Simulation:
    """Play games with a strategy for each seat, on sheets dealt by lot from the standard six."""
    seats = len(strategies)
    if not 1 <= seats <= MAX_PLAYERS:
        raise BadInput(msg("game.player_count", count=seats, most=MAX_PLAYERS))
    if not MIN_GAMES <= games <= MAX_GAMES:
        raise BadInput(msg("coach.game_count", count=games, least=MIN_GAMES, most=MAX_GAMES))
    players = [strategy(name, layout, seats) for name in strategies]
    sheets, simulation = arrange(layout).sheets, Simulation(layout, strategies, seed)
    rng = np.random.default_rng([abs(seed), int(seed < 0)])
    for first, size in _batches(games, seats, min(player.batch for player in players)):
        dealt = rng.permuted(np.tile(np.arange(len(sheets)), (size, 1)), axis=1)[:, :seats]
        scores, turns = np.zeros_like(dealt), np.zeros(size, dtype=np.intp)
        for turn in play(sheets, dealt, players, first, rng):
            scores[turn.games] = turn.scores
            turns[turn.games] += 1
        simulation.add(dealt, first, scores, turns)
        progress(simulation.games, games)
    return simulation


def _batches(games: int, seats: int, most: int) -> Iterator[tuple[int, int]]:
    """For each batch, the seat that starts and the number of games. All start equally often."""
    for first in range(seats):
        share = len(range(first, games, seats))
        for done in range(0, share, most):
            yield first, min(most, share - done)
