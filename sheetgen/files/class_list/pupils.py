"""Which of a section's lines are pupils, and which of those are the same pupil again."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sheetgen.files.class_list import words
from sheetgen.files.class_list.notes import Candidate, notes_among
from sheetgen.files.class_list.sections import Section
from sheetgen.files.headings import name_role
from sheetgen.files.names import name_key, without_list_marks
from sheetgen.files.spreadsheet import FileLine
from sheetgen.locales import Message, msg


@dataclass
class Entry(Candidate):
    table: str
    left_out: Message | None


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
    for note in notes_among([entry for entry in found if not entry.left_out], columns):
        note.left_out = msg("lists.why.note")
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
