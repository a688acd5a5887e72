"""Which of a section's lines are pupils, and which of those are the same pupil again."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from sheetgen.files.class_list import words
from sheetgen.files.class_list.sections import Section, kind_of
from sheetgen.files.headings import name_role
from sheetgen.files.names import name_key, without_list_marks
from sheetgen.files.spreadsheet import FileLine
from sheetgen.locales import Message, msg

_SECOND_ANA = re.compile(r"\D{2,} ?\(?[1-9]\)?")
_CLASS = re.compile(r"[A-Z]?[0-9]+[^\W\d]{0,2}(\W+\w{1,2})*\W*")  # 5b, 3º B, Y4


@dataclass
class Entry:
    """A line under a header, with the name that it would give."""

    line: FileLine
    name: str
    typed: str  # the name with its bullet or number
    block: int  # the same for lines with no empty one between them
    ids: dict[str, str]  # by the kind of id
    table: str
    left_out: Message | None

    @property
    def marked(self) -> bool:
        return self.name != self.typed


def entries(section: Section, columns: Sequence[int]) -> list[Entry]:
    headings = {at: section.heading(at) for at in range(section.width) if at not in columns}
    ids = [at for at, heading in headings.items() if words.is_id(heading)]
    mails = [at for at, heading in headings.items() if not words.is_anothers_address(heading)]
    table = next((at for at, heading in headings.items() if words.is_table(heading)), None)
    typed = [" ".join(" ".join(map(line.cell, columns)).split()) for line in section.lines]
    found: list[Entry] = []
    for line, raw, name in zip(section.lines, typed, without_list_marks(typed), strict=True):
        block = line.number - len(found)
        own = {headings[at]: line.cell(at) for at in ids if re.search(r"\w\w|\d", line.cell(at))}
        if address := next((line.cell(at) for at in mails if "@" in line.cell(at)), None):
            own["@"] = address.lower()
        found.append(Entry(line, name, raw, block, own, line.cell(table), _never(line, name)))
    _leave_out_notes([entry for entry in found if not entry.left_out], columns)
    return found


def _never(line: FileLine, name: str) -> Message | None:
    if line.hidden:
        return msg("lists.why.hidden")
    if re.match(r"# +\D" if len(line.cells) > 1 else r"# *[^\s0-9]", line.cells[0]):
        return msg("lists.why.comment")
    if not any(map(str.isalpha, name)):
        return msg("lists.why.no_name")
    if name_role(name) not in (None, "person") and not any(map(words.is_surname_too, name.split())):
        return msg("lists.why.heading")
    return msg("lists.why.test_student") if words.is_test_student(name[:200]) else None


def _leave_out_notes(found: Sequence[Entry], columns: Sequence[int]) -> None:
    """A note differs from the lines around it in two ways, or in one that no pupil's does."""
    listed = sum(entry.marked for entry in found) > len(found) / 2  # else 5º B is no bullet and B
    wording = [_wording((entry.name if listed else entry.typed)[:200]) for entry in found]
    plain = [entry for entry, signs in zip(found, wording, strict=True) if not signs] or found
    shape = _Shape(plain, found, columns)
    blocks = [list(ats) for _, ats in groupby(range(len(found)), lambda at: found[at].block)]
    longest = max(map(len, blocks), default=0)
    signs: list[set[str]] = []
    for block in blocks:
        inner = [at for at in block if not wording[at] and not shape.lacks_cells(found[at])]
        apart = len(block) < min(4, longest) or (not inner and len(blocks) > 1 and longest > 1)
        for at in block:
            entry, at_end = found[at], not inner or not inner[0] < at < inner[-1]
            own = {sign for sign in wording[at] if at_end or not sign.endswith("at an end")}
            if shape.lacks_cells(entry) or apart:
                own.add("set apart")
            if at_end and shape.lacks_half_a_name(entry):
                own.add("half a name")
            signs.append(set() if shape.has_id(entry) else own)
    counts = Counter(sign for own in signs for sign in own)
    usual = {sign for sign, count in counts.items() if count > 0.75 * len(found)}
    for entry, own in zip(found, signs, strict=True):
        above_list = shape.first_mark and entry.line.number < shape.first_mark
        if above_list or len(own - usual) > 1 or any("!" in sign for sign in own - usual):
            entry.left_out = msg("lists.why.note")


