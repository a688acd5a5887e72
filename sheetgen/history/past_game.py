"""A game as the history keeps it, and which games make an evening or an event."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from sheetgen.errors import BadInput
from sheetgen.files.names import name_key
from sheetgen.files.text import excerpt
from sheetgen.game import Layout, Result, Row, score_game
from sheetgen.game.scoring import HandedIn
from sheetgen.locales import Translator, msg
from sheetgen.tally.model import Tally

EVENING_BREAK = 6 * 3600  # seconds without a game that end an evening


class Score(NamedTuple):
    name: str
    rank: int
    total: int
    cells: tuple[Row, ...]  # none for a total alone

    @property
    def handed_in(self) -> HandedIn:
        return self.cells or self.total


@dataclass(frozen=True)
class PastGame:
    number: int
    played: float  # seconds since the epoch
    layout: Layout
    players: tuple[Score, ...]  # by rank
    event: str = ""
    title: str = ""
    table: int | None = None  # with the round, where the game was played at a table of the store
    round: int | None = None
    corrected: bool = False  # in the history, so that its table no longer changes it
    removed: bool = False

    @property
    def time(self) -> datetime:
        return datetime.fromtimestamp(self.played).astimezone()

    @property
    def sheets(self) -> dict[str, HandedIn]:
        return {player.name: player.handed_in for player in self.players}

    def result(self) -> Result:
        """A slip can have entered the history only by being counted, so it still counts."""
        return score_game(self.layout, self.sheets, allow_slips=self.sheets)

    def tally(self) -> Tally:
        return Tally.of(self.result())

    def player(self, name: str) -> Score:
        for player in self.players:
            if player.name == name:
                return player
        raise BadInput(msg("history.correct.no_such_player", name=excerpt(name)))

    def belongs_to(self, event: str) -> bool:
        return name_key(self.event) == name_key(event)

    def same_as(self, other: "PastGame") -> bool:
        """Whether the same players have the same sheets, in whatever order they were typed."""
        own, others = (
            {score._replace(name=name_key(score.name)) for score in game.players}
            for game in (self, other)
        )
        return own == others

    def as_dict(self, language: str = "en") -> dict[str, Any]:
        """The shape of ``score --json``, with the game's number, time, layout and names."""
        played = self.time.isoformat(timespec="seconds")
        about = {"game": self.number, "played": played, "layout": self.layout.name}
        named = {"event": self.event, "title": self.title}
        about |= {key: name for key, name in named.items() if name}
        return about | self.result().as_dict(language)


def last_evening(games: Sequence[PastGame]) -> Sequence[PastGame]:
    """The latest games, back to the last long break."""
    first = len(games) - 1
    while first > 0 and games[first].played - games[first - 1].played < EVENING_BREAK:
        first -= 1
    return games[first:]


def events_of(games: Sequence[PastGame]) -> dict[str, list[PastGame]]:
    """Each event's games under its name as it was last spelt, the latest event first."""
    found: dict[str, list[PastGame]] = {}
    for game in reversed(games):
        if game.event:
            found.setdefault(name_key(game.event), []).append(game)
    return {own[0].event: own[::-1] for own in found.values()}


def when(t: Translator, time: datetime) -> str:
    return time.strftime(t("history.time"))


def days(t: Translator, games: Sequence[PastGame]) -> str:
    """The day of these games, or the first and the last."""
    ends = (games[0], games[-1])
    return " – ".join(dict.fromkeys(game.time.strftime(t("history.day")) for game in ends))
