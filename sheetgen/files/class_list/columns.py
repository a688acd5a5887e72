"""Which of a section's columns hold the names. Where that is unclear, the user is asked."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from sheetgen.errors import BadInput
from sheetgen.files.class_list import words
from sheetgen.files.class_list.sections import Section, find_header, is_heading, roles_of
from sheetgen.files.headings import name_columns, name_role
from sheetgen.files.spreadsheet import FileLine
from sheetgen.files.text import excerpt, folded, whole_number
from sheetgen.locales import msg

_SAMPLE = 200  # lines, which are enough to tell what a column holds
# Ana 2 and 1. Ana, but not 5b and abrook7
_LIKE_A_NAME = re.compile(r"([0-9]+\W+(?=\w\w))?[^\d@]{2,}((?<=[^\W\d]{2}) \(?[0-9]\)?)?")


def columns_of_names(section: Section, picked: Sequence[str] = ()) -> list[int]:
    """The columns as picked, or by their headings, or the one or two that hold words."""
    if picked:
        return [_picked(section, word) for word in picked]
    header, lines = section.header, section.lines[:_SAMPLE]
    cells = {at: [line.cell(at)[:200] for line in lines] for at in range(section.width)}
    held = [at for at in cells if any(map(str.isalpha, "".join(cells[at])))]
    wordy = [at for at in held if sum(map(_could_be_name, cells[at])) >= len(lines) / 2]
    if header.cells:
        columns = _by_headings(header, held, wordy)
    elif len(wordy) == 2 and all(" " in cell for at in wordy for cell in cells[at]):
        columns = None  # two names to a line, perhaps
    else:
        columns = None if len(wordy) > 2 else held if len(held) == 1 else wordy
    if columns is None:
        raise BadInput(msg("lists.which_columns").at(line=header.number or lines[0].number))
    return columns


def _by_headings(header: FileLine, held: list[int], wordy: list[int]) -> list[int] | None:
    """None where the name, or a part of it, may be in another column."""
    roles = {at: role for at, role in roles_of(header).items() if at in held}
    plain = [at for at in roles if name_role(header.cell(at))]
    if plain:  # then Name of your pet is no rival
        roles = {at: role for at, role in roles.items() if at in plain or role != "name"}
    columns = name_columns(roles)
    found = [roles[at] for at in columns]
    unknown = [
        folded(h) for at in wordy if at not in roles and not is_heading(h := header.cell(at))
    ]
    rivals = not plain and len(set(roles.values())) < len(roles)
    mistyped = any(get_close_matches(h[:30], words.OFTEN_MISTYPED, cutoff=0.8) for h in unknown)
    unclear = rivals or mistyped or (unknown and found in ([], ["last"]))
    return None if unclear and len(columns) < 2 else columns


def _could_be_name(cell: str) -> bool:
    return bool(_LIKE_A_NAME.fullmatch(cell)) and not words.ANSWER.fullmatch(folded(cell))


def _picked(section: Section, word: str) -> int:
    headings = [folded(cell) for cell in section.header.cells]
    if (number := whole_number(word)) and 0 < number <= section.width:
        return number - 1
    if number is None and folded(word) in headings:
        return headings.index(folded(word))
    first = section.header if headings else find_header(section.lines) or section.lines[0]
    known = [f"{at} {excerpt(cell, 25)}" for at, cell in enumerate(first.cells[:12], 1) if cell]
    raise BadInput(msg("lists.no_such_column", column=excerpt(word), known=known))
