"""A class list's headers, the lines under each, and which of their columns hold the names."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import pairwise
from typing import NamedTuple

from sheetgen.errors import BadInput
from sheetgen.files import headings
from sheetgen.files.class_list import words
from sheetgen.files.headings import NameRole, is_name_too, name_columns, name_role, name_roles
from sheetgen.files.names import LIST_MARK, without_addresses
from sheetgen.files.spreadsheet import HEADER_WITHIN, MAX_COLUMNS, MAX_LINES, FileLine
from sheetgen.files.text import excerpt, folded, whole_number
from sheetgen.locales import msg

_SAMPLE = 200  # lines, which are enough to tell what a column holds
_ASKS_WHO = re.compile("wie heisst|wie heissen|como te llamas|como se llama|who are you")
_NAME = re.compile(r"name|naam|nom(e|bres?)?\b|apellido")
_YOUR_NAME = re.compile(r"\b(your|deinen?|tus?) (\w+ )?\w*(name|nombre|apellido)")
_OFTEN_MISTYPED = ("first name", "last name", "surname", "vorname", "nachname", "apellidos")
# Ana 2 and 1. Ana, but not 5b and abrook7
_LIKE_A_NAME = re.compile(r"([0-9]+\W+(?=\w\w))?[^\d@]{2,}((?<=[^\W\d]{2}) \(?[0-9]\)?)?")


class Section(NamedTuple):
    header: FileLine  # with no cells if the list has none
    lines: list[FileLine]

    @property
    def width(self) -> int:
        return max(len(line.cells) for line in (self.header, *self.lines))


def sections(lines: list[FileLine], picked: Sequence[str] = ()) -> list[Section]:
    """The lines under each header. Titles belong to no section."""
    header = find_header(lines, picked)
    if header is None:
        return [Section(FileLine(0, []), lines)]
    found = [Section(header, [])]
    for at in range(lines.index(header) + 1, len(lines)):
        above, line, body = lines[at - 1], lines[at], found[-1].lines
        narrow = len(above.cells) == 1 < len(line.cells)
        after_a_break = narrow or above.number < line.number - 1
        is_new_header = after_a_break and _begins_section(line, _below(lines, at))
        if line.cells != header.cells and not is_new_header:
            body.append(line)
            continue
        if narrow and len(body) > 1 and body[-2].number < above.number - 1:
            body.pop()  # a single cell between an empty line and a header is that section's title
        found.append(Section(line, []))
    found[1:] = [
        part for part in found[1:] if part.header.cells == header.cells or roles_of(part.header)
    ]
    if any(map(whole_number, picked)):  # column numbers refer to the whole line, so do not split it
        return found
    return [part for section in found for part in _side_by_side(section)]


def find_header(lines: Sequence[FileLine], picked: Sequence[str] = ()) -> FileLine | None:
    """The first line that names the columns, or else one that is shaped like a header."""
    if asked := {folded(word) for word in picked if whole_number(word) is None}:
        return next((line for line in lines if asked <= set(map(folded, line.cells))), None)
    widest, likeliest = max(lines, key=lambda line: len(line.cells), default=None), None
    near = min(HEADER_WITHIN, MAX_COLUMNS // len(widest.cells)) if widest else 0  # for speed
    for at, line in enumerate(lines):
        if at >= near and line is not widest:
            continue
        below = _below(lines, at)
        roles = _header_roles(line, below)
        if roles is not None and not _pupils_above(lines[:at], line, below):
            if roles and (len(line.cells) > 1 or roles != ["person"]):
                return line
            likeliest = line if roles or not likeliest else likeliest  # Students may be a title
    return likeliest


def roles_of(header: FileLine) -> dict[int, NameRole]:
    """The part of a name that each column holds. Plain headings come before a form's questions."""
    plain = name_roles(header.cells)
    longer = (
        (at, _role_in_question(cell)) for at, cell in enumerate(header.cells) if at not in plain
    )
    return plain | {at: role for at, role in longer if role}


def _role_in_question(heading: str) -> NameRole | None:
    """The role of a longer heading such as "What is your name?", but not of "Parent name"."""
    said = headings.heading_words(re.sub(r"\(.*?\)", "", heading[:200]))
    if _ASKS_WHO.search(text := " ".join(said)):
        return "name"
    others = (word for word in said if words.OTHERS.match(word) or words.TITLE.match(word))
    ours = _YOUR_NAME.search(text) or (_NAME.search(text) and all(map(name_role, others)))
    return headings.role_of(said) if ours else None


