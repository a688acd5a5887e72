"""Which of a section's lines are pupils. In doubt, a line is one."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from sheetgen.errors import refuse
from sheetgen.files.class_list import words
from sheetgen.files.class_list.headers import Section
from sheetgen.files.headings import TABLE, heading_words, is_name_too, name_role
from sheetgen.files.names import EMAIL, name_key, without_addresses, without_list_marks
from sheetgen.files.spreadsheet import FileLine
from sheetgen.files.text import whole_number
from sheetgen.locales import Message, msg

_PARTICLES = "de|del|la|las|los|y|van|von|der|den|zu|di|da|du|le"
# Spellings that hint at a title or a note, unless most names in the list share them
_SPELLINGS = {
    "one word": re.compile(r"^\S+$"),
    "a small word": re.compile(rf"(^| )(?!({_PARTICLES}) )[a-zäöüáéíóúñ]+( |$)"),
    "a number or a sign": re.compile(r"[0-9:]|['’]s |^\w{3,}\. "),
    "a single letter": re.compile(r"^\w+ [A-Z]$"),
}
# Girls:, May 2026, Outing 12/05, 28 pupils, 5b, 3º B
_LABEL = re.compile(
    r":$|^(\w+ )?((19|20)[0-9]{2}\b|[0-9]+/[0-9])|^[0-9]+ [a-z]"
    r"|^[A-Z]?[0-9]+[^\W\d]{0,2}(\W+\w{1,2})*\W*$"
)


@dataclass
class Entry:
    """A line under a header, with the pupil that it would give."""

    line: FileLine
    name: str
    mark: str  # its bullet or number
    ids: set[tuple[str, str]]  # (heading, value) of each id, and ("@", address) of each e-mail
    table: str
    left_out: Message | None


def entries(section: Section, columns: Sequence[int]) -> list[Entry]:
    """Every line of the section, with its name from these columns."""
    beside = {
        at: " ".join(heading_words(cell))
        for at, cell in enumerate(section.header.cells)
        if at not in columns
    }
    ids = [at for at, heading in beside.items() if words.ID.search(heading)]
    table = next((at for at, heading in beside.items() if TABLE.fullmatch(heading)), None)
    refuse(fault for x in section.lines if not x.hidden for fault in x.faults_in([*columns, table]))
    typed = [without_addresses(line.joined(columns)) for line in section.lines]
    found: list[Entry] = []
    above = section.header
    for line, text, name in zip(section.lines, typed, without_list_marks(typed), strict=True):
        own = {(beside[at], line.cell(at)) for at in ids if re.search(r"\w\w|\d", line.cell(at))}
        own |= {
            ("@", a.lower())
            for cell in line.cells
            if "@" in cell
            for a in re.findall(EMAIL, cell[:500])
        }
        why = _why_not_a_pupil(line, name, columns)
        if line.merged.intersection(columns) and line.joined(columns) == above.joined(columns):
            why = why or msg("lists.why.again", first=above.number)
        above = line
        found.append(Entry(line, name, text.removesuffix(name), own, line.cell(table), why))
    for note in _notes([entry for entry in found if not entry.left_out], columns):
        note.left_out = msg("lists.why.note")
    return found


def _why_not_a_pupil(line: FileLine, name: str, columns: Sequence[int]) -> Message | None:
    """A reason to leave the line out that does not depend on the other lines, if there is one."""
    if line.hidden:
        return msg("lists.why.hidden")
    if re.match(r"# +\D" if len(line.cells) > 1 else r"# *[^\s0-9]", line.cells[0]):
        return msg("lists.why.comment")
    if not any(map(str.isalpha, name)):
        return msg("lists.why.address" if "@" in line.joined(columns) else "lists.why.no_name")
    if words.is_among(name, words.TEST_STUDENTS) or "_previewuser" in name.lower():
        return msg("lists.why.test_student")
    in_one_cell = name in map(line.cell, columns)
    return msg("lists.why.note") if in_one_cell and words.is_among(name, words.PHRASES) else None


def _notes(read: Sequence[Entry], columns: Sequence[int]) -> list[Entry]:
    """The titles and sums: labels, and lines with a title word that are shaped unlike the rest."""
    shapes = [_shape(entry) for entry in read]
    worded = [_has_heading_word(entry.name) for entry in read]
    plain = [shape for shape, has in zip(shapes, worded, strict=True) if not has]
    sample = plain if len(plain) > len(read) / 4 else shapes  # nearly all may be "Team 1", ...
    counts = Counter(trait for shape in sample for trait in shape)
    usual = {trait for trait, count in counts.items() if count >= len(sample) / 2}
    is_note, number = [], 0
    for entry, shape, has_word in zip(read, shapes, worded, strict=True):
        above, number = number, whole_number(entry.line.cells[0].rstrip(".)")) or 0
        has_id = any(re.search("[0-9@]", own) for _, own in entry.ids)
        identified = has_id or number == above + 1 or "a mark" in shape & usual
        odd = (shape - usual) & {"a label", *_SPELLINGS}
        lacks = (usual - shape) & {"a mark", 0, *columns}  # but a pupil may lack a grade
        is_note.append(not identified and ("a label" in odd or bool(has_word and (odd or lacks))))
    top = _titles_on_top(read, is_note, worded)
    return [entry for at, entry in enumerate(read) if at < top or is_note[at]]


def _shape(entry: Entry) -> set[object]:
    """How the name is spelled, whether it has a bullet or a number, and which cells are filled."""
    shape: set[object] = {kind for kind, how in _SPELLINGS.items() if how.search(entry.name[:200])}
    has = {"a mark": entry.mark, "a label": _LABEL.search((entry.mark + entry.name)[:200])}
    return shape | {trait for trait, it in (*has.items(), *enumerate(entry.line.cells)) if it}


def _titles_on_top(read: Sequence[Entry], is_note: list[bool], worded: list[bool]) -> int:
    """How many of the first lines are titles.

    Those are the lines above item 1 of a numbered list, or lines with title words that end in a
    note or are followed by an empty line.
    """
    count = 0
    for at, (entry, below) in enumerate(pairwise(read[:5])):
        if not any(x.mark for x in read[: at + 1]) and re.match(r"\W?1\D", below.mark):
            return at + 1
        titles = all(worded[n] or is_note[n] for n in range(at + 1))
        if titles and (is_note[at] or below.line.number > entry.line.number + 1):
            count = at + 1
    return count


def _has_heading_word(name: str) -> bool:
    is_heading = name_role(name) and not is_name_too(name)
    return bool(is_heading or words.has_title_word(name))


def leave_out_repeats(read: Sequence[Entry]) -> None:
    """Mark the lines that repeat an earlier pupil.

    Two lines with the same name are one pupil if they share an id or an e-mail address. In a log,
    such as a meeting's attendance, where names repeat as a rule, the name alone is enough unless
    their ids differ.
    """
    pupils = [(name_key(entry.name), entry) for entry in read if not entry.left_out]
    times = Counter(name for name, entry in pupils if len(entry.line.cells) > 2)
    is_log = sum(count > 1 for count in times.values()) >= max(2, len(times) / 2)
    holders = Counter(own for own, _ in {(own, name) for name, e in pupils for own in e.ids})
    seen: dict[object, Entry] = {}
    for name, entry in pupils:
        entry.ids = {own for own in entry.ids if holders[own] < 3}  # or it is the teacher's
        first = next((seen[name, own] for own in sorted(entry.ids) if (name, own) in seen), None)
        if not first and is_log and name in seen:
            told_apart = dict(seen[name].ids).keys() & dict(entry.ids).keys()
            first = None if told_apart else seen[name]
        if first:
            entry.left_out, is_log = msg("lists.why.again", first=first.line.number), True
        for key in (name, *((name, own) for own in entry.ids)):
            seen.setdefault(key, first or entry)
