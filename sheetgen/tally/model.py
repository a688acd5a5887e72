"""A tally: what every player's sheet shows at the end of a game."""

import datetime
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sheetgen.errors import BadInput
from sheetgen.files.skipped import Skipped
from sheetgen.game import Layout, Result, Sheet, score_game
from sheetgen.game.reach import Turns
from sheetgen.locales import Message, msg
from sheetgen.tally.scorecard import Scorecard


@dataclass(frozen=True)
class TallyResult(Result):
    """A result, with the lines of its file that were left out."""

    skipped: tuple[Skipped, ...] = ()

    def as_dict(self, language: str = "en") -> dict[str, Any]:
        skipped = [line.as_dict(language) for line in self.skipped]
        return super().as_dict(language) | {"skipped": skipped}


@dataclass(frozen=True)
class Tally:
    layout: Layout
    players: Mapping[str, Scorecard]
    warnings: tuple[Message, ...] = ()
    remarks: tuple[str, ...] = ()  # comments that are saved for people
    skipped: tuple[Skipped, ...] = ()

    @classmethod
    def of(cls, result: Result) -> "Tally":
        """The tally behind a result. Its slips were agreed to then, so they stay counted."""
        layout = result.layout
        cards = {p.name: Scorecard.of(layout, p.handed_in).count() for p in result.players}
        return cls(layout, cards)

    def result(
        self, turns: Turns | None = None, printed: Sequence[Sheet] = (), late: Collection[str] = ()
    ) -> TallyResult:
        """The ranking. With ``turns``, it is checked against the dice, as ``check_throws`` says.

        Without ``printed`` sheets, the standard ones are taken.
        """
        sheets = {name: card.handed_in for name, card in self.players.items()}
        agreed = {name for name, card in self.players.items() if not card.uncounted}
        result = score_game(self.layout, sheets, agreed)
        if turns is not None:
            from sheetgen.game.typos import check_throws
            from sheetgen.tally.throws import standard_sheets

            printed = printed or standard_sheets(self.layout, len(self.players))
            result = check_throws(result, turns, printed, late)
        warnings = self.warnings + result.warnings
        return TallyResult(self.layout, result.players, warnings, self.skipped)


class FileGame(NamedTuple):
    tally: Tally
    round: int | None = None
    table: int | None = None


@dataclass(frozen=True)
class TallyFile:
    """A file's games, by round and table. The last tally carries the file's notes."""

    games: tuple[FileGame, ...]
    date: datetime.date | None = None  # of a date column, unless it can be read in two ways

    def only_tally(self) -> Tally:
        if len(self.games) > 1:
            raise BadInput(msg("tally.several_games", count=len(self.games)))
        return self.games[0].tally
