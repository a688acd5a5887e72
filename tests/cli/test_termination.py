"""SIGTERM leaves the terminal as it was, and keeps what was typed."""

import signal

import pytest

from tests.helpers import Terminal

pytestmark = [pytest.mark.slow, pytest.mark.posix]


def is_raw(terminal):
    import termios

    return not termios.tcgetattr(terminal.fd)[3] & (termios.ECHO | termios.ICANON)


@pytest.mark.parametrize("command", ["roll", "score"])
def test_sigterm_gives_the_terminal_back(command):
    with Terminal(command, "--names", "Ana") as terminal:
        terminal.wait_for("[Enter]")
        assert is_raw(terminal)
        terminal.process.terminate()
        assert terminal.exit_code() == -signal.SIGTERM
        assert not is_raw(terminal)
        assert not terminal.screen.cursor.hidden


def test_sigterm_keeps_a_tally_in_the_making():
    with Terminal("score", "--names", "Ana") as terminal:
        terminal.wait_for("[Enter]")
        terminal.type("654321", then="42")
        terminal.process.terminate()
        assert terminal.exit_code() == -signal.SIGTERM
    with Terminal("score") as terminal:
        assert "Ana" in terminal.wait_for("unfinished")
