"""Asking for one row of a sheet."""

from dataclasses import dataclass
from typing import TextIO

from sheetgen.cli.terminal import console
from sheetgen.cli.terminal.keys import BACKSPACE, ENTER, ESCAPE, Keyboard
from sheetgen.errors import BadInput
from sheetgen.game import COLUMNS, Layout, Row, score_row
from sheetgen.locales import Translator
from sheetgen.tally.notation import format_row, parse_row


class Left(Exception):
    """The user pressed Escape. Its argument tells whether a draft was kept."""


class Back(Exception):
    """The user pressed Backspace in an empty row."""


@dataclass
class RowPrompt:
    t: Translator
    keys: Keyboard
    out: TextIO
    layout: Layout
    may_leave: bool = False
    typed: str = ""  # the keys of the row that is being typed
    was_empty: bool = False  # the last answer was Enter alone
    ended_by_itself: bool = False  # then an Enter right behind it is a habit, not an answer

    def ask(self, index: int, typed: str = "") -> Row:
        """A legal row. A typo is asked again."""
        self.typed = typed
        while True:
            text = self._keys(index) if self.keys.is_terminal else self._line(index)
            self.typed, self.was_empty = "", not text
            try:
                return parse_row(self.layout.rows[index], text)
            except BadInput as error:
                self._finish_line(self._label(index) + " ".join(text[:20]))
                for fault in error.faults:
                    self.say(self.t.say(fault.at(row=index + 1)), "    ")

    def echo(self, index: int, row: Row, total: int) -> None:
        """The row as it was understood, with what it scores."""
        score = score_row(self.layout, index, row)
        hits = self.t("score.hits", count=score.hits)
        sums = self.t("score.echo", **{**vars(score), "hits": hits}, row=score.total, total=total)
        self._finish_line(f"{self._label(index)}{format_row(row)}   {sums}")

    def say(self, text: str, indent: str = "") -> None:
        print("\n".join(console.wrapped(text, indent)), file=self.out, flush=True)

    def clear(self) -> None:
        if console.can_steer(self.out):
            print("\r\x1b[J", end="", file=self.out, flush=True)
        elif self.keys.is_terminal:
            print("\r" + " " * 40 + "\r", end="", file=self.out, flush=True)

    def is_habit(self, key: str) -> bool:
        """Whether this key is an Enter typed behind a row that needed none."""
        habit, self.ended_by_itself = self.ended_by_itself and key == ENTER, False
        return habit

    def _line(self, index: int) -> str:
        return self.keys.line(self._label(index), self.out)

    def _keys(self, index: int) -> str:
        """Six keys, or fewer and Enter. A typo keeps its cell, so later keys stay in theirs."""
        note = ""
        while len(self.typed) < COLUMNS:
            self._show(index, note or self._typo(index))
            key, note = self.keys.key(), ""
            if self.is_habit(key):
                note = self.t("score.enter_again")
            elif key == ENTER:
                return self.typed
            elif key == ESCAPE and self.may_leave:
                raise Left
            elif key == BACKSPACE and not self.typed:
                raise Back
            elif key == BACKSPACE:
                self.typed = self.typed[:-1]
            elif key.isprintable() and key not in " ,;":
                self.typed += key
        self.ended_by_itself = True
        return self.typed

    def _typo(self, index: int) -> str:
        try:
            parse_row(self.layout.rows[index], self.typed)
        except BadInput as error:
            return f"\a{self.t.say(error.faults[0])} {self.t('score.backspace')}"
        return ""

    def _show(self, index: int, note: str) -> None:
        start = self._label(index) + "".join(f"{key} " for key in self.typed)
        self.clear()
        text = start + "_ " * (COLUMNS - len(self.typed))
        if note and console.can_steer(self.out):
            lines = console.wrapped(note, "    ")
            text += "".join(f"\n{console.bold(line, self.out)}" for line in lines)
            text += f"\x1b[{len(lines)}A"
        print(f"{text}\r{start}", end="", file=self.out, flush=True)

    def _finish_line(self, text: str) -> None:
        self.clear()
        print(text, file=self.out, flush=True)

    def _label(self, index: int) -> str:
        printed = "".join(map(str, self.layout.rows[index]))
        return f"  {self.t('score.row', number=index + 1)} ({printed})  "
