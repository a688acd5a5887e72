"""Reading what the user types: single keys from a terminal, lines from a pipe."""

import codecs
import io
import os
import re
import select
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TextIO

from sheetgen.cli.terminal import console
from sheetgen.errors import BadInput
from sheetgen.files.text import MAX_BYTES, characters

if sys.platform == "win32":
    from sheetgen.cli.terminal import windows

ENTER, BACKSPACE, ESCAPE = "\n", "\b", "\x1b"
YES = ("y", "j", "s")  # in each of our languages
_ALIASES = {"\r": ENTER, "\r\n": ENTER, "\x7f": BACKSPACE}
_KEY = re.compile(r"\x1b(?:\[[0-9;]*[ -~]|O.)|\r\n|.", re.DOTALL)


def is_typed() -> bool:
    """Whether standard input is a terminal, and not a pipe or a file."""
    if sys.platform == "win32" and windows.mode(windows.INPUT) is None:
        return False
    return sys.stdin.isatty()


class Keyboard:
    """Standard input. Its end raises EOFError, and Ctrl-C raises KeyboardInterrupt."""

    def __init__(self, piped: bytes | None = None) -> None:
        """``piped`` is what a pipe held, if it has already been read."""
        self.is_terminal = is_typed()
        self._pipe = sys.stdin.buffer if piped is None else io.BytesIO(piped)
        self._waiting: list[str] = []
        encoding = "utf-16-le" if sys.platform == "win32" else sys.stdin.encoding
        self._decoder = codecs.getincrementaldecoder(encoding)("ignore")

    def key(self) -> str:
        """The next key on a terminal. Arrows and function keys are passed over."""
        while not self._waiting:
            self._read_keys()
        key = self._waiting.pop(0)
        if key == "\x03":
            raise KeyboardInterrupt
        if key in ("\x04", "\x1a"):
            raise EOFError
        return _ALIASES.get(key, key)

    def ahead(self) -> str:
        """What has arrived and is still to be taken, such as the rest of a paste. Never waits."""
        while self.is_terminal and _has_arrived():
            self._read_keys()
        return "".join(_ALIASES.get(key, key) for key in self._waiting)

    def put_back(self, keys: Sequence[str]) -> None:
        """Let these keys arrive once more, before any others."""
        self._waiting[:0] = keys

    def line(self, prompt: str, out: TextIO) -> str:
        """A line of text, asked for on ``out``."""
        print(prompt, end="", file=out, flush=True)
        if not self.is_terminal:
            try:
                return self._piped_line()
            finally:
                print(file=out)
        text = ""
        while (key := self.key()) != ENTER:
            if key == BACKSPACE and text:
                print("\b \b" * console.width_of(text[-1]), end="", file=out, flush=True)
                text = text[:-1]
            elif key.isprintable():
                print(key, end="", file=out, flush=True)
                text += key
        print(file=out)
        return text.strip()

    def command(self) -> str:
        """One key or one line, in lower case. Enter gives the empty string."""
        if not self.is_terminal:
            return self._piped_line().lower()
        key = self.key()
        return "" if key == ENTER else key.lower()

    def _piped_line(self) -> str:
        if not (line := self._pipe.readline(MAX_BYTES)):
            raise EOFError
        if line.isascii():  # the decoding library takes as long to import as all of ``roll``
            return line.decode().strip()
        try:
            return characters(line).strip()
        except BadInput:
            return "\ufffd"  # undecodable bytes: no prompt accepts this, so it is a typo

    def _read_keys(self) -> None:
        self._waiting += [key for key in _KEY.findall(self._read()) if len(key) <= 2]

    def _read(self) -> str:
        if sys.platform == "win32":
            return self._decoder.decode(windows.read_event())
        try:
            data = os.read(sys.stdin.fileno(), 1024)
        except OSError:  # the terminal has gone
            data = b""
        if not data:
            raise EOFError
        return self._decoder.decode(data)


def _has_arrived() -> bool:
    if sys.platform == "win32":
        return windows.has_events()
    return bool(select.select([sys.stdin], [], [], 0)[0])


@contextmanager
def keyboard(piped: bytes | None = None) -> Iterator[Keyboard]:
    """A keyboard whose keys arrive at once and unechoed, for as long as this lasts."""
    keys = Keyboard(piped)
    if sys.platform == "win32" or not keys.is_terminal:
        yield keys
    else:
        import termios
        import tty

        before = termios.tcgetattr(sys.stdin)
        tty.setcbreak(sys.stdin, termios.TCSANOW)
        # After Ctrl-Z and fg, the shell has put its own settings back.
        signal.signal(signal.SIGCONT, lambda *_: tty.setcbreak(sys.stdin, termios.TCSANOW))
        try:
            yield keys
        finally:
            signal.signal(signal.SIGCONT, signal.SIG_DFL)
            with suppress(termios.error):
                termios.tcsetattr(sys.stdin, termios.TCSANOW, before)
