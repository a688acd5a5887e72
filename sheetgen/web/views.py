"""What one phone is shown of a table, worked out for the templates."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sheetgen.game import Result, Sheet
from sheetgen.game.colours import colour_name
from sheetgen.game.rows import is_complete, is_hit
from sheetgen.locales import Message, msg
from sheetgen.table import keypad
from sheetgen.table.state import Seat, Table
from sheetgen.tally.notation import format_row


def entrance(table: Table) -> str:
    """The end of the address at which a visitor enters the table: "/tally", or "" for the dice."""
    tallying = table.layout_fixed or (table.for_tally and not table.dice.throws)
    return "/tally" if tallying and not table.paperless else ""


@dataclass(frozen=True)
class Gain:
    """What a player's move of this turn has brought."""

    points: int
    columns: tuple[int, ...]  # the cells that were written or struck
    hits: int
    full_row: int | None  # its number, if the move completed a row

    @property
    def cheer(self) -> Message | None:
        if self.full_row:
            return msg("web.play.row_full", row=self.full_row)
        return msg("web.play.hits", count=self.hits) if self.hits else None


@dataclass(frozen=True)
class Play:
    """What one phone's page shows of the dice and, without paper, of one sheet.

    The address may name a ``watched`` seat, whose sheet is shown without buttons. It may also name
    a ``helped`` one: the host moves for it, or it has just moved on a phone that is passed round.
    """

    table: Table
    phone: str
    watched: Seat | None = None
    helped: Seat | None = None
    big_screen: bool = False  # the page for a projector; on paper it throws for everybody

    @property
    def watching(self) -> bool:
        seat = self.watched
        return seat is not None and bool(self.table.play.sheet(seat)) and [seat] != self.held

    def plays(self, seat: Seat | None) -> bool:
        """Whether to offer this seat's buttons."""
        table = self.table
        if self.big_screen:
            return not table.paperless and table.seats.may(self.phone, seat)
        helps = seat == self.helped and table.seats.may(self.phone, seat)
        return not self.watching and (helps or table.seats.holds(self.phone, seat))

    @cached_property
    def held(self) -> list[Seat]:
        """The seats that are played on this phone, and have a sheet in this game."""
        table = self.table
        return [
            s
            for s in table.seats.present
            if table.seats.holds(self.phone, s) and table.play.sheet(s)
        ]

    @cached_property
    def seat(self) -> Seat | None:
        """Whose sheet is shown. A phone that is passed round shows whoever is due."""
        if (chosen := self.watched or self.helped) and self.table.play.sheet(chosen):
            return chosen
        due = (*self.table.waiting_for, self.table.next_active, *self.held)
        return next((seat for seat in due if seat in self.held), None)

    @cached_property
    def sheet(self) -> Sheet | None:
        return self.table.play.sheet(self.seat) if self.seat else None

    @cached_property
    def row(self) -> int:
        """The row of this turn, even when the move has completed it."""
        before = self.table.play.sheet(self.seat, before=True) if self.seat else None
        return before.current_row if before else 0

    @property
    def to_move(self) -> bool:
        return self.seat in self.table.waiting_for and self.plays(self.seat)

    @cached_property
    def writable(self) -> tuple[str, ...]:
        turn = self.table.dice.turn
        return self.sheet.writable(turn.throw.faces) if self.sheet and turn and self.to_move else ()

    @property
    def struck_next(self) -> Message | None:
        """The colour that a strike would take."""
        return colour_name(self.sheet.strike_colour) if self.sheet else None

    def gain(self, seat: Seat) -> Gain | None:
        play = self.table.play
        before, after = play.sheet(seat, before=True), play.sheet(seat)
        if not (before and after and play.move_of(seat)):
            return None
        row = before.current_row
        old, new, printed = before.cells[row], after.cells[row], self.table.layout.rows[row]
        columns = tuple(column for column, cell in enumerate(new) if cell != old[column])
        hits = sum(is_hit(new[column], printed[column]) for column in columns)
        full_row = row + 1 if is_complete(new) else None
        return Gain(after.total - before.total, columns, hits, full_row)

    @property
    def next_in_hand(self) -> Seat | None:
        """Who gets this phone next, once the seat that it shows has moved."""
        if self.watching or self.big_screen or self.to_move:
            return None
        return next((seat for seat in self.table.waiting_for if seat in self.held), None)

    @cached_property
    def buttons(self) -> tuple[str, ...]:
        """The buttons at the foot of the page. throw.css gives each a place of its own."""
        table = self.table
        if not table.dice.standing:
            return ("reroll", "keep") if self.plays(table.active) else ()
        if table.waiting_for:
            return ("hand_on",) if self.next_in_hand else ()
        over = table.play.game and table.play.game.over
        return ("throw",) if self.plays(table.next_active) and not over else ()

    @cached_property
    def moves(self) -> tuple[str, ...]:
        """The buttons under the row. The thrower may write without keeping the dice first."""
        if not self.to_move:
            return ()
        write = ("write",) if self.writable else ()
        if self.table.dice.standing:
            return ("strike", *write)
        return write if self.seat == self.table.active else ()

    @property
    def can_take_back(self) -> list[Seat]:
        """The seat whose sheet is shown comes first."""
        seats = dict.fromkeys([self.seat, *self.held])
        return [s for s in seats if s and self.plays(s) and self.table.play.move_of(s)]

    @property
    def may_help(self) -> list[Seat]:
        """Those for whom the host can move, when this phone has nothing else to do."""
        if self.buttons or self.moves:
            return []
        allowed = (seat for seat in self.awaited if self.table.seats.may(self.phone, seat))
        return [seat for seat in allowed if not self.watching or seat == self.seat]

    @property
    def loud(self) -> bool:
        """Whether this device makes every sound, and not only that of its own throws."""
        alone = self.table.paperless and self.table.seats.phones == {self.phone}
        return self.big_screen or alone

    @cached_property
    def awaited(self) -> tuple[Seat, ...]:
        """Those whom the table is waiting for."""
        table = self.table
        if table.dice.standing and table.waiting_for:
            return table.waiting_for
        seat = table.next_active if table.dice.standing else table.active
        return (seat,) if seat else ()

    @property
    def everybody_writes(self) -> bool:
        table = self.table
        moving = table.waiting_for if table.paperless else table.dice.turn
        return table.dice.standing and bool(moving)

    @cached_property
    def status(self) -> Message:
        """What the table is waiting for."""
        table, names = self.table, [seat.name for seat in self.awaited]
        if self.seat and (self.moves or (self.to_move and self.buttons)):
            return msg("web.play.your_move", name=self.seat.name)
        if table.dice.turn and not table.dice.standing:
            left = table.dice.turn.throw.rerolls_left
            if names and (self.big_screen or not self.buttons):
                return msg("web.play.may_reroll", name=names[0], count=left)
            return msg("web.play.keep_or_reroll")
        if self.next_in_hand:
            return msg("web.play.hand_on", name=self.next_in_hand.name)
        if table.waiting_for:
            return msg("web.play.waiting_for", names=names)
        if self.everybody_writes:
            return msg("web.play.everybody_writes")
        if names and (self.big_screen or not self.buttons):
            return msg("web.play.throws_next", name=names[0])
        return msg("web.play.all_moved" if table.paperless else "web.play.ready")

    @property
    def guide(self) -> Message | None:
        """A second line under the status, for somebody who is new to the game."""
        table, turn = self.table, self.table.dice.turn
        if self.to_move and not self.writable:
            return msg("coach.why.nothing_fits")
        if self.to_move:
            return msg("web.play.choose" if self.moves else "web.play.choose_ahead")
        if table.paperless or not turn:
            return None
        if not table.dice.standing:
            return msg("roll.rerolls_left", count=turn.throw.rerolls_left) if self.buttons else None
        if table.next_active and not self.buttons:
            return msg("web.play.then_throws", name=table.next_active.name)
        return msg("web.play.or_strike")


