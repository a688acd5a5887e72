"""The games in a pile of sheets, and which sheets do not belong to theirs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from sheetgen.files.names import tell_apart
from sheetgen.game import OPEN_ROW, Result, Sheet
from sheetgen.game.reach import ANYTHING, Turns, reach
from sheetgen.locales import Message, msg
from sheetgen.scan.reading import Reading
from sheetgen.scan.throws import in_own_colours
from sheetgen.tally.model import Tally


@dataclass(frozen=True)
class Entry:
    file: str
    reading: Reading
    name: str = ""
    allow_slips: bool = False

    @property
    def sheet(self) -> Sheet:
        return self.reading.sheet


@dataclass(frozen=True)
class ScannedGame:
    """``strays`` name the sheets that are probably nobody's."""

    entries: tuple[Entry, ...]
    strays: tuple[Message, ...]

    @property
    def provisional(self) -> bool:
        return any(entry.reading.unsure for entry in self.entries)

    def tally(self) -> Tally:
        players = {entry.name: entry.sheet.cells for entry in self.entries}
        counted = frozenset(entry.name for entry in self.entries if entry.allow_slips)
        return Tally(self.entries[0].sheet.layout, players, self.strays, allow_slips=counted)

    def result(self, turns: Turns | None = None) -> Result:
        """With ``turns``, each sheet is checked in the colours that its code gives."""
        tally = self.tally()
        if turns is None:
            return tally.result()
        turns = in_own_colours(turns, self.entries[0].reading)
        printed = [replace(entry.sheet, player=entry.name) for entry in self.entries]
        guessed = [entry.name for entry in self.entries if _hangs_on_a_guess(entry, turns)]
        return tally.result(turns, printed, guessed)


def rules_of(sheet: Sheet) -> object:
    return sheet.layout.rows, sheet.layout.bonus


def game_of(entries: list[Entry], faults: list[Message]) -> ScannedGame:
    entries = _of_one_layout(entries, faults)
    told = tell_apart(entry.name or entry.sheet.id for entry in entries)
    entries = [replace(entry, name=name) for entry, name in zip(entries, told, strict=True)]
    return ScannedGame(tuple(entries), tuple(_strays(entries)))


def _hangs_on_a_guess(entry: Entry, turns: Turns) -> bool:
    """Whether the dice may only disagree with what we guessed, and not with the player."""
    sheet, anything = entry.sheet, {doubt.place: ANYTHING for doubt in entry.reading.unsure}
    if not anything or any(faces.keys() != set(sheet.layout.colour_ids) for faces in turns):
        return False
    return reach(sheet, turns, anything).fits and not reach(sheet, turns).fits


def _of_one_layout(entries: list[Entry], faults: list[Message]) -> list[Entry]:
    """The sheets of the most common layout. Totals of different layouts cannot be ranked."""
    counts = Counter(rules_of(entry.sheet) for entry in entries)
    common = max(counts, key=counts.__getitem__, default=None)
    kept = [entry for entry in entries if rules_of(entry.sheet) == common]
    faults += [
        msg("scan.other_layout", sheet=kept[0].sheet.id, file=kept[0].file).at(
            file=entry.file, sheet=entry.sheet.id
        )
        for entry in entries
        if rules_of(entry.sheet) != common
    ]
    return kept


def _strays(entries: Sequence[Entry]) -> Iterator[Message]:
    """Sheets that are probably nobody's: an empty one, or a second photo of one."""
    first: dict[Sheet, Entry] = {}
    for entry in entries:
        if set(entry.sheet.cells) == {OPEN_ROW} and not entry.reading.unsure:
            yield msg("scan.empty_sheet").at(file=entry.file, sheet=entry.sheet.id)
        elif (earlier := first.setdefault(entry.sheet, entry)) is not entry:
            yield msg("scan.same_twice", first=earlier.name, second=entry.name)
