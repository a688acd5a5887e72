"""Writing to terminals and pipes, whatever their encoding and their colours."""

import codecs
import io
import json
import os
import shutil
import sys
import textwrap
import time
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TextIO

import click

CLEAR_LINE = "\r\x1b[K"
_PROGRESS_AFTER = 0.3  # seconds; a job that is over by then shows nothing
_PLAIN = str.maketrans("„“«»‘’–—·×…¿¡", '""""\'\'--|x.  ')


def prepare() -> None:
    """Make sure that printing cannot fail for a character, or for a stream that was closed."""

    def nearest(error: UnicodeError) -> tuple[str, int]:
        if not isinstance(error, UnicodeEncodeError):
            raise error
        text = error.object[error.start : error.end].translate(_PLAIN).replace("ß", "ss")
        letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
        return "".join(c if c.isascii() else "?" for c in letters), error.end

    codecs.register_error("sheetgen-nearest", nearest)
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("r+"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="sheetgen-nearest")


def say(text: str = "") -> None:
    print(text, flush=True)


def warn(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def print_json(value: object) -> None:
    """One line of ASCII, which survives every encoding."""
    say(json.dumps(value))


def can_steer(stream: TextIO) -> bool:
    """Whether the stream is a terminal that moves its cursor when asked."""
    return stream.isatty() and os.environ.get("TERM") != "dumb" and _ansi_switched_on()


def has_colour(stream: TextIO) -> bool:
    return can_steer(stream) and not os.environ.get("NO_COLOR")


def can_print(stream: TextIO, characters: str) -> bool:
    try:
        characters.encode(stream.encoding or "ascii")
    except UnicodeEncodeError:
        return False
    return True


@cache
def _ansi_switched_on() -> bool:
    if sys.platform == "win32":
        from sheetgen.cli.terminal import windows

        return windows.switch_ansi_on()
    return True


def bold(text: str, stream: TextIO | None = None) -> str:
    return click.style(text, bold=True) if has_colour(stream or sys.stdout) else text


def columns() -> int:
    return shutil.get_terminal_size().columns


def wrapped(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(text, columns() - 1, initial_indent=indent, subsequent_indent=indent)


def width_of(text: str) -> int:
    """The terminal cells that the text takes."""
    return sum(
        0
        if unicodedata.category(c) in ("Mn", "Cf")
        else 1 + (unicodedata.east_asian_width(c) in "WF")
        for c in text
    )


def fitted(text: str, width: int, align: str = "<") -> str:
    """The text cut or padded to exactly this many cells. ``align`` is <, > or ^."""
    if width_of(text) > width:
        while text and width_of(text) > width - 2:
            text = text[:-1]
        text += ".."
    spare = width - width_of(text)
    left = {"<": 0, ">": spare, "^": spare // 2}[align]
    return " " * left + text + " " * (spare - left)


def table(rows: Sequence[Sequence[object]], aligns: str) -> list[str]:
    """The rows as lines of even columns, each aligned by its < or >."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(width_of, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(fitted, row, widths, aligns)).rstrip() for row in cells]


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """A function to call with (done, total), which draws a bar where there is a terminal."""
    due, shown = time.monotonic() + _PROGRESS_AFTER, False
    visible = can_steer(sys.stderr)

    def show(done: int, total: int) -> None:
        nonlocal due, shown
        if visible and time.monotonic() >= due:
            due, shown = time.monotonic() + 0.1, True
            bar = "#" * (30 * done // total)
            print(f"{CLEAR_LINE}{label} [{bar:-<30}] {done}/{total}", end="", file=sys.stderr)
            sys.stderr.flush()

    try:
        yield show
    finally:
        if shown:
            print(CLEAR_LINE, end="", file=sys.stderr, flush=True)


def command_line(words: Sequence[str]) -> str:
    """The words as one command, quoted for this system's shell."""
    if sys.platform == "win32":
        from subprocess import list2cmdline

        return list2cmdline(words)
    import shlex

    return shlex.join(words)
