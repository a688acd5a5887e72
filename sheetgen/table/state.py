"""One table as it is now: who sits there, the dice, and the sheets."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from sheetgen.files.names import name_key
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
from sheetgen.game.reach import Turns
from sheetgen.game.rows import padded
from sheetgen.game.scoring import HandedIn
from sheetgen.game.turn import next_seat
from sheetgen.table.limits import MAX_PAPER_SEATS

CellIndex = tuple[int, int]  # a row and a column, from 0
Slip = tuple[str, int | None, int | None]  # the rule that is broken, the row and the cell


@dataclass(frozen=True)
class Seat:
    """A seat without a phone is played on the host's."""

    id: int
    name: str
    phone: str | None = None
    opponent: str | None = None  # the strength, where the computer plays
    left: bool = False
    left_in: int = 0  # the turn
    came_in: int = 0  # the turn, where others were playing already
    # The paper sheet:
    cells: tuple[Row, ...] = ()
    total: int | None = None  # in the place of the cells
    doubts: tuple[CellIndex, ...] = ()
    slips: frozenset[Slip] = frozenset()  # that count anyway
    photographed: Sheet | None = None  # blank, as its code describes it
    done: bool = False

    @property
    def begun(self) -> bool:
        return bool(self.cells or self.doubts) or self.total is not None

    @property
    def handed_in(self) -> HandedIn:
        return self.cells if self.total is None else self.total

    def cleared(self) -> "Seat":
        return replace(
            self, cells=(), total=None, doubts=(), slips=frozenset(), photographed=None, done=False
        )


class Answer(NamedTuple):
    """What became of a phone's request for a seat."""

    phone: str
    seat: int
    allowed: bool


