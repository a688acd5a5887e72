"""Telling titles, notes and sums from pupils, by how they differ from the lines around them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import TypeVar

from sheetgen.files.class_list import words
from sheetgen.files.class_list.sections import kind_of
from sheetgen.files.spreadsheet import FileLine
from sheetgen.files.text import whole_number

_ENOUGH = 2  # signs. One that no pupil's line has counts for that many.
_SECOND_ANA = re.compile(r"\D{2,} ?\(?[1-9]\)?")
_CLASS = re.compile(r"[A-Z]?[0-9]+[^\W\d]{0,2}(\W+\w{1,2})*\W*")  # 5b, 3º B, Y4


@dataclass
class Candidate:
    """A line under a header, with the name that it would give."""

    line: FileLine
    name: str
    typed: str  # the name with its bullet or number
    block: int  # the same for lines with no empty one between them
    ids: dict[str, str]  # by the kind of id


_C = TypeVar("_C", bound=Candidate)


def notes_among(lines: Sequence[_C], columns: Sequence[int]) -> list[_C]:
    """The lines with enough signs. A sign that nearly all lines have is none."""
    usual = _Usual(lines, columns)
    blocks = [list(block) for _, block in groupby(lines, lambda line: line.block)]
    longest = max(map(len, blocks), default=0)
    signs = []
    for block in blocks:
        plain = [line.line.number for line in block if usual.fits(line)]
        apart = len(block) < min(4, longest) or (not plain and len(blocks) > 1 and longest > 1)
        for line in block:
            top = not plain or line.line.number < plain[0]
            end = top or line.line.number > plain[-1]
            found = _wording(usual.text(line), top, end) | {
                "set apart": apart or usual.lacks_cells(line),
                "half a name": end and usual.lacks_half_a_name(line),
                "above the list": _ENOUGH * (line.line.number < usual.first_mark),
            }
            signs.append(Counter() if usual.has_id(line) else +Counter(found))
    counts = Counter(sign for own in signs for sign in own)
    return [
        line
        for line, own in zip(lines, signs, strict=True)
        if sum(own[sign] for sign in own if counts[sign] <= 0.75 * len(lines)) >= _ENOUGH
    ]


def _wording(name: str, top: bool = True, end: bool = True) -> dict[str, int]:
    """What is odd about these words as a name, at the top of a list, at either end or within."""
    text = re.sub(r" \(([^0-9]*|[1-9])\)$", "", name[:200])
    figure = bool(re.search("[0-9:]", text))
    title, small = words.title_words(text), [word for word in text.split()[1:] if word.islower()]
    numbered = figure and bool(title.maybe or not _SECOND_ANA.fullmatch(text))
    lettered = title.leading and bool(re.search(" [A-Z]$", text))
    dated = bool(re.search(r": |\b(19|20)[0-9]{2}\b", text))
    return {
        "title word": title.sure or (title.maybe and (figure or (end and " " not in text))),
        "number": numbered or lettered,
        "sentence": text[:1].isupper() and any(len(word) > 3 for word in small),
        "label": _ENOUGH * (text.endswith(":") or (numbered and bool(_CLASS.fullmatch(text)))),
        "title": _ENOUGH * ((end and (title.leading or dated)) or (top and title.addressed)),
    }


class _Usual:
    """What most pupils' lines of a section have."""

    def __init__(self, lines: Sequence[Candidate], columns: Sequence[int]) -> None:
        marked = [line.line.number for line in lines if line.name != line.typed]
        self.first_mark = marked[0] if len(marked) > len(lines) / 2 else 0
        self._odd = {name for name in map(self.text, lines) if any(_wording(name).values())}
        plain = [line for line in lines if self.text(line) not in self._odd] or lines
        most = len(plain) / 2
        kinds = Counter((at, kind_of(c)) for p in plain for at, c in enumerate(p.line.cells) if c)
        filled = {at: kind for (at, kind), count in kinds.items() if count > most}
        self._parts = [at for at in filled if at in columns]
        self._cells = {at: kind for at, kind in filled.items() if at not in columns}
        self._whole_names = sum(" " in line.name for line in plain) > most
        firsts = [whole_number(line.line.cells[0].rstrip(".)")) or 0 for line in lines]
        running = sum(b == a + 1 for a, b in pairwise([0, *firsts])) > len(lines) / 2
        self._numbers = Counter(line.line.cells[0] for line in lines if running)

    def text(self, line: Candidate) -> str:
        """Where the others have no list marks, ``5º B`` has none either."""
        return line.name if self.first_mark else line.typed

    def fits(self, line: Candidate) -> bool:
        odd = self.text(line) in self._odd
        return not (odd or self.lacks_cells(line) or self.lacks_half_a_name(line))

    def has_id(self, line: Candidate) -> bool:
        """Whether a line has a bullet, a running number, an id or an address, like a pupil's."""
        first = line.line.cells[0]
        counted = kind_of(first) == "number" and self._numbers[first] == 1
        coded = any(re.search("[0-9@]", value) for value in line.ids.values())
        return coded or counted or self.text(line) != line.typed

    def lacks_cells(self, line: Candidate) -> bool:
        cells = ((line.line.cell(at), kind) for at, kind in self._cells.items())
        unmarked = bool(self.first_mark) and line.name == line.typed
        return unmarked or any(
            not cell or (kind == "@" and "@" not in cell) for cell, kind in cells
        )

    def lacks_half_a_name(self, line: Candidate) -> bool:
        """A sum has one label where a pupil has two names, and figures beside it."""
        one = self._whole_names and " " not in line.name
        half = one or not all(map(line.line.cell, self._parts))
        return half and any(re.fullmatch(r"[0-9]+([.,/ ].*|%)?", cell) for cell in line.line.cells)
