"""What one phone is shown of a table, worked out for the templates."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sheetgen.game import Result, Sheet
from sheetgen.game.colours import colour_name
from sheetgen.locales import Message, msg
from sheetgen.table import keypad
from sheetgen.table.state import Seat, Table
from sheetgen.tally.notation import format_row


def entrance(table: Table) -> str:
    """The view on which somebody who comes to the table lands."""
    tallying = table.layout_fixed or (table.for_tally and not table.dice.throws)
    return "/tally" if tallying and not table.paperless else ""


@dataclass(frozen=True)
class Play:
    """The dice and, without paper, one sheet. The address may name a seat that is ``watched``,
    which gives no buttons, or one that the host has ``helped`` by choosing to move for it."""

    table: Table
    phone: str
    watched: Seat | None = None
    helped: Seat | None = None
    on_the_wall: bool = False  # the big screen, which throws for everybody on paper

    @property
    def watching(self) -> bool:
        seat = self.watched
        return seat is not None and bool(self.table.play.sheet(seat)) and [seat] != self.held

    def plays(self, seat: Seat | None) -> bool:
        """Whether to offer this seat's buttons."""
        table = self.table
        if self.on_the_wall:
            return not table.paperless and table.seats.may(self.phone, seat)
        helps = seat == self.helped and table.seats.may(self.phone, seat)
        return not self.watching and (helps or table.seats.holds(self.phone, seat))

    @cached_property
    def held(self) -> list[Seat]:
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

    @cached_property
    def buttons(self) -> tuple[str, ...]:
        """The main buttons, from left to right."""
        table = self.table
        if not table.dice.standing and self.plays(table.active):
            hands_on = not (table.paperless or self.on_the_wall) and self.plays(table.next_active)
            return ("reroll", "throw" if hands_on else "keep")
        if self.to_move and table.dice.standing:
            return ("strike", "write")
        ready = (
            table.dice.standing
            and not table.waiting_for
            and not (table.play.game and table.play.game.over)
        )
        return ("throw",) if ready and self.plays(table.next_active) else ()

    @property
    def can_take_back(self) -> list[Seat]:
        seats = [self.helped] if self.helped else self.held
        return [seat for seat in seats if self.plays(seat) and self.table.play.move_of(seat)]

    @cached_property
    def awaited(self) -> tuple[Seat, ...]:
        """Those whom the table is waiting for."""
        table = self.table
        if table.dice.standing and table.waiting_for:
            return table.waiting_for
        seat = table.next_active if table.dice.standing else table.active
        return (seat,) if seat else ()

    @property
    def guide(self) -> Message:
        """What to do with the sheet, for somebody who has yet to move."""
        active = self.table.active
        if active and not self.table.dice.standing and not self.plays(active):
            return msg("game.dice_not_standing", name=active.name)
        return msg("web.play.choose") if self.writable else msg("coach.why.nothing_fits")

    @property
    def status(self) -> Message:
        table, names = self.table, [seat.name for seat in self.awaited]
        if table.dice.turn and not table.dice.standing:
            return msg("roll.rerolls_left", count=table.dice.turn.throw.rerolls_left)
        if self.to_move and self.seat:
            return msg("web.play.your_move", name=self.seat.name)
        if table.waiting_for:
            return msg("web.play.waiting_for", names=names)
        if table.dice.turn and not table.paperless:
            return msg("roll.stand")
        return msg("web.play.throws_next", name=names[0]) if names else msg("web.play.ready")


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
