"""The words that class lists are read by, spelled as ``folded`` gives them.

A pupil may be called any of these, so no single word removes a line. The words for a name's own
headings are in ``files/headings.py``.
"""

import re

from sheetgen.files.text import folded


def _any_of(words: str) -> re.Pattern[str]:
    """Finds one of these as a whole word. ``*`` stands for any letters."""
    return re.compile(r"\b(?:" + "|".join(words.replace("*", r"\w*").split()) + r")\b")


# Left out wherever they stand, with their words in any order. The manual lists them all.
PHRASES = (
    *("points possible", "max points", "class average", "grand total", "class list", "std dev"),
    *("mogliche punkte", "unsere klasse", "puntos posibles", "nota media"),
)
TEST_STUDENTS = (
    *("test student", "demo student", "test user", "testteilnehmer", "testschuler"),
    *("test teilnehmer", "test schuler", "estudiante de prueba", "alumno de prueba"),
)

# These tell a title or a sum from a pupil, but only in a line that is shaped unlike the others.
TITLE = _any_of("""
    class classlist course group team table *club year term period room subject roster register
    attendance report summary school academy elementary primary teacher* tutor* students pupils
    girls boys names total* subtotal average overall mean median highest lowest out points score*
    maximum minimum weight* date printed exported generated signature confidential present absent
    math* grade

    klasse* kurs gruppe tisch jahrgang raum fach *verein *lehrerin madchen jungen seite liste
    namensliste schulerliste teilnehmer* *schule gymnasium schuljahr *schnitt *punkte *punktzahl
    *datum *summe *anzahl gesamt insgesamt mittelwert maximal gewichtung notenspiegel ø erstellt
    gedruckt unterschrift anwesend abwesend fallig

    clase curso grupo equipo aula colegio ceip ies listado profesor* alumnos alumnas estudiantes
    promedio* puntos puntuacion sobre fecha pagina impreso firma
""")
# These are also surnames, so they count only at the start: Page 1, but not Jimmy Page 2
TITLE_START = _any_of(
    "list lista page late stand lehrer schuler kinder mesa media mr mrs ms frau herr sr sra"
)
# Headings with these words do not ask for the pupil's own name: Parent name, Username
OTHERS = _any_of("""
    parent* guardian* mother* father* famil* contact* host organi* user* nick* middle* short* file*
    meeting* assignment* activity company login* quiz* eltern* erziehungs* mutter* vater* kurz*
    benutzer* anmelde* nutzer* spitzname datei* aufgabe* geburts* padre* madre* usuario* corto
    tarea* actividad*
""")
# What lists say of pupils, in the cells beside their names
ANSWER = _any_of("""
    male female weiblich mannlich divers masculin* feminin femenino hombre mujer yes no ja nein si
    student alumno alumna present absent anwesend abwesend krank presente ausente
""")
ID = _any_of("""
    id upn login username benutzername anmeldename usuario dni nia nie matricula expediente
    (student|pupil|admission|schuler|matrikel|mitglieds)[\\x20]?(number|nummer|no|nr)
""")


def is_among(name: str, phrases: tuple[str, ...]) -> bool:
    said = sorted(folded(name[:200]).split())
    return any(said == sorted(phrase.split()) for phrase in phrases)


def has_title_word(text: str) -> bool:
    plain = folded(text[:200])
    return bool(TITLE.search(plain) or TITLE_START.match(plain.lstrip("0123456789 ")))
