"""Lists of people who are called like our own headings, titles and sums."""

import re
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from sheetgen import BadInput
from sheetgen.files import headings
from sheetgen.files.class_list import ClassList, words
from sheetgen.files.names import join_names, split_names, tell_apart
from sheetgen.files.text import folded
from tests.helpers import ROOT

SOURCE = "".join(Path(module.__file__).read_text("utf-8") for module in (headings, words))
LISTS = (words.TITLE, words.TITLE_START, words.OTHERS, words.ANSWER, words.ID)
OURS = sorted(
    word
    for word in set(re.findall("[a-z]{2,}", SOURCE))
    if any(listed.fullmatch(word) for listed in LISTS)
    or headings.name_role(word)
    or headings.is_sum(word)
    or any(word in phrase.split() for phrase in (*words.PHRASES, *words.TEST_STUDENTS))
)
WORD = st.sampled_from(OURS).map(str.title)


def is_a_name(person):
    """All but the phrases that the manual lists, and the header's own words."""
    texts = (*person, " ".join(person))
    listed = any(words.is_among(t, (*words.PHRASES, *words.TEST_STUDENTS)) for t in texts)
    return not listed and person not in {("Vorname", "Nachname"), ("Nombre", "Apellidos")}


PEOPLE = st.lists(st.tuples(WORD, WORD).filter(is_a_name), min_size=2, max_size=8, unique=True)
# What stands above the pupils, a pupil's line, and the name that it gives
FORMS = [
    ("Name", "{first} {last}", "{first} {last}"),
    ("Name", "{last}, {first}", "{last}, {first}"),
    ("Name,Quiz", "{first} {last},7", "{first} {last}"),
    ("Klasse 5b\n\nNachname;Vorname", "{last};{first}", "{first} {last}"),
    ("Nombre,Apellidos,Nota", "{first},{last},7", "{first} {last}"),
    ("Vorname;Nachname;E-Mail", "{first};{last};home@example.org", "{first} {last}"),
    ("Vorname;Alter", "{first};9", "{first}"),
    ("Vorname;Note", "{first};{grade}", "{first}"),
    ("", "- {first} {last}", "{first} {last}"),
    ("", "{n}. {first} {last}", "{first} {last}"),
]
# Without a header, a first line of our headings is one. So these begin with an ordinary pupil.
BARE_FORMS = [
    ("{first} {last}", "{first} {last}"),
    ("{last}, {first}", "{last}, {first}"),
    ("{n}\t{first}\t{last}\t5b", "{first} {last}"),
    ("{first};{last}", "{first} {last}"),
    ("{first}", "{first}"),
]
seeded = settings(derandomize=True, max_examples=150, deadline=None)


def each(form, people):
    numbered = enumerate(people, 1)
    return [form.format(n=n, first=a, last=b, grade=n % 3 or "") for n, (a, b) in numbered]


@seeded
@given(PEOPLE)
def test_under_a_header_every_pupil_gets_a_sheet(people):
    for header, line, name in FORMS:
        text = "\n".join([header, *each(line, people)])
        assert list(ClassList(text.encode()).names().names) == tell_apart(each(name, people))


@seeded
@given(PEOPLE)
def test_without_a_header_every_pupil_gets_a_sheet(people):
    people = [("Ana", "Gil"), ("Ben", "Ott"), *people]
    for line, name in BARE_FORMS:
        text = "\n".join(each(line, people))
        assert list(ClassList(text.encode()).names().names) == tell_apart(each(name, people))


def test_the_manual_lists_every_phrase_that_is_left_out():
    manual = folded((ROOT / "docs" / "class-lists.md").read_text("utf-8"))
    assert [p for p in (*words.PHRASES, *words.TEST_STUDENTS) if p not in manual] == []


@seeded
@given(st.lists(st.text(' ,;"-.1aAb•', min_size=1).filter(str.strip), max_size=4))
def test_names_come_back_from_the_box_as_they_went_in(typed):
    names = tell_apart(typed)
    assert split_names(join_names(names)) == names


@seeded
@given(
    st.lists(
        st.lists(WORD | st.sampled_from(["", "1", "5b", "a@x", "#", '"', "-"]), max_size=4),
        max_size=7,
    ),
    st.sampled_from([";", ",", "\t", " "]),
    st.sampled_from([(), ("2",), ("Name",)]),
)
def test_any_table_is_read_or_refused_with_a_message(rows, separator, columns):
    try:
        found = ClassList("\n".join(map(separator.join, rows)).encode())
        assert len(found.first_lines()) <= 5
        listed = found.names(columns)
    except BadInput as refusal:
        assert refusal.worded("es")
        return
    assert len(listed.names) + len(listed.skipped) >= len(found.lines)
    assert all(at >= 0 for at in found.columns(columns))
