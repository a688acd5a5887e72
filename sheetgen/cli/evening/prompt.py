"""Talking to whoever sits at the keys: menus, questions, and the rules behind ``?``."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TextIO

from sheetgen.cli.terminal import console
from sheetgen.cli.terminal.key_help import RULES, key_lines, show_rules
from sheetgen.cli.terminal.keys import BACKSPACE, ENTER, ESCAPE, Keyboard
from sheetgen.errors import BadInput
from sheetgen.files.names import split_names
from sheetgen.game import COLUMNS, Layout, Row, score_row
from sheetgen.game.rows import row_faults
from sheetgen.locales import Message, Translator
from sheetgen.tally.notation import format_row, parse_total, read_cells, split_row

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


COUNT_ANYWAY = "!"
_ROW_KEYS = [f"score.key.{name}" for name in ("number", "struck", "open", "undo", "sheet_done")]


class Left(Exception):
    """The user pressed Escape, to go back to the dice."""


class Instead(Exception):
    """The user gave no answer, but pressed one of the other keys on offer."""

    def __init__(self, key: str) -> None:
        self.key = key


@dataclass
class RowPrompt:
    prompt: Prompt
    typed: str = ""  # the keys of the row that is being typed
    counted: list[Message] = field(default_factory=list)  # its slips that the table agreed to
    others: Mapping[str, str] = field(default_factory=dict)  # keys on offer, with their help

    def ask(
        self, index: int, typed: str = "", clashes: Callable[[Row], Iterable[Message]] | None = None
    ) -> Row | None:
        """A row that is legal or counted anyway, or None for Enter alone. A typo is asked again.

        ``clashes`` gives the slips between a row and the rest of its sheet.
        """
        t, numbers = self.prompt.t, self.prompt.layout.rows[index]
        self.typed, self.counted, refused = typed, [], None
        while True:
            live = self.prompt.keys.is_terminal
            text = self._keys(index, bool(refused)) if live else self._line(self._label(index))
            self.typed = ""
            if not text:
                return None
            count_anyway = self.prompt.allow_slips
            if refused and text == COUNT_ANYWAY:
                text, count_anyway = refused, True
            row, unreadable = read_cells(numbers, split_row(text))
            slips = [*row_faults(numbers, row), *(clashes(row) if clashes else ())]
            self.counted = slips if count_anyway else [s for s in slips if s in self.counted]
            if not unreadable and slips == self.counted:
                return row
            self._finish_line(self._label(index) + " ".join(text[:20]))
            for fault in [*unreadable, *slips]:
                self.prompt.say(t.say(fault.at(row=fault.place.row or index + 1)), "    ")
            self.counted, refused = [], None if unreadable else text
            if refused:
                self.prompt.say(t("score.again_or_count"), "    ")

    def ask_total(self, typed: str = "") -> int | None:
        """A total that a sheet can have, or None for Enter alone."""
        t, note = self.prompt.t, ""
        label = f"  {t('score.total')}  "
        while True:
            if not self.prompt.keys.is_terminal:
                typed, key = typed or self._line(label), ENTER
            else:
                self.prompt.hover(
                    label + typed, below=self._below(note, ["score.key.total_done"], typed)
                )
                key = self.prompt.key()
                if note and key not in (BACKSPACE, ENTER):  # a refused total is typed over
                    typed = ""
                note = ""
            if key != ENTER:
                self._check_other(key, typed)
                typed = typed[:-1] if key == BACKSPACE else (typed + _shown(key)).lstrip("tT")[:6]
            elif not typed:
                return None
            else:
                try:
                    return parse_total(self.prompt.layout, typed)
                except BadInput as error:
                    note = t.say(error.faults[0])
                    if not self.prompt.is_live:
                        typed = ""
                        self.prompt.say(note, "    ")

    def echo(self, index: int, row: Row, total: int, slipped: bool) -> None:
        """The row as it was understood, with what it scores."""
        t, score = self.prompt.t, score_row(self.prompt.layout, index, row)
        hits = t("score.hits", count=score.hits)
        sums = t("score.echo", **{**vars(score), "hits": hits}, row=score.total, total=total)
        mark = COUNT_ANYWAY if slipped else " "
        self._finish_line(f"{self._label(index)}{format_row(row)} {mark} {sums}")

    def echo_total(self, total: int) -> None:
        self._finish_line(f"  {self.prompt.t('score.total')}  {total}")

    def legend(self) -> list[str]:
        """For a pipe, or a terminal that cannot show the keys below the prompt."""
        if self.prompt.keys.is_terminal:
            return key_lines(map(self.prompt.t, _ROW_KEYS))
        return console.wrapped(self.prompt.t("score.legend_lines"))

    def _finish_line(self, text: str) -> None:
        self.prompt.clear()
        self.prompt.write(text)

    def _line(self, label: str) -> str:
        """A line from a pipe. It may be one of the other keys, with what is to follow it."""
        while (text := self.prompt.keys.line(label, self.prompt.out)) == RULES:
            self.prompt.rules()
        key, rest = text[:1].lower(), text[1:].strip()
        if key in self.others and (not rest or rest.isdecimal()):
            self.typed = rest
            raise Instead(key)
        return text

    def _keys(self, index: int, may_count: bool) -> str:
        """Six keys, or fewer and Enter. A typo keeps its cell, so later keys stay in theirs."""
        t, note = self.prompt.t, ""
        while len(self.typed) < COLUMNS:
            start = self._label(index) + "".join(f"{key} " for key in self.typed)
            below = self._below(note or self._typo(index), _ROW_KEYS, self.typed)
            self.prompt.hover(start, "_ " * (COLUMNS - len(self.typed)), below)
            key, note = self.prompt.key(), ""
            if self.prompt.is_habit(key):
                note = t("score.enter_again")
            elif key == ENTER:
                return self.typed
            elif key == COUNT_ANYWAY and may_count and not self.typed:
                return key
            else:
                self._check_other(key, self.typed)
                self.counted = self._slips(index) if key == COUNT_ANYWAY else self.counted
                self.typed = self.typed[:-1] if key == BACKSPACE else self.typed + _shown(key)
        self.prompt.ended_by_itself = True
        return self.typed

    def _check_other(self, key: str, typed: str) -> None:
        if key == ESCAPE and key in self.others:
            raise Left
        if key.lower() in self.others and not typed:
            raise Instead(key.lower())

    def _slips(self, index: int) -> list[Message]:
        numbers = self.prompt.layout.rows[index]
        return list(row_faults(numbers, read_cells(numbers, self.typed)[0]))

    def _typo(self, index: int) -> str:
        """What is wrong with the keys so far."""
        t = self.prompt.t
        if unreadable := read_cells(self.prompt.layout.rows[index], self.typed)[1]:
            return f"\a{t.say(unreadable[0])} {t('score.backspace')}"
        slips = [slip for slip in self._slips(index) if slip not in self.counted]
        if slips and not self.prompt.allow_slips:
            return f"\a{t.say(slips[0])} {t('score.backspace_or_count')}"
        return ""

    def _below(self, note: str, own_keys: Iterable[str], typed: str) -> list[str]:
        """The note, and the keys that do something now."""
        t = self.prompt.t
        notes = [console.bold(line, self.prompt.out) for line in console.wrapped(note, "    ")]
        others = [
            text for key, text in self.others.items() if text and (not typed or key == ESCAPE)
        ]
        return [*notes, "", *key_lines([*map(t, own_keys), *others, t("roll.key.rules")], "  ")]

    def _label(self, index: int) -> str:
        printed = "".join(map(str, self.prompt.layout.rows[index]))
        return f"  {self.prompt.t('score.row', number=index + 1)} ({printed})  "


def _shown(key: str) -> str:
    """What a key adds to an answer."""
    return key if key.isprintable() and key not in f" ,;{COUNT_ANYWAY}" else ""