def _below(lines: Sequence[FileLine], at: int) -> list[FileLine]:
    """Up to three lines below this one. They end at the first empty line between them."""
    few = lines[at + 1 : at + 4]
    return [line for n, line in enumerate(few) if line.number == few[0].number + n]


def _header_roles(line: FileLine, below: Sequence[FileLine]) -> list[NameRole] | None:
    """The parts of a name in this line's headings, or None if the line is not a header."""
    filled = [cell for cell in line.cells if cell]
    is_label = filled[0].endswith(":") and not filled[-1].endswith(":")  # Name: | Mia Vale
    is_listed = _kind(filled[0]) == "figures" or re.match(LIST_MARK, filled[0])
    if is_listed or is_label or "@" in line.text:
        return None
    roles = roles_of(line)
    for at in [at for at, role in roles.items() if role == "person"]:
        repeated = any(x.cell(at) == line.cells[at] and x.cells != line.cells for x in below)
        if repeated or _kinds(below, at)[:1] == ["figures"]:
            del roles[at]  # not a heading: "Student" in every line, or "Participants" over a count
    if len(filled) == 1:  # a heading, or a form's question
        clear = name_role(filled[0]) or filled[0].count(" ") > 1 or filled[0].endswith(" name")
        return list(roles.values()) if roles and clear else None
    # Max;Kind is a pupil, and Kind;Gruppe is a header.
    names_too = all(is_name_too(line.cells[at]) for at in roles)
    like_a_pupil = names_too and not (roles and words.TITLE.search(folded(line.text[:200])))
    return None if like_a_pupil and not _stands_out(line, below) else list(roles.values())


def _stands_out(line: FileLine, below: Sequence[FileLine]) -> bool:
    """Whether the line is unlike the lines below, as a header is.

    It is if it has a word above a column of figures, a single word above a column of whole names,
    or headings for two parts of a name.
    """
    only_words = "figures" not in map(_kind, line.cells)
    for at, cell in enumerate(line.cells):
        small = cell.islower() and not line.cells[0].islower()
        remark = at and (small or words.ANSWER.fullmatch(folded(cell[:40])))  # such as "absent"
        if _kind(cell) == "words" and (name_role(cell) or not remark):
            whole_names = len(below) > 2 and all(" " in other.cell(at) for other in below)
            one_word = " " not in cell and (only_words or name_role(cell))
            if set(_kinds(below, at)) == {"figures"} or (whole_names and one_word):
                return True
    return len(name_columns(name_roles(line.cells))) > 1


def _begins_section(line: FileLine, below: Sequence[FileLine]) -> bool:
    """Whether a later line begins a section, which may list other things than pupils."""
    stands_out = len(line.cells) > 1 and _stands_out(line, below)
    roles = _header_roles(line, below) if stands_out else None
    of_things = len(line.cells) > 2 and sum(map(words.has_title_word, line.cells)) > 1
    return bool(roles) or (roles is not None and of_things)


def _pupils_above(above: Sequence[FileLine], header: FileLine, below: Sequence[FileLine]) -> bool:
    """Whether pupils stand above this line, so that it cannot be the header.

    A line above counts as a pupil if it is shaped like the lines below. Above a clear header one
    such line is allowed, or two with an empty line after them, since they may be a title.
    """

    def shape(line: FileLine) -> list[object]:
        return [*map(_kind, line.cells), len(line.cells) == 1 and " " in line.text]

    plain = below and any(name_role(cell) and not is_name_too(cell) for cell in header.cells)
    shapes = [shape(line) for line in (below if plain else [header, *below])]
    alike = [x for x in above if shape(x) in shapes and len(x.cells) >= min(len(header.cells), 2)]
    alike = [line for line in alike if not re.search(r"[^\W\d].*[0-9]|:", line.cells[0][:200])]
    if not (alike and plain):
        return bool(alike)
    clear = _stands_out(header, below)
    if len(alike) < 3 and (clear or header.text.lower() in ("name", "vorname", "nombre")):
        alike = [line for line in alike if not words.has_title_word(line.cells[0])]
    return len(alike) > (2 if above[-1].number < header.number - 1 else clear)


