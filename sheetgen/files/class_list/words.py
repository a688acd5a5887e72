"""The word lists of class lists in English, German and Spanish, spelled as ``folded`` gives them.

Those of the name's own headings are in ``files/headings.py``.
"""

import re


def _any_of(words: str) -> re.Pattern[str]:
    """Finds one of these as a whole word. ``*`` stands for any letters."""
    return re.compile(r"\b(?:" + "|".join(words.replace("*", r"\w*").split()) + r")\b")


# Titles, notes and sums have these, and hardly anybody is called so.
TITLE = _any_of("""
    class classes classlist classroom course group team table club year term period room subject
    roster register attendance report summary gradebook school academy elementary primary teacher
    teachers tutor tutora instructor girls boys students pupils players participants members names
    total totals subtotal average overall out std stdev deviation powered avg median maximum minimum
    ø highest lowest point points pts possible score scores weight weighting category date due
    printed exported generated created updated signature confidential present absent math maths
    mathematics science history grade

    klasse klassen kurs gruppe tisch jahrgang raum fach mathe mathematik englisch madchen jungen
    seite *liste *schule *gymnasium *club *verein *lehrerin *lehrkraft *schnitt *abweichung *punkte
    *punktzahl *datum *summe *anzahl *bericht klassenlehrer* fachlehrer* kurslehrer* klassenleit*
    fachleit* kursleit* schuljahr schulerinnen teilnehmer teilnehmende gesamt insgesamt mittelwert
    maximal minimal gewichtung erstellt gedruckt exportiert unterschrift vertraulich anwesend
    abwesend zusammenfassung fallig

    clase curso grupo equipo aula asignatura matematicas primaria eso colegio escuela ceip ies
    instituto listado relacion asistencia informe resumen profesor profesora docente alumnos alumnas
    alumnado estudiantes participantes jugadores chicos chicas totales promedio promedios puntos
    puntuacion fecha calificacion maximo maxima minimo minima ponderacion pagina impreso impresa
    generado generada exportado exportada firma presentes ausentes
""")
TITLE_OR_NAME = _any_of("""
    list lista sum suma bonus count mean media mesa page stand lehrer schuler maestro maestra note
    nota kinder children ninos
""")
FORM_OF_ADDRESS = _any_of("mr mrs ms miss frau herr sr sra srta senor senora dna maestro maestra")

# Headings of the columns beside the names
COLUMN = _any_of("""
    n no nr num number nummer numero lfd id mail mailadresse email emailadresse correo phone telefon
    telefono status estado role rolle rol sex gender geschlecht sexo genero age alter edad dob
    birth* geb geboren form section house time timestamp zeit zeitstempel hora marca note notes
    noten nota notas grade mesa platz seat comment comments bemerkung* observaciones hobby city town
    ort wohnort ciudad color colour farbe allerg* level nivel
""")
OTHER_PEOPLE = _any_of("""
    parent parents guardian* mother* father* famil* contact* teacher* tutor* host organi* eltern*
    erziehungs* mutter* vater* lehrer* lehrkraft padre* madre* profesor*
""")
OTHER_THINGS = _any_of("""
    user* nick nickname middle middlename short shortname file* meeting* assignment* activity
    company login* quiz* kurz kurzname benutzer* anmelde* nutzer* spitzname datei* aufgabe* geburts*
    usuario* corto tarea* actividad*
""")
HEADING_OR_NAME = _any_of("""
    child children player last first given kind kinder schuler spieler pila nick short kurz host
    vater mutter lehrer house town ort alter role rolle rol mesa marca hora grade note nota due
""")
OFTEN_MISTYPED = ("first name", "last name", "surname", "vorname", "nachname", "apellidos")

# What is said of pupils, in the cells beside their names
ANSWER = _any_of("""
    male female weiblich mannlich divers masculino femenino hombre mujer yes no ja nein si student
    alumno alumna present absent anwesend abwesend presente ausente
""")

# Phrases
_BEFORE_A_TITLE = _any_of("""
    my our the grand weighted standard list mein meine unser unsere die mogliche erreichbare mi mis
    nuestra la lista
""")
TITLE_START = re.compile(
    rf"({_BEFORE_A_TITLE.pattern} )?(de |of |der )?{TITLE.pattern}|(meine|unsere|form) [0-9]"
    r"|(max|min) (points?|pts|scores?|punkt\w+|puntos)\b|student list|nota media|lehrer herr "
)
ASKS_WHO = re.compile("wie heisst|wie heissen|como te llamas|como se llama|who are you")
NAME = re.compile(r"name|naam|nom(e|bres?)?\b|apellido")
YOUR_NAME = re.compile(r"\b(your|deinen?|tus?) (\w+ )?\w*(name|nombre|apellido)")
TABLE = re.compile(r"(n\w* (de )?)?(table|tisch|mesa) ?(n[our]\w*)?")
ID = re.compile(
    r"((student|pupil|sis|unique|user|login|participant|member|schuler|teilnehmer|benutzer"
    r"|interne?) ?)*(id|upn)( (number|nummer|upn|del? \w+))?"
    r"|(numero|n ?o?) (de )?(id|matricula|expediente)( escolar)?"
    r"|(student|pupil|admission|schuler|matrikel|mitglieds) ?(number|nummer|no|nr)"
    r"|user ?name|login|(benutzer|anmelde)name|(nombre de )?usuario|dni( nie)?|ni[ae]|matricula"
)
_TEST = "(test|demo|preview|prueba|ejemplo|beispiel)"
_ACCOUNT = (
    "(student|pupil|learner|participant|user|schue?ler|(kurs)?teilnehmer|studierender?|estudiante"
    "|alumn[oa]|participante|usuario)( ?in)?( de)?"
)
TEST_STUDENT = re.compile(f"{_TEST} ?{_ACCOUNT}|{_ACCOUNT} ?{_TEST}|.*previewuser.*")
