"""One table as it is now: its seats, its dice, and either a paper tally or a game without paper."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from sheetgen.files.names import name_key
from sheetgen.game import MAX_PLAYERS, Decision, Game, Layout, Move, Result, Sheet, Turn, score_game
from sheetgen.game.reach import Turns
from sheetgen.game.turn import next_seat
from sheetgen.tally.scorecard import Scorecard

MAX_PAPER_SEATS = 40  # enough for a class that shares one set of dice


@dataclass(frozen=True)
class Seat:
    """One player's place. A seat without a phone is played on the host's phone."""

    id: int
    name: str
    phone: str | None = None
    opponent: str | None = None  # the strength, if the computer plays this seat
    left: bool = False
    left_in: int = 0  # the turn in which the player left
    came_in: int = 0  # the turn in which the player joined a game that was under way


class Answer(NamedTuple):
    """What became of a phone's request for a seat."""

    phone: str
    seat: int
    allowed: bool


@dataclass(frozen=True)
class Seats:
    """Who sits at a table, and which phone may act for whom. Index it by a seat's id."""

    host: str  # the host's phone
    shared: bool = False  # every phone may act as host, as at the tables of a lesson
    by_id: tuple[Seat, ...] = ()  # those who have left keep their places
    order: tuple[int, ...] = ()  # the ids of all seats, clockwise
    asks: tuple[tuple[str, int], ...] = ()  # phones that want a seat which another phone holds
    answers: tuple[Answer, ...] = ()

    def __getitem__(self, id: int) -> Seat:
        return self.by_id[id]

    def __iter__(self) -> Iterator[Seat]:
        return iter(self.by_id)

    def __len__(self) -> int:
        return len(self.by_id)

    @cached_property
    def present(self) -> tuple[Seat, ...]:
        return tuple(self[id] for id in self.order if not self[id].left)

    @property
    def people(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.present if not seat.opponent)

    @cached_property
    def phones(self) -> frozenset[str]:
        claimed = frozenset(seat.phone for seat in self.present if seat.phone)
        return claimed if self.shared else claimed | {self.host}

    def claimed_by(self, phone: str) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.present if seat.phone == phone)

    def hosted_by(self, phone: str) -> bool:
        return phone == self.host or self.shared

    def is_hosts_own(self, seat: Seat) -> bool:
        """Whether this is the first seat on the host's phone. Any others are played for friends."""
        return seat == min(self.claimed_by(self.host), key=lambda own: own.id, default=None)

    def holds(self, phone: str, seat: Seat | None) -> bool:
        """Whether this seat is played on this phone. If there is no seat, any phone may throw."""
        if seat is None or seat.opponent:
            return seat is None
        return seat.phone == phone if seat.phone else self.hosted_by(phone)

    def may(self, phone: str, seat: Seat | None) -> bool:
        """Whether this phone may act for this seat. The host may act for every person."""
        return self.holds(phone, seat) or (self.hosted_by(phone) and not (seat and seat.opponent))

    def changed(self, id: int, **changes: Any) -> "Seats":
        seat = replace(self[id], **changes)
        return replace(self, by_id=(*self.by_id[:id], seat, *self.by_id[id + 1 :]))


@dataclass(frozen=True)
class Dice:
    throws: tuple[Turn, ...] = ()  # the state of the turn after each throw of this game
    moment: int = 0  # counts throws and rematches, so that a tap can say which dice it meant
    face_counts: tuple[int, ...] = (0,) * 6  # over all games at the table

    @property
    def turn(self) -> Turn | None:
        return self.throws[-1] if self.throws else None

    @property
    def turn_number(self) -> int:
        return self.turn.number if self.turn else 0

    @property
    def turns(self) -> Turns:
        """The last faces of every turn of this game."""
        return list({turn.number: turn.throw.faces for turn in self.throws}.values())

    @property
    def standing(self) -> bool:
        """Whether nothing more is thrown in this turn."""
        return self.turn is None or self.turn.standing

    @property
    def turn_before(self) -> Turn | None:
        """The last turn but one, with its dice as they were kept."""
        return next((t for t in reversed(self.throws) if t.number < self.turn_number), None)

    def with_turn(self, turn: Turn) -> "Dice":
        return replace(self, throws=(*self.throws[:-1], turn))


