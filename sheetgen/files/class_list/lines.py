"""A class list's file as lines and cells: which worksheet, and which separator if any."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sheetgen.files.class_list.headers import find_header, roles_of
from sheetgen.files.names import is_from_mail, recipients, without_list_marks
from sheetgen.files.skipped import Skipped
from sheetgen.files.spreadsheet import SEPARATORS, FileLine, split_lines, tidy
from sheetgen.files.text import whole_number
from sheetgen.locales import msg


class Contents(NamedTuple):
    lines: list[FileLine]
    skipped: list[Skipped]  # other worksheets, or a CSV file's "sep=" line
    typed: Sequence[str] = ()  # the lines of a plain list; empty for a table


def of_workbook(data: bytes) -> Contents:
    """The first worksheet with a header of names, or else the one that was open."""
    from sheetgen.files.workbook import worksheets

    sheets = worksheets(data)
    headed = (lines for lines in sheets.values() if (top := find_header(lines)) and roles_of(top))
    lines = next(headed, next(iter(sheets.values())))
    skipped = [
        Skipped(other[0].number, other[0].text, msg("lists.why.worksheet", title=title))
        for title, other in sheets.items()
        if other is not lines
    ]
    return Contents(lines, skipped)


def of_text(text: str) -> Contents:
    """Split at the separator that gives the best header, or that most lines have."""
    declared = re.match(r'(?i)"?sep=.*', text)  # as Excel reads it
    skipped = [Skipped(1, declared[0], msg("lists.why.comment"))] if declared else []
    bare = "".join(without_list_marks(text.split("\n")))  # a tab may follow a bullet
    tables = {mark: split_lines(text, mark) for mark in SEPARATORS if mark in bare}
    headers = {mark: found for mark, lines in tables.items() if (found := find_header(lines))}
    named = {m: len(roles_of(top)) for m, top in headers.items() if len(top.cells) > 1}
    if any(named.values()):
        mark = max(named, key=lambda mark: (bool(named[mark]), len(headers[mark].cells)))
        if mark == ",":
            _keep_commas(tables[mark], headers[mark], text)
        return Contents(tables[mark], skipped)
    if is_from_mail(text):
        parts = enumerate(map(recipients, text.split("\n")), 1)
        return Contents(tidy(FileLine(at, [one]) for at, found in parts for one in found), skipped)
    for mark, lines in tables.items():
        if (mark in named or mark not in headers) and _is_table(lines, mark, text):
            return Contents(lines, skipped)
    # A lone quote must not make one name of several lines.
    typed = [line.strip(",;\t " + '"' * (line.count('"') % 2)) for line in text.split("\n")]
    return Contents(split_lines("\n".join(typed), "\x1f"), skipped, typed)


def _is_table(lines: Sequence[FileLine], separator: str, text: str) -> bool:
    """Whether the separator makes columns. In ``Müller, Anna`` or ``Ana, Ben, Cy`` it does not."""
    split = [line.cells for line in lines if len(line.cells) > 1]
    numbered = any(whole_number(cell) is not None for cells in split for cell in cells)
    holding = sum(separator in line for line in text.split("\n"))
    if not split or holding < len(lines) / 2 or len(lines) < 2:
        return numbered and len(lines) == 1
    wide = sum(len(cells) > 2 for cells in split) > len(lines) / 2
    unspaced = len(re.findall(r",[^\s,]", text)) >= len(split) / 2
    return separator != "," or numbered or wide or unspaced


def _keep_commas(lines: list[FileLine], header: FileLine, text: str) -> None:
    """Rejoin an unquoted ``Müller, Anna``, whose comma gave its line a cell too many."""
    typed = text.split("\n")
    for line in lines:
        if line.number > header.number and len(line.cells) == len(header.cells) + 1:
            pairs = [", ".join(line.cells[at : at + 2]) for at in range(len(header.cells))]
            spaced = [at for at, pair in enumerate(pairs) if pair in typed[line.number - 1]]
            if len(spaced) == 1:
                line.cells[spaced[0] : spaced[0] + 2] = [pairs[spaced[0]]]
