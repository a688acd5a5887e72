"""Talking to whoever sits at the keys: menus, questions, and the rules behind ``?``."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import TextIO

from sheetgen.cli.terminal import console
from sheetgen.cli.terminal.key_help import RULES, key_lines, show_rules
from sheetgen.cli.terminal.keys import ENTER, Keyboard
from sheetgen.errors import BadInput
from sheetgen.files.names import split_names
from sheetgen.game import Layout
from sheetgen.locales import Translator

YES = ("y", "j", "s")  # in each of our languages
_NAME_AHEAD = re.compile(r"\n*(?:[^\w\n]|[0-9]+[.)] )*(?![xX]{2})[^\W\d_]['. ]*[^\W\d_]")


@dataclass
class Prompt:
    t: Translator
    keys: Keyboard
    out: TextIO
    layout: Layout
    allow_slips: bool = False  # without asking about each
    ended_by_itself: bool = False  # the last row did, so an Enter right behind it is a habit

    @property
    def is_live(self) -> bool:
        """Whether keys arrive one by one, and what was written can be replaced."""
        return self.keys.is_terminal and console.can_steer(self.out)

    def write(self, *lines: str) -> None:
        print("\n".join(lines), file=self.out, flush=True)

    def say(self, text: str, indent: str = "") -> None:
        self.write(*console.wrapped(text, indent))

    def clear(self, lines_above: int = 0) -> None:
        """Erase the line at the cursor and all below it."""
        if self.is_live:
            up = f"\x1b[{lines_above}A" if lines_above else ""
            print(f"{up}\r\x1b[J", end="", file=self.out, flush=True)
        elif self.keys.is_terminal:
            print("\r" + " " * 40 + "\r", end="", file=self.out, flush=True)

    def hover(self, start: str, rest: str = "", below: Sequence[str] = ()) -> None:
        """Show a line with the cursor behind its start, until the next ``clear``."""
        self.clear()
        under = "".join(f"\n{line}" for line in below) + f"\x1b[{len(below)}A"
        under = under if below and self.is_live else ""
        print(f"{start}{rest}{under}\r{start}", end="", file=self.out, flush=True)

    def key(self) -> str:
        """The next key, or nothing if that was the one for the rules."""
        if (key := self.keys.key()) != RULES:
            return key
        self.rules()
        return ""

    def rules(self) -> None:
        show_rules(self.t, self.layout, self.keys, self.out)

    def is_habit(self, key: str) -> bool:
        """Whether this key is an Enter typed behind a row that needed none."""
        habit, self.ended_by_itself = self.ended_by_itself and key == ENTER, False
        return habit

    def choose(self, menu: Iterable[str], allowed: Collection[str]) -> str:
        """Show the menu until one of these keys is pressed. Enter gives the empty string."""
        lines, note = key_lines(menu), ""
        if not self.is_live:
            self.write(*lines)
        while True:
            if self.is_live:
                self.hover("", below=[*lines, console.bold(note, self.out)] if note else lines)
            key, note = self.keys.command(), ""
            if self.is_habit(key or ENTER):
                note = self.t("score.finish_again")
            elif key in allowed:
                self.clear()
                return key
            elif key == RULES:
                self.rules()
            if not self.is_live:
                self.write(*[note] if note else lines)

    def ask(self, question: str) -> str:
        self.ended_by_itself = False
        *above, last = console.wrapped(question) if self.is_live else [question]
        if above:
            self.write(*above)
        return self.keys.line(f"{last} ", self.out)

    def ask_names(self, question: str) -> list[str]:
        """Names with commas between them, or a pasted column with a name on each line."""
        while True:
            lines = [self.ask(question)]
            while lines[0] and _NAME_AHEAD.match(self.keys.ahead()):
                lines.append(self.keys.line("  ", self.out))
            try:
                return split_names("\n".join(lines))
            except BadInput as error:
                for fault in error.faults:
                    self.say(self.t.say(fault))
