"""The words of class lists in English, German and Spanish, all as ``folded`` gives them."""

import re
from typing import NamedTuple

from sheetgen.files.headings import NameRole, heading_words, name_role, role_of
from sheetgen.files.text import folded

# Titles, notes and sums have these, and people's names do not.
_TITLE = re.compile(
    r"class(es|list|room)?|course|group|team|table|club|year|term|period|room|subject|roster"
    r"|register|attendance|report|summary|gradebook|school|academy|elementary|primary|teachers?|tutora?"
    r"|instructor|girls|boys|students|pupils|players|participants|members|names|totals?|subtotal"
    r"|average|overall|out|std|stdev|deviation|powered|avg|median|m(ax|in)im(um|al)|ø|highest|lowest|points?|pts|possible|scores?|weight(ing)?"
    r"|category|date|due|printed|exported|generated|created|updated|signature|confidential"
    r"|present|absent|maths?|mathematics|science|history"
    r"|klassen?|kurs|gruppe|tisch|jahrgang|raum|fach|mathe(matik)?|englisch|madchen|jungen|seite"
    r"|\w*(liste|schule|gymnasium|club|verein|lehrerin|lehrkraft|schnitt|abweichung|punkte|punktzahl"
    r"|datum|summe|anzahl|bericht)|(klassen|fach|kurs)(lehrer|leit)\w*|schul(jahr|erinnen)"
    r"|teilnehme(r|nde)|(ins)?gesamt|mittelwert|gewichtung|erstellt|gedruckt|exportiert"
    r"|unterschrift|vertraulich|(an|ab)wesend|zusammenfassung"
    r"|clase|curso|grupo|equipo|aula|asignatura|matematicas|primaria|eso|colegio|escuela|ceip|ies"
    r"|instituto|listado|relacion|asistencia|informe|resumen|profesora?|docente|alumn(os|as|ado)"
    r"|estudiantes|participantes|jugadores|chic[oa]s|totales|promedios?|puntos|puntuacion|fecha"
    r"|calificacion|m(ax|in)im[oa]|ponderacion|pagina|(impres|generad|exportad)[oa]|firma"
    r"|(pre|au)sentes"
)
_ADDRESS = re.compile("mrs?|ms|miss|frau|herr|sra?|srta|senora?|dna")
_TITLE_OR_NAME = re.compile(
    "lista?|suma?|bonus|count|mean|media|mesa|page|grade|stand|lehrer|schuler|maestr[oa]|not[ae]"
)
_SMALL = re.compile("max|min|my|of|the|meine?|der|von|mi|de|del|la")
_SURNAME_TOO = re.compile(
    "child|children|player|last|first|given|kind(er)?|schuler|spieler|pila"
    "|nick|short|kurz|host|vater|mutter|house|town|ort|alter|roll?e?|mesa|marca|hora|grade|not[ae]|due"
)
_COLUMN = re.compile(
    r"n[or]?|num(ber|mer|ero)?|lfd|id|(e ?)?mail\w*|correo|phone|telefono?|status|estado|roll?e?"
    r"|sex|gender|geschlecht|sexo|genero|age|alter|edad|dob|birth\w*|geb\w*|form|section|house"
    r"|time(stamp)?|zeit\w*|hora|marca|not[ae][ns]?|grade|mesa|platz|seat|comments?|bemerkung\w*"
    r"|observaciones|hobby|city|town|(wohn)?ort|ciudad|colou?r|farbe|allerg\w+|level|nivel|quiz"
)
_NOT_THE_PUPILS = re.compile(
    r"(user|nick|middle|short|file|parent|guardian|mother|father|contact|meeting|assignment|kurz"
    r"|benutzer|anmelde|nutzer|spitz|eltern|erziehungs|mutter|vater|lehrer|datei|aufgabe|geburts"
    r"|usuario|[pm]adre|corto|tarea|actividad|activity|company|host|organi[sz]|login|quiz)\w*"
)
_ID = re.compile(
    r"((student|pupil|sis|user|login|participant|member|schuler|teilnehmer|benutzer|interne?) ?)*"
    r"(id|upn)( (number|nummer|upn|del? \w+))?|(numero|n o?) de (id|matricula|expediente)"
    r"|(student|pupil|admission|schuler|matrikel|mitglieds) ?(number|nummer|no|nr)"
    r"|user ?name|login|(benutzer|anmelde)name|(nombre de )?usuario|dni( nie)?|ni[ae]|matricula"
)
_ANSWER = re.compile(
    r"(?i)\w|(fe)?male|weiblich|männlich|divers|(mascul|femen)ino|hombre|mujer|yes|no|ja|nein|s[ií]"
    r"|student|alumn[oa]|present|absent|(an|ab)wesend|presente|ausente"
)
_TEST = re.compile(r"test|demo|preview|prueba|ejemplo|\bde\b|beispiel")


