"""A tally: what every player's sheet shows at the end of a game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from sheetgen.errors import BadInput
from sheetgen.files.writing import check_free, write_new
from sheetgen.game import Layout, Result, Row, score_game
from sheetgen.locales import Message, msg


@dataclass(frozen=True)
class Tally:
    layout: Layout
    players: Mapping[str, Sequence[Row]]
    warnings: tuple[Message, ...] = ()
    remarks: tuple[str, ...] = ()  # lines that are saved for people, and skipped when read

    def result(self) -> Result:
        result = score_game(self.layout, self.players)
        return replace(result, warnings=self.warnings + result.warnings)

    def as_yaml(self) -> bytes:
        from sheetgen.tally.writing import dump_yaml

        return dump_yaml(self.layout, self.players, self.remarks)

    def as_csv(self) -> bytes:
        from sheetgen.tally.writing import dump_csv

        return dump_csv(self.layout, self.players, self.remarks)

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
