import json
import os
import shlex
from pathlib import Path

import pypdf
import pytest
import yaml

from sheetgen import BadInput, generate, load_layout
from sheetgen.files.manifest import read_manifest
from tests.helpers import Terminal, sheetgen, sheetgen_json

pytestmark = pytest.mark.slow

PDF, MANIFEST = Path("output/sheets.pdf"), Path("output/sheets.yaml")


def manifest():
    return yaml.safe_load(MANIFEST.read_bytes())


def test_without_flags_six_sheets_lie_on_three_a4_pages():
    assert "6 sheets on 3 A4 pages" in sheetgen("generate").stdout
    assert len(pypdf.PdfReader(PDF).pages) == 3
    assert list(manifest()) == ["format", "seed", "layout", "sheets"]
    assert manifest()["sheets"][0]["rows"][0] == [
        "yellow",
        "blue",
        "white",
        "red",
        "green",
        "black",
    ]


def test_the_same_call_gives_the_same_bytes():
    files = []
    for hashes in "12":
        sheetgen(
            "generate",
            "--names",
            "Ana,Ωmega",
            "--seed",
            3,
            "--rules",
            env={"PYTHONHASHSEED": hashes},
        )
        files.append((PDF.read_bytes(), MANIFEST.read_bytes()))
    assert files[0] == files[1]


@pytest.mark.parametrize(
    ("env", "width", "word"),
    [
        ({"LANG": "en_US.UTF-8"}, 792, "yellow"),
        ({"LANG": "es_MX.UTF-8"}, 792, "amarillo"),
        ({"LANG": "de_AT.UTF-8"}, 842, "Gelb"),
        ({"LANG": "fr_FR.UTF-8"}, 842, "yellow"),
        ({"LANG": "en_US.UTF-8", "LC_PAPER": "de_DE"}, 842, "yellow"),
    ],
)
def test_paper_and_language_follow_the_locale(env, width, word):
    sheetgen("generate", "--players", 1, env=env)
    page = pypdf.PdfReader(PDF).pages[0]
    assert round(page.mediabox.width) == width
    assert word in page.extract_text()


def test_a_class_is_seated_at_tables_and_a_lost_sheet_is_reprinted():
    Path("class.csv").write_text("No;Name\n" + "".join(f"{n};Pupil {n}\n" for n in range(1, 31)))
    sheetgen("generate", "--names-file", "class.csv", "--tables", 5, "--seed", 9)
    before = MANIFEST.read_bytes()
    assert [sheet["table"] for sheet in manifest()["sheets"]] == sorted([1, 2, 3, 4, 5] * 6)
    out = sheetgen_json("generate", "--only", "ab, pupil 3")
    assert [sheet["id"] for sheet in out["sheets"]] == ["AB", "C"]
    assert "Pupil 28" in pypdf.PdfReader(PDF).pages[0].extract_text()
    assert MANIFEST.read_bytes() == before
    wrong = sheetgen("generate", "--only", "C", "--layout", "classic", code=1)
    assert "holds a different set" in wrong.stderr
    sheetgen("generate", "--from", MANIFEST, "--out", "again")
    assert Path("again/sheets.yaml").read_bytes() == before


def test_every_name_is_listed_whole_and_is_in_the_json():
    names = [f"Pupil Number {letter}" for letter in "ABCDEFGHIJKL"]
    Path("class.txt").write_text("\n".join(names))
    lines = sheetgen("generate", "--names-file", "class.txt").stdout.splitlines()
    assert lines[1] == "12 names:"
    assert [name for name in names if not any(name in line for line in lines[2:6])] == []
    out = sheetgen_json("generate", "--names-file", "class.txt")
    assert (out["names"], out["skipped"], out["repeats"]) == (names, [], 0)
    assert sheetgen_json("generate", "--from", MANIFEST)["names"] == names