class TitleWords(NamedTuple):
    maybe: bool  # Anna List, Suma: it has one, which may be a name too
    sure: bool  # Chess Club: it has one that is no name
    leading: bool  # Class of Ms Vale: and it begins with one, or has no other words
    addressed: bool  # Ms Vale


def is_title_word(word: str) -> bool:
    return bool(_TITLE.fullmatch(word) or _TITLE_OR_NAME.fullmatch(word))


def title_words(text: str) -> TitleWords:
    """How far a text has the words of a title or a sum."""
    words = [word for word in folded(text[:200]).split() if not word[0].isdigit()]
    sure, addressed = any(map(_TITLE.fullmatch, words)), any(map(_ADDRESS.fullmatch, words[:-1]))
    only = all(is_title_word(word) or _SMALL.fullmatch(word) for word in words)
    leading = sure and (only or (is_title_word(words[0]) and not re.match(r"\w+,", text)))
    maybe = any(map(is_title_word, words))
    return TitleWords(maybe, sure or addressed, leading, addressed and "," not in text)


def is_surname_too(heading: str) -> bool:
    return bool(_SURNAME_TOO.fullmatch(folded(heading)))


def loose_role(heading: str) -> NameRole | None:
    """The part of a name that a heading asks for among other words, as a form's question does."""
    text = re.sub(r"\(.*?\)", "", heading[:200])
    if re.search("wie heisst|wie heissen|como (te llamas|se llama)|who are you", folded(text)):
        return "name"
    role = role_of(words := heading_words(text))
    named = any(re.search("name|naam|nom(bres?|e)?$|apellido", word) for word in words)
    yours = re.search(r"\b(your|deinen?|tus?) (\w+ )?\w*(name|nombre|apellido)", folded(text))
    return role if named and (yours or is_about_pupil(text)) else None


def is_about_pupil(heading: str) -> bool:
    """Whether a heading is not about a course, a parent or an account."""
    words = heading_words(heading)
    return not any(
        _NOT_THE_PUPILS.fullmatch(word) or (_TITLE.fullmatch(word) and not name_role(word))
        for word in words
    )


def is_heading(cell: str) -> bool:
    """Whether this is known as the heading of any column."""
    words = heading_words(cell)
    known = (_COLUMN, _TITLE, _NOT_THE_PUPILS)
    found = cell == "#" or name_role(cell) or any(k.fullmatch(w) for k in known for w in words)
    return bool(found) and "@" not in cell and not cell[0].isdigit()


def is_answer(cell: str) -> bool:
    """Whether a cell holds a word that is said of pupils, such as ``yes`` or ``absent``."""
    return bool(_ANSWER.fullmatch(cell))


def is_id(heading: str) -> bool:
    return bool(_ID.fullmatch(" ".join(heading_words(heading))))


def is_anothers_address(heading: str) -> bool:
    pattern = "parent|guardian|teacher|tutor|contact|eltern|erziehungs|lehr|[pm]adre|profesor|famil"
    return bool(re.search(pattern + "|mother|father|mutter|vater|host|organi", folded(heading)))


def is_table(heading: str) -> bool:
    return bool(re.fullmatch(r"(n\w* (de )?)?(table|tisch|mesa) ?(n[our]\w*)?", folded(heading)))


def is_test_student(name: str) -> bool:
    """``Student, Test`` and its like, which learning platforms add to every course."""
    if "previewuser" in (words := folded(name)):
        return True
    rest = _TEST.sub(" ", words).split()
    account = "user|kursteilnehmer(in)?|studierender?|studentin|usuario|in"
    found = [name_role(word) == "person" or re.fullmatch(account, word) for word in rest]
    return bool(found) and all(found) and rest != words.replace("de ", "").split()