def _kind(cell: str) -> str:
    """What a cell looks like: nothing, ``words``, or ``figures`` as in a date or an address."""
    first = next(filter(str.isalnum, without_addresses(cell[:200])), "0" if "@" in cell else "")
    return "figures" if first.isdigit() else "words" if first else ""


def _kinds(lines: Sequence[FileLine], column: int) -> list[str]:
    return [kind for line in lines if (kind := _kind(line.cell(column)))]


def _side_by_side(section: Section) -> list[Section]:
    """Split lists that stand side by side, as under ``Name | Class | Name | Class``."""
    cells = section.header.cells
    first = next(filter(None, cells))
    starts = [at for at, cell in enumerate(cells) if cell == first]
    if len(starts) < 2 or not name_roles(cells[starts[-1] :]):
        return [section]
    if len(starts) * max(len(section.lines), 100) > MAX_LINES:
        raise BadInput(msg("files.too_many_lines", most=MAX_LINES))
    parts = (
        [line.part(start, end) for line in (section.header, *section.lines)]
        for start, end in pairwise([*starts, section.width])
    )
    return [Section(top, [line for line in lines if any(line.cells)]) for top, *lines in parts]


def columns_of_names(section: Section, picked: Sequence[str] = ()) -> list[int]:
    """The columns as picked, or by their headings, or the one or two that hold words."""
    if picked:
        return [_picked(section, word) for word in picked]
    header, lines = section.header, section.lines[:_SAMPLE]
    cells: dict[int, list[str]] = {}
    for line in lines:
        for at, cell in enumerate(line.cells):
            if at in line.errors or any(map(str.isalpha, cell)):
                cells.setdefault(at, []).append(without_addresses(cell[:200]))
    held = sorted(cells)
    wordy = [at for at in held if sum(map(_could_be_name, cells[at])) >= len(lines) / 2]
    if header.cells:
        columns = _by_headings(header, held, wordy)
    elif len(wordy) == 2 and all(" " in cell for at in wordy for cell in cells[at]):
        columns = None  # two names to a line, perhaps
    elif len(wordy) == 2 and any(len(set(cells[at])) < 3 < len(cells[at]) - 1 for at in wordy):
        columns = None  # one of them has too few values for names
    else:
        columns = None if len(wordy) > 2 else held if len(held) == 1 else wordy
    if columns is None:
        raise BadInput(msg("lists.which_columns").at(line=header.number or lines[0].number))
    return columns


def _by_headings(header: FileLine, held: list[int], wordy: list[int]) -> list[int] | None:
    """The columns of the name, or None if the headings leave a doubt, so that the user is asked.

    ``held`` are the columns with any letters, and ``wordy`` those that mostly look like names.
    """
    roles = {at: role for at, role in roles_of(header).items() if at in held}
    plain = [at for at in roles if name_role(header.cell(at))]
    if plain:  # beside a plain heading, one such as "Name of your pet" is ignored
        roles = {at: role for at, role in roles.items() if at in plain or role != "name"}
    columns = name_columns(roles)
    unknown = [folded(header.cell(at)[:30]) for at in wordy if at not in roles]
    rivals = not plain and len(set(roles.values())) < len(roles)
    mistyped = any(
        get_close_matches(h, _OFTEN_MISTYPED, cutoff=0.8)
        for h in unknown
        if not words.OTHERS.search(h)
    )
    unclear = rivals or mistyped or (unknown and [roles[at] for at in columns] in ([], ["last"]))
    return None if unclear and len(columns) < 2 else columns


def _could_be_name(cell: str) -> bool:
    return bool(_LIKE_A_NAME.fullmatch(cell)) and not words.ANSWER.fullmatch(folded(cell))


def _picked(section: Section, word: str) -> int:
    known = [folded(cell) for cell in section.header.cells]
    if (number := whole_number(word)) and 0 < number <= section.width:
        return number - 1
    if number is None and folded(word) in known:
        return known.index(folded(word))
    first = section.header if known else find_header(section.lines) or section.lines[0]
    offered = [f"{at} {excerpt(cell, 25)}" for at, cell in enumerate(first.cells[:12], 1) if cell]
    raise BadInput(msg("lists.no_such_column", column=excerpt(word), known=offered))
