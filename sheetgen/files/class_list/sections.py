"""A class list's headers, the lines under each, and the columns that hold the names."""

import re
from collections.abc import Iterator, Sequence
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
    label = line.cells[0]
    return words.title_likeness(label[:200]) > 1 or label.startswith("#") or ":" in label


def _roles(line: FileLine) -> dict[int, NameRole]:
    loose = {at: role for at, cell in enumerate(line.cells) if (role := words.loose_role(cell))}
    return loose | name_roles(line.cells)


def _may_head(line: FileLine, below: Sequence[FileLine]) -> bool:
    """A header holds no data. One that could be a pupil's line must prove that it is not."""
    roles, filled = _roles(line), [cell for cell in line.cells if cell]
    if kind_of(filled[0]) == "number" or "@" in map(kind_of, filled):
        return False
    unlike = any(
        words.is_heading(cell) and {kind_of(b.cell(at)) for b in below} - {""} <= {"number", "@"}
        for at, cell in enumerate(line.cells)
        if any(b.cell(at) for b in below) and len(line.cells) > 1
    )
    sure = any(not words.is_surname_too(line.cells[at]) for at in roles)
    if len(filled) == 1:
        return bool(
            name_role(filled[0])
            or (roles and (" " in filled[0].partition(" ")[2] or filled[0].endswith(" name")))
        )
    return sure or all(map(words.is_heading, filled)) or (unlike and not line.cells[0].count(":"))


def _opens_section(line: FileLine, above: FileLine) -> bool:
    """Another header follows an empty line or a title. It may be over other things than names."""
    if above.number == line.number - 1 and len(above.cells) > 1:
        return False
    known = sum(map(words.is_heading, line.cells))
    return (known > 1 and bool(_roles(line)) and _may_head(line, [])) or known == len(
        line.cells
    ) > 2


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
    held = [[line.cell(at) for line in lines if line.cell(at)] for at in range(section.width)]
    worded = {at for at, cells in enumerate(held) if any(c.isalpha() for c in "".join(cells))}
    found = _roles(section.header) if section.header else {}
    roles = {at: found[at] for at in sorted(found) if at in worded}
    exact = {at: role for at, role in roles.items() if name_role(section.heading(at))}
    roles = {at: role for at, role in roles.items() if at in exact or role not in exact.values()}
    whole = {"first", "last"} <= set(exact.values()) or {"full", "name"} & set(exact.values())
    columns = name_columns(exact if whole else roles)
    others = [
        at
        for at, cells in enumerate(held)
        if at not in roles
        and not words.is_heading(section.heading(at))
        and sum(map(_could_be_name, cells)) >= max(len(lines) / 2, 1)
    ]
    if not found:
        columns = others or [at for at in worded if not section.header and len(worded) == 1]
        unclear = len(others) > (1 if section.header else 2)
    elif len(columns) == 1:
        rivals = [at for at in roles if at not in exact and roles[at] == roles[columns[0]]]
        halves = [at for at in others if _single_words(held[at]) and section.width == 2]
        unclear = len(rivals) > 1 or bool(
            others if roles[columns[0]] == "last" else halves and _single_words(held[columns[0]])
        )
    else:
        unclear = False
    if unclear:
        raise BadInput(msg("lists.which_columns").at(line=(section.header or lines[0]).number))
    return columns


def _could_be_name(cell: str) -> bool:
    coded = re.search(r"[0-9]", cell) and not re.search(
        r"[^\W\d]{3}.* \(?[0-9]|^[0-9]+\W+\w\w", cell
    )
    return any(map(str.isalpha, cell)) and not (coded or "@" in cell or words.is_answer(cell))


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