def mark_for(note: Message) -> int:
    """The cell that a note about a sheet points to, or else the first of its row."""
    row, cell = note.params.get("row", note.place.row), note.params.get("cell", note.place.cell)
    return keypad.mark_of((int(str(row or 1)) - 1, int(str(cell or 1)) - 1))


def state_of(table: Table, language: str, result: Result | None = None) -> dict[str, Any]:
    """The shape of ``state.json``. ``result`` is the table's, checked against its throws."""
    result = result or table.result
    turn = table.dice.turn

    def player(seat: Seat) -> dict[str, Any]:
        sheet, card = table.play.sheet(seat), table.card(seat)
        rows = sheet.cells if sheet else card.cells
        return {
            "seat": seat.id,
            "name": seat.name,
            "opponent": seat.opponent,
            "sheet": sheet.id if sheet else None,
            "cells": [format_row(row, "") for row in rows],
            "unsure": [[row + 1, column + 1] for row, column in card.doubts],
            "total": sheet.total if sheet else card.points,
        }

    return {
        "table": table.number,
        "paperless": table.paperless,
        "layout": table.layout.name,
        "round": table.game_number,
        "moment": table.dice.moment,
        "turn": turn.number if turn else 0,
        "player": table.active.name if table.active else None,
        "throw": turn.throw.number if turn else 0,
        "dice": dict(turn.throw.faces) if turn else {},
        "locked": list(turn.throw.locked) if turn else [],
        "rerolls_left": turn.throw.rerolls_left if turn else table.layout.rerolls,
        "standing": bool(turn) and table.dice.standing,
        "waiting_for": [seat.name for seat in table.waiting_for],
        "players": [player(seat) for seat in table.seats.present],
        "result": result.as_dict(language) if result else None,
    }
