"""One table as it is now: who sits there, the dice, and the sheets."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from sheetgen.game import (
    MAX_PLAYERS,
    Decision,
    Game,
    Layout,
    Move,
    Result,
    Row,
    Sheet,
    Turn,
    score_game,
)
from sheetgen.game.rows import padded
from sheetgen.game.turn import next_seat
from sheetgen.table.limits import MAX_PAPER_SEATS

CellIndex = tuple[int, int]  # a row and a column, from 0


@dataclass(frozen=True)
class Seat:
    """A seat without a phone is played on the host's. The last three fields are its tally."""

    id: int
    name: str
    phone: str | None = None
    opponent: str | None = None  # the strength, where the computer plays
    left: bool = False
    cells: tuple[Row, ...] = ()
    doubts: tuple[CellIndex, ...] = ()
    done: bool = False


@dataclass(frozen=True)
class Table:
    """A seat's id is its index in ``seats``, where those who have left keep their places."""

    number: int
    paperless: bool
    layout: Layout
    host: str
    hints: bool = True
    quick: bool = False  # opponents do not pause
    closed: bool = False
    seats: tuple[Seat, ...] = ()
    asks: tuple[tuple[str, int], ...] = ()  # phones that want a seat which another phone holds
    round: int = 1
    earlier: tuple[Result, ...] = ()  # of the rounds before
    moment: int = 0  # counts throws and rematches, so that a tap can say which dice it meant
    face_counts: tuple[int, ...] = (0,) * 6
    throws: tuple[Turn, ...] = ()  # each turn of this round after each throw, with its seat's id
    # On paper:
    ranked: bool = False  # everybody's tally has been complete
    # Without paper:
    game: Game | None = None
    lineup: tuple[int, ...] = ()  # the seat of each of the game's sheets
    decisions: tuple[Decision, ...] = ()

    @cached_property
    def present(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if not seat.left)

    @property
    def most_seats(self) -> int:
        return MAX_PLAYERS if self.paperless else MAX_PAPER_SEATS

    @property
    def turn(self) -> Turn | None:
        return self.throws[-1] if self.throws else None

    def thrower(self, turn: Turn | None) -> Seat | None:
        return None if turn is None or turn.seat is None else self.seats[turn.seat]

    @property
    def active(self) -> Seat | None:
        """Who threw the dice that lie on the table."""
        return self.thrower(self.turn)

    @property
    def next_active(self) -> Seat | None:
        """Who throws next. Each round is begun by the next player."""
        if self.game:
            return self.seats[self.lineup[self.game.next_active]]
        if self.active is None:
            return self.present[(self.round - 1) % len(self.present)] if self.present else None
        gone = (seat.id for seat in self.seats if seat.left)
        following = next_seat(range(len(self.seats)), self.active.id, gone)
        return None if following is None else self.seats[following]

    @property
    def standing(self) -> bool:
        """Whether nothing more is thrown in this turn."""
        return self.turn is None or self.turn.standing

    @property
    def waiting_for(self) -> tuple[Seat, ...]:
        """Who has yet to move, beginning with the active player."""
        if not (game := self.game):
            return ()
        order = sorted(game.waiting_for, key=lambda index: index < game.active)
        return tuple(self.seats[self.lineup[index]] for index in order)

    @cached_property
    def result(self) -> Result | None:
        """The ranking, once the game is over. A latecomer's tally joins it when it is done."""
        if self.game:
            return self.game.result() if self.game.over else None
        sheets = {seat.name: seat.cells for seat in self.seats if seat.done}
        return score_game(self.layout, sheets) if self.ranked and sheets else None

    @property
    def layout_fixed(self) -> bool:
        counted = (seat for seat in self.seats if seat.done or not seat.left)
        return bool(self.game) or any(seat.cells or seat.doubts for seat in counted)

    def sheet(self, seat: Seat, before: bool = False) -> Sheet | None:
        """The seat's sheet in a game without paper: now, or as this turn began."""
        if not self.game or seat.id not in self.lineup:
            return None
        return (self.game.before if before else self.game.sheets)[self.lineup.index(seat.id)]

    def move_of(self, seat: Seat) -> Move | None:
        playing = self.game and seat.id in self.lineup
        return self.game.moves[self.lineup.index(seat.id)] if self.game and playing else None

    def tally(self, seat: Seat) -> tuple[Row, ...]:
        return padded(self.layout, seat.cells)

    def holds(self, phone: str, seat: Seat | None) -> bool:
        """Whether this seat is played on this phone. Dice without a name are everybody's."""
        return seat is None or (not seat.opponent and (seat.phone or self.host) == phone)

    def may(self, phone: str, seat: Seat | None) -> bool:
        """Whether this phone may act for this seat. The host may for every person."""
        return self.holds(phone, seat) or (phone == self.host and not (seat and seat.opponent))

    def seats_of(self, phone: str) -> tuple[Seat, ...]:
        """The seats that this phone has claimed."""
        return tuple(seat for seat in self.present if seat.phone == phone)

    @cached_property
    def phones(self) -> frozenset[str]:
        return frozenset([self.host, *(seat.phone for seat in self.present if seat.phone)])

    def with_seat(self, seat: int, **changes: Any) -> "Table":
        changed = replace(self.seats[seat], **changes)
        return replace(self, seats=(*self.seats[:seat], changed, *self.seats[seat + 1 :]))

    def with_turn(self, turn: Turn) -> "Table":
        return replace(self, throws=(*self.throws[:-1], turn))
