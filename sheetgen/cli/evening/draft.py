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
    folder: Path
    cards: dict[str, Scorecard] = field(default_factory=dict)
    absent: set[str] = field(default_factory=set)  # they keep their cards, to be brought back
    late: set[str] = field(default_factory=set)  # they may have missed turns
    renamed: dict[str, str] = field(default_factory=dict)  # each new name, with the original name
    file: Path | None = None  # none until the draft is first saved
    keeps_file: bool = True  # False if the entries are safe elsewhere: in photos or in the history

    @property
    def present(self) -> list[str]:
        return [name for name in self.cards if name not in self.absent]

    @property
    def begun(self) -> list[str]:
        return [name for name in self.present if not self.cards[name].is_blank]

    @property
    def tally(self) -> Tally:
        return Tally(self.layout, {name: self.cards[name] for name in self.present})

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
        self.renamed[new] = self.renamed.pop(name, name)
        self.late = {new if n == name else n for n in self.late}

    def stops_short(self, name: str) -> bool:
        """Whether the card ends in an unfinished row, below which the paper may show more."""
        rows = self.cards[name].begun_rows if name in self.present else ()
        return 0 < len(rows) < len(self.layout.rows) and not is_complete(rows[-1])

    def save(self) -> bool:
        """Write the draft's file, and say whether that worked. A failure is not an error."""
        if self.begun and self.keeps_file:
            with suppress(SheetgenError, OSError):
                self.file = self.file or _free_path(self.folder)
                write_files({self.file: dump_yaml(self.tally)}, private=True)
                return True
        return False

    def delete_file(self) -> None:
        if self.file:
            with suppress(OSError):
                self.file.unlink()
            self.file = None


def draft_folder(data: Path | None) -> Path:
    """The folder of the game store, where erasing a name finds the drafts too."""
    return data.parent if data and data.is_file() else data or data_folder()


def latest_draft(folder: Path, names: Sequence[str]) -> DraftTally | None:
    """The newest saved draft of mostly these players or, without names, of any players."""
    wanted = set(map(name_key, names))
    with suppress(OSError):
        paths = folder.glob(f"{_STEM}*.yaml")
        for path in sorted(paths, key=lambda path: -path.stat().st_mtime_ns):
            with suppress(SheetgenError):
                tally = read_tally(path)
                shared = wanted & set(map(name_key, tally.players))
                if not wanted or 2 * len(shared) > max(len(wanted), len(tally.players)):
                    return DraftTally(tally.layout, folder, dict(tally.players), file=path)
    return None


def _free_path(folder: Path) -> Path:
    names = (f"{_STEM}-{number}.yaml" if number > 1 else f"{_STEM}.yaml" for number in count(1))
    return next(path for name in names if not (path := folder / name).exists())
