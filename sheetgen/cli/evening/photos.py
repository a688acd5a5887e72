"""Asking about doubtful cells in a terminal."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sheetgen.cli.reports.scanned import cell_name, sheet_text
from sheetgen.cli.terminal import console
from sheetgen.cli.terminal.keys import Keyboard, keyboard
from sheetgen.game import OPEN, Cell, Row
from sheetgen.game.reach import Turns
from sheetgen.game.rows import row_faults, sheet_faults
from sheetgen.locales import Message, Translator
from sheetgen.scan.pile import Entry, Pile
from sheetgen.scan.throws import settled
from sheetgen.tally.notation import format_row, read_cells


def settle(t: Translator, pile: Pile, turns: Turns | None) -> Pile:
    """Show each sheet and ask about its doubts. What is not answered stays doubtful."""
    entries, done = pile.entries, list[Entry]()
    with keyboard() as keys:
        interview = _Interview(t, keys, turns)
        while len(done) < len(entries):
            try:
                done.append(interview.settle(entries[len(done)]))
            except _Back:
                asked = [at for at in range(len(done)) if entries[at].reading.unsure]
                del done[max(asked, default=len(done)) :]
    return pile.with_entries(done)


class _Back(Exception):
    """The question before this one is wanted."""


@dataclass
class _Interview:
    t: Translator
    keys: Keyboard
    turns: Turns | None
    explained: bool = False
    ended: bool = False

    def settle(self, entry: Entry) -> Entry:
        console.warn(sheet_text(self.t, entry, as_it_stands=not self.ended))
        if self.ended or not entry.reading.unsure:
            return entry
        if not self.explained:
            self._say(self.t("scan.how_to_answer"))
            self.explained = True
        steps = [entry]
        while steps[-1].reading.unsure or _is_refused(steps[-1]):
            try:
                steps.append(self._step(steps[-1]))
            except _Back:
                steps.pop()
                if not steps:
                    raise
            except EOFError:
                self.ended = True
                break
        console.warn("")
        return next(step for step in reversed(steps) if not _is_refused(step))

    def _step(self, entry: Entry) -> Entry:
        """Ask about the next doubt or, once all are answered, about cells that contradict."""
        reading = entry.reading
        if reading.unsure:
            row, column = place = reading.unsure[0].place
            guess = reading.as_it_stands().sheet.cells[row][column]
            entry = self._answered(entry, place, guess)
            return replace(entry, reading=settled(entry.reading, self.turns))
        slip = next(sheet_faults(entry.sheet.layout, entry.sheet.cells))
        self._say(f"{self.t.say(slip)} {self.t('scan.count_anyway')}")
        for row, column in _places_behind(slip, entry.sheet.cells):
            if not entry.allow_slips:
                entry = self._answered(entry, (row, column), entry.sheet.cells[row][column])
        return entry

    def _answered(self, entry: Entry, place: tuple[int, int], guess: Cell) -> Entry:
        """A ! takes the guess, and counts the sheet as it stands."""
        printed = [entry.sheet.layout.rows[place[0]][place[1]]]
        while True:
            shown = format_row([guess])
            typed = self._typed(self.t("scan.question", cell=cell_name(entry, *place), guess=shown))
            counted = entry.allow_slips or typed == "!"
            (cell, *_), unreadable = read_cells(printed, [shown if typed in ("", "!") else typed])
            if unreadable:
                self._say(self.t.say(unreadable[0].at(cell=None)), "    ")
            elif not counted and (slip := next(row_faults(printed, [cell]), None)):
                guess, said = cell, self.t.say(slip.at(cell=None))
                self._say(f"{said} {self.t('scan.count_anyway')}", "    ")
            else:
                reading = entry.reading.answered({place: cell})
                reading = reading.as_it_stands() if counted else reading
                return replace(entry, reading=reading, allow_slips=counted)

    def _typed(self, question: str) -> str:
        typed = self.keys.line(f"  {question} ", sys.stderr).lower()
        if typed in ("q", "b"):
            raise EOFError if typed == "q" else _Back
        return typed

    def _say(self, text: str, indent: str = "  ") -> None:
        console.warn("\n".join(console.wrapped(text, indent)))


def _is_refused(entry: Entry) -> bool:
    return not entry.allow_slips and any(sheet_faults(entry.sheet.layout, entry.sheet.cells))


def _places_behind(fault: Message, cells: Sequence[Row]) -> list[tuple[int, int]]:
    """The cells that contradict each other, of which any may be the misread one."""
    row, column = (fault.place.row or 1) - 1, (fault.place.cell or 1) - 1
    above, struck = fault.params.get("above"), fault.params.get("struck")
    places = [(row, column)]
    if isinstance(above, int):
        places += [(above - 1, at) for at, cell in enumerate(cells[above - 1]) if cell is OPEN]
    if isinstance(struck, int):
        places.append((row, struck - 1))
    return sorted(places)
