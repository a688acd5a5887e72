"""One request to one table."""

from collections.abc import Callable
from typing import Any, NamedTuple

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from sheetgen.game import Result
from sheetgen.game.scoring import HandedIn
from sheetgen.history import table_log
from sheetgen.history.past_game import PastGame
from sheetgen.history.table_log import Action
from sheetgen.locales import msg
from sheetgen.table import last_players, lesson_tables, recording
from sheetgen.table.fields import Fields
from sheetgen.table.rooms import Room
from sheetgen.table.state import Seat, Table
from sheetgen.table.taps import NotYours, Tap
from sheetgen.web import forms, render, responses
from sheetgen.web.short_names import short_names
from sheetgen.web.visitor import visitor


class Outcome(NamedTuple):
    """What has been played at a table. Once a game is recorded, its result is the record's."""

    result: Result | None = None  # of this game
    games: tuple[PastGame, ...] = ()  # all of the table's games that are not removed
    game: PastGame | None = None  # this game's record, unless it was removed
    onward: tuple[tuple[Seat, Room], ...] = ()  # each player's table in the next round


def _sheets(result: Result) -> dict[str, HandedIn]:
    return {player.name: player.handed_in for player in result.players}


def turn_name(table: Table) -> str:
    """Names the turn in an address that chooses a seat, so that the choice ends with the turn."""
    return f"{table.game_number}-{table.dice.turn_number}"


class Visit:
    """A request to a table. ``table`` is the table as it was when the request began."""

    def __init__(self, request: Request) -> None:
        self.request, self.who = request, visitor(request)
        self.tables = self.who.site.tables
        room = self.tables.rooms.get(request.path_params["table"])
        if room is None or not self.who.may_see(room.table.event):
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

    async def act(self, decide: Callable[[Table], Action | None]) -> Table:
        if not self.who.may_enter(self.table.event):
            raise NotYours(msg("web.no.lesson_over"))
        return await self.room.act(decide, self.who.asker)

    async def outcome(self) -> Outcome:
        table, tables = self.table, self.tables
        if not table.finished:
            return Outcome()
        own = await tables.disk(table_log.games_at, tables.store, self.room.id)
        games = tuple(game for game in own if not game.removed and self.who.may_see(game.event))
        game = next((game for game in games if game.game_at_table == table.game_number), None)
        result = await self.room.checked(table)
        if game and not (result and _sheets(result) == game.sheets):
            result = game.result()
        return Outcome(result, games, game, tuple(lesson_tables.onward(tables, table)))

    async def may_change(self, seat: Seat, outcome: Outcome) -> bool:
        """Whether this phone may enter or correct the seat's sheet."""
        who, table, game = self.who, self.table, outcome.game
        if not (table.seats.may(who.phone, seat) and who.may_enter(table.event)):
            return False
        disk, store = self.tables.disk, self.tables.store
        return not game or await disk(recording.may_change, store, table, game, seat, who.asker)

    async def page(self, template: str, view: str, **values: Any) -> Response:
        table = self.table
        if "outcome" not in values:
            is_over = table.game_number in table.finished
            values["outcome"] = await self.outcome() if is_over else Outcome()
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
            last_players=await last_players.on_offer(self.tables, table, self.who.asker),
            **values,
        )

    def redirect(self, view: str = "", **query: object) -> Response:
        return responses.redirect(self.request, f"/tables/{self.room.id}{view}", **query)

    def to_sheet(self, seat: int, **query: object) -> Response:
        return self.redirect("/tally", game=self.table.game_number, seat=seat, **query)
