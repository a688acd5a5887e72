"""Asking about doubtful cells in a terminal."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sheetgen.cli.reports.scanned import cell_name, sheet_text
from sheetgen.cli.terminal import console
from sheetgen.cli.terminal.keys import Keyboard, keyboard
from sheetgen.game import OPEN, Cell, Row
from sheetgen.game.rows import row_faults, sheet_faults
from sheetgen.locales import Message, Translator
from sheetgen.scan.pile import Entry, Pile
from sheetgen.tally.notation import format_row, read_cells


def settle(t: Translator, pile: Pile) -> Pile:
    """Show each sheet and ask about its doubts. What is not answered stays doubtful."""
    with keyboard() as keys:
        interview = _Interview(t, keys)
        return replace(pile, entries=tuple(map(interview.settle, pile.entries)))


@dataclass
class _Interview:
    t: Translator
    keys: Keyboard
    explained: bool = False
    ended: bool = False

    def settle(self, entry: Entry) -> Entry:
        console.warn(sheet_text(self.t, entry))
        places = [(doubt.row, doubt.column) for doubt in entry.reading.unsure]
        if self.ended or not places:
            return entry
        if not self.explained:
            self._say(self.t("scan.how_to_answer"))
            self.explained = True
        answered = self._asked(entry, places)
        while fault := next(sheet_faults(entry.sheet.layout, answered.sheet.cells), None):
            if self.ended:
                answered = entry
                break
            self._say(self.t.say(fault))
            answered = self._asked(answered, _places_behind(fault, answered.sheet.cells))
        console.warn("")
        return answered

    def _asked(self, entry: Entry, places: Sequence[tuple[int, int]]) -> Entry:
        answers = {}
        try:
            for place in places:
                answers[place] = self._answer(entry, *place)
        except EOFError:
            self.ended = True
        return replace(entry, reading=entry.reading.answered(answers))

    def _answer(self, entry: Entry, row: int, column: int) -> Cell:
        printed = [entry.sheet.layout.rows[row][column]]
        guess = format_row([entry.sheet.cells[row][column]])
        question = self.t("scan.question", cell=cell_name(entry, row, column), guess=guess)
        while (typed := self.keys.line(f"  {question} ", sys.stderr) or guess).lower() != "q":
            cells, faults = read_cells(printed, [typed])
            if not (faults := [*faults, *row_faults(printed, cells[:1])]):
                return cells[0]
            self._say(self.t.say(faults[0].at(cell=None)), "    ")
        raise EOFError

    def _say(self, text: str, indent: str = "  ") -> None:
        console.warn("\n".join(console.wrapped(text, indent)))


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
