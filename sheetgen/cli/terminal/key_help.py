"""Help during play: the line that lists the keys, and the rules that ``?`` shows."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import groupby
from typing import TextIO

from sheetgen.cli.terminal import console
from sheetgen.cli.terminal.keys import BACKSPACE, ENTER, Keyboard
from sheetgen.game import Layout
from sheetgen.locales import Translator

RULES = "?"


def key_lines(keys: Iterable[str], indent: str = "") -> list[str]:
    """Entries such as ``[q] quit`` side by side, none of them broken over two lines."""
    lines: list[str] = []
    for entry in keys:
        if lines and console.width_of(f"{lines[-1]}   {entry}") < console.columns():
            lines[-1] += f"   {entry}"
        else:
            lines += console.wrapped(entry, indent)
    return lines


@contextmanager
def whole_screen(out: TextIO) -> Iterator[None]:
    """Switch to the terminal's alternate screen and hide the cursor, for as long as this lasts."""
    print("\x1b[?1049h\x1b[?25l", end="", file=out)
    try:
        yield
    finally:
        print("\x1b[?25h\x1b[?1049l", end="", file=out, flush=True)


def paint(lines: list[str], out: TextIO) -> None:
    height = shutil.get_terminal_size().lines
    print("\x1b[H" + "\x1b[K\n".join(lines[:height]) + "\x1b[J", end="", file=out, flush=True)


def show_rules(
    t: Translator, layout: Layout, keys: Keyboard, out: TextIO, has_screen: bool = False
) -> None:
    """Page through the rules. The bonus table, which is wanted most, stands below every page."""
    from sheetgen.cli.reports.rules import bonus_lines, rules_lines
    from sheetgen.game.rulebook import Rulebook

    lines = rules_lines(t, layout)
    if not (keys.is_terminal and console.can_steer(out)):
        print("\n".join(["", *lines, ""]), file=out, flush=True)
        return
    bonus = bonus_lines(Rulebook(t, layout))
    lines = [line for line in lines if line not in bonus]
    height = max(shutil.get_terminal_size().lines - len(bonus) - 3, 1)
    pages, at = _pages(lines, height), 0
    with nullcontext() if has_screen else whole_screen(out):
        while 0 <= at < len(pages):
            way_on = t("roll.rules_more" if at + 1 < len(pages) else "roll.rules_end")
            filled = pages[at] + [""] * (height - len(pages[at]))
            paint([*filled, "", *(console.bold(line, out) for line in bonus), "", way_on], out)
            at += {ENTER: 1, " ": 1, BACKSPACE: -1}.get(keys.key(), len(pages))


def _pages(lines: list[str], height: int) -> list[list[str]]:
    """The lines in pages, which end between paragraphs where they can."""
    pages: list[list[str]] = []
    for is_text, block in groupby(lines, bool):
        paragraph = list(block) if is_text else []
        if paragraph and pages and len(pages[-1]) + len(paragraph) < height:
            pages[-1] += ["", *paragraph]
        else:
            pages += [paragraph[at : at + height] for at in range(0, len(paragraph), height)]
    return pages
