"""Finding the names in a class list: plain text, CSV or xlsx."""

import re
from collections import Counter
from collections.abc import Sequence
from os import PathLike

from sheetgen.errors import BadInput, placed, refuse
from sheetgen.files.headings import NameRole, is_sum, name_columns, name_role, name_roles
from sheetgen.files.names import clean_name, split_names, tell_apart
from sheetgen.files.spreadsheet import (
    SEPARATORS,
    FileLine,
    is_workbook,
    split_lines,
    workbook_lines,
)
from sheetgen.files.text import decode, folded, read_bytes, source_name
from sheetgen.locales import Message, msg

_NUMBER = re.compile(r"#?[0-9]+([.,]0)?[.)]?")
_LIST_MARK = re.compile(r"^(?:[0-9]{1,3}(?:[.):º°ª-]+ ?| )(?:- )?(?=\D)|[-*•] )")
_TITLE = re.compile(
    r"\b(class|klasse|clase|curso|grupo|gruppe|group|grade|club|verein|lista?|\w*liste)\b"
)
_GROUP = re.compile("(table|tisch|mesa|group|gruppe|grupo) [0-9]+")
_NO_NAME = re.compile(r"(?i)[0-9@]|^([a-z]|(fe)?male|weiblich|männlich|divers|(mascul|femen)ino)$")
_HEADER_WITHIN = 30  # lines
_WIDEST = 100  # columns


def read_class_list(path: str | PathLike[str]) -> list[str]:
    with placed(file=source_name(path)):
        return parse_class_list(read_bytes(path))


def parse_class_list(data: bytes) -> list[str]:
    """The names in the order of the list, with equal ones told apart."""
    if is_workbook(data):
        lines = workbook_lines(data, _header)
    else:
        text = decode(data)
        lines = _split(text)
        listed = len(lines) == 1 and (";" in text or text.count(",") > 1)
        if listed and not _header(lines) and not _NUMBER.fullmatch(lines[0].cells[0]):
            return split_names(text.strip())
    lines = [line for line in lines if not _is_remark(line)]
    if header := _header(lines):
        body = [line for line in lines if line.number > header.number]
        body = [line for line in body if line.cells != header.cells]
        blocks = _blocks(header, body)
    else:
        body = _without_title(lines)
        blocks = [_likely_columns(body)]
    typed = [(line.number, " ".join(map(line.cell, block))) for block in blocks for line in body]
    return _checked([(number, " ".join(name.split())) for number, name in typed if name.strip()])


def _checked(typed: list[tuple[int, str]]) -> list[str]:
    if not typed:
        raise BadInput(msg("files.no_names"))
    marked = [at for at, (_, name) in enumerate(typed) if _LIST_MARK.match(name)]
    if len(marked) > len(typed) / 2:  # what stands above a list's first number is its title
        typed = [(number, _LIST_MARK.sub("", name)) for number, name in typed[marked[0] :]]
    names: list[str] = []
    faults: list[Message] = []
    for number, name in typed:
        try:
            names.append(clean_name(name))
        except BadInput as error:
            faults += [fault.at(line=number) for fault in error.faults]
    refuse(faults)
    return tell_apart(names)


def _split(text: str) -> list[FileLine]:
    """The text as a table where it is one, else a name a line with its commas."""
    tables = [(separator, split_lines(text, separator)) for separator in SEPARATORS]
    headed = [(header, lines) for _, lines in tables if (header := _header(lines))]
    if wide := [pair for pair in headed if len(pair[0].cells) > 1]:
        header, lines = max(wide, key=lambda pair: len(_roles(pair[0])))
        return _rejoined(lines, header, text)
    for separator, lines in tables:
        split = [line for line in lines if len(line.cells) > 1]
        if split and len(split) >= len(lines) / 2 and not headed:
            numbered = any(_NUMBER.fullmatch(cell) for line in split for cell in line.cells)
            many = sum(len(line.cells) > 2 for line in split) > len(lines) / 2
            if separator != "," or numbered or many or re.search(r",[^\s,]", text):
                return lines
    trimmed = "\n".join(line.strip(",;\t ") for line in text.split("\n"))
    return split_lines(trimmed, "\x1f")


def _rejoined(lines: list[FileLine], header: FileLine, text: str) -> list[FileLine]:
    """Give a name back its unquoted comma, where that made its line longer than the header."""
    columns, raw = name_columns(_roles(header)), text.split("\n")
    if len(columns) > 1 or "," not in raw[header.number - 1]:
        return lines
    at = columns[0]
    for line in lines:
        extra = len(line.cells) - len(header.cells)
        if line.number > header.number and extra > 0:
            name = ", ".join(line.cells[at : at + extra + 1])
            if name in raw[line.number - 1]:
                line.cells[at : at + extra + 1] = [name]
    return lines