def test_a_class_lists_tables_seat_round_one_and_its_other_lines_are_reported():
    Path("class.csv").write_text("Class 5b\nName;Table\nAna;2\nBen;1\nCem;2\nDora;1\nEmil;2\n")
    done = sheetgen("generate", "--names-file", "class.csv", "--rounds", 2, "--json")
    out = json.loads(done.stdout)
    assert out["names"] == ["Ana", "Ben", "Cem", "Dora", "Emil"]
    assert (out["skipped"][0]["line"], out["skipped"][0]["text"]) == (1, "Class 5b")
    first = [(sheet["player"], sheet["table"]) for sheet in out["sheets"] if sheet["round"] == 1]
    assert first == [("Ben", 1), ("Dora", 1), ("Ana", 2), ("Cem", 2), ("Emil", 2)]
    assert "line 1" in done.stderr
    assert "Round 1 is seated as the list says" in done.stderr


def test_rounds_are_reported_and_printed_again_from_their_manifest():
    call = ("generate", "--players", 30, "--tables", 5, "--rounds", 2, "--title", "5b")
    assert "Times that two players meet again: 5." in sheetgen(*call).stdout
    first = PDF.read_bytes()
    out = sheetgen_json("generate", "--from", MANIFEST)
    assert (out["repeats"], PDF.read_bytes()) == (5, first)
    assert len({sheet["id"] for sheet in out["sheets"]}) == 60
    assert sheetgen_json("validate", MANIFEST)["repeats"] == 5


@pytest.mark.posix
def test_after_a_reprint_the_note_has_the_command_that_brings_the_class_back():
    how = ("--out", "class 5b", "--style", "mono", "--per-page", 4, "--paper", "letter", "--rules")
    assert sheetgen("generate", "--names", "Ana,Ben,Cem", *how).stderr == ""
    whole = Path("class 5b/sheets.pdf").read_bytes()
    note, command = sheetgen("generate", "--only", "C", *how).stderr.splitlines()
    assert "not the whole set" in note
    assert Path("class 5b/sheets.pdf").read_bytes() != whole
    sheetgen(*shlex.split(command)[1:])
    assert Path("class 5b/sheets.pdf").read_bytes() == whole


def test_a_seed_of_fifty_digits_gives_a_valid_manifest():
    generate(1, seed=-int("1234567890" * 5))
    assert sheetgen_json("validate", MANIFEST)["valid"]
    assert generate(only="A").sheet_set.seed == -int("1234567890" * 5)
    with pytest.raises(BadInput, match="at most 4300 digits"):
        generate(1, seed=10**4300)


def test_a_player_is_found_by_a_name_that_has_a_comma_or_is_also_a_sheets_id():
    printout = generate(200, names=["Ed", "Müller, Anna"], only=["Ed", "Müller, Anna", "ED"])
    assert [sheet["id"] for sheet in printout.as_dict()["sheets"]] == ["A", "B", "ED"]
    assert generate(only="Ed").placed[0].sheet.player == "Ed"


def test_copies_make_a_pad_of_whole_sets():
    out = sheetgen_json("generate", "--players", 3, "--copies", 2, "--per-page", 4)
    assert [(s["id"], s["page"]) for s in out["sheets"]] == list(
        zip("ACBCBA", [1] * 4 + [2] * 2, strict=True)
    )
    assert len(manifest()["sheets"]) == 3


@pytest.mark.parametrize(
    "typed",
    ["yellow,blue,white,orange,purple,mint=#B5F0D2", "Gelb Blau weiss naranja LILA mint:b5f0d2"],
)
def test_any_six_colours_are_printed_without_a_layout_file(typed):
    sheetgen("generate", "--colours", typed, "--layout", "short")
    layout = load_layout(MANIFEST)
    assert layout.colour_ids == ("yellow", "blue", "white", "orange", "purple", "mint")
    assert (layout.colours[-1].hex, len(layout.rows)) == ("#B5F0D2", 3)
    assert {"purple", "mint"} <= set(pypdf.PdfReader(PDF).pages[0].extract_text().split())
    assert generate(colours=typed, layout="short").sheet_set.layout == layout


