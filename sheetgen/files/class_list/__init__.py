"""Class lists as text, CSV or xlsx: lines, then sections, then pupils. No line is dropped unsaid.

docs/class-lists.md has the rules.
"""

import re
from collections.abc import Sequence
from os import PathLike

from sheetgen.errors import BadInput, placed, refuse
from sheetgen.files.class_list.columns import columns_of_names
from sheetgen.files.class_list.lines import of_text, of_workbook
from sheetgen.files.class_list.notes import Entry
from sheetgen.files.class_list.pupils import entries, leave_out_repeats
from sheetgen.files.class_list.sections import Section, find_header, sections
from sheetgen.files.names import NameList, clean_name, crowded, split_names, tell_apart
from sheetgen.files.skipped import Skipped
from sheetgen.files.spreadsheet import MAX_LINES, FileLine, is_workbook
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
        self.lines, self._beside, self._typed = contents

    def names(self, columns: Sequence[str] = ()) -> NameList:
        """The pupils in the order of the list. ``columns`` are headings, or numbers from 1."""
        found = sections(self.lines, columns)
        first = found[0].header.cells
        if len(self.lines) == 1 and self._typed and not first and not columns:
            with placed(line=self.lines[0].number):
                return NameList(tuple(split_names(self._typed[self.lines[0].number - 1])))
        if sum(len(section.lines) for section in found) > MAX_LINES:  # of lists side by side
            raise BadInput(msg("files.too_many_lines", most=MAX_LINES))
        read = [  # a section with other headings has other columns than the picked ones
            entry
            for section in found
            for entry in entries(section, columns if section.header.cells == first else ())
        ]
        leave_out_repeats(read)
        pupils = [entry for entry in read if not entry.left_out]
        if not pupils:
            raise BadInput(msg("lists.no_names"))
        if self._typed and not columns:
            numbers = (pupil.line.number for pupil in pupils)
            refuse(fault for at in numbers for fault in crowded(at, self._typed[at - 1]))
        names = tell_apart(map(_checked_name, pupils))
        return NameList(tuple(names), self._skipped(found, read), _tables(pupils))

    def columns(self, picked: Sequence[str] = ()) -> list[int]:
        """The columns that the first names are taken from, counted from 0."""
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
        return tuple(sorted(skipped + self._beside, key=lambda entry: entry.line))


def _checked_name(pupil: Entry) -> str:
    with placed(line=pupil.line.number):
        return clean_name(pupil.name)


def _tables(pupils: Sequence[Entry]) -> tuple[int, ...]:
    """Each pupil's table, if all have one: ``3``, ``Tisch 3``, or a letter or a word."""
    labels = [pupil.table.casefold() for pupil in pupils]
    if not all(labels):
        return ()
    found = {label: re.fullmatch(r"\D*([1-9][0-9]{0,2})([.,]0)?", label) for label in labels}
    numbers = {label: int(number[1]) for label, number in found.items() if number}
    if len(numbers) < len(found):
        numbers = {label: number for number, label in enumerate(sorted(found), 1)}
    return tuple(numbers[label] for label in labels)
