"""Printing, rolling, scoring and serving with Python for Windows, under Wine."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from pypdf import PdfReader

from tests.helpers import SAMPLES, Terminal, sheetgen, sheetgen_json
from tests.platforms.machines import ROOT, call, debian
from tests.scan.photos import TOTAL, filled, photo_of
from tests.web.serving import Server

UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
DELETE, F1 = "\x1b[3~", "\x1bOP"


def console(windows, *arguments, **env):
    return Terminal(*arguments, program=windows.sheetgen, env=windows.env | env)


def test_it_is_windows(windows):
    assert windows.run("-c", "import sys; print(sys.platform)").strip() == "win32"


def test_a_class_list_prints_the_same_pdf_as_here(windows):
    Path("Klasse 5ü.csv").write_bytes("Vorname;Nachname\r\nCem;Öz\r\nZoë;Weiß\r\n".encode("cp1252"))
    order = ("generate", "--names-file", "Klasse 5ü.csv", "--rules", "--paper", "a4")
    assert "2 sheets" in windows.run("-m", "sheetgen", *order, "--out", "there")
    sheetgen(*order, "--out", "here")
    assert pages("there/sheets.pdf") == pages("here/sheets.pdf")
    assert Path("there/sheets.yaml").read_bytes() == Path("here/sheets.yaml").read_bytes()


def pages(path):
    """What each page draws. The files themselves differ with the build of zlib."""
    return [page.get_contents().get_data() for page in PdfReader(path).pages]


def test_a_seed_rolls_the_same_dice_as_here(windows):
    order, keys = ("roll", "--seed", 7, "--json"), b"r\r\n\r\nr\r\nq\r\n"
    there = windows.run("-m", "sheetgen", *order, input=keys).splitlines()
    assert len(there) == 4
    assert there == sheetgen(*order, input=keys).stdout.splitlines()


def test_a_tally_is_scored_recorded_and_found_again(windows):
    tally = shutil.copy(SAMPLES / "tally-1.csv", ".")
    there = windows.run("-m", "sheetgen", "score", tally, "--json", "--record", "--data", "data")
    scored = json.loads(re.search(r"^\{.*", there, re.MULTILINE)[0])
    assert scored["players"] == sheetgen_json("score", tally)["players"]
    assert scored["players"][0]["name"] in sheetgen("history", "--data", "data").stdout


@pytest.mark.posix
def test_arrow_keys_type_nothing_and_a_grave_accent_is_typed(windows):
    with console(windows, "score", "--layout", "short", "--save", "game.yaml") as terminal:
        terminal.wait_for("Who played?")
        terminal.type(f"Nicol{UP}{DOWN}{LEFT}{RIGHT}{DELETE}{F1}às\r", then="Row 1")
        terminal.type(f"65{LEFT}4{UP}31\x7f21", then="42")
        terminal.type("111111111111\r\r", then="Saved as")
        assert terminal.exit_code() == 0
    [player] = sheetgen_json("score", "game.yaml")["players"]
    assert (player["name"], player["total"]) == ("Nicolàs", 42 + 7 + 7)


@pytest.mark.posix
def test_the_roller_takes_single_keys_and_ctrl_c(windows):
    """Wine's console does not act on escape sequences, so the dice are not redrawn in place."""
    with console(windows, "roll", "--names", "Ana,Ben", "--seed", 7, TERM="dumb") as terminal:
        terminal.wait_for("[r]")
        assert "does nothing" not in terminal.type(f"{UP}r", then="hrow 2")
        terminal.type("\r", then="Ben's turn")
        terminal.type("\x03")
        assert terminal.exit_code() == 0


def test_input_from_nul_has_ended(windows):
    script = "import subprocess as s, sys; s.run(sys.argv[1:], stdin=s.DEVNULL, timeout=120)"
    roll = (windows.python[1], "-m", "sheetgen", "roll", "--json")
    assert len(windows.run("-c", script, *roll).splitlines()) == 1


def test_wildcards_and_the_home_folder_are_expanded(windows, tmp_path):
    for letter in "AB":
        Path(f"{letter.lower()}.jpg").write_bytes(photo_of(filled(letter=letter)))
    at_home = f"import os; os.environ['USERPROFILE'] = r'Z:{tmp_path}'"
    script = f"{at_home}; from sheetgen.cli import main; main()"
    there = windows.run("-c", script, "scan", "~/*.jpg", "--json", stderr=subprocess.PIPE)
    read = {player["name"]: player["total"] for player in json.loads(there)["players"]}
    assert read == {"A": TOTAL, "B": TOTAL}


@pytest.mark.parametrize(("locale", "expected"), [("de_DE", "de a4"), ("es_MX", "es letter")])
def test_language_and_paper_are_asked_of_windows(windows, locale, expected, tmp_path):
    """Wine takes Windows' settings from LANG, which the kit must then not see."""
    script = (
        "import os; del os.environ['LANG']\n"
        "from sheetgen.locales import user_language\n"
        "from sheetgen.paper.options import default_paper\n"
        "print(user_language(), default_paper())"
    )
    debian("locale-gen", "locales")
    call("localedef", "-i", locale, "-f", "UTF-8", tmp_path / f"{locale}.UTF-8")
    env = {"LANG": f"{locale}.UTF-8", "LOCPATH": str(tmp_path)}
    assert windows.run("-c", script, env=env).strip() == expected


def test_the_table_is_served_and_prints(windows):
    piped = ["bash", "-c", 'exec "$@" < <(:) 2> >(cat >&2)', "-", *windows.sheetgen]
    with Server("data", program=piped, env=windows.env) as server:
        host = server.phone().open()
        host.tap("join", name="Zoë")
        host.tap("throw")
        assert host.post("/print").content.startswith(b"%PDF")
        assert host.get("/print/preview.png").content.startswith(b"\x89PNG")
        before = host.state()
        server.restart()
        assert host.state() == before


@pytest.mark.parametrize(
    "chosen",
    [
        ["tests/server/test_connections.py", "tests/test_run_script.py"],
        ["-m", "not slow and not browser"],
    ],
    ids=["connections and set-up", "quick"],
)
def test_the_tests_pass(windows, chosen):
    assert " passed" in windows.run("-m", "pytest", "-q", *chosen, cwd=ROOT)
