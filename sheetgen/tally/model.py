"""A tally: what every player's sheet shows at the end of a game."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sheetgen.errors import BadInput
from sheetgen.files.skipped import Skipped
from sheetgen.files.writing import check_free, write_new
from sheetgen.game import Layout, Result, Sheet, score_game
from sheetgen.game.reach import Turns
from sheetgen.game.rows import sheet_faults
from sheetgen.game.scoring import HandedIn
from sheetgen.locales import Message, msg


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
    players: Mapping[str, HandedIn]
    warnings: tuple[Message, ...] = ()
    remarks: tuple[str, ...] = ()  # comments that are saved for people
    allow_slips: frozenset[str] = frozenset()  # whose sheets count as they stand
    skipped: tuple[Skipped, ...] = ()

    @classmethod
    def of(cls, result: Result) -> "Tally":
        players = {player.name: player.handed_in for player in result.players}
        slipped = frozenset(player.name for player in result.players if player.slips)
        return cls(result.layout, players, allow_slips=slipped)

    def has_counted_slip(self, name: str) -> bool:
        sheet = self.players[name]
        allowed = name in self.allow_slips
        return allowed and not isinstance(sheet, int) and any(sheet_faults(self.layout, sheet))

    def result(
        self, turns: Turns | None = None, printed: Sequence[Sheet] = (), late: Collection[str] = ()
    ) -> TallyResult:
        """The ranking. With ``turns``, it is checked against the dice, as ``check_throws`` says.

        Without ``printed`` sheets, the standard ones are taken.
        """
        result = score_game(self.layout, self.players, self.allow_slips)
        if turns is not None:
            from sheetgen.game.typos import check_throws
            from sheetgen.tally.throws import standard_sheets

            printed = printed or standard_sheets(self.layout, len(self.players))
            result = check_throws(result, turns, printed, late)
        warnings = self.warnings + result.warnings
        return TallyResult(self.layout, result.players, warnings, self.skipped)

    def as_yaml(self) -> bytes:
        from sheetgen.tally.writing import dump_yaml

        return dump_yaml(self)

    def as_csv(self) -> bytes:
        from sheetgen.tally.writing import dump_csv

        return dump_csv(self)

    def save(self, path: Path, force: bool = False) -> None:
        """As CSV where the name ends in .csv, else as YAML."""
        _check_suffix(path)
        write_new(path, self.as_csv() if path.suffix.lower() == ".csv" else self.as_yaml(), force)


def check_savable(path: Path, force: bool) -> None:
    """Refuse now what ``Tally.save`` would, before anybody types or answers."""
    _check_suffix(path)
    check_free(path, force)


def _check_suffix(path: Path) -> None:
    """Refuse a name that promises a kind of file which we do not write."""
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".json", ".pdf", ".docx"):
        raise BadInput(msg("files.save_as").at(file=str(path)))
