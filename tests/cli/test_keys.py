import sys

import pytest

from tests.helpers import Terminal

pytestmark = [pytest.mark.slow, pytest.mark.posix]

PEEKING = """
from sheetgen.cli.terminal.keys import keyboard
with keyboard() as keys:
    print("ready", repr(keys.ahead()), flush=True)
    print([keys.key(), keys.ahead(), keys.key()], "end")
"""


def test_the_rest_of_a_paste_can_be_seen_without_taking_it():
    with Terminal(program=[sys.executable, "-c", PEEKING]) as terminal:
        assert "ready ''" in terminal.wait_for("ready")
        assert r"['A', 'nà\nBen', 'n']" in terminal.type("Anà\x1b[A\rBen", then="end")