@dataclass(frozen=True)
class Table:
    """A seat's id is its index in ``seats``, where those who have left keep their places."""

    number: int
    paperless: bool
    layout: Layout
    host: str
    for_tally: bool = False  # opened to score a game that is over
    event: str = ""
    plan: str = ""  # the seating that opened it, with its other tables
    plan_round: int | None = None
    printed: tuple[Sheet, ...] = ()  # the sheets that were handed out here, if they are known
    hints: bool = True
    quick: bool = False  # opponents do not pause
    closed: bool = False
    seats: tuple[Seat, ...] = ()
    order: tuple[int, ...] = ()  # of all seats, round the table
    asks: tuple[tuple[str, int], ...] = ()  # phones that want a seat which another phone holds
    answers: tuple[Answer, ...] = ()
    round: int = 1
    earlier: tuple[Result | None, ...] = ()  # of the rounds before; None was given up
    previous: "Table | None" = None  # before a rematch that can still be taken back
    moment: int = 0  # counts throws and rematches, so that a tap can say which dice it meant
    face_counts: tuple[int, ...] = (0,) * 6
    throws: tuple[Turn, ...] = ()  # each turn of this round after each throw, with its seat's id
    # On paper:
    ranked: frozenset[int] = frozenset()  # the seats without which there is no ranking any more
    # Without paper:
    game: Game | None = None
    lineup: tuple[int, ...] = ()  # the seat of each of the game's sheets
    decisions: tuple[Decision, ...] = ()

    # Who is here

    @cached_property
    def present(self) -> tuple[Seat, ...]:
        return tuple(self.seats[id] for id in self.order if not self.seats[id].left)

    @property
    def people(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.present if not seat.opponent)

    @cached_property
    def counted(self) -> tuple[Seat, ...]:
        """Those who are here, and those who went home after their paper sheet was ranked."""
        seats = (self.seats[id] for id in self.order)
        return tuple(seat for seat in seats if not seat.left or seat.id in self.ranked)

    @property
    def most_seats(self) -> int:
        return MAX_PLAYERS if self.paperless else MAX_PAPER_SEATS

    def named(self, name: str) -> Seat | None:
        """The seat of this name: one that is here or in this game, or else the last to leave."""
        playing = (self.seats[id] for id in self.lineup)
        seats = (*self.present, *self.counted, *playing, *reversed(self.seats))
        return next((seat for seat in seats if name_key(seat.name) == name_key(name)), None)

    # The dice

    @property
    def turn(self) -> Turn | None:
        return self.throws[-1] if self.throws else None

    @property
    def turn_number(self) -> int:
        return self.turn.number if self.turn else 0

    @property
    def turns(self) -> Turns:
        """The standing dice of every turn of this round."""
        return list({turn.number: turn.throw.faces for turn in self.throws}.values())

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
        following = next_seat(self.order, self.active.id, (s.id for s in self.seats if s.left))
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

    # The sheets

    @cached_property
    def result(self) -> Result | None:
        """The ranking, while the game is over and whole. Somebody who came later does not hold
        it up, until a sheet is begun for them."""
        if self.game:
            return self.game.result() if self.game.over else None
        seats = [seat for seat in self.counted if seat.begun or seat.id in self.ranked]
        if not self.ranked or not all(seat.done for seat in seats):
            return None
        sheets = {seat.name: seat.handed_in for seat in seats}
        return score_game(self.layout, sheets, allow_slips=sheets)

    @property
    def results(self) -> dict[int, Result | None]:
        """Of every round, by its number."""
        return dict(enumerate((*self.earlier, self.result), 1))

    @property
    def layout_fixed(self) -> bool:
        return bool(self.game) or any(seat.begun for seat in self.counted)

    @property
    def begun(self) -> bool:
        """Whether anything has been thrown or entered in this round."""
        return bool(self.throws) or self.layout_fixed

    def sheet(self, seat: Seat, before: bool = False) -> Sheet | None:
        """The seat's sheet in a game without paper: now, or as this turn began."""
        index = self.lineup.index(seat.id) if seat.id in self.lineup else None
        if not self.game or index is None or index in self.game.gone:
            return None
        return (self.game.before if before else self.game.sheets)[index]

    def move_of(self, seat: Seat) -> Move | None:
        playing = self.game and self.sheet(seat)
        return self.game.moves[self.lineup.index(seat.id)] if self.game and playing else None

    def needs_spare_sheet(self, seat: Seat) -> bool:
        """Whether this table's sheets were printed with names, and none with this one."""
        named = {sheet.player for sheet in self.printed if sheet.player}
        return bool(named) and seat.name not in named

    def tally(self, seat: Seat) -> tuple[Row, ...]:
        return padded(self.layout, seat.cells)

    # The phones

    def hosted_by(self, phone: str) -> bool:
        """The tables of a seating are everybody's, since whoever opened them sits at none."""
        return phone == self.host or bool(self.plan)

    def holds(self, phone: str, seat: Seat | None) -> bool:
        """Whether this seat is played on this phone. Dice without a name are everybody's."""
        if seat is None or seat.opponent:
            return seat is None
        return seat.phone == phone if seat.phone else self.hosted_by(phone)

    def may(self, phone: str, seat: Seat | None) -> bool:
        """Whether this phone may act for this seat. The host may for every person."""
        return self.holds(phone, seat) or (self.hosted_by(phone) and not (seat and seat.opponent))

    def seats_of(self, phone: str) -> tuple[Seat, ...]:
        """The seats that this phone has claimed."""
        return tuple(seat for seat in self.present if seat.phone == phone)

    @cached_property
    def phones(self) -> frozenset[str]:
        claimed = frozenset(seat.phone for seat in self.present if seat.phone)
        return claimed if self.plan else claimed | {self.host}

    # Changes

    def with_seat(self, seat: Seat, **changes: Any) -> "Table":
        before, after = self.seats[: seat.id], self.seats[seat.id + 1 :]
        return replace(self, seats=(*before, replace(seat, **changes), *after))

    def with_turn(self, turn: Turn) -> "Table":
        return replace(self, throws=(*self.throws[:-1], turn))
