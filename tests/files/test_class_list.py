import io

import openpyxl
import pytest

from sheetgen import BadInput
from sheetgen.files.class_list import ClassList
from sheetgen.files.names import split_names

NAMES = ["Ana García", "Jürgen Müller", "Zoë Ott"]
COMMAS = ["García, Ana", "Müller, Jürgen", "Ott, Zoë"]


def names_in(data, *columns):
    return list(ClassList(data).names(columns).names)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "Ana García\nJürgen Müller\nZoë Ott",
        "\r\n  Ana   García \r\n\r\nJürgen Müller\r\nZoë Ott\r\n",
        "Ana García, Jürgen Müller, Zoë Ott\n",
        "Ana García,\nJürgen Müller,\nZoë Ott",
        "Name\nAna García\nJürgen Müller\nZoë Ott",
        "Klasse 4b\n\nAna García\nJürgen Müller\nZoë Ott",
        "Chess club\n1. Ana García\n2. Jürgen Müller\n3) Zoë Ott",
        "# my class\n- Ana García\n- Jürgen Müller\n- Zoë Ott",
        "1,Ana García\n2,Jürgen Müller\n3,Zoë Ott",
        "Chess club\n1;Ana;García;4b\n2;Jürgen;Müller;4b\n3;Zoë;Ott;4b",
        "Ana\tGarcía\nJürgen\tMüller\nZoë\tOtt",
        "#,Student name,Email\n1,Ana García,a@x\n2,Jürgen Müller,j@x\n#N/A,Zoë Ott,z@x",
        "Klasse 4b;;\n;;\nNr.;Name;Vorname\n1;García;Ana\n2;Müller;Jürgen\n;;\n3;Ott;Zoë",
        "Nº,APELLIDOS,NOMBRE\n1,García,Ana\n2,Müller,Jürgen\n3,Ott,Zoë",
        "Nombre;Apellido 1;Apellido 2\nAna;García;\nJürgen;Müller;\nZoë;Ott;",
        "Students\nID\tLast name\tFirst name\n7\tGarcía\tAna\n8\tMüller\tJürgen\n9\tOtt\tZoë",
        "Nombre(s),Apellido(s)\nAna,García\nJürgen,Müller\nZoë,Ott",
        "Legal Surname,Preferred Name\nGarcía,Ana\nMüller,Jürgen\nOtt,Zoë",
        "Full Name,Surname\nAna García,García\nJürgen Müller,Müller\nZoë Ott,Ott",
        "name;longName;foreName\nGa;García;Ana\nMu;Müller;Jürgen\nOt;Ott;Zoë",
        "Nr;Name;Nr;Name\n1;Ana García;3;Zoë Ott\n2;Jürgen Müller",
        "Nombre y apellidos del alumno\nAna García\nJürgen Müller\nZoë Ott",
        "Name der Schülerin/des Schülers\nAna García\nJürgen Müller\nZoë Ott",
        "Nr,Kind\n1,Ana García\n2,Jürgen Müller\n3,Zoë Ott\nSumme,3",
        "Mrs Smith's class\n\nGirls:\nAna García\nTisch 2\nJürgen Müller\nZoë Ott\nTotal: 3",
        "3º B\nAna García\n\nJürgen Müller\nZoë Ott",
        "Ana García\n\nJürgen Müller\nZoë Ott",
        "1.- Ana García\n2- Jürgen Müller\n3º Zoë Ott",
        "Ana García;weiblich\nJürgen Müller;männlich\nZoë Ott;weiblich",
        'Ana García\n"Jürgen Müller\nZoë Ott',
        '"Ana García\nJürgen Müller\nZoë Ott"',
        "Ana García <a@x.org>, Jürgen Müller <j@x.org>, 'Zoë Ott' <z@x.org>",
        'To: "Ana García" <a@x.org>; Jürgen Müller <j@x.org>;\nCc: Zoë Ott <mailto:z@x.org>',
        "Ana García <a@x.org>; b@x.org; Jürgen Müller <j@x.org>; Zoë Ott <z@x.org>",
        "Ana García <a@x.org>\nJürgen Müller <j@x.org>\nana garcía <A@x.org>\nZoë Ott <a@x.org>",
        "Ana García (a@x.org)\nJürgen Müller - j.m@x.org\nb@x.org\nZoë Ott z@x.org",
        "Name;Parent\nAna García <a@x.org>;Eva <e@x.org>\nJürgen Müller;Uwe\nZoë Ott;Ida",
        "Class 5b\nAna García <a@x.org>; Jürgen Müller <j@x.org>; Zoë Ott",
        "Klassenliste\nName\nAna García\nJürgen Müller\nZoë Ott",
        "Wandertag\n1. Ana García\n2. Jürgen Müller\n3. Zoë Ott",
        "Ana García\n- Jürgen Müller\n- Zoë Ott",
        "Ana;García;absent\nJürgen;Müller;7\nZoë;Ott;9",
        "Schüler/in;Platz\nAna García;1\nJürgen Müller;2\nSchüler/in;Platz\nZoë Ott;3",
    ],
)
def test_the_names_are_found_however_the_list_is_laid_out(text, encoding):
    assert names_in(text.encode(encoding)) == NAMES