def test_a_lessons_manifest_is_kept_when_another_set_replaces_it():
    sheetgen("generate", "--names", "Ana,Ben", "--rounds", 2)
    lesson = MANIFEST.read_bytes()
    assert sheetgen("generate", "--names", "Ana,Ben", "--rounds", 2, "--style", "mono").stderr == ""
    said = sheetgen("generate", "--names", "Cem,Dora", "--tables", 1).stderr
    (first,) = Path("output").glob("sheets-*.yaml")
    assert (first.read_bytes(), str(first) in said) == (lesson, True)

    second = generate(2).kept
    assert read_manifest(second).players == ("Cem", "Dora")
    assert generate(3).kept is None
    again = sheetgen_json("generate", "--from", first, "--only", "Ben")
    assert ([sheet["round"] for sheet in again["sheets"]], again["kept"]) == ([1, 2], None)
    assert sheetgen_json("generate")["kept"] == str(first)
    assert set(Path("output").glob("sheets-*.yaml")) == {first, second}


def test_force_keeps_a_lessons_manifest_that_was_edited_and_has_a_typo():
    generate(2, tables=1)
    MANIFEST.write_bytes(edited := MANIFEST.read_bytes().replace(b"blue", b"bleu", 1))
    assert generate(2, force=True).kept.read_bytes() == edited


@pytest.mark.parametrize("path", [PDF, MANIFEST])
def test_a_file_that_the_user_changed_is_replaced_only_by_force(path):
    sheetgen("generate", "--players", 1)
    sheetgen("generate", "--players", 2)
    path.write_bytes(path.read_bytes() + b"# a note\n%%EOF\n")
    before = PDF.read_bytes(), MANIFEST.read_bytes()
    assert "--force" in sheetgen("generate", code=1).stderr
    assert (PDF.read_bytes(), MANIFEST.read_bytes()) == before
    sheetgen("generate", "--force")
    assert len(manifest()["sheets"]) == 6


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["--players", 721], 1, "only 720 different sheets"),
        (["--players", 1, "--names", "Ana,Ben"], 1, "2 names, but --players is 1"),
        (["--only", "G"], 1, "runs from A to F"),
        (["--copies", 10**9], 1, "1 to 10000 sheets"),
        (["--names", "李"], 1, "U+674E"),
        (["--colours", "red,blue"], 1, "needs six colours, and there are 2"),
        (["--colours", "red,rot,blue,white,black,pink"], 1, "red is listed twice"),
        (["--colours", "red,blue,white,black,pink,mauve"], 1, '"mauve" is not a colour'),
        (["--layout", "none.yaml"], 1, "none.yaml: There is no such file"),
        (["--names-file", "."], 1, "This is a folder"),
        (["--players", 0], 2, "--players takes a whole number of at least 1"),
        (["--per-page", 3, "--lang", "es"], 2, "--per-page solo admite: 1, 2, 4"),
        (["--palyers", 3, "--lang=de"], 2, "Meintest du --players?"),
        (["--names", "Ana", "Ben"], 2, "left over: Ben"),
        (["--seed"], 2, "--seed needs a value"),
    ],
)
def test_a_bad_call_writes_nothing_and_says_why(arguments, code, message):
    done = sheetgen("generate", "--json", *arguments, code=code)
    assert message in done.stderr
    assert done.stdout == ""
    assert not Path("output").exists()


@pytest.mark.posix
def test_open_hands_the_pdf_to_the_systems_viewer(tmp_path):
    for name in ("xdg-open", "open"):
        (viewer := tmp_path / name).write_text('#!/bin/sh\necho "$*" | tee viewed')
        viewer.chmod(0o755)
    done = sheetgen("generate", "--open", "--json", env={"PATH": f"{tmp_path}{os.pathsep}/bin"})
    assert Path("viewed").read_text().strip() == str(tmp_path / PDF)
    assert (len(done.stdout.splitlines()), done.stderr) == (1, "")
    assert "No PDF viewer" in sheetgen("generate", "--open", env={"PATH": "none"}).stderr


@pytest.mark.posix
def test_a_long_run_shows_progress_on_a_terminal_and_ctrl_c_leaves_no_file():
    with Terminal("generate", "--players", 720, "--copies", 13) as terminal:
        terminal.wait_for("/9360")
        terminal.type("\x03")
        assert terminal.exit_code() == 130
    assert not PDF.exists()
