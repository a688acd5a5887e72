"""Talking to whoever sits at the keys: menus, questions, and the rules behind ``?``."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TextIO

from sheetgen.cli.terminal import console
from sheetgen.cli.terminal.key_help import RULES, key_lines, show_rules
from sheetgen.cli.terminal.keys import BACKSPACE, ENTER, ESCAPE, YES, Keyboard
from sheetgen.errors import BadInput
from sheetgen.files.names import split_names
from sheetgen.game import CLASSIC, Layout
from sheetgen.locales import Translator, msg

COUNT_ANYWAY = "!"
_MOST_WAITING_LINES = 4  # more would push the refused key off a small screen
# Pasted text that goes on with another name, and not with the cells of a row
_NAME_AHEAD = re.compile(r"\n*(?:[^\w\n]|[0-9]+[.)] )*(?![xX]{2})[^\W\d_]['. ]*[^\W\d_]")


class BackToDice(Exception):
    """The user pressed Escape, to leave the tally for the dice."""


@dataclass
class Prompt:
    t: Translator
    keys: Keyboard
    out: TextIO
    layout: Layout = CLASSIC
    data: Path | None = None  # as ``--data`` gives it; drafts are kept beside the games
    allow_slips: bool = False  # count every slip, without asking about each
    pupil: Callable[[str], str | None] = lambda _: None  # the seated player whom a name means
    may_leave: bool = False  # whether Escape leads back to the dice
    row_was_full: bool = False  # the last key was the sixth of a row, which needs no Enter
    waiting: list[str] = field(default_factory=list)  # keys typed behind a refused one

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

    def show_input(self, start: str, rest: str = "", below: Sequence[str] = ()) -> None:
        """Show the line being typed, with the cursor after ``start``, until the next ``clear``."""
        self.clear()
        under = "".join(f"\n{line}" for line in below) + f"\x1b[{len(below)}A"
        under = under if below and self.is_live else ""
        print(f"{start}{rest}{under}\r{start}", end="", file=self.out, flush=True)

    def finish_line(self, text: str) -> None:
        """Replace the line that ``show_input`` shows with this final text."""
        self.clear()
        self.write(text)

    def help_lines(self, note: str, keys: Iterable[str]) -> list[str]:
        """What stands below an answer: a note, the keys that are waiting, and what keys do."""
        t, keys = self.t, list(keys)
        lines = [console.bold(line, self.out) for line in console.wrapped(note, "    ")]
        if self.waiting:
            shown = " ".join(t("score.enter") if key == ENTER else key for key in self.waiting)
            lines += console.wrapped(t("score.waiting", keys=shown), "    ")[:_MOST_WAITING_LINES]
            keys.append(t("score.key.drop"))
        elif self.may_leave:
            keys.append(t("score.key.dice"))
        return [*lines, "", *key_lines([*keys, t("roll.key.rules")], "  ")]

    def key(self) -> str:
        """The next key of an answer. Escape, ``?`` and separators are dealt with, and give ""."""
        key = self.keys.key()
        if key == RULES:
            self.rules()
        elif key == ESCAPE and self.waiting:
            self.waiting.clear()
        elif key == ESCAPE and self.may_leave:
            raise BackToDice
        elif key in (ENTER, BACKSPACE) or (key.isprintable() and key not in " ,;"):
            return key
        return ""

    def hold(self, line: str, refusal: str, may_count: bool) -> bool:
        """Show that the line's last key is refused, and let all later keys wait for ``release``.

        Gives True if the user counts the key anyway, and False if they take it back.
        """
        keys = [self.t("score.key.take_back"), *[self.t("score.key.count")] * may_count]
        print("\a", end="", file=self.out)
        if not self.is_live:
            self.write("", *self.help_lines(refusal, keys))
        while True:
            self.show_input(line, below=self.help_lines(refusal, keys))
            key = self.key()
            if key == BACKSPACE or (key == COUNT_ANYWAY and may_count):
                return key == COUNT_ANYWAY
            if key not in ("", COUNT_ANYWAY):
                self.waiting.append(key)

    def release(self) -> None:
        """Put the waiting keys back into the input, now that the refused one is settled."""
        self.keys.put_back(self.waiting)
        self.waiting.clear()

    def is_needless_enter(self, key: str) -> bool:
        """Whether this key is an Enter right behind a full row, which many type by habit."""
        needless, self.row_was_full = self.row_was_full and key == ENTER, False
        return needless

    def rules(self) -> None:
        show_rules(self.t, self.layout, self.keys, self.out)

    def choose(self, menu: Iterable[str], allowed: Collection[str]) -> str:
        """Show the menu until one of these keys is pressed. Enter gives the empty string."""
        lines, note = key_lines(menu), ""
        if not self.is_live:
            self.write(*lines)
        while True:
            if self.is_live:
                self.show_input("", below=[*lines, console.bold(note, self.out)] if note else lines)
            key, note = self.keys.command(), ""
            if self.is_needless_enter(key or ENTER):
                note = self.t("score.finish_again")
            elif key in allowed:
                self.clear()
                return key
            elif key == RULES:
                self.rules()
            if not self.is_live:
                self.write(*[note] if note else lines)

    def decide(self, menu: Mapping[str, str]) -> str:
        """Ask a question that has no default. Quitting raises, so the game is not recorded."""
        allowed = [*menu, "q", *(YES if "y" in menu else ())]
        with suppress(EOFError):
            if (key := self.choose([*menu.values(), self.t("score.key.stop")], allowed)) != "q":
                return "y" if key in YES else key
        raise BadInput(msg("score.record.stopped"))

    def ask(self, question: str) -> str:
        self.row_was_full = False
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
            last, _, first = lines[0].partition(",")  # "Quast, Ida" may be one pupil
            if len(lines) == 1 and (pupil := self.pupil(lines[0]) or self.pupil(f"{first} {last}")):
                return [pupil]
            try:
                return split_names("\n".join(lines))
            except BadInput as error:
                for fault in error.faults:
                    self.say(self.t.say(fault))


OpenPrompt = Callable[[], Prompt]  # called only to ask, since a prompt takes over the keyboard
