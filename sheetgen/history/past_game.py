"""Games and events as the record gives them out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from sheetgen.errors import BadInput
from sheetgen.files.names import name_key
from sheetgen.files.text import excerpt
from sheetgen.game import Layout, Result, Row, score_game
from sheetgen.game.scoring import HandedIn
from sheetgen.history.seating import Where
from sheetgen.locales import Translator, msg, printable
from sheetgen.tally.model import Tally

EVENING_BREAK = 6 * 3600  # seconds without a game that end an evening
_ROUNDS_NAMED = 5


@dataclass(frozen=True)
class Event:
    """A named group of games, such as a club night. One with a seating is called a lesson."""

    id: int
    name: str
    begun: float  # seconds since the epoch
    is_lesson: bool = False
    organiser: str = ""  # the browser that started it; the serving computer has its rights too
    open_to_phones: bool = False  # until the organiser ends it or starts another
    ended: bool = False

    @property
    def time(self) -> datetime:
        return datetime.fromtimestamp(self.begun).astimezone()


class Score(NamedTuple):
    name: str
    rank: int
    total: int
    cells: tuple[Row, ...]  # empty if only the total was entered

    @property
    def handed_in(self) -> HandedIn:
        return self.cells or self.total


@dataclass(frozen=True)
class PastGame:
    """A game with one of its results: the latest, unless an earlier one was asked for."""

    number: int
    played: float  # seconds since the epoch
    layout: Layout
    players: tuple[Score, ...]  # by rank
    event: str = ""
    where: Where = field(default_factory=Where)
    title: str = ""
    removed: bool = False
    corrected: bool = False  # a player's result was changed after the game had been recorded
    version: int = 0  # the id of this result in the table ``versions``
    live_table: int | None = None  # the id of the served table that shows it
    game_at_table: int | None = None  # counts that table's rematches, from 1
    host: str = ""  # the phone that hosted that table when the game ended

    @property
    def time(self) -> datetime:
        return datetime.fromtimestamp(self.played).astimezone()

    @property
    def sheets(self) -> dict[str, HandedIn]:
        return {player.name: player.handed_in for player in self.players}

    def result(self) -> Result:
        """Slips are allowed here, since a game with one is recorded only after users agreed."""
        sheets = self.sheets
        return score_game(self.layout, sheets, allow_slips=sheets)

    def tally(self) -> Tally:
        return Tally.of(self.result())

    def find(self, name: str) -> Score | None:
        return next((p for p in self.players if name_key(p.name) == name_key(name)), None)

    def player(self, name: str) -> Score:
        if found := self.find(name):
            return found
        raise BadInput(msg("history.correct.no_such_player", name=excerpt(name)))

    def belongs_to(self, event: str) -> bool:
        return name_key(self.event) == name_key(event)

    def as_dict(self, language: str = "en") -> dict[str, Any]:
        """The shape of ``score --json``, with the game's number, time, layout and place."""
        played = self.time.isoformat(timespec="seconds")
        about = {"game": self.number, "played": played, "layout": self.layout.name}
        known = {"event": self.event, "title": self.title}
        about |= {key: value for key, value in known.items() if value}
        if any(self.where):
            about |= self.where._asdict()
        return about | self.result().as_dict(language)


@dataclass(frozen=True)
class History:
    """The games that count, the oldest first: all of them, or those of the events named."""

    games: Sequence[PastGame] = ()
    events: tuple[Event, ...] = ()
    unfinished: tuple[tuple[Event, Where], ...] = ()  # the events' tables that lack a game

    @property
    def name(self) -> str | None:
        return " + ".join(event.name for event in self.events) or None

    def days(self, t: Translator) -> str:
        """The day of the games, or the first and the last. Without games, the event's start."""
        return days(t, self.games) or (day(t, self.events[0].time) if self.events else "")

    def unfinished_tables(self, t: Translator) -> str:
        """Such as "Not finished: round 2, tables 3, 5; round 3." It is empty if all are."""
        rounds: dict[tuple[Event, int | None], list[int | None]] = {}
        for event, where in self.unfinished:
            rounds.setdefault((event, where.round), []).append(where.table)
        begun = {(game.event, game.where.round) for game in self.games}
        parts: list[str] = []
        for (event, round_), tables in rounds.items():
            words = [event.name] if len(self.events) > 1 else []
            words += [t("history.unfinished.round", round=round_)] if round_ else []
            if all(tables) and (not round_ or (event.name, round_) in begun):
                words.append(t("history.unfinished.tables", count=len(tables), tables=tables))
            parts.append(printable(", ".join(words)))
        parts = list(filter(None, parts))
        if len(parts) > _ROUNDS_NAMED:
            parts[_ROUNDS_NAMED:] = ["…"]
        return t("history.unfinished.all", tables="; ".join(parts)) if parts else ""


def last_evening(games: Sequence[PastGame]) -> Sequence[PastGame]:
    """The latest games, back to the last long break."""
    first = len(games) - 1
    while first > 0 and games[first].played - games[first - 1].played < EVENING_BREAK:
        first -= 1
    return games[first:]


def events_of(games: Sequence[PastGame]) -> dict[str, list[PastGame]]:
    """Each event's games under its name, the latest event first."""
    found: dict[str, list[PastGame]] = {}
    for game in reversed(games):
        if game.event:
            found.setdefault(game.event, []).append(game)
    return {name: own[::-1] for name, own in found.items()}


def when(t: Translator, time: datetime) -> str:
    return time.strftime(t("history.time"))


def day(t: Translator, time: datetime) -> str:
    return time.strftime(t("history.day"))


def days(t: Translator, games: Sequence[PastGame]) -> str:
    """The day of these games, or the first and the last."""
    return " – ".join(dict.fromkeys(day(t, game.time) for game in (*games[:1], *games[-1:])))