def _is_remark(line: FileLine) -> bool:
    """A comment, a sum at the foot, or the heading of a group."""
    first, *rest = filter(None, line.cells)
    if re.match(r"# +\D" if rest else r"# *[^\s0-9]", first):
        return True
    if not rest and (
        (first.endswith(":") and not name_role(first)) or _GROUP.fullmatch(folded(first))
    ):
        return True
    return is_sum(first) and all(map(_NUMBER.fullmatch, rest)) and bool(rest or ":" in first)


def _roles(line: FileLine) -> dict[int, NameRole]:
    return name_roles(line.cells[:_WIDEST])


def _header(lines: Sequence[FileLine]) -> FileLine | None:
    """The line that names most name columns. A title above it may name one too."""
    found = [line for at, line in enumerate(lines[:_HEADER_WITHIN]) if _heads(line, at, lines)]
    if not found:
        return None
    best = max(found, key=lambda line: (len(_roles(line)), len(line.cells), line.number))
    return next(line for line in found if line.cells == best.cells)


def _heads(line: FileLine, at: int, lines: Sequence[FileLine]) -> bool:
    roles = _roles(line)
    if not roles or _NUMBER.fullmatch(line.cells[0]):
        return False
    if len(roles) > 1 or not re.fullmatch("(?i)child|kind|player|last", line.cells[min(roles)]):
        return True
    # These headings are also people's names. As a heading, one has only titles above it, and no
    # column of names beside it.
    beside = set(_wordy_columns(lines[at + 1 :])) - set(roles)
    return not beside and all(
        len(a.cells) < len(line.cells) or _is_title(a, lines) for a in lines[:at]
    )


def _blocks(header: FileLine, body: Sequence[FileLine]) -> list[list[int]]:
    """The columns of a name, for each of the lists that stand side by side."""
    roles = _roles(header)
    repeats = set(Counter(header.cells[column] for column in roles).values())
    size = len(roles) // (repeats.pop() if len(repeats) == 1 else 1)
    pairs = list(roles.items())
    blocks = [name_columns(dict(pairs[at : at + size])) for at in range(0, len(pairs), size)]
    only_surnames = all(roles[column] == "last" for column in blocks[0])
    if only_surnames and set(_wordy_columns(body)) - set(roles):
        raise BadInput(msg("files.which_column").at(line=header.number))
    return blocks


def _is_title(line: FileLine, lines: Sequence[FileLine]) -> bool:
    """Whether a first line reads like a class rather than like the names below it."""

    def has_digit(other: FileLine) -> bool:
        return any(c.isdigit() for cell in other.cells for c in cell)

    odd_one = (
        has_digit(line)
        and sum(map(has_digit, lines[:_HEADER_WITHIN])) < len(lines[:_HEADER_WITHIN]) / 2
    )
    return odd_one or (len(line.cells) == 1 and bool(_TITLE.search(folded(line.cells[0]))))


def _without_title(lines: list[FileLine]) -> list[FileLine]:
    numbered = [line for line in lines if len(line.cells) > 1 and _NUMBER.fullmatch(line.cells[0])]
    if numbered and len(numbered) >= len(lines) / 2:
        return lines[lines.index(numbered[0]) :]
    start = next((at for at, line in enumerate(lines[:5]) if not _is_title(line, lines)), 0)
    return lines[start:]


def _wordy_columns(lines: Sequence[FileLine]) -> list[int]:
    """The columns that hold words rather than numbers, dates or addresses."""
    lines = lines[:200]
    width = min(max((len(line.cells) for line in lines), default=0), _WIDEST)

    def wordy(cell: str) -> bool:
        return any(c.isalpha() for c in cell) and not _NO_NAME.search(cell)

    counts = [sum(wordy(line.cell(column)) for line in lines) for column in range(width)]
    return [column for column, count in enumerate(counts) if count >= len(lines) / 2]


def _likely_columns(lines: Sequence[FileLine]) -> list[int]:
    filled = {column for line in lines for column, cell in enumerate(line.cells) if cell}
    columns = list(filled) if len(filled) == 1 else _wordy_columns(lines)
    if len(columns) > 2:
        raise BadInput(msg("files.which_column").at(line=lines[0].number))
    return columns
