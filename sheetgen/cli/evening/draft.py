"""The copy of a tally that outlives Ctrl-C and a closed window. Each tally has its own."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from sheetgen.errors import SheetgenError
from sheetgen.files.names import name_key, tell_apart
from sheetgen.files.writing import data_folder, write_files
from sheetgen.game import OPEN_ROW, Layout, Row
from sheetgen.game.rows import is_complete, sheet_faults
from sheetgen.locales import Message
from sheetgen.tally.model import Tally
from sheetgen.tally.reading import read_tally
from sheetgen.tally.scorecard import Scorecard
from sheetgen.tally.writing import dump_yaml

_STEM = "unfinished-tally"


class Draft:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path  # none until it is first saved

    @classmethod
    def latest(cls, names: Sequence[str]) -> "tuple[Draft, Tally] | None":
        """The newest draft of a game of mostly these players or, without names, of any game."""
        wanted = set(map(name_key, names))
        with suppress(OSError):
            paths = data_folder().glob(f"{_STEM}*.yaml")
            for path in sorted(paths, key=lambda path: -path.stat().st_mtime_ns):
                with suppress(SheetgenError):
                    tally = read_tally(path)
                    shared = wanted & set(map(name_key, tally.players))
                    if not wanted or 2 * len(shared) > max(len(wanted), len(tally.players)):
                        return cls(path), tally
        return None

    def save(self, tally: Tally) -> bool:
        """Whether it worked. Typing goes on without a draft where none can be written."""
        with suppress(SheetgenError, OSError):
            self.path = self.path or _free_path()
            write_files({self.path: dump_yaml(tally)})
            return True
        return False

    def forget(self) -> None:
        if self.path:
            with suppress(OSError):
                self.path.unlink()
            self.path = None


def _free_path() -> Path:
    names = (f"{_STEM}-{number}.yaml" if number > 1 else f"{_STEM}.yaml" for number in count(1))
    return next(path for name in names if not (path := data_folder() / name).exists())


@dataclass
class SoFar:
    layout: Layout
    players: dict[str, list[Row] | int] = field(default_factory=dict)
    absent: set[str] = field(default_factory=set)  # they keep their place, to be brought back
    slipped: set[str] = field(default_factory=set)  # whose slips are counted
    late: set[str] = field(default_factory=set)  # who may have missed turns

    @property
    def present(self) -> list[str]:
        return [name for name in self.players if name not in self.absent]

    @property
    def begun(self) -> list[str]:
        return [name for name in self.present if not self.is_blank(name)]

    @property
    def tally(self) -> Tally:
        cards = {name: Scorecard.of(self.layout, self.players[name]) for name in self.present}
        return Tally(
            self.layout, {n: c.count() if n in self.slipped else c for n, c in cards.items()}
        )

    def take(self, tally: Tally) -> None:
        self.layout = tally.layout
        self.slipped = {name for name, card in tally.players.items() if card.counted}
        self.players = {
            name: list(card.cells) if card.total is None else card.total
            for name, card in tally.players.items()
        }

    def seat(self, names: Sequence[str]) -> list[str]:
        """Give these players empty sheets. Whoever was left out takes their own back."""
        away = {name_key(name): name for name in self.absent}
        back = [away[key] for key in map(name_key, names) if key in away]
        others = (name for name in names if name_key(name) not in away)
        new = tell_apart([*self.players, *others])[len(self.players) :]
        self.absent -= set(back)
        for name in new:
            self.clear(name)
        return [*back, *new]

    def rename(self, name: str, typed: str) -> None:
        new = tell_apart([*(other for other in self.players if other != name), typed])[-1]
        self.players = {new if n == name else n: sheet for n, sheet in self.players.items()}
        for names in (self.slipped, self.late):
            if name in names:
                names.remove(name)
                names.add(new)

    def clear(self, name: str) -> None:
        self.players[name] = [OPEN_ROW] * len(self.layout.rows)

    def rows(self, name: str) -> list[Row]:
        """The player's own list of rows, of which a total alone has none."""
        return sheet if isinstance(sheet := self.players[name], list) else []

    def is_blank(self, name: str) -> bool:
        return set(self.rows(name)) == {OPEN_ROW}

    def last_begun(self, name: str) -> int:
        return max((at for at, row in enumerate(self.rows(name)) if row != OPEN_ROW), default=0)

    def stops_short(self, name: str) -> bool:
        """Whether the sheet ends in an unfinished row, below which the paper may show more."""
        rows = self.rows(name) if name in self.begun else []
        return rows[-1:] == [OPEN_ROW] and not is_complete(rows[self.last_begun(name)])

    def clashes(self, name: str, index: int, row: Row) -> Iterator[Message]:
        """The slips between rows that this one would bring, beyond those that are counted."""
        rows = self.rows(name)
        known = [fault.params for fault in sheet_faults(self.layout, rows)]
        for fault in sheet_faults(self.layout, [*rows[:index], row, *rows[index + 1 :]]):
            if fault.key == "game.below_unfinished" and fault.params not in known:
                known.append(fault.params)
                yield fault
