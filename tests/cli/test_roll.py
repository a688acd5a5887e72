import json
import re
import subprocess
import sys

import pytest

from tests.helpers import SAMPLES, Terminal, sheetgen

pytestmark = pytest.mark.slow

ROLL = ("roll", "--seed", 4, "--names", "Ana,Ben")


def throws(commands, *arguments):
    done = sheetgen(*(arguments or ROLL), "--json", input=commands)
    return [json.loads(line) for line in done.stdout.splitlines()], done.stderr


def test_a_pipe_gives_one_command_a_line():
    lines, errors = throws("r\r\n R \n\nq\nr\n")
    assert [(t["turn"], t["player"], t["throw"], t["rerolls_left"]) for t in lines] == [
        (1, "Ana", 1, 2),
        (1, "Ana", 2, 1),
        (1, "Ana", 3, 0),
        (2, "Ben", 1, 2),
    ]
    assert errors == ""
    for line in lines:
        assert list(line["dice"]) == ["yellow", "blue", "white", "red", "green", "black"]
        assert line["locked"] == [colour for colour, face in line["dice"].items() if face == 1]


def test_a_forbidden_reroll_or_a_wrong_key_gets_a_message_and_changes_nothing():
    lines, errors = throws(b"r\nr\nr\nz\n\xff\x81\n\n")
    assert lines == throws("r\nr\n\n")[0]
    assert "No rerolls are left" in errors
    assert errors.count("Use r, Enter") == 2


def test_layout_and_rerolls_are_honoured():
    layout = ("roll", "--layout", SAMPLES / "layout-1.yaml")
    [first], _ = throws("", *layout)
    assert (list(first["dice"])[:3], first["rerolls_left"]) == (["orange", "purple", "Mint"], 3)
    assert len(throws("r\n", *layout, "--rerolls", 0)[0]) == 1


def test_unseeded_dice_differ_from_run_to_run():
    assert throws("\n" * 5, "roll")[0] != throws("\n" * 5, "roll")[0]


@pytest.mark.parametrize("encoding", ["ascii", "cp437", "cp1252", "utf-8"])
@pytest.mark.parametrize(
    ("language", "word"), [("en", "white 1"), ("de", "Rot 6"), ("es", "blanco 1")]
)
def test_a_pipe_gets_plain_text_within_80_columns_in_any_encoding(encoding, language, word):
    arguments = ("roll", "--seed", 4, "--names", "Ярослава" * 9 + ",Zoë", "--lang", language)
    text = sheetgen(*arguments, input="r\nr\n", env={"PYTHONIOENCODING": encoding}).stdout
    assert word in text
    assert "\x1b" not in text
    assert max(map(len, text.splitlines())) < 80


@pytest.mark.posix
def test_a_terminal_takes_single_keys_and_shows_the_same_dice():
    first, second = (line["dice"] for line in throws("r\n")[0])
    with Terminal(*ROLL, env={"COLORTERM": "truecolor"}) as terminal:
        terminal.wait_for("2 rerolls left")
        screen = terminal.type("r", "1 reroll left")
        assert "Ana's turn" in screen
        assert re.search(" +".join(f"{colour} {face}" for colour, face in second.items()), screen)
        assert re.search("Ana, throw 1 +" + " +".join(map(str, first.values())), screen)
        assert screen.count("locked") == list(second.values()).count(1)
        assert b"Rolling" in terminal.raw
        faces = [terminal.screen.buffer[2][1 + 13 * die].bg for die in range(6)]
        assert faces == ["fbce01", "0931a8", "ffffff", "bf0b14", "43b074", "000000"]
        for die, face in enumerate(second.values()):
            body = "".join(line[13 * die : 13 * die + 12] for line in screen.split("\n")[2:7])
            assert body.count("▀") + body.count("▄") + 2 * body.count("█") == 4 * face
        terminal.type("\x1b[A\r", "Ben's turn")
        terminal.type("q")
        assert terminal.exit_code() == 0


@pytest.mark.posix
def test_no_color_is_honoured_on_a_terminal():
    with Terminal(*ROLL, env={"NO_COLOR": "1"}) as terminal:
        terminal.wait_for("white 1")
        terminal.type("\x03")
        assert terminal.exit_code() == 0
        assert not re.search(rb"\x1b\[[0-9;]*m", terminal.raw)


@pytest.mark.posix
def test_one_key_leads_to_the_tally_with_the_same_names_and_escape_leads_back():
    with Terminal(*ROLL) as terminal:
        terminal.wait_for("2 rerolls left")
        terminal.type("r", "1 reroll left")
        terminal.type("t6", "6 _ _")
        terminal.type("\x1b", "Ana's turn   Turn 1, throw 2")
        terminal.type("t\r", "total 7")
        terminal.type("5\r\r", "Ana wins with 7")
        terminal.type("q")
        assert terminal.exit_code() == 0


def test_piped_keys_load_neither_the_decoding_library_nor_the_print_options():
    call = [sys.executable, "-X", "importtime", "-m", "sheetgen", "roll"]
    done = subprocess.run(call, input="r\nq\n", capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "sheetgen.game.roller" in loaded
    assert not loaded & {"ftfy", "sheetgen.paper.options"}
