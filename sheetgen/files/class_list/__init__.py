"""Class lists as text, CSV or xlsx: lines, then sections, then pupils. No line is dropped unsaid.

docs/class-lists.md has the rules.
"""

import re
from collections.abc import Sequence
from os import PathLike

from sheetgen.errors import BadInput, placed, refuse
from sheetgen.files.class_list import words
from sheetgen.files.class_list.pupils import Entry, entries, leave_out_repeats
from sheetgen.files.class_list.sections import columns_of_names, find_header, sections
from sheetgen.files.names import NameList, clean_name, crowded, split_names, tell_apart
from sheetgen.files.skipped import Skipped
from sheetgen.files.spreadsheet import (
    MAX_LINES,
    SEPARATORS,
    FileLine,
    is_workbook,
    split_lines,
    worksheets,
)
from sheetgen.files.text import decode, read_bytes, source_name, whole_number
from sheetgen.locales import msg

_WIDEST = 100  # columns
_FIRST_LINES = 5


def read_class_list(path: str | PathLike[str], columns: Sequence[str] = ()) -> NameList:
    with placed(file=source_name(path)):
        return ClassList(read_bytes(path)).names(columns)


class ClassList:
    """A file, split into lines and cells."""

    def __init__(self, data: bytes) -> None:
        self._typed: list[str] = []  # the text's lines, where it is no table
        self._beside: list[Skipped] = []
        self.lines = self._worksheet(data) if is_workbook(data) else self._split(decode(data))

    def names(self, columns: Sequence[str] = ()) -> NameList:
        """The pupils in the order of the list. ``columns`` are headings, or numbers from 1."""
        found = sections(self.lines, columns)
        if len(self.lines) == 1 and self._typed and not found[0].header and not columns:
            with placed(line=self.lines[0].number):
                return NameList(tuple(split_names(self._typed[self.lines[0].number - 1])))
        if sum(len(section.lines) for section in found) > MAX_LINES:  # of lists side by side
            raise BadInput(msg("files.too_many_lines", most=MAX_LINES))
        first = found[0].header and found[0].header.cells
        parts = [  # a section with other headings has other columns than the picked ones
            entries(
                s, columns_of_names(s, columns if first == (s.header and s.header.cells) else ())
            )
            for s in found
            if s.lines
        ]
        leave_out_repeats(parts)
        pupils = [entry for part in parts for entry in part if not entry.left_out]
        if not pupils:
            raise BadInput(msg("lists.no_names"))
        if self._typed and not columns:
            numbers = (pupil.line.number for pupil in pupils)
            refuse(fault for at in numbers for fault in crowded(at, self._typed[at - 1]))

        headers = {section.header.number for section in found if section.header}
        read = {entry.line.number for part in parts for entry in part}
        skipped = [
            Skipped(line.number, line.text, msg(f"lists.why.{why}"))
            for line in self.lines
            if line.number not in read
            for why in ["heading" if line.number in headers else "title"]
        ]
        skipped += [
            Skipped(entry.line.number, entry.line.text, entry.left_out, entry.name)
            for part in parts
            for entry in part
            if entry.left_out
        ]
        skipped = sorted(skipped + self._beside, key=lambda entry: entry.line)
        names = tell_apart(map(_checked_name, pupils))
        return NameList(tuple(names), tuple(skipped), _tables(pupils))

    def columns(self, picked: Sequence[str] = ()) -> list[int]:
        """The columns that the first names are taken from, counted from 0."""
        first = next(section for section in sections(self.lines, picked) if section.lines)
        return columns_of_names(first, picked)

    def first_lines(self) -> list[FileLine]:
        """A few lines to pick columns from: the header, or the first that has several cells."""
        shown = [line for line in self.lines if not line.hidden]
        first = find_header(shown) or next((line for line in shown if len(line.cells) > 1), None)
        return shown[shown.index(first) :][:_FIRST_LINES] if first else []

    def _worksheet(self, data: bytes) -> list[FileLine]:
        """The first worksheet with a header, or else the one that was open."""
        sheets = worksheets(data)
        lines = next(filter(find_header, sheets.values()), next(iter(sheets.values())))
        self._beside = [
            Skipped(other[0].number, other[0].text, msg("lists.why.worksheet", title=title))
            for title, other in sheets.items()
            if other is not lines
        ]
        return lines

    def _split(self, text: str) -> list[FileLine]:
        """Split at the separator that gives the best header, or that most lines have."""
        if declared := re.match(r'(?i)"?sep=.*', text):  # as Excel reads it
            self._beside.append(Skipped(1, declared[0], msg("lists.why.comment")))
        tables = {mark: _narrowed(split_lines(text, mark)) for mark in SEPARATORS if mark in text}
        headers = {mark: found for mark, lines in tables.items() if (found := find_header(lines))}
        if wide := [mark for mark, header in headers.items() if len(header.cells) > 1]:
            mark = max(wide, key=lambda mark: sum(map(words.is_heading, headers[mark].cells)))
            return _commas_kept(tables[mark], headers[mark], text) if mark == "," else tables[mark]
        for mark, lines in tables.items():
            if mark not in headers and _is_table(lines, mark, text):
                return lines
        # A lone quote must not make one name of several lines.
        self._typed = [
            line.strip(",;\t " + '"' * (line.count('"') % 2)) for line in text.split("\n")
        ]
        return split_lines("\n".join(self._typed), "\x1f")


def _narrowed(lines: list[FileLine]) -> list[FileLine]:
    cut = (line._replace(cells=line.cells[:_WIDEST]) for line in lines)
    return [line if any(line.cells) else line._replace(cells=["..."]) for line in cut]


def _is_table(lines: Sequence[FileLine], separator: str, text: str) -> bool:
    """``Müller, Anna`` is a name, and a single line is names as they are typed."""
    split = [line.cells for line in lines if len(line.cells) > 1]
    numbered = any(whole_number(cell) is not None for cells in split for cell in cells)
    if len(split) < len(lines) / 2 or len(lines) < 2:
        return numbered and len(lines) == 1
    wide = sum(len(cells) > 2 for cells in split) > len(lines) / 2
    unspaced = len(re.findall(r",[^\s,]", text)) >= len(split) / 2
    return separator != "," or numbered or wide or unspaced


def _commas_kept(lines: list[FileLine], header: FileLine, text: str) -> list[FileLine]:
    """Give ``Müller, Anna`` back the comma that made its line longer than the header."""
    typed = text.split("\n")
    for line in lines:
        if line.number > header.number and len(line.cells) == len(header.cells) + 1:
            pairs = [", ".join(line.cells[at : at + 2]) for at in range(len(header.cells))]
            spaced = [at for at, pair in enumerate(pairs) if pair in typed[line.number - 1]]
            if len(spaced) == 1:
                line.cells[spaced[0] : spaced[0] + 2] = [pairs[spaced[0]]]
    return lines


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
