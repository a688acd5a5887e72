"""What several games add up to: each player's record, and their order."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, NamedTuple

from sheetgen.files.names import name_key
from sheetgen.files.text import folded
from sheetgen.game import Result
from sheetgen.history.past_game import PastGame
from sheetgen.locales import Translator

_MOST_WITH_WINS = 40  # players; a big screen with more has no room for an event's column of wins


@dataclass(frozen=True)
class PlayerRecord:
    """What one player has done over several games."""

    name: str
    wins: int
    totals: tuple[int, ...]
    rank: int = 0

    @property
    def games(self) -> int:
        return len(self.totals)

    @property
    def total(self) -> int:
        return sum(self.totals)

    @property
    def best(self) -> int:
        return max(self.totals)

    @property
    def average(self) -> float:
        return self.total / self.games

    def as_dict(self) -> dict[str, Any]:
        counts = {"name": self.name, "games": self.games, "wins": self.wins, "best": self.best}
        return counts | {"average": round(self.average, 2), "rank": self.rank, "total": self.total}


class RankedLine(NamedTuple):
    """One player's line in the standings, with the figures formatted for a language."""

    rank: int
    name: str
    figures: tuple[str, ...]


@dataclass(frozen=True)
class Standings:
    """An event ranks by total points. Other games rank by wins, then by average."""

    players: tuple[PlayerRecord, ...]
    games: int
    event: str | None = None

    @classmethod
    def of(cls, games: Sequence[PastGame | Result], event: str | None = None) -> "Standings":
        """``event`` names the event that the games belong to. Equal records share a rank."""

        def merit(record: PlayerRecord) -> tuple[float, ...]:
            return (record.total,) if event else (record.wins, record.average)

        records = _records(games)
        if event:
            records.sort(key=lambda record: folded(record.name))
        ranked: list[PlayerRecord] = []
        for _, equals in groupby(sorted(records, key=merit, reverse=True), merit):
            rank = len(ranked) + 1
            ranked += [replace(record, rank=rank) for record in equals]
        return cls(tuple(ranked), len(games), event or None)

    @property
    def columns(self) -> tuple[str, ...]:
        """The figures that are shown, as attribute names of ``PlayerRecord``."""
        if self.event:
            wins = ["wins"] if len(self.players) <= _MOST_WITH_WINS else []
            return "games", *wins, "average", "total"
        return "wins", "games", "best", "average"

    @property
    def deciding(self) -> int:
        """Which of the columns the ranks follow."""
        return self.columns.index("total" if self.event else "wins")

    def title(self, t: Translator) -> str:
        if self.event:
            return t("history.of_event", event=self.event, count=self.games)
        return t("history.ever", count=self.games)

    def rule(self, t: Translator) -> str:
        return t("history.by_total" if self.event else "history.by_wins")

    def headings(self, t: Translator) -> list[str]:
        return [t(f"history.{column}") for column in self.columns]

    def lines(self, t: Translator) -> list[RankedLine]:
        return [
            RankedLine(p.rank, p.name, tuple(_formatted(t, getattr(p, c)) for c in self.columns))
            for p in self.players
        ]


def _records(games: Sequence[PastGame | Result]) -> list[PlayerRecord]:
    """A shared win counts for each winner, and a solo game is no win. The last spelling is used."""
    played: dict[str, list[tuple[str, bool, int]]] = {}
    for game in games:
        for player in game.players:
            won = player.rank == 1 and len(game.players) > 1
            played.setdefault(name_key(player.name), []).append((player.name, won, player.total))
    records = []
    for own in played.values():
        names, wins, totals = zip(*own, strict=True)
        records.append(PlayerRecord(names[-1], sum(wins), totals))
    return records


def _formatted(t: Translator, figure: float) -> str:
    if isinstance(figure, int):
        return str(figure)
    whole, _, tenth = f"{figure:.1f}".partition(".")
    return t("history.decimal", whole=whole, part=tenth)
