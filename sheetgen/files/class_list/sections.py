"""A class list's headers, and the lines under each."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from sheetgen.files.class_list import words
from sheetgen.files.class_list.notes import has_title_word, is_label
from sheetgen.files.headings import NameRole, heading_words, name_role, name_roles, role_of
from sheetgen.files.spreadsheet import FileLine
from sheetgen.files.text import folded, whole_number

_HEADER_WITHIN = 50  # lines
_NO_HEADER = FileLine(0, [])
_NOT_NAMES = (words.TITLE, words.OTHER_PEOPLE, words.OTHER_THINGS)


class Section(NamedTuple):
    header: FileLine
    lines: list[FileLine]

    @property
    def width(self) -> int:
        return max(len(line.cells) for line in (self.header, *self.lines))


def sections(lines: list[FileLine], picked: Sequence[str] = ()) -> list[Section]:
    """The lines under each header. Titles belong to no section."""
    header = find_header(lines, picked)
    if header is None:
        return [Section(_NO_HEADER, lines)]
    found = [Section(header, [])]
    for above, line in pairwise(lines[lines.index(header) :]):
        body, narrow = found[-1].lines, len(above.cells) == 1
        after_a_break = narrow or above.number < line.number - 1
        if line.cells != header.cells and not (after_a_break and _heads_anew(line)):
            body.append(line)
            continue
        if narrow and len(body) > 1 and body[-2].number < above.number - 1:
            body.pop()  # alone between an empty line and a header, it is the title
        found.append(Section(line, []))
    if any(map(whole_number, picked)):  # which count the columns of the whole line
        return found
    return [part for section in found for part in _side_by_side(section)]


def find_header(lines: Sequence[FileLine], picked: Sequence[str] = ()) -> FileLine | None:
    """The first line that clearly names the columns, or else the likeliest. No data is above it."""
    head = lines[:_HEADER_WITHIN]
    if asked := {folded(word) for word in picked if whole_number(word) is None}:
        return next((line for line in head if asked <= set(map(folded, line.cells))), None)
    best, found = (False, 0), None
    for at, line in enumerate(head):
        below = head[at + 1 : at + 6]
        if _may_head(line, below) and not _data_above(head, at):
            # Students may be a title, and Participants may stand over their number.
            roles = {r for n, r in roles_of(line).items() if r != "person" or _wordy(below, n)}
            weight = bool(roles), bool(roles - {"person"}) + sum(map(is_heading, line.cells))
            if weight >= (True, 3):
                return line
            if weight > best:
                best, found = weight, line
    return found


def is_heading(cell: str) -> bool:
    """Whether this is known as the heading of any column."""
    text = " ".join(heading_words(cell))
    known = name_role(cell) or any(listed.search(text) for listed in (words.COLUMN, *_NOT_NAMES))
    return cell == "#" or (_kind(cell) == "words" and bool(known))


def roles_of(header: FileLine) -> dict[int, NameRole]:
    """The parts of a name that a line's cells ask for. Those that say nothing else come first."""
    plain = name_roles(header.cells)
    longer = ((at, _asked(cell)) for at, cell in enumerate(header.cells) if at not in plain)
    return plain | {at: role for at, role in longer if role}


def _asked(heading: str) -> NameRole | None:
    """The part of a name among other words, unless it is a course's, a parent's or an account's."""
    said = heading_words(re.sub(r"\(.*?\)", "", heading[:200]))
    if words.ASKS_WHO.search(text := " ".join(said)):
        return "name"
    others = any(w.fullmatch(word) and not name_role(word) for word in said for w in _NOT_NAMES)
    ours = words.YOUR_NAME.search(text) or (words.NAME.search(text) and not others)
    return role_of(said) if ours else None


def _kind(cell: str) -> str:
    """What a cell looks like: nothing, ``words``, or ``figures`` as in a date or an address."""
    first = next(filter(str.isalnum, cell), "")
    return "figures" if first.isdigit() or "@" in cell else "words" if first else ""


def _wordy(lines: Sequence[FileLine], column: int) -> bool:
    """Whether a column goes on with anything but figures."""
    return next(filter(None, (_kind(line.cell(column)) for line in lines)), "") != "figures"


def _is_name_too(cell: str) -> bool:
    return bool(words.HEADING_OR_NAME.fullmatch(folded(cell)))


def _may_head(line: FileLine, below: Sequence[FileLine]) -> bool:
    """A header names a name's column, is nothing but headings, or has one over figures.

    ``Kind`` or ``Schüler`` may be a surname, so it names a column only over whole names.
    """
    roles, filled = roles_of(line), [cell for cell in line.cells if cell]
    if _kind(filled[0]) == "figures" or "@" in line.text:
        return False
    if len(filled) == 1:  # a heading, or a form's question
        question = filled[0].count(" ") > 1 or filled[0].endswith(" name")
        return bool(name_role(filled[0]) or (roles and question))
    if roles and below and all(below[0].cell(at) == line.cells[at] for at in roles):
        return False  # a column that says Student in every line
    known = {at for at, cell in enumerate(line.cells) if is_heading(cell)}
    over = {at for at, c in enumerate(line.cells) if _kind(c) == "words" and not _wordy(below, at)}
    unlike_a_pupil = over or len(roles) > 1 or not all(map(_is_name_too, filled))
    whole_names = [at for at in roles if len(below) > 2 and all(" " in b.cell(at) for b in below)]
    return bool(
        any(at in whole_names or not _is_name_too(line.cells[at]) for at in roles)
        or (known and len(known | over) == len(filled) and unlike_a_pupil)
        or (known & over and ":" not in filled[0])
    )


def _heads_anew(line: FileLine) -> bool:
    """A later header has several headings. It may be over other things than names."""
    known = sum(map(is_heading, line.cells)) if len(line.cells) > 1 else 0
    return known == len(line.cells) > 2 or (known > 1 and _may_head(line, []))


def _data_above(lines: Sequence[FileLine], at: int) -> bool:
    """Whether lines like those below stand above. A title may have one, or two that stand apart."""

    def shape(line: FileLine) -> list[object]:
        return [*map(_kind, line.cells), len(line.cells) == 1 and " " in line.text]

    header, below = lines[at], [shape(line) for line in lines[at + 1 :]]
    plain = any(name_role(c) not in (None, "person") and not _is_name_too(c) for c in header.cells)
    data = below if plain and below else [*below, shape(header)]
    alike = sum(
        shape(line) in data and not (is_label(line.cells[0]) or has_title_word(line.cells[0]))
        for line in lines[:at]
        if len(line.cells) >= min(len(header.cells), 2)
    )
    sure = bool(below) and (plain or shape(header) not in below)
    return alike > (2 if lines[at - 1].number < header.number - 1 else sure)


def _side_by_side(section: Section) -> list[Section]:
    """A header that repeats itself stands over several lists."""
    cells = section.header.cells
    starts = [at for at, cell in enumerate(cells) if cell == next(filter(None, cells))]
    if len(starts) < 2 or not name_roles(cells[starts[-1] :]):
        return [section]
    parts = (
        [line._replace(cells=line.cells[start:end]) for line in (section.header, *section.lines)]
        for start, end in pairwise([*starts, None])
    )
    return [Section(top, [line for line in lines if any(line.cells)]) for top, *lines in parts]
