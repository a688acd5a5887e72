"""Class lists as text, CSV or xlsx. Every line that is left out is reported.

``lines`` splits the file into cells, ``headers`` finds the columns of names, and ``pupils`` decides
which lines are pupils. docs/class-lists.md has the rules.
"""

from collections.abc import Sequence
from os import PathLike

from sheetgen.errors import BadInput, placed, refuse
from sheetgen.files.class_list.headers import Section, columns_of_names, find_header, sections
from sheetgen.files.class_list.lines import of_text, of_workbook
from sheetgen.files.class_list.pupils import Entry, entries, leave_out_repeats
from sheetgen.files.headings import table_numbers
from sheetgen.files.names import NameList, clean_name, several_names_faults, split_names, tell_apart
from sheetgen.files.skipped import Skipped
from sheetgen.files.spreadsheet import FileLine, is_workbook
from sheetgen.files.text import decode, read_bytes, source_name
from sheetgen.locales import msg

_FIRST_LINES = 5
_HEADING, _TITLE = msg("lists.why.heading"), msg("lists.why.title")


def read_class_list(path: str | PathLike[str], columns: Sequence[str] = ()) -> NameList:
    with placed(file=source_name(path)):
        return ClassList(read_bytes(path)).names(columns)


class ClassList:
    """A file, split into lines and cells."""

    def __init__(self, data: bytes) -> None:
        contents = of_workbook(data) if is_workbook(data) else of_text(decode(data))
        self.lines, self._skipped_elsewhere, self._typed = contents

    def names(self, columns: Sequence[str] = ()) -> NameList:
        """The pupils in the order of the list. ``columns`` are headings, or numbers from 1."""
        found = sections(self.lines, columns)
        first = found[0].header.cells
        if len(self.lines) == 1 and self._typed and not first and not columns:
            with placed(line=self.lines[0].number):
                return NameList(tuple(split_names(self._typed[self.lines[0].number - 1])))
        read: list[Entry] = []
        for section in found:  # picked columns apply only under a header that equals the first
            picked = columns if section.header.cells == first else ()
            read += entries(section, columns_of_names(section, picked)) if section.lines else []
        leave_out_repeats(read)
        pupils = [entry for entry in read if not entry.left_out]
        if not pupils:
            raise BadInput(msg("lists.no_names"))
        if self._typed and not columns:
            numbers = (pupil.line.number for pupil in pupils)
            refuse(
                fault for at in numbers for fault in several_names_faults(at, self._typed[at - 1])
            )
        names = tell_apart(map(_checked_name, pupils))
        return NameList(tuple(names), self._skipped(found, read), _tables(pupils))

    def columns(self, picked: Sequence[str] = ()) -> list[int]:
        """The columns that hold the names in the first section, counted from 0."""
        first = next(section for section in sections(self.lines, picked) if section.lines)
        return columns_of_names(first, picked)

    def first_lines(self) -> list[FileLine]:
        """A few lines to pick columns from: the header, or the first that has several cells."""
        shown = [line for line in self.lines if not line.hidden]
        first = find_header(shown) or next((line for line in shown if len(line.cells) > 1), None)
        return shown[shown.index(first) :][:_FIRST_LINES] if first else []

    def _skipped(self, found: Sequence[Section], read: Sequence[Entry]) -> tuple[Skipped, ...]:
        headers, under = {s.header.number for s in found}, {entry.line.number for entry in read}
        skipped = [
            Skipped(line.number, line.text, _HEADING if line.number in headers else _TITLE)
            for line in self.lines
            if line.number not in under
        ]
        skipped += [
            Skipped(e.line.number, e.line.text, e.left_out, e.name) for e in read if e.left_out
        ]
        return tuple(sorted(skipped + self._skipped_elsewhere, key=lambda entry: entry.line))


def _checked_name(pupil: Entry) -> str:
    with placed(line=pupil.line.number):
        return clean_name(pupil.name)


def _tables(pupils: Sequence[Entry]) -> tuple[int, ...]:
    """Each pupil's table, if all have one: ``3``, ``Tisch 3``, or a letter or a word."""
    labels = [pupil.table for pupil in pupils]
    return tuple(map(table_numbers(labels).__getitem__, labels)) if all(labels) else ()
