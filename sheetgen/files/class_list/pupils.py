"""Which of a section's lines are pupils, and which of those are the same pupil again."""

import re
from collections import Counter
from collections.abc import Sequence

from sheetgen.files.class_list import words
from sheetgen.files.class_list.columns import columns_of_names
from sheetgen.files.class_list.notes import MARK, WHOLE_NAME, Entry, notes_among
from sheetgen.files.class_list.sections import Section
from sheetgen.files.headings import heading_words, name_role
from sheetgen.files.names import name_key, without_list_marks
from sheetgen.files.spreadsheet import FileLine
from sheetgen.files.text import folded, whole_number
from sheetgen.locales import Message, msg


def entries(section: Section, picked: Sequence[str]) -> list[Entry]:
    columns = columns_of_names(section, picked) if section.lines else []
    header, others = section.header, (at for at in range(section.width) if at not in columns)
    beside = {at: " ".join(heading_words(header.cell(at))) for at in others}
    ids = [at for at, heading in beside.items() if words.ID.fullmatch(heading)]
    mails = [at for at, heading in beside.items() if not words.OTHER_PEOPLE.search(heading)]
    table = next((at for at, heading in beside.items() if words.TABLE.fullmatch(heading)), None)
    typed = [" ".join(" ".join(map(line.cell, columns)).split()) for line in section.lines]
    found: list[Entry] = []
    number = 0
    for line, raw, name in zip(section.lines, typed, without_list_marks(typed), strict=True):
        own = {beside[at]: line.cell(at) for at in ids if re.search(r"\w\w|\d", line.cell(at))}
        if address := next((line.cell(at) for at in mails if "@" in line.cell(at)), None):
            own["@"] = address.lower()
        above, number = number, whole_number(line.cells[0].rstrip(".)")) or 0
        identified = number == above + 1 or bool(re.search("[0-9@]", "".join(own.values())))
        shape: set[object] = {(at, "@" in line.cell(at)) for at in beside if line.cell(at)}
        whole = " " in name and (len(columns) == 1 or raw not in map(line.cell, columns))
        shape |= {trait for trait, has in ((MARK, name != raw), (WHOLE_NAME, whole)) if has}
        run, seat, why = line.number - len(found), line.cell(table), _never(line, name)
        found.append(Entry(line, header.number, name, raw, own, identified, shape, run, seat, why))
    for note in notes_among([entry for entry in found if not entry.left_out]):
        note.left_out = msg("lists.why.note")
    return found


def _never(line: FileLine, name: str) -> Message | None:
    """Why a line is no pupil, whatever stands around it."""
    plain = folded(name[:200])
    if line.hidden:
        return msg("lists.why.hidden")
    if re.match(r"# +\D" if len(line.cells) > 1 else r"# *[^\s0-9]", line.cells[0]):
        return msg("lists.why.comment")
    if not any(map(str.isalpha, name)):
        return msg("lists.why.no_name")
    if name_role(name) not in (None, "person") and not words.HEADING_OR_NAME.search(plain):
        return msg("lists.why.heading")
    return msg("lists.why.test_student") if words.TEST_STUDENT.fullmatch(plain) else None


def leave_out_repeats(read: Sequence[Entry]) -> None:
    """The same address or id is one pupil. So is the same name without one, in a log."""
    pupils = [entry for entry in read if not entry.left_out]
    times = Counter(name_key(entry.name) for entry in pupils if len(entry.line.cells) > 2)
    log = sum(count > 1 for count in times.values()) >= max(2, len(times) / 2)
    seen: dict[object, Entry] = {}
    for entry in pupils:
        name = name_key(entry.name)
        # Ids may start again in each section, so beyond its own one counts only with its name.
        part = entry.section
        keys = [(kind, value, name, 0) for kind, value in entry.ids.items()]
        keys += [(kind, value, "", 0 if kind == "@" else part) for kind, value in entry.ids.items()]
        first = next((seen[k] for k in keys if k in seen and not _siblings(seen[k], entry)), None)
        if not first and log and name in seen and not seen[name].ids.keys() & entry.ids.keys():
            first = seen[name]
        if first:
            entry.left_out, log = msg("lists.why.again", first=first.line.number), True
        for key in (*keys, name):
            seen.setdefault(key, first or entry)


def _siblings(one: Entry, other: Entry) -> bool:
    """Two names with ids of their own may share an address."""
    differ = any(other.ids.get(kind, value) != value for kind, value in one.ids.items())
    return differ and name_key(one.name) != name_key(other.name)
