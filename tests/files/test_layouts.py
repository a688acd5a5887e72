import re
from dataclasses import replace
from pathlib import Path

import pytest
import yaml
from hypothesis import given

from sheetgen import BadInput, load_layout
from sheetgen.files.layouts import built_in, dump_layout, layout_to_edit, parse_layout
from sheetgen.files.manifest import dump_manifest, is_our_manifest, read_manifest
from sheetgen.game import CLASSIC, Colour
from sheetgen.locales import Translator
from sheetgen.sets import arrange
from tests.games import layouts
from tests.helpers import SAMPLES, sheetgen

ROW = "rows:\n  - [6, 5, 4, 3, 2, 1]\n"


def test_the_built_in_layouts():
    assert list(built_in()) == ["classic", "one-reroll", "short"]
    assert load_layout("classic") == CLASSIC
    assert load_layout("One-Reroll") == replace(CLASSIC, name="one-reroll", rerolls=1)
    assert load_layout("short") == replace(CLASSIC, name="short", rows=CLASSIC.rows[:3])


def test_every_key_is_optional():
    assert parse_layout(b"rerolls: 1") == replace(CLASSIC, name="custom", rerolls=1)


@pytest.mark.parametrize("name", ["classic", "one-reroll", "short"])
def test_a_built_in_file_is_what_the_command_writes_in_english(name):
    assert built_in()[name].read_text() == layout_to_edit(load_layout(name), Translator("en"))


@pytest.mark.parametrize(("language", "word"), [("de", "Bearbeiten"), ("es", "editarlo")])
def test_a_layout_to_edit_is_explained_in_the_users_language_and_named_after_its_file(
    language, word
):
    sheetgen("layouts", "classic", "--out", "meine.yaml", "--lang", language)
    text = Path("meine.yaml").read_text("utf-8")
    assert (word in text, " the " in text) == (True, False)
    assert load_layout("meine.yaml") == replace(CLASSIC, name="meine")


def test_the_colours_in_a_built_in_layout_work_once_uncommented():
    head, colours = built_in()["classic"].read_text().split("# colours:")
    text = head + "colours:" + re.sub("(?m)^#", "", colours)
    assert parse_layout(text.encode()).colour_ids[3:5] == ("orange", "purple")


@pytest.mark.parametrize("row", ["[6, 5, 4, 3, 2, 1]", "6 5 4 3 2 1", "654321", "6,5,4,3,2,1"])
def test_a_row_may_be_written_in_several_ways(row):
    layout = parse_layout(f"Rows:\n- {row}".encode())
    assert layout == replace(CLASSIC, name="custom", rows=CLASSIC.rows[:1])


@pytest.mark.parametrize(
    "colours",
    [
        'colours: {Rosa: "#f9c", blue: , white: , red: , green: , black: }',
        "colors:\n  Rosa: #FF99CC\n  blue:\n  white:\n  red:\n  green:\n  black:",
        "colours: [{name: Rosa, hex: ff99cc}, Blue, white, red, green, black]",
        "colours:\n- Rosa: #f9c  # pale\n- blue\n- white\n- red\n- green\n- black",
    ],
)
def test_own_colours_may_be_written_in_several_ways(colours):
    layout = parse_layout((ROW + colours).encode())
    assert layout.colours == (Colour("Rosa", "#FF99CC"), *CLASSIC.colours[1:])


@pytest.mark.parametrize("indent", ["  ", "    ", "        "])
def test_a_layout_may_be_indented_with_tabs_even_among_spaces(indent):
    text = f"rows:\t\n\t- [6, 5, 4, 3, 2, 1]\n{indent}- [6, 6, 5, 5, 4, 4]\n"
    assert parse_layout(text.encode()).rows == ((6, 5, 4, 3, 2, 1), (6, 6, 5, 5, 4, 4))


def test_a_manifest_may_be_indented_with_tabs(tmp_path):
    printed, path = arrange(CLASSIC), tmp_path / "sheets.yaml"
    path.write_bytes(dump_manifest(printed).replace(b"  ", b"\t"))
    assert read_manifest(path) == printed


def test_every_fault_of_a_layout_is_listed_with_its_line():
    text = """rows:
  - [6, 5, 7, 3, 2, 1]
  - [6, 5]
bonus: [1, 3, -6, 10, 15, 21]
rerols: many
colours: [red, Red, mauve, blue, green, white]
rows: []
"""
    with pytest.raises(BadInput) as caught:
        parse_layout(text.encode())
    assert [(fault.place.line, fault.key.rpartition(".")[2]) for fault in caught.value.faults] == [
        (2, "number"),
        (3, "row_length"),
        (4, "bonus"),
        (5, "did_you_mean"),
        (5, "rerolls"),
        (6, "colour_code"),
        (6, "colour_twice"),
        (7, "key_twice"),
    ]
    assert '"rerols" is not a known key. Did you mean "rerolls"?' in str(caught.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format: 2\nnew: thing", "format 2, from a newer sheetgen"),
        ("rows: many", '"rows:"'),
        (ROW + "  - 654321\n" * 6, "1 to 6 rows, and this one has 7"),
        ("- 1", "neither a layout file nor a sheets.yaml"),
    ],
)
def test_a_bad_layout_is_refused(text, message):
    with pytest.raises(BadInput, match=message):
        parse_layout(text.encode())


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(BadInput, match='Did you mean "classic"'):
        load_layout("clasic")


@given(layouts())
def test_a_written_layout_is_read_again(layout):
    assert parse_layout(dump_layout(layout).encode()) == layout


def test_the_stored_samples_still_open():
    layout = load_layout(SAMPLES / "layout-1.yaml")
    assert (layout.rows[1], layout.bonus[-1], layout.rerolls) == ((6, 6, 4, 4, 2, 2), 32, 3)
    assert layout.colours[2] == Colour("Mint", "#B5F0D2")
    stored = read_manifest(SAMPLES / "manifest-1.yaml")
    assert stored == arrange(load_layout("short"), 2, seed=7, names=["Ana", "Jürgen"], tables=1)
    assert is_our_manifest((SAMPLES / "manifest-1.yaml").read_bytes())
    assert load_layout(SAMPLES / "manifest-1.yaml") == stored.layout


def test_the_largest_manifest_means_the_same_to_us_and_to_any_yaml_reader(tmp_path):
    layout = replace(load_layout(SAMPLES / "layout-1.yaml"), rows=CLASSIC.rows[:1] * 6)
    names = ["No", "007", 'a: "b" #c', *(f"Ω {number}" for number in range(717))]
    sheet_set = arrange(layout, 720, names=names, tables=120)
    (path := tmp_path / "sheets.yaml").write_bytes(dump_manifest(sheet_set))
    assert read_manifest(path) == sheet_set
    plain = yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))["sheets"]
    assert [(s["id"], s["player"]) for s in plain] == [(s.id, s.player) for s in sheet_set.sheets]