@pytest.mark.parametrize(
    "text",
    [
        "García, Ana\nMüller, Jürgen\nOtt, Zoë",
        "Name\nGarcía, Ana\nMüller, Jürgen\nOtt, Zoë",
        '"García, Ana"\n"Müller, Jürgen"\n"Ott, Zoë"',
        'No,Name\n1,"García, Ana"\n2,"Müller, Jürgen"\n3,"Ott, Zoë"',
        "No,Name\n1,García, Ana\n2,Müller, Jürgen\n3,Ott, Zoë",
        "1;García, Ana\n2;Müller, Jürgen\n3;Ott, Zoë",
        "1. García, Ana\n2. Müller, Jürgen\n3. Ott, Zoë",
        "Apellidos, Nombre\tCurso\nGarcía, Ana\t4\nMüller, Jürgen\t4\nOtt, Zoë\t4",
    ],
)
def test_a_comma_inside_a_name_is_kept(text):
    assert names_in(text.encode()) == COMMAS


def test_a_workbook_is_read_like_a_table_also_behind_a_cover_sheet():
    book = openpyxl.Workbook()
    book.active.append(["Exported on Friday"])
    sheet = book.create_sheet("4b")
    for row in (["Class 4b"], [], [None, "No.", "First name", "Surname"]):
        sheet.append(row)
    for number, name in enumerate(NAMES, 1):
        sheet.append([None, number, *name.split()])
    book.save(file := io.BytesIO())
    assert names_in(file.getvalue()) == NAMES


@pytest.mark.parametrize(
    "names",
    [
        ["Ann,Lee", "Julia,Child", "Tom,Fox"],
        ["Anna,Kind", "Ben,Meier", "Cem,Öz"],
        ["Ana", "Christian", 'Anna "Anni"'],
        ["Christian", "Ana", "Ben"],
        ["Pupil 1", "Pupil 2", "Pupil 3"],
        ["Player 1", "Player 2", "Player 3"],
    ],
)
def test_a_name_that_could_be_a_heading_is_still_a_name(names):
    assert names_in("\n".join(names).encode()) == [n.replace(",", " ") for n in names]