def _wording(name: str) -> set[str]:
    """What is odd about these words as a name. A sign with ``!`` is enough by itself."""
    text = re.sub(r" \(([^0-9]*|[1-9])\)$", "", name)
    likeness = words.title_likeness(text)
    numbered = re.search("[0-9:]", text) and (likeness or not _SECOND_ANA.fullmatch(text))
    found = {
        "title word": likeness in (1, 3, 4) or (likeness and numbered),
        "title word at an end": likeness == 2 and not numbered,
        "number": numbered,
        "sentence": text[:1].isupper()
        and any(w.islower() and len(w) > 3 for w in text.split()[1:]),
        "label!": text.endswith(":") or (numbered and _CLASS.fullmatch(text)),
        "title! at an end": likeness == 4 or re.search(r": |\b(19|20)[0-9]{2}\b", text),
    }
    return {sign for sign, there in found.items() if there}


class _Shape:
    """What most pupils' lines of a section have."""

    def __init__(self, plain: Sequence[Entry], found: Sequence[Entry], columns: Sequence[int]):
        def most(count: int) -> bool:
            return count > len(plain) / 2

        kinds = Counter((at, kind_of(c)) for e in plain for at, c in enumerate(e.line.cells) if c)
        usual = {at: kind for (at, kind), count in kinds.items() if most(count)}
        self.parts = [at for at in usual if at in columns]
        self.cells = {at: kind for at, kind in usual.items() if at not in columns}
        self.whole_names = most(sum(" " in entry.name for entry in plain))
        marked = [entry.line.number for entry in found if entry.marked]
        self.first_mark = marked[0] if len(marked) > len(found) / 2 else None
        self.counter = 0 if usual.get(0) == "number" and 0 not in columns else None
        self.numbers = Counter(entry.line.cell(self.counter) for entry in found)

    def has_id(self, entry: Entry) -> bool:
        """Whether a line has a bullet, a running number, an id or an address, like a pupil's."""
        number = entry.line.cell(self.counter)
        counted = kind_of(number) == "number" and self.numbers[number] == 1
        coded = any(re.search("[0-9@]", value) for value in entry.ids.values())
        return coded or counted or bool(self.first_mark and entry.marked)

    def lacks_cells(self, entry: Entry) -> bool:
        unmarked = bool(self.first_mark) and not entry.marked
        return unmarked or any(
            not entry.line.cell(at) or (kind == "@" and "@" not in entry.line.cell(at))
            for at, kind in self.cells.items()
        )

    def lacks_half_a_name(self, entry: Entry) -> bool:
        """A sum has one label where a pupil has two names, and figures beside it."""
        one = self.whole_names and " " not in entry.name
        figures = any(re.fullmatch(r"[0-9]+([.,/ ].*|%)?", cell) for cell in entry.line.cells)
        return figures and (one or not all(map(entry.line.cell, self.parts)))


def leave_out_repeats(parts: Sequence[Sequence[Entry]]) -> None:
    """The same address or id is one pupil. So is the same name without one, in a log."""
    pupils = [(part, e) for part, found in enumerate(parts) for e in found if not e.left_out]
    times = Counter(name_key(entry.name) for _, entry in pupils if len(entry.line.cells) > 2)
    log = sum(count > 1 for count in times.values()) >= max(2, len(times) / 2)
    seen: dict[object, Entry] = {}
    for part, entry in pupils:
        keys = list(_keys(part, entry))
        first = next((seen[k] for k in keys if k in seen and not _siblings(seen[k], entry)), None)
        if not first and log and (namesake := seen.get(name_key(entry.name))):
            first = None if namesake.ids.keys() & entry.ids.keys() else namesake
        if first:
            entry.left_out, log = msg("lists.why.again", first=first.line.number), True
        for key in (*keys, name_key(entry.name)):
            seen.setdefault(key, first or entry)


def _keys(part: int, entry: Entry) -> Iterator[object]:
    """Ids may start again in each section, so beyond its own one counts only with its name."""
    for kind, value in entry.ids.items():
        yield kind, value, None if kind == "@" else part
        yield kind, value, name_key(entry.name)


def _siblings(one: Entry, other: Entry) -> bool:
    """Two names with ids of their own may share an address."""
    differ = any(other.ids.get(kind, value) != value for kind, value in one.ids.items())
    return differ and name_key(one.name) != name_key(other.name)
