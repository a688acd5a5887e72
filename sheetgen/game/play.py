"""A whole game, from the first throw to the last turn."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from sheetgen.errors import BadInput, IllegalMove
from sheetgen.game.dice import Throw
from sheetgen.game.layout import Layout
from sheetgen.game.scoring import Result, score_game
from sheetgen.game.sheet import Move, Sheet
from sheetgen.game.turn import Turn, begun, next_seat
from sheetgen.locales import msg

MAX_PLAYERS = 6


@dataclass(frozen=True)
class Reroll:
    """Throw the unlocked dice again."""


@dataclass(frozen=True)
class Stay:
    """Let the dice stand."""


Choice = Move | Reroll | Stay


@dataclass(frozen=True)
class Game:
    """Seats count from 0. A turn is ``roll``, any ``reroll``, ``stay``, and a ``move`` a seat.

    A finished turn stays in place until the next ``roll``, so that its moves can be taken back.
    """

    sheets: tuple[Sheet, ...]
    before: tuple[Sheet, ...]  # the sheets as they were when this turn began
    moves: tuple[Move | None, ...]  # each seat's move in this turn, or None before it moves
    first: int = 0  # the seat that throws first
    turn: Turn | None = None
    gone: frozenset[int] = frozenset()  # seats whose players have left

    @classmethod
    def start(cls, sheets: Sequence[Sheet], first: int = 0) -> "Game":
        if not 1 <= len(sheets) <= MAX_PLAYERS:
            raise BadInput(msg("game.player_count", count=len(sheets), most=MAX_PLAYERS))
        if any(sheet.layout != sheets[0].layout for sheet in sheets):
            raise BadInput(msg("game.layouts_differ"))
        if len({sheet.name for sheet in sheets}) < len(sheets):
            raise BadInput(msg("game.names_equal"))
        return cls(tuple(sheets), tuple(sheets), (None,) * len(sheets), first % len(sheets))

    @property
    def layout(self) -> Layout:
        return self.sheets[0].layout

    @property
    def throw(self) -> Throw | None:
        return self.turn.throw if self.turn else None

    @property
    def standing(self) -> bool:
        return self.turn is not None and self.turn.standing

    @property
    def active(self) -> int:
        """Who threw the dice; before the first throw, who will."""
        return self.first if self.turn is None else self.turn.seat or 0

    @property
    def seats(self) -> tuple[int, ...]:
        """The seats of those who are still playing."""
        return tuple(seat for seat in range(len(self.sheets)) if seat not in self.gone)

    @property
    def waiting_for(self) -> tuple[int, ...]:
        """The seats that have yet to move in this turn."""
        return tuple(seat for seat in self.seats if self.turn and self.moves[seat] is None)

    @property
    def next_active(self) -> int:
        """Who throws at the next ``roll``."""
        order = range(len(self.sheets))
        return next_seat(order, self.active if self.turn else order[self.first - 1], self.gone) or 0

    @property
    def over(self) -> bool:
        return not self.waiting_for and any(self.sheets[seat].finished for seat in self.seats)

    def roll(self, faces: Iterable[int]) -> "Game":
        """Begin the next turn with its first throw."""
        if self.over:
            raise IllegalMove(msg("game.over"))
        if self.waiting_for:
            names = [self.sheets[seat].name for seat in self.waiting_for]
            raise IllegalMove(msg("game.still_to_move", names=names))
        turn = Turn.after(self.turn, self.next_active, self.layout, faces)
        return replace(self, before=self.sheets, moves=(None,) * len(self.sheets), turn=turn)

    def reroll(self, faces: Iterable[int]) -> "Game":
        return replace(self, turn=begun(self.turn).reroll(faces))

    def stay(self) -> "Game":
        """The active player lets the dice stand."""
        return replace(self, turn=begun(self.turn).stay())

    def move(self, seat: int, move: Move) -> "Game":
        self._check_seat(seat)
        faces = begun(self.turn).throw.faces
        if self.over:
            raise IllegalMove(msg("game.over"))
        if not self.standing:
            raise IllegalMove(msg("game.dice_not_standing", name=self.sheets[self.active].name))
        if self.moves[seat] is not None:
            raise IllegalMove(msg("game.already_moved", name=self.sheets[seat].name))
        return self._with(seat, self.sheets[seat].play(faces, move), move)

    def take_back(self, seat: int) -> "Game":
        """Undo a seat's move of this turn. A throw is never undone."""
        self._check_seat(seat)
        if self.moves[seat] is None:
            raise IllegalMove(msg("game.nothing_to_take_back"))
        return self._with(seat, self.before[seat], None)

    def remove(self, seat: int) -> "Game":
        """Play on without somebody who left."""
        self._check_seat(seat)
        if self.over:
            raise IllegalMove(msg("game.over"))
        if len(self.seats) == 1:
            raise IllegalMove(msg("game.last_player"))
        return replace(self, gone=self.gone | {seat}, turn=self.turn and self.turn.left_by(seat))

    def result(self) -> Result:
        """The ranking of those still playing, as the sheets are now."""
        sheets = (self.sheets[seat] for seat in self.seats)
        return score_game(self.layout, {sheet.name: sheet.cells for sheet in sheets})

    def _check_seat(self, seat: int) -> None:
        if seat not in self.seats:
            raise IllegalMove(msg("game.no_such_seat"))

    def _with(self, seat: int, sheet: Sheet, move: Move | None) -> "Game":
        return replace(
            self,
            sheets=(*self.sheets[:seat], sheet, *self.sheets[seat + 1 :]),
            moves=(*self.moves[:seat], move, *self.moves[seat + 1 :]),
        )


Decision = tuple[Game, int, Choice]  # the game before it, the seat, and what was chosen
