"""A game as the history keeps it, and which games make an evening."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from sheetgen.files.names import name_key
from sheetgen.game import Layout, Row
from sheetgen.locales import Translator
from sheetgen.tally.model import Tally

EVENING_BREAK = 6 * 3600  # seconds without a game that end an evening


class Score(NamedTuple):
    name: str
    rank: int
    total: int
    cells: tuple[Row, ...]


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

    def tally(self) -> Tally:
        return Tally(self.layout, {player.name: player.cells for player in self.players})

    def same_as(self, other: "PastGame") -> bool:
        """Whether the same players have the same sheets, in whatever order they were typed."""
        own, others = (
            {score._replace(name=name_key(score.name)) for score in game.players}
            for game in (self, other)
        )
        return own == others

    def as_dict(self, language: str = "en") -> dict[str, Any]:
        """The shape of ``score --json``, with the game's number, time and layout."""
        played = self.time.isoformat(timespec="seconds")
        about = {"game": self.number, "played": played, "layout": self.layout.name}
        return about | self.tally().result().as_dict(language)


def last_evening(games: Sequence[PastGame]) -> Sequence[PastGame]:
    """The latest games, back to the last long break."""
    first = len(games) - 1
    while first > 0 and games[first].played - games[first - 1].played < EVENING_BREAK:
        first -= 1
    return games[first:]


def when(t: Translator, time: datetime) -> str:
    return time.strftime(t("history.time"))
