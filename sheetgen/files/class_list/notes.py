"""Telling titles, notes and sums from pupils. A pupil is shaped like the lines around."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from sheetgen.files.class_list import words
from sheetgen.files.spreadsheet import FileLine
from sheetgen.files.text import folded
from sheetgen.locales import Message

MARK, WHOLE_NAME = "a bullet or a number", "a first and a last name"
_CLASS = re.compile(r"[A-Z]?[0-9]+[^\W\d]{0,2}(\W+\w{1,2})*\W*")  # 5b, 3º B, Y4
_COLON_OR_DATE = re.compile(r":( |$)|\b(19|20)[0-9]{2}\b|[0-9][./][0-9]")
_PROSE = re.compile(r"[0-9].*\w|^[A-Z].* [a-zäöüáéíóúñ]{4}")  # but not Ana 2 or Jan van Berg
_FIGURE = re.compile(r"[0-9]+([.,/ ].*|%)?")


@dataclass
class Entry:
    """A line under a header, with the pupil that it would give."""

    line: FileLine
    section: int  # the line of its header
    name: str
    typed: str  # the name with its bullet or number
    ids: dict[str, str]  # by their headings, and the address by "@"
    identified: bool  # by an id, an address or a running number
    shape: set[object]  # which columns it fills, and whether it has a MARK and a WHOLE_NAME
    run: int  # the same for lines with no empty one between them
    table: str
    left_out: Message | None


def notes_among(entries: Sequence[Entry]) -> list[Entry]:
    """The lines that are no pupils. Above the first pupil and below the last, less shows it."""
    named = [entry for entry in entries if not has_title_word(entry.name)] or entries
    counts = Counter(trait for entry in named for trait in entry.shape)
    usual = {trait for trait, count in counts.items() if count > len(named) / 2}
    runs = Counter(entry.run for entry in entries)
    main = max(reversed(runs), key=runs.__getitem__, default=0)

    def is_note(entry: Entry, top: bool = False, foot: bool = False) -> bool:
        if entry.identified or MARK in usual & entry.shape:
            return False
        text, lacks = entry.typed[:200], usual - entry.shape
        set_apart = entry.run != main and runs[entry.run] < 4 and runs[main] > 1
        odd = set_apart or bool(lacks - {WHOLE_NAME})
        addressed = "," not in text and bool(words.FORM_OF_ADDRESS.match(folded(text)))
        if is_label(text) or (odd and (_is_title(text) or addressed)):
            return True
        if not (top or foot):
            return False
        like_a_sum = WHOLE_NAME in lacks and any(map(_FIGURE.fullmatch, entry.line.cells))
        if _is_title(text) or (like_a_sum and has_title_word(text, or_name=True)):
            return True
        if top and (addressed or MARK in lacks):
            return True
        return odd and bool(like_a_sum or has_title_word(text) or _PROSE.search(entry.name[:200]))

    top = takewhile(lambda entry: is_note(entry, top=True), entries)
    foot = takewhile(lambda entry: is_note(entry, foot=True), reversed(entries))
    notes = {entry.line.number: entry for entry in (*top, *filter(is_note, entries), *foot)}
    return list(notes.values()) if len(notes) <= 0.75 * len(entries) else []  # Team 1, Team 2, ...


def has_title_word(text: str, or_name: bool = False) -> bool:
    plain = folded(text[:200])
    return bool(words.TITLE.search(plain) or (or_name and words.TITLE_OR_NAME.search(plain)))


def is_label(text: str) -> bool:
    """Shaped like no name: ``Girls:``, ``May 2026``, ``5b``, ``Tisch 2``, ``Chess club``."""
    text = re.sub(r" \(([^0-9]*|[1-9])\)$", "", text[:200])
    said = re.search(r"[0-9]|^\w+ [A-Z]$", text) or _PROSE.search(text)
    titled = said and has_title_word(text, or_name=True)
    return bool(titled or _COLON_OR_DATE.search(text) or _CLASS.fullmatch(text))


def _is_title(text: str) -> bool:
    """``Class List`` is one, ``Anna Klasse`` and ``Klasse, Anna`` are not."""
    return bool(words.TITLE_START.match(folded(text))) and not re.match(r"\w+,", text)
