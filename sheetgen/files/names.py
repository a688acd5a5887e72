"""Players' names as they are typed."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from sheetgen.errors import BadInput, refuse
from sheetgen.files.skipped import Skipped
from sheetgen.files.text import excerpt
from sheetgen.locales import Message, msg, printable

MAX_NAME = 120

_UNSEEN = re.compile("\x1b\\[[0-9;]*[A-Za-z]|[\ufeff\u200b\ufffe\uffff]")
_APOSTROPHES = "[’‘‛ʼʻ`´′＇]"
EMAIL = r"(?<![\w.+'%-])[\w.+'%-]+@[\w-]+(?:\.[\w-]+)*"
_EMAIL_IN_BRACKETS = rf"[<(\[]?(?:mailto:)?{EMAIL}[>)\]]?"
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
# The bullet, number or tick box in front of a name, such as "1.", "(a)", "-" or "[x]"
LIST_MARK = (
    r"(?:\(?[0-9]{1,3}(?:[.):º°ª]+ ?-?| ?[-–])|\(?(?:[A-Za-z]{1,2}|[ivx]+|[IVX]+)\)|\[[ xX]?\]"
    r"|[-*+>o]\s|[-*·»–—•‣⁃∙\u2190-\u21ff\u2460-\u24ff\u25a0-\u25ff\u2610-\u2612\u2713-\u27bf"
    r"\ue000-\uf8ff]|[^\w\s\U00010000-\U0010ffff] )\s*(?=\D)"
)
# A bare number or an emoji in front of a name. They are list marks only if most lines have one.
_LOOSE_MARKS = (r"#?[0-9]{1,3} (?=[^\W\d])", r"[^\w\s\"'(]+ ?(?=[^\W\d])")


@dataclass(frozen=True)
class NameList:
    """The players' names, and the lines of their list that were left out."""

    names: tuple[str, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    tables: tuple[int, ...] = ()  # each name's table number; empty unless everybody has one

    def as_dict(self, language: str = "en") -> dict[str, object]:
        return {"names": self.names, "skipped": [line.as_dict(language) for line in self.skipped]}


def clean_name(text: str) -> str:
    """The name with single spaces and nothing in it that could steer a terminal."""
    text = _UNSEEN.sub("", " ".join(text.split()))
    visible = "".join(c for c in text if printable(c) == c)
    name = " ".join(unicodedata.normalize("NFC", visible).split())
    if not name:
        raise BadInput(msg("files.name_empty"))
    if len(name) > MAX_NAME:
        raise BadInput(msg("files.name_too_long", name=excerpt(name), most=MAX_NAME))
    return name


def name_key(name: str) -> str:
    """Names with the same key are the same name: case, spaces and the kind of apostrophe make
    no difference. Unicode's case folding would also make Weiß into Weiss, so ß is kept out of it.
    """
    letters = re.sub(_APOSTROPHES, "'", "".join(unicodedata.normalize("NFC", name).split()))
    return "ß".join(part.casefold() for part in re.split("[ßẞ]", letters))


def tell_apart(names: Iterable[str]) -> list[str]:
    """The cleaned names, with a second Ana as ``Ana (2)``."""
    cleaned = [clean_name(name) for name in names]
    taken = {name_key(name) for name in cleaned}
    seen: dict[str, int] = {}
    result = []
    for name in cleaned:
        key, told = name_key(name), name
        seen[key] = seen.get(key, 0) + 1
        while seen[key] > 1 and name_key(told := f"{name[: MAX_NAME - 6]} ({seen[key]})") in taken:
            seen[key] += 1
        taken.add(name_key(told))
        result.append(told)
    return result


def split_names(text: str) -> list[str]:
    """Typed or pasted names: a single line is split at commas, and several hold a name each.

    On a single line, semicolons, tabs or quotes let a name keep its comma.
    """
    if is_from_mail(text):
        parts = [part for line in text.splitlines() for part in recipients(line)]
    elif len(text.strip().splitlines()) > 1:
        lines = [line.strip(",;\t ") for line in text.splitlines()]
        refuse(fault for pair in enumerate(lines, 1) for fault in several_names_faults(*pair))
        parts = list(map(_unquoted, without_list_marks([line for line in lines if line])))
    else:
        line = text.strip()[: csv.field_size_limit() - 1]
        separator = next((mark for mark in "\t;" if mark in _QUOTED.sub("", line)), ",")
        parts = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    named = {part: without_addresses(part) for part in parts if part.strip()}
    refuse(msg("lists.only_address", text=excerpt(part)) for part in named if not named[part])
    return tell_apart(named[part] for part in parts if part in named)


def is_from_mail(text: str) -> bool:
    """Whether a line lists recipients, as in ``Ada Brook <ab@example.org>; Tom Hale <th@...>``."""
    return bool(re.search(r"@[\w.-]+> ?[,;][^@\n]*@", text))


def recipients(line: str) -> list[str]:
    """The parts of such a line, without its ``To:``. Mail programs quote a name with a comma."""
    separator = ";" if ";" in _QUOTED.sub("", line) else ","
    return re.findall(rf'(?:"[^"]*"|[^{separator}])+', re.sub(r"^\w+: ", "", line))


def without_addresses(text: str) -> str:
    """The name beside an e-mail address, without the quotes that mail programs put around it."""
    if "@" not in text or (rest := re.sub(_EMAIL_IN_BRACKETS, "", text)) == text:
        return text
    return re.sub(r"""^(["'])(.*)\1$""", r"\2", " ".join(rest.strip(" ,;:-–").split()))


def join_names(names: Sequence[str]) -> str:
    """The text for a box in which names are edited. ``split_names`` reads it back."""

    def written(name: str, unmarked: str) -> str:
        commas = len(re.findall("[,;]", name))
        plain = commas < min(len(names), 2) and name == unmarked.strip(',;"')
        return name if plain else '"' + name.replace('"', '""') + '"'

    return "\n".join(map(written, names, without_list_marks(names)))


def several_names_faults(number: int, line: str) -> list[Message]:
    """In a list with a name on each line, refuse a line whose commas may separate several."""
    if len(re.findall("[,;]", _QUOTED.sub("", line))) < 2:
        return []
    return [msg("lists.one_or_several", text=excerpt(line)).at(line=number)]


def without_list_marks(lines: Sequence[str]) -> list[str]:
    """The lines without bullets, numbers and list letters.

    ``A.`` is taken for an initial. It is a list letter only if the lines run A., B., C. and the
    letters are lower case, stand before names of two words or more, or go on to E. at least.
    """
    letters = [line for line in lines if re.match(r"[A-Za-z]\.\s", line)]
    run = "".join(line[0] for line in letters)
    whole = len(run) > 1 and all(len(line.split()) > 2 for line in letters)
    counted = ascii_lowercase.startswith(run.lower()) and (run.islower() or whole or len(run) > 4)
    roman = any(line.lower().startswith("ii. ") for line in lines)
    marks = [LIST_MARK]
    if counted or roman:
        marks.append(r"(?i:[ivx]+)\.\s+" if roman else r"([A-Za-z])\1?\.\s+")
    for loose in _LOOSE_MARKS:
        if sum(bool(re.match(loose, line)) for line in lines) > len(lines) / 2:
            marks.append(loose)
    mark = re.compile(rf"^(?:{'|'.join(marks)})(?:\[[ xX]\] )?")
    return [mark.sub("", line) for line in lines]


def _unquoted(line: str) -> str:
    return found[1].replace('""', '"') if (found := _QUOTED.fullmatch(line)) else line
