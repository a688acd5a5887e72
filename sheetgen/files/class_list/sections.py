"""A class list's headers, the lines under each, and the columns that hold the names."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from sheetgen.errors import BadInput
from sheetgen.files.class_list import words
from sheetgen.files.headings import NameRole, name_columns, name_role, name_roles
from sheetgen.files.spreadsheet import FileLine
from sheetgen.files.text import excerpt, folded, whole_number
from sheetgen.locales import msg

_HEADER_WITHIN = 50  # lines
_SAMPLE = 200  # lines, which are enough to tell what a column holds


@dataclass(frozen=True)
class Section:
    header: FileLine | None
    lines: list[FileLine]

    def heading(self, column: int) -> str:
        return self.header.cell(column) if self.header else ""

    @property
    def width(self) -> int:
        return max((len(line.cells) for line in self.lines[:_SAMPLE]), default=0)


def kind_of(cell: str) -> str:
    """What a cell looks like: nothing, ``@``, a ``number``, or ``words``."""
    if "@" in cell:
        return "@"
    first = next(filter(str.isalnum, cell), "")
    return "number" if first.isdigit() else "words" if first else ""


def sections(lines: list[FileLine], picked: Sequence[str] = ()) -> list[Section]:
    """The lines under each header. Titles belong to no section."""
    header = find_header(lines, picked)
    if header is None:
        return [Section(None, lines)]
    found = [Section(header, [])]
    for line in lines[lines.index(header) + 1 :]:
        above = found[-1].lines
        if line.cells == header.cells or _opens_section(line, above[-1] if above else header):
            del above[len(above) - _titles_of(line, above) :]
            found.append(Section(line, []))
        else:
            above.append(line)
    if any(map(whole_number, picked)):  # which count the columns of the whole line
        return found
    return [part for section in found for part in _side_by_side(section)]


def find_header(lines: Sequence[FileLine], picked: Sequence[str] = ()) -> FileLine | None:
    """The first line that clearly names the columns, or else the likeliest. No data is above it."""
    head, asked = lines[:_HEADER_WITHIN], {folded(w) for w in picked if whole_number(w) is None}
    if asked:
        return next((line for line in head if asked <= set(map(folded, line.cells))), None)
    best, found = (0, 0), None
    for at, line in enumerate(head):
        roles = set(_roles(line).values())  # a bare Students may be a title
        weight = bool(roles) + bool(roles - {"person"}), sum(map(words.is_heading, line.cells))
        if weight > best and _may_head(line, head[at + 1 : at + 6]) and not _data_above(head, at):
            best, found = weight, line
            if roles and sum(weight) > 3:
                break
    return found


def _data_above(lines: Sequence[FileLine], at: int) -> bool:
    """Whether lines like those below stand above: three, or one with no empty line after it."""

    def shape(line: FileLine) -> list[object]:
        return [*map(kind_of, line.cells), len(line.cells) == 1 and " " in line.text]

    below = [shape(line) for line in lines[at + 1 :]] or [shape(lines[at])]
    wide = [n for n in range(at) if len(lines[n].cells) >= min(len(lines[at].cells), 2)]
    data = [n for n in wide if shape(lines[n]) in below and not _is_title(lines[n])]
    return len(data) > 2 or any(lines[at].number - lines[n].number == at - n for n in data)


def _is_title(line: FileLine) -> bool:
    title = words.title_words(label := line.cells[0])
    return title.sure or (title.maybe and " " not in label) or bool(re.match("#|.*:", label))


def _roles(line: FileLine) -> dict[int, NameRole]:
    loose = {at: role for at, cell in enumerate(line.cells) if (role := words.loose_role(cell))}
    return loose | name_roles(line.cells)


def _may_head(line: FileLine, below: Sequence[FileLine]) -> bool:
    """A header holds no data. One that could be a pupil's line must prove that it is not."""
    roles, filled = _roles(line), [cell for cell in line.cells if cell]
    if kind_of(filled[0]) == "number" or "@" in map(kind_of, filled):
        return False
    if len(filled) == 1:  # a heading, or a form's question
        question = filled[0].count(" ") > 1 or filled[0].endswith(" name")
        return bool(name_role(filled[0]) or (roles and question))
    if roles and below and all(below[0].cell(at) == line.cells[at] for at in roles):
        return False  # a column that says Student in every line
    over_figures = any(
        words.is_heading(cell)
        and {kind_of(b.cell(at)) for b in below} - {""} in ({"number"}, {"@"})
        for at, cell in enumerate(line.cells)
    )
    surnames = [cell for cell in filled if words.is_surname_too(cell)]
    all_known = all(map(words.is_heading, filled)) and (surnames != filled or len(roles) > 1)
    named = any(line.cells[at] not in surnames for at in roles)
    return named or all_known or (over_figures and ":" not in filled[0])


