"""The copy of a tally that outlives Ctrl-C and a closed window."""

from contextlib import suppress

from sheetgen.errors import SheetgenError
from sheetgen.files.writing import data_folder, write_files
from sheetgen.tally.model import Tally
from sheetgen.tally.reading import read_tally


class Draft:
    def __init__(self) -> None:
        self.path = data_folder() / "unfinished-tally.yaml"
        self.ours = False  # an earlier tally's draft is never removed

    def load(self) -> Tally | None:
        with suppress(SheetgenError):
            return read_tally(self.path)
        return None

    def save(self, tally: Tally) -> bool:
        """Whether it worked. Typing goes on without a draft where none can be written."""
        with suppress(SheetgenError):
            write_files({self.path: tally.as_yaml()})
            self.ours = True
            return True
        return False

    def forget(self) -> None:
        if self.ours:
            with suppress(OSError):
                self.path.unlink()