def test_equal_names_are_told_apart():
    assert names_in(b"Ana\nana\nAna (2)\nAna") == ["Ana", "ana (3)", "Ana (2)", "Ana (4)"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("No,Name\n", "No names were found"),
        ("Ana;García;Madrid\nBen;Ott;Ulm", "line 1: Several columns could hold the names"),
        ("Ana, Ben, Cem\nDora, Emil, Finn", "line 1: Several columns"),
        ("Surname,Known as\nOtt,Zoë", "line 1: Several columns"),
        ("Name,Vornam\nOtt,Zoë\nGil,Ana", "line 1: Several columns .* --name-columns"),
        ("1. Ana Gil\t3. Cem Öz\n2. Ben Ott\t4. Eva Roth", "line 1: Several columns"),
        ("Wer,Essen,Klasse\nAna,Pasta,5b", "line 1: Several columns"),
        ("Uczeń;Urodzony;Płeć\nAna Gil;03.04.2014;K\nBen Ott;11.09.2013;M", "line 1: Several"),
        ("5b\nÉcolier;Genre\nAna Gil;Fille\nBen Ott;Garçon\nEva Roth;Fille", "line 2: Several"),
        ("Ana Gil;Fille\nBen;Garçon\nEva;Fille\nIda;Fille\nJan;Garçon", "line 1: Several"),
        ("Name;Age\nAna;9\n#REF!;9", "line 3: Cell A3 shows the error #REF!"),
        ("Name;Name\nAna;Ben\nCem;#NV", "line 3: Cell B3 shows the error #NV"),
        ("a@x.org\nb@x.org", "No names"),
        pytest.param("Name" + ";" * 20_000 + "Vorname\nAna", "line 1: .* 16384 columns", id="wide"),
        ("Ana, Ben, Cem\nDora, Emil", 'line 1: Is "Ana, Ben, Cem" one name or several'),
        ("Anna;Meier\nBen\0;Ott\n", "not a text file"),
        pytest.param("Name;" * 100 + ("\n" + "Ana;" * 100) * 101, "10000 lines", id="side by side"),
        pytest.param("Name;Age\n" + ";" * 100 + "Ana", "Several columns", id="far right"),
        ("Ana\n" + "x" * 121, "line 2: The name .* is longer than 120"),
    ],
)
def test_a_list_that_cannot_be_read_names_the_cause(text, message):
    with pytest.raises(BadInput, match=message):
        names_in(text.encode())


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        (" Ana , Ben,,", ["Ana", "Ben"]),
        ("Ott, Zoë; Ben", ["Ott, Zoë", "Ben"]),
        ('"Ott, Zoë", Ben', ["Ott, Zoë", "Ben"]),
        ("\x1b[31mAna\x07\u202e", ["Ana"]),
        ("Müller, Anna\r\n\r\n2. Ben\n", ["Müller, Anna", "Ben"]),
        ('"Ott, Zoë, Jr."\nBen', ["Ott, Zoë, Jr.", "Ben"]),
        ("", []),
        ('"Ott, Zoë" <z@x.org>, Ben, Ana <a@x.org>', ["Ott, Zoë", "Ben", "Ana"]),
        ("Ott, Zoë <z@x.org>; Gil, Ana <a@x.org>", ["Ott, Zoë", "Gil, Ana"]),
        ("Zoë <z@x.org>, Ben, Ana <a@x.org>, Cem", ["Zoë", "Ben", "Ana", "Cem"]),
        ("Zoë z@x.org\nBen @home", ["Zoë", "Ben @home"]),
    ],
)
def test_typed_names_are_split_and_cleaned(typed, names):
    assert split_names(typed) == names


@pytest.mark.parametrize("columns", [("3", "1"), ("imie", "NAZWISKO"), ("Imię", "1")])
def test_columns_are_picked_by_heading_or_by_number(columns):
    text = "Klasa\nNazwisko;Miasto;Imię;Email\nGil;Ulm;Ana;a@x.org\nOtt;Bonn;Ben;b@x.org"
    assert names_in(text.encode(), *columns) == ["Ana Gil", "Ben Ott"]


def test_picked_columns_leave_a_section_with_other_headings_to_those():
    text = "Nr;Name;Vorname\n1;Gil;Ana\n\nVorname;Klasse\nBen;5b"
    assert names_in(text.encode(), "3") == ["Ana", "Ben"]


@pytest.mark.parametrize("column", ["0", "3", "Forename"])
def test_a_column_that_is_not_there_is_refused_with_those_that_are(column):
    with pytest.raises(BadInput, match=f'no column "{column}".*: 1 Nr, 2 Name'):
        names_in(b"Nr;Name\n1;Ana", column)


@pytest.mark.parametrize(
    "start",
    [
        b"\xd0\xcf\x11\xe0" + "Workbook".encode("utf-16-le"),
        b"PK\x03\x04mimetypeapplication/vnd.oasis.opendocument.spreadsheet",
        b"PK\x03\x04Index/Document.iwa",
    ],
)
def test_other_spreadsheets_are_refused_with_the_way_out(start):
    with pytest.raises(BadInput, match="save it as xlsx or CSV"):
        names_in(start)


def test_a_typed_address_without_a_name_is_refused():
    with pytest.raises(BadInput, match='org" is only an e-mail address'):
        split_names("Ana, b@x.org")


def test_the_columns_under_a_header_that_is_not_understood_can_be_picked():
    data = "Uczeń;Urodzony;Płeć\nAna Gil;03.04.2014;K\nBen Ott;11.09.2013;M".encode()
    assert names_in(data, "1") == names_in(data, "Uczeń") == ["Ana Gil", "Ben Ott"]


def test_names_are_found_in_any_column_and_below_any_number_of_titles():
    grades = ";7" * 300
    assert names_in(f"Vorname{';Test' * 300};Nachname\nAna{grades};Gil".encode()) == ["Ana Gil"]
    assert names_in(("Note\n" * 60 + "Name;Vorname\nGil;Ana").encode()) == ["Ana Gil"]
