"""Playing many games at once, on arrays. The tests replay these games through ``Game``."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sheetgen.coach.players.position import Position, colours_of
from sheetgen.coach.players.strategies import Strategy
from sheetgen.coach.solver.states import ROW_START, Flags, Ints, finished_state
from sheetgen.game import COLUMNS, Sheet
from sheetgen.game.dice import LOCKING_FACE
from sheetgen.game.layout import FACES


@dataclass(frozen=True)
class PlayedTurn:
    """One turn of the games that were still running."""

    games: Ints  # the indices of those games
    throws: list[tuple[Ints, Ints]]  # for each throw: the games that made it, and their dice
    written: Ints  # [game, seat]: the mask of cells written, or 0 for the strike
    scores: Ints  # [game, seat], after the turn


def play(
    sheets: tuple[Sheet, ...],
    dealt: Ints,
    strategies: Sequence[Strategy],
    first: int,
    rng: np.random.Generator,
) -> Iterator[PlayedTurn]:
    """Play a game for each line of ``dealt``, which says which of the sheets each seat has."""
    layout, games = sheets[0].layout, np.arange(len(dealt))
    states, scores = np.full_like(dealt, ROW_START), np.zeros_like(dealt)
    no_dice = np.zeros((len(dealt), COLUMNS), dtype=np.intp)
    position = Position(layout, colours_of(sheets), dealt, states, scores, no_dice, first)
    while len(games):
        position, throws = _throw(position, strategies[position.active], rng)
        position, written = _move(position, strategies)
        yield PlayedTurn(
            games, [(games[who], dice) for who, dice in throws], written, position.scores
        )
        running: Flags = (position.states != finished_state(layout)).all(axis=1)
        games = games[running]
        position = replace(position.only(running), active=(position.active + 1) % position.seats)


def _throw(
    position: Position, strategy: Strategy, rng: np.random.Generator
) -> tuple[Position, list[tuple[Ints, Ints]]]:
    """Throw, and throw again in the games where the active seat may and wants to."""
    dice = rng.integers(FACES.start, FACES.stop, position.dice.shape, dtype=np.intp)
    position, who = replace(position, dice=dice), np.arange(len(position))
    throws = [(who, dice[who])]
    for rerolls_left in range(position.layout.rerolls, 0, -1):
        who = who[(dice[who] != LOCKING_FACE).any(axis=1)]
        if not len(who):
            break
        who = who[strategy.rerolls(position.only(who), rerolls_left)]
        fresh = rng.integers(FACES.start, FACES.stop, (len(who), COLUMNS))
        dice[who] = np.where(dice[who] == LOCKING_FACE, LOCKING_FACE, fresh)
        throws.append((who, dice[who]))
    return position, throws


def _move(position: Position, strategies: Sequence[Strategy]) -> tuple[Position, Ints]:
    """Every seat moves, none seeing what the others do."""
    written, states, gains = np.zeros((3, *position.states.shape), dtype=np.intp)
    for seat, strategy in enumerate(strategies):
        options = position.options(seat)
        chosen = strategy.choose(position, seat, options)
        written[:, seat] = options.written[chosen]
        states[:, seat] = options.after[chosen]
        gains[:, seat] = options.gain[chosen]
    return replace(position, states=states, scores=position.scores + gains), written