@dataclass(frozen=True)
class PaperTally:
    """The paper sheets of one game as they are entered, by seat id."""

    printed: tuple[Sheet, ...] = ()  # the sheets that were handed out here, if they are known
    cards: Mapping[int, Scorecard] = field(default_factory=dict)  # blank ones are left out
    photographed: Mapping[int, Sheet] = field(default_factory=dict)  # from their QR codes
    done: frozenset[int] = frozenset()
    ranked: frozenset[int] = frozenset()  # were in a ranking once; the result now waits for them
    recorded: Mapping[int, Scorecard] = field(default_factory=dict)  # the last whole result

    def is_begun(self, seat: Seat) -> bool:
        return seat.id in self.cards

    def is_done(self, seat: Seat) -> bool:
        return seat.id in self.done

    def needs_spare_sheet(self, seat: Seat) -> bool:
        """Whether this table's sheets were printed with names, and none with this one."""
        named = {sheet.player for sheet in self.printed if sheet.player}
        return bool(named) and seat.name not in named

    def with_card(self, seat: int, card: Scorecard, done: bool = False) -> "PaperTally":
        others = {id: other for id, other in self.cards.items() if id != seat}
        cards = others if card.is_blank else others | {seat: card}
        return replace(self, cards=cards, done=self.done | {seat} if done else self.done - {seat})

    def cleared(self, seat: int) -> "PaperTally":
        return replace(
            self,
            cards={id: card for id, card in self.cards.items() if id != seat},
            photographed={id: sheet for id, sheet in self.photographed.items() if id != seat},
            done=self.done - {seat},
        )


@dataclass(frozen=True)
class Paperless:
    """A game whose sheets are on the phones. The first throw deals them."""

    game: Game | None = None
    lineup: tuple[int, ...] = ()  # the seat of each of the game's sheets
    decisions: tuple[Decision, ...] = ()

    def sheet(self, seat: Seat, before: bool = False) -> Sheet | None:
        """The seat's sheet now, or as it was when this turn began."""
        index = self.lineup.index(seat.id) if seat.id in self.lineup else None
        if not self.game or index is None or index in self.game.gone:
            return None
        return (self.game.before if before else self.game.sheets)[index]

    def move_of(self, seat: Seat) -> Move | None:
        playing = self.game and self.sheet(seat)
        return self.game.moves[self.lineup.index(seat.id)] if self.game and playing else None


_NO_TALLY, _NO_GAME = PaperTally(), Paperless()


