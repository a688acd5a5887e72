"""Looking back: past games, the last evening, and each player's record."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from sheetgen.files.names import name_key
from sheetgen.game import Layout, Result, Row, Standing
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


@dataclass(frozen=True)
class Record:
    """What one player has done over several games."""

    name: str
    wins: int
    totals: tuple[int, ...]

    @property
    def games(self) -> int:
        return len(self.totals)

    @property
    def best(self) -> int:
        return max(self.totals)

    @property
    def average(self) -> float:
        return sum(self.totals) / self.games

    def figures(self, t: Translator) -> list[object]:
        """Wins, games, best and average, as ``record_headings`` names them."""
        whole, _, tenth = f"{self.average:.1f}".partition(".")
        return [self.wins, self.games, self.best, t("history.decimal", whole=whole, part=tenth)]

    def as_dict(self) -> dict[str, Any]:
        counts = {"name": self.name, "games": self.games, "wins": self.wins, "best": self.best}
        return counts | {"average": round(self.average, 2)}


def record_headings(t: Translator) -> list[str]:
    return [t("history.wins"), t("history.games"), t("history.best"), t("history.average")]


def records(games: Iterable[PastGame | Result]) -> list[Record]:
    """By wins, then by average. A shared win counts for each, and a game alone is no win."""
    played: dict[str, list[tuple[Score | Standing, bool]]] = {}
    for game in games:
        for player in game.players:
            won = player.rank == 1 and len(game.players) > 1
            played.setdefault(name_key(player.name), []).append((player, won))
    found = (
        Record(own[-1][0].name, sum(won for _, won in own), tuple(score.total for score, _ in own))
        for own in played.values()
    )
    return sorted(found, key=lambda record: (-record.wins, -record.average))


def last_evening(games: Sequence[PastGame]) -> Sequence[PastGame]:
    """The latest games, back to the last long break."""
    first = len(games) - 1
    while first > 0 and games[first].played - games[first - 1].played < EVENING_BREAK:
        first -= 1
    return games[first:]


def when(t: Translator, time: datetime) -> str:
    return time.strftime(t("history.time"))
