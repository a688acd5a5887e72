"""A tally while it is being typed, and the file that keeps it through Ctrl-C or a closed window."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from sheetgen.errors import SheetgenError
from sheetgen.files.names import name_key, tell_apart
from sheetgen.files.writing import data_folder, write_files
from sheetgen.game import Layout
from sheetgen.game.rows import is_complete
from sheetgen.tally.model import Tally
from sheetgen.tally.reading import read_tally
from sheetgen.tally.scorecard import Scorecard
from sheetgen.tally.writing import dump_yaml

_STEM = "unfinished-tally"


@dataclass
class DraftTally:
    layout: Layout
    cards: dict[str, Scorecard] = field(default_factory=dict)
    absent: set[str] = field(default_factory=set)  # they keep their cards, to be brought back
    late: set[str] = field(default_factory=set)  # they may have missed turns
    file: Path | None = None  # none until the draft is first saved

    @property
    def present(self) -> list[str]:
        return [name for name in self.cards if name not in self.absent]

    @property
    def begun(self) -> list[str]:
        return [name for name in self.present if not self.cards[name].is_blank]

    @property
    def tally(self) -> Tally:
        return Tally(self.layout, {name: self.cards[name] for name in self.present})

    def take(self, tally: Tally) -> None:
        self.layout, self.cards = tally.layout, dict(tally.players)

    def seat(self, names: Sequence[str]) -> list[str]:
        """Give these players blank cards. Whoever was left out gets their own card back."""
        away = {name_key(name): name for name in self.absent}
        back = [away[key] for key in map(name_key, names) if key in away]
        others = (name for name in names if name_key(name) not in away)
        new = tell_apart([*self.cards, *others])[len(self.cards) :]
        self.absent -= set(back)
        self.cards |= dict.fromkeys(new, Scorecard(self.layout))
        return [*back, *new]

    def rename(self, name: str, typed: str) -> None:
        new = tell_apart([*(other for other in self.cards if other != name), typed])[-1]
        self.cards = {new if n == name else n: card for n, card in self.cards.items()}
        self.late = {new if n == name else n for n in self.late}

    def stops_short(self, name: str) -> bool:
        """Whether the card ends in an unfinished row, below which the paper may show more."""
        rows = self.cards[name].begun_rows if name in self.present else ()
        return 0 < len(rows) < len(self.layout.rows) and not is_complete(rows[-1])

    def save(self) -> bool:
        """Write the draft's file, and say whether there is one now. Typing goes on without it."""
        if self.begun:
            with suppress(SheetgenError, OSError):
                self.file = self.file or _free_path()
                write_files({self.file: dump_yaml(self.tally)})
                return True
        return False

    def delete_file(self) -> None:
        if self.file:
            with suppress(OSError):
                self.file.unlink()
            self.file = None


def latest_draft(names: Sequence[str]) -> DraftTally | None:
    """The newest saved draft of mostly these players or, without names, of any players."""
    wanted = set(map(name_key, names))
    with suppress(OSError):
        paths = data_folder().glob(f"{_STEM}*.yaml")
        for path in sorted(paths, key=lambda path: -path.stat().st_mtime_ns):
            with suppress(SheetgenError):
                tally = read_tally(path)
                shared = wanted & set(map(name_key, tally.players))
                if not wanted or 2 * len(shared) > max(len(wanted), len(tally.players)):
                    return DraftTally(tally.layout, dict(tally.players), file=path)
    return None


def _free_path() -> Path:
    names = (f"{_STEM}-{number}.yaml" if number > 1 else f"{_STEM}.yaml" for number in count(1))
    return next(path for name in names if not (path := data_folder() / name).exists())
