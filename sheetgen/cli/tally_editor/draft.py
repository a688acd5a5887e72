"""The copy of a tally that outlives Ctrl-C and a closed window. Each tally has its own."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from sheetgen.errors import SheetgenError
from sheetgen.files.names import name_key
from sheetgen.files.writing import data_folder, write_files
from sheetgen.tally.model import Tally
from sheetgen.tally.reading import read_tally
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