def _opens_section(line: FileLine, above: FileLine) -> bool:
    """Another header follows an empty line or a title. It may be over other things than names."""
    if above.number == line.number - 1 and len(above.cells) > 1:
        return False
    known = sum(map(words.is_heading, line.cells))
    of_names = known > 1 and bool(_roles(line)) and _may_head(line, [])
    return of_names or known == len(line.cells) > 2


def _titles_of(header: FileLine, above: Sequence[FileLine]) -> int:
    """How many lines stand between an empty line and this header, if none fills its columns."""
    last = above[-4:]
    for count in range(1, len(last)):
        if len(last[-count].cells) >= min(len(header.cells), 3):
            break
        if last[-count - 1].number < last[-count].number - 1:
            return count
    return 0


def _side_by_side(section: Section) -> Iterator[Section]:
    """A header that repeats itself stands over several lists."""
    cells = section.header.cells if section.header else []
    first = next(filter(None, cells), None)
    starts = [at for at, cell in enumerate(cells) if cell == first]
    if not section.header or len(starts) < 2 or not name_roles(cells[starts[-1] :]):
        yield section
        return
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        header, *lines = (
            line._replace(cells=line.cells[start:end]) for line in (section.header, *section.lines)
        )
        yield Section(header, [line for line in lines if any(line.cells)])


def columns_of_names(section: Section, picked: Sequence[str] = ()) -> list[int]:
    """The columns as picked, or by their headings, or the one or two that hold words."""
    if picked:
        return [_picked(section, word) for word in picked]
    lines = section.lines[:_SAMPLE]
    held = {at: [c for line in lines if (c := line.cell(at))] for at in range(section.width)}
    held = {at: cells for at, cells in held.items() if any(map(str.isalpha, "".join(cells)))}
    wordy = [at for at, cells in held.items() if sum(map(_could_be_name, cells)) >= len(lines) / 2]
    if section.header:
        columns = _by_headings(section.header, held, wordy)
    else:
        columns = None if len(wordy) > 2 else wordy or (list(held) if len(held) == 1 else [])
    if columns is None:
        raise BadInput(msg("lists.which_columns").at(line=(section.header or lines[0]).number))
    return columns


def _by_headings(
    header: FileLine, held: Mapping[int, list[str]], wordy: Sequence[int]
) -> list[int] | None:
    """Plain headings come before longer ones. None where another column may be as good."""
    loose = {at: role for at, role in sorted(_roles(header).items()) if at in held}
    plain = {at: role for at, role in loose.items() if name_role(header.cell(at))}
    whole = {"first", "last"} <= set(plain.values()) or {"full", "name"} & set(plain.values())
    roles = (
        plain
        if whole
        else {at: r for at, r in loose.items() if at in plain or r not in plain.values()}
    )
    columns = name_columns(roles)
    unknown = [at for at in wordy if at not in loose and not words.is_heading(header.cell(at))]
    if len(columns) != 1:
        return None if unknown and not columns else columns
    [at] = columns
    rivals = at not in plain and list(roles.values()).count(roles[at]) > 1
    halves = len(header.cells) == 2 and " " not in "".join(header.cells).replace(
        header.cell(at), ""
    )
    halves = halves and all(map(_single_words, held.values()))
    return None if rivals or (unknown and (halves or roles[at] == "last")) else columns


def _could_be_name(cell: str) -> bool:
    """``Ana 2`` and ``1. Ana`` could, ``5b`` and ``abrook7`` could not."""
    spelled = re.fullmatch(
        r"([0-9]+\W+(?=\w\w))?\D*[^\W\d]\D*((?<=[^\W\d]{2}) \(?[0-9]\)?)?", cell[:200]
    )
    return bool(spelled) and "@" not in cell and not words.is_answer(cell)


def _single_words(cells: Sequence[str]) -> bool:
    """Whether a column looks like first names, or like surnames."""
    return len({cell for cell in cells if cell.istitle() and " " not in cell}) > 0.7 * len(cells)


def _picked(section: Section, word: str) -> int:
    headings = section.header.cells if section.header else []
    width = max(section.width, len(headings))
    if (number := whole_number(word)) and 0 < number <= width:
        return number - 1
    if number is None and folded(word) in map(folded, headings):
        return list(map(folded, headings)).index(folded(word))
    first = section.header or find_header(section.lines) or section.lines[0]
    known = [f"{at} {excerpt(cell, 25)}" for at, cell in enumerate(first.cells[:12], 1) if cell]
    raise BadInput(msg("lists.no_such_column", column=excerpt(word), known=known))
