"""Many games at the same moment of a turn, as arrays, and the moves that a seat has in them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from sheetgen.coach.solver.states import (
    BITS,
    CELLS,
    HIT_COUNTS,
    MASKS,
    ROW_START,
    ROW_STATES,
    SIZE,
    Flags,
    Floats,
    Ints,
    bonuses,
    split,
    state_of,
    subsets_of,
)
from sheetgen.errors import IllegalMove
from sheetgen.game import Game, Layout, Move, Sheet, Strike, Write
from sheetgen.game.dice import LOCKING_FACE
from sheetgen.game.layout import FACES
from sheetgen.game.rows import fits, is_hit
from sheetgen.game.turn import begun
from sheetgen.locales import msg

TIE = 1e-9  # worths closer than this are equal

# The rules ``fits`` and ``is_hit`` as tables of [printed number, face].
_numbers = range(FACES.stop)
_FITS = np.array([[fits(face, printed) for face in _numbers] for printed in _numbers])
_HITS = np.array([[is_hit(face, printed) for face in _numbers] for printed in _numbers])

# The subsets of all masks, one after another, and where those of each mask begin.
_SUBSETS = np.concatenate([subsets_of(mask) for mask in range(MASKS)])
_FIRST_SUBSET = np.cumsum(1 << SIZE) - (1 << SIZE)


@dataclass(frozen=True)
class Options:
    """The legal moves of one seat in many games. Arrays have an entry a move, sorted by game."""

    game: Ints  # the game that the move belongs to
    written: Ints  # the mask of the cells written, or 0 for the strike
    gain: Ints  # in points, bonus included
    after: Ints  # the sheet's state after the move
    starts: Ints  # for each game, the index of its first move

    def most(self, worth: np.ndarray) -> np.ndarray:
        """The highest worth in each game."""
        return np.maximum.reduceat(worth, self.starts)

    def best(self, worth: Floats) -> Ints:
        """Which move is worth most in each game. Of equal moves, the one that writes more."""
        good = worth >= self.most(worth)[self.game] - TIE
        return self.most(np.where(good, np.arange(len(worth)), 0))


@dataclass(frozen=True)
class Position:
    """What the players see before they move: all sheets, and the dice."""

    layout: Layout
    colours: Ints  # [sheet, row, column]: which die goes there
    sheets: Ints  # [game, seat]: the index into ``colours``
    states: Ints  # [game, seat]
    scores: Ints  # [game, seat]
    dice: Ints  # [game, colour]
    active: int

    def __len__(self) -> int:
        return len(self.dice)

    @property
    def seats(self) -> int:
        return int(self.states.shape[1])

    def only(self, games: Ints | Flags) -> "Position":
        return replace(
            self,
            sheets=self.sheets[games],
            states=self.states[games],
            scores=self.scores[games],
            dice=self.dice[games],
        )

    def faces(self, seat: int) -> Ints:
        """The dice in the order of the seat's current row."""
        order = self.colours[self.sheets[:, seat], self.states[:, seat] // ROW_STATES]
        faces: Ints = self.dice[np.arange(len(self))[:, None], order]
        return faces

    def locked(self, seat: int) -> Ints:
        """The mask of the seat's cells whose dice are locked."""
        locked: Ints = (self.faces(seat) == LOCKING_FACE) @ BITS
        return locked

    def highest_score(self, seat: int) -> Ints:
        """The highest score that the seat can reach with these dice."""
        options = self.options(seat)
        highest_score: Ints = self.scores[:, seat] + options.most(options.gain)
        return highest_score

    def options(self, seat: int) -> Options:
        rows, masks, hits = split(self.states[:, seat])
        faces, numbers = self.faces(seat), np.array(self.layout.rows)[rows]
        writable, exact = _FITS[numbers, faces] @ BITS & masks, _HITS[numbers, faces] @ BITS

        counts = 1 << SIZE[writable]
        starts = np.cumsum(counts) - counts
        game = np.repeat(np.arange(len(self)), counts)
        written = _SUBSETS[(_FIRST_SUBSET[writable] - starts)[game] + np.arange(len(game))]

        rows, masks, hits = rows[game], masks[game], hits[game]
        now_open = np.where(written, masks ^ written, masks & (masks - 1))
        now_hits = hits + SIZE[written & exact[game]]
        points = np.einsum("ij,ij->i", CELLS[written], faces[game])
        in_row = np.where(now_open, now_open * HIT_COUNTS + now_hits, ROW_STATES + ROW_START)
        bonus = bonuses(self.layout)
        gain = points + bonus[now_hits] - bonus[hits]
        return Options(game, written, gain, rows * ROW_STATES + in_row, starts)


def colours_of(sheets: tuple[Sheet, ...]) -> Ints:
    ids = sheets[0].layout.colour_ids
    return np.array([[[ids.index(c) for c in row] for row in sheet.colours] for sheet in sheets])


def faces_of(game: Game) -> Mapping[str, int]:
    return begun(game.turn).throw.faces


def position_of(game: Game, seat: int) -> tuple[Position, int]:
    """The game before this turn's moves, and the seat's index in it. Who has left is left out."""
    if seat not in game.seats:
        raise IllegalMove(msg("game.no_such_seat"))
    if game.over:
        raise IllegalMove(msg("game.over"))
    faces = faces_of(game)
    sheets = tuple(game.before[other] for other in game.seats)
    position = Position(
        game.layout,
        colours_of(sheets),
        np.arange(len(sheets))[None],
        np.array([[state_of(sheet) for sheet in sheets]]),
        np.array([[sheet.total for sheet in sheets]]),
        np.array([[faces[colour] for colour in game.layout.colour_ids]]),
        (game.seats.index(game.next_active) - 1) % len(sheets),
    )
    return position, game.seats.index(seat)


def move_of(sheet: Sheet, written: int) -> Move:
    """The move that writes this mask of the sheet's current row."""
    colours = zip(sheet.colours[sheet.current_row], CELLS[written], strict=True)
    return Write(tuple(colour for colour, chosen in colours if chosen)) if written else Strike()


def rerolls_left(game: Game, seat: int) -> int:
    """How often this seat may still throw again in this turn."""
    deciding = seat == game.active and not game.standing
    return game.throw.rerolls_left if game.throw and deciding else 0
