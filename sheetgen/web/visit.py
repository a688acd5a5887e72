"""One request to one table."""

from functools import partial
from typing import Any, NamedTuple

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from sheetgen.game import Result
from sheetgen.history import PastGame
from sheetgen.table import events
from sheetgen.table.fields import Fields
from sheetgen.table.rooms import Room
from sheetgen.table.state import Seat, Table
from sheetgen.table.taps import Tap
from sheetgen.web import forms, render, responses
from sheetgen.web.short_names import short_names
from sheetgen.web.visitor import visitor


class Outcome(NamedTuple):
    """What has been played at a table. The history has the last word on it."""

    result: Result | None = None  # of this game
    games: tuple[PastGame, ...] = ()  # that count
    game: PastGame | None = None  # this game's record, unless it was removed
    onward: tuple[tuple[Seat, Room], ...] = ()  # to the next round of a seating


def turn_name(table: Table) -> str:
    """An address that chooses a seat names its turn, and ends with it."""
    return f"{table.game_number}-{table.dice.turn_number}"


class Visit:
    """The table is held as it was when the request began."""

    def __init__(self, request: Request) -> None:
        self.request, self.who = request, visitor(request)
        self.tables = self.who.site.tables
        room = self.tables.rooms.get(request.path_params["table"])
        if room is None:
            raise HTTPException(404)
        self.room: Room = room
        self.table, self.revision = room.table, room.changes.revision
        self.query = forms.query(request)
        if self.who.phone in self.table.seats.phones:
            room.presence.saw(self.who.phone)

    def seat(self, key: str = "seat") -> Seat | None:
        """The seat that the address names."""
        number = self.query.maybe_number(key)
        return next((seat for seat in self.table.counted if seat.id == number), None)

    def tap(self, form: Fields, table: Table) -> Tap:
        who = self.who
        presence, big_screen = self.room.presence, form.text("view") == "/screen"
        return Tap(table, who.phone, form, presence, who.site.layouts, who.local, big_screen)

    async def outcome(self) -> Outcome:
        table, tables = self.table, self.tables
        games = tuple(await tables.disk(partial(tables.store.games, table=self.room.id)))
        game = next((game for game in games if game.round == table.game_number), None)
        corrected = game.result() if game and game.corrected else None
        result = corrected or await self.room.checked(table)
        return Outcome(result, games, game, tuple(events.onward(tables, table)))

    async def page(self, template: str, view: str, **values: Any) -> Response:
        table = self.table
        if "outcome" not in values:
            values["outcome"] = await self.outcome() if table.result else Outcome()
        return render.page(
            self.request,
            template,
            room=self.room,
            table=table,
            revision=self.revision,
            base=f"{self.who.site.root}/tables/{self.room.id}",
            view=view,
            hosting=table.seats.hosted_by(self.who.phone),
            short=short_names(seat.name for seat in table.seats),
            this_turn=turn_name(table),
            **values,
        )

    def redirect(self, view: str = "", **query: object) -> Response:
        return responses.redirect(self.request, f"/tables/{self.room.id}{view}", **query)

    def to_sheet(self, seat: int, **query: object) -> Response:
        return self.redirect("/tally", game=self.table.game_number, seat=seat, **query)
