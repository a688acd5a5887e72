"""What the headings of tables mean, in English, German and Spanish.

The plain words for a name are known in French, Italian, Portuguese and Dutch too.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from sheetgen.files.text import folded

# What a column holds. "particle" is the Dutch "van der", "second" a second Spanish surname, "name"
# a bare Name that may be any part, and "person" a heading such as Student.
NameRole = Literal["full", "first", "particle", "last", "second", "name", "person"]

_PERSON = (
    "(student|pupil|child|player|member|participant|learner|attendee)s?|children|kind(er|es)?"
    "|mitglied(er)?|(schue?ler|spieler|teilnehmer)(s|in|innen)?|alumn([oa]s?|ado)"
    "|jugador(as?|es)?|estudiantes?|participantes?|eleves?"
)
_WORDS = {
    "full": "full|complet[oe]?|vollstandige[rn]|display|mostrar|(full|display|anzeige)name",
    "first": "first|given|fore|vorn?|pila|primeiro|proprio",
    "last": "last|family|nachn|long|famille|ultimo",
    "forename": "(first|given|fore)names?|(vor|ruf)namen?|prenoms?|(voor|roep)naam|voornamen",
    "surname": "(last|sur|long|family)names?|(nach|familien|zu|lang)namen?|apellidos?|cognome"
    "|sobrenome|apelidos?|(achter|familie)naam",
    "particle": "tussenvoegsels?",
    "name": "name[ns]?|nombres?|nome?|naam",
    "person": _PERSON,
    "second": "2|2o|segundo|materno",
    "filler": "legal|official|preferred|of|the|and|de[lrs]?|la|y|para|und|et|in|innen|as?|[esnmo1]"
    "|1(er|o)|primer|paterno",
}
_KINDS = re.compile("|".join(f"(?P<{kind}>{words})" for kind, words in _WORDS.items()))

# Words in headings that are also real first names or surnames
_ALSO_NAMES = re.compile(
    "child(ren)?|player|last|first|given|long|kind(er)?|schuler|spieler|pila|suma|media"
)

_TABLE, _ROUND = "table|tisch|mesa", "round|runde|ronda"
TABLE = re.compile(rf"(n\w* (de )?)?({_TABLE}) ?(n[our]\w*)?")
ROUND = re.compile(rf"(n\w* (de )?)?({_ROUND}) ?(n[our]\w*)?")
_GAME_TITLE = re.compile(rf"({_TABLE}|{_ROUND}) ?([0-9]{{1,3}}|[a-z])\b")

# The words for things that were added up. Each of them may also be somebody's name.
_TOTALS = "totals?|sum|gesamt(punkte|punktzahl|summe)?|insgesamt|summe|suma"
_POINTS = "score|points|pts|result|punkte|punktzahl|ergebnis|puntos|puntuacion|resultado"
_PARTS = "count|hits|bonus|anzahl|treffer|aciertos|subtotal|zwischensumme"
_AVERAGES = "average|mean|durchschnitt|mittelwert|promedio|media"
_TOTAL = re.compile(
    rf"((grand|final|{_POINTS}) )?({_TOTALS})( total| (de )?({_POINTS}))?"
    rf"|(final )?({_POINTS})( final| totales)?"
)
_SUM = re.compile(rf"(row )?({_TOTAL.pattern}|{_PARTS}|{_AVERAGES})( [0-9]+)?")


def heading_words(heading: str) -> list[str]:
    """The folded words, also where they run together as in ``SchuelerNachname``."""
    parted = re.sub("(?<=[a-z]{3})(?=[A-Z][a-z]|ID|[0-9])", " ", heading[:200])
    return re.sub(rf"\b(?:{_PERSON})(?=\w*name\b)", r"\g<0> ", folded(parted)).split()


def _kinds(words: Sequence[str]) -> set[str | None]:
    return {match and match.lastgroup for match in map(_KINDS.fullmatch, words)}


def role_of(words: Sequence[str]) -> NameRole | None:
    """Which part of a name these words speak of. A bare Name or Nombre may be either part."""
    kinds = _kinds(words)
    first, last = kinds & {"first", "forename"}, kinds & {"last", "surname"}
    name_and_part = "name" in kinds and (first or last) and not kinds & {"first", "last"}
    if (first and last) or name_and_part or "full" in kinds:
        return "full"
    if first or last:
        return "first" if first else "second" if "second" in kinds else "last"
    return next((role for role in ("name", "particle", "person") if role in kinds), None)


@lru_cache(maxsize=1024)
def name_role(heading: str) -> NameRole | None:
    """Which part of a name a column holds, if every word of its heading speaks of that."""
    words = heading_words(heading)
    role = None if None in _kinds(words) else role_of(words)
    # "Player 1" may be what a player is called, but "Apellido 1" is a heading.
    is_numbered_player = heading[-1:].isdigit() and role not in ("last", "second")
    return None if is_numbered_player else role


def name_roles(headings: Sequence[str]) -> dict[int, NameRole]:
    """The columns that hold a part of a name, each with its part."""
    return {at: role for at, heading in enumerate(headings) if (role := name_role(heading))}


def name_columns(roles: dict[int, NameRole]) -> list[int]:
    """The columns that make up a whole name, with the first name before the surname."""

    def having(role: NameRole) -> list[int]:
        return [column for column, found in roles.items() if found == role]

    first, last, either = having("first")[:1], having("last")[:1], having("name")[:1]
    if not (first and last) and having("full") and not (either and (first or last)):
        return having("full")[:1]
    if first or last:
        return (first or either) + having("particle") + (last or either) + having("second")
    return either or having("person")[:1]


def is_name_too(text: str) -> bool:
    """Whether this heading word, such as Kind or Suma, is also a name that people have."""
    return bool(_ALSO_NAMES.fullmatch(folded(text[:40])))


def is_sum(text: str) -> bool:
    """Whether a heading, or the label of a line, stands for something added up."""
    return bool(_SUM.fullmatch(folded(text[:40])))


def is_total(text: str) -> bool:
    return bool(_TOTAL.fullmatch(folded(text[:40])))


def is_average(text: str) -> bool:
    return bool(re.fullmatch(_AVERAGES, folded(text[:40])))


def is_game_title(text: str) -> bool:
    """Whether it begins like ``Table 2`` or ``Runde 1``."""
    return bool(_GAME_TITLE.match(folded(text[:40])))


def label_number(label: str) -> int | None:
    """The number of a table or a round in ``3``, ``3.0``, ``T3``, ``Tisch 3`` or ``3. Runde``."""
    word = rf"(?:{_TABLE}|{_ROUND}|[tr]|n[or]?)?"
    found = re.fullmatch(rf"{word} ?0*([1-9][0-9]{{0,2}})[ao]?(?: 0+)? ?{word}", folded(label[:40]))
    return int(found[1]) if found else None


def table_numbers(labels: Sequence[str]) -> dict[str, int]:
    """The number of each table. Letters and words are numbered in the order of the alphabet."""
    numbers = {label: number for label in set(labels) if (number := label_number(label))}
    if len(numbers) == len(set(labels)):
        return numbers
    order = {key: at for at, key in enumerate(sorted({label.casefold() for label in labels}), 1)}
    return {label: order[label.casefold()] for label in labels}