@dataclass(frozen=True)
class Table:
    """A table's parts and settings. Its methods are those that need more than one part."""

    number: int
    layout: Layout
    seats: Seats
    sheets: PaperTally | Paperless
    dice: Dice = Dice()
    # Why it was opened, and its settings:
    for_tally: bool = False  # to score a game that is over
    event: str = ""
    round: int | None = None  # of the event
    hints: bool = True
    quick: bool = False  # opponents do not pause
    closed: bool = False
    # Rematches:
    earlier_players: tuple[frozenset[str], ...] = ()  # who was ranked in each earlier game
    previous: "Table | None" = None  # the table before a rematch that can still be taken back
    last_played: Paperless | None = None  # the latest earlier game that ended, for its reviews
    finished: Mapping[int, Seats] = field(default_factory=dict)  # the seats at each game's end

    @property
    def in_lesson(self) -> bool:
        return self.seats.shared

    @property
    def paperless(self) -> bool:
        return isinstance(self.sheets, Paperless)

    @property
    def tally(self) -> PaperTally:
        """The paper sheets. A table without paper has an empty tally."""
        return self.sheets if isinstance(self.sheets, PaperTally) else _NO_TALLY

    @property
    def play(self) -> Paperless:
        """The game without paper. At a paper table it is never dealt."""
        return self.sheets if isinstance(self.sheets, Paperless) else _NO_GAME

    def card(self, seat: Seat) -> Scorecard:
        return self.tally.cards.get(seat.id) or Scorecard(self.layout)

    # Who plays

    @cached_property
    def counted(self) -> tuple[Seat, ...]:
        """Those who are here, and those who went home after their paper sheet was ranked."""
        seats = (self.seats[id] for id in self.seats.order)
        return tuple(seat for seat in seats if not seat.left or seat.id in self.tally.ranked)

    @property
    def most_seats(self) -> int:
        return MAX_PLAYERS if self.paperless else max(MAX_PAPER_SEATS, len(self.tally.printed))

    def named(self, name: str) -> Seat | None:
        """The seat of this name: one that is here or in this game, or else the last to leave."""
        playing = (self.seats[id] for id in self.play.lineup)
        seats = (*self.seats.present, *self.counted, *playing, *reversed(self.seats.by_id))
        return next((seat for seat in seats if name_key(seat.name) == name_key(name)), None)

    def removed_seat(self, phone: str) -> Seat | None:
        """The seat that this phone lost by a removal, while its name is still free."""
        if self.seats.claimed_by(phone) or phone == self.seats.host:
            return None
        gone = (seat for seat in reversed(self.seats.by_id) if seat.phone == phone)
        return next((seat for seat in gone if self.named(seat.name) == seat), None)

    # Whose turn it is

    def thrower(self, turn: Turn | None) -> Seat | None:
        return None if turn is None or turn.seat is None else self.seats[turn.seat]

    @property
    def active(self) -> Seat | None:
        """Who threw the dice that lie on the table."""
        return self.thrower(self.dice.turn)

    @property
    def next_active(self) -> Seat | None:
        """Who throws next. Each rematch is begun by the next player."""
        seats, rematches = self.seats, self.game_number - 1
        if game := self.play.game:
            return seats[self.play.lineup[game.next_active]]
        if self.active is None:
            return seats.present[rematches % len(seats.present)] if seats.present else None
        following = next_seat(seats.order, self.active.id, (s.id for s in seats if s.left))
        return None if following is None else seats[following]

    @property
    def waiting_for(self) -> tuple[Seat, ...]:
        """Who has yet to move in a game without paper, beginning with the active player."""
        if not (game := self.play.game):
            return ()
        order = sorted(game.waiting_for, key=lambda index: index < game.active)
        return tuple(self.seats[self.play.lineup[index]] for index in order)

    # How far the game is

    @property
    def game_number(self) -> int:
        """Counts the table's games from 1. Each rematch adds one."""
        return len(self.earlier_players) + 1

    @property
    def layout_fixed(self) -> bool:
        return bool(self.play.game) or any(map(self.tally.is_begun, self.counted))

    @property
    def begun(self) -> bool:
        """Whether anything has been thrown or entered in this game."""
        return bool(self.dice.throws) or self.layout_fixed

    @cached_property
    def result(self) -> Result | None:
        """The ranking, while the game is over and every sheet is in.

        Somebody who joined after the ranking does not hold it up until a sheet is begun for them.
        """
        if game := self.play.game:
            return game.result() if game.over else None
        tally = self.tally
        seats = [seat for seat in self.counted if tally.is_begun(seat) or seat.id in tally.ranked]
        if not tally.ranked or not all(map(tally.is_done, seats)):
            return None
        sheets = {seat.name: self.card(seat).handed_in for seat in seats}
        return score_game(self.layout, sheets, allow_slips=sheets)

    @property
    def unrecorded(self) -> tuple[Seat, ...]:
        """Those whose paper sheets have been begun, and are in no recorded game yet."""
        tally = self.tally
        return tuple(s for s in self.counted if tally.is_begun(s) and s.id not in tally.recorded)

    @property
    def holds_entries(self) -> bool:
        """Whether closing the table would lose more than throws."""
        return bool(self.unrecorded or (self.play.decisions and not self.result))
