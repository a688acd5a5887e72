"""Lists of people who are called like our own headings, titles and sums."""

import re
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from sheetgen import BadInput
from sheetgen.files import headings
from sheetgen.files.class_list import ClassList, words
from sheetgen.files.class_list.notes import has_title_word
from sheetgen.files.class_list.sections import find_header, is_heading
from sheetgen.files.names import join_names, split_names, tell_apart

SOURCE = "".join(Path(module.__file__).read_text("utf-8") for module in (headings, words))
OURS = st.sampled_from(
    sorted(
        word
        for word in set(re.findall("[a-z]{2,}", SOURCE))
        if (is_heading(word) or has_title_word(word, or_name=True)) and not words.ANSWER.match(word)
    )
)
PLAIN = st.sampled_from(["Ana", "Ben", "Cem", "Dora", "Meier", "Ott", "Gil", "Roth"])
WORD = (OURS | PLAIN).map(str.title)
PEOPLE = st.lists(st.tuples(WORD, WORD), min_size=2, max_size=8, unique=True)
FORMS = [
    ("", "{first}"),
    ("", "{first} {last}"),
    ("", "{first};{last}"),
    ("", "{last}, {first}"),
    ("", "{n}. {first} {last}"),
    ("", "{n}\t{first}\t{last}\t5b"),
    ("Name", "{first} {last}"),
    ("Klasse 5b\n\nNachname;Vorname", "{last};{first}"),
    ("Nombre,Apellidos,Nota", "{first},{last},7"),
]
seeded = settings(derandomize=True, max_examples=150, deadline=None)


def written(header, form, people):
    above = header.split("\n") if header else []
    lines = [form.format(n=n, first=a, last=b) for n, (a, b) in enumerate(people, 1)]
    return "\n".join(above + lines).encode(), len(above)


@seeded
@given(PEOPLE, st.sampled_from(FORMS))
def test_everybody_comes_out_or_is_reported_or_the_list_is_refused(people, form):
    data, above = written(*form, people)
    try:
        listed = ClassList(data).names()
    except BadInput as refusal:
        assert "--name-columns" in str(refusal)
        return
    reported = {entry.line: entry for entry in listed.skipped}
    if not above and (header := find_header(ClassList(data).lines)):  # made of our words, then
        assert len(listed.names) + len(reported) >= len(people)
        heads = [word for word in people[header.number - 1] if is_heading(word)]
        assert len(heads) == form[1].count("st}") or not all(
            map(words.HEADING_OR_NAME.match, map(str.lower, heads))
        )
        return
    kept = [person for line, person in enumerate(people, above + 1) if line not in reported]
    for name, (first, last) in zip(listed.names, kept, strict=True):
        assert first in name and (last in name or "last" not in form[1])


@seeded
@given(PEOPLE)
def test_a_line_with_its_own_address_is_always_a_pupil(people):
    people = [(first, f"{last} Vale") for first, last in people]
    data, _ = written("First name,Last name,Email", "{first},{last},{n}@example.org", people)
    assert list(ClassList(data).names().names) == tell_apart(map(" ".join, people))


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
