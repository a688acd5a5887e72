"""Every command with its standard streams closed, or with nobody reading."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.helpers import SAMPLES, SHEETGEN

pytestmark = [pytest.mark.slow, pytest.mark.posix]

SCORE = ["score", SAMPLES / "tally-1.yaml"]
CALLS = [
    [],
    ["--version"],
    ["roll", "--help"],
    ["roll"],
    ["generate"],
    SCORE,
    ["history"],
    ["layouts"],
    ["validate", SAMPLES / "layout-1.yaml"],
    ["solve", "--layout", "short"],
]


def without(stream, call):
    options = {"stdin": subprocess.DEVNULL, "capture_output": True, "text": True, "timeout": 120}
    return subprocess.run([*SHEETGEN, *call], preexec_fn=lambda: os.close(stream), **options)


@pytest.mark.parametrize("call", CALLS, ids=lambda call: str(call[:1]))
def test_a_command_does_its_work_with_standard_output_closed(call):
    done = without(1, call)
    assert (done.returncode, done.stderr) == (0, "")
    assert Path("output/sheets.pdf").exists() == (call == ["generate"])


@pytest.mark.parametrize("call", [[], ["--help"], ["roll"], SCORE], ids=lambda call: str(call[:1]))
def test_a_reader_that_has_gone_ends_a_command_quietly(call):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing) as pipe:
        done = subprocess.run([*SHEETGEN, *call], input=b"", stdout=pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (1, b"")


def test_with_standard_error_closed_a_fault_stays_out_of_the_json():
    done = without(2, ["score", "absent.yaml", "--json"])
    assert (done.returncode, done.stdout) == (1, "")


def test_closed_input_is_input_that_has_ended():
    done = without(0, ["roll", "--json"])
    assert (done.returncode, len(done.stdout.splitlines())) == (0, 1)
