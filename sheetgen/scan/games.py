"""The games in a pile of sheets, and which sheets do not belong to theirs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from sheetgen.files.names import tell_apart
from sheetgen.game import OPEN_ROW, Result, Sheet
from sheetgen.game.reach import ANYTHING, Turns, have_colours_of, reach
from sheetgen.locales import Message, msg
from sheetgen.scan.reading import Reading
from sheetgen.scan.throws import in_own_colours
from sheetgen.tally.model import Tally
from sheetgen.tally.scorecard import Scorecard
from sheetgen.tally.seats import Where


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

    where: Where
    entries: tuple[Entry, ...]
    strays: tuple[Message, ...]

    @property
    def provisional(self) -> bool:
        return any(entry.reading.unsure for entry in self.entries)

    def result(self, turns: Turns | None = None) -> Result:
        """With ``turns``, each sheet is checked in the colours that its code gives."""
        tally = tally_of(self.entries, self.strays)
        if turns is None:
            return tally.result()
        turns = in_own_colours(turns, self.entries[0].reading)
        printed = [replace(entry.sheet, player=entry.name) for entry in self.entries]
        guessed = [entry.name for entry in self.entries if _hangs_on_a_guess(entry, turns)]
        return tally.result(turns, printed, guessed)


def rules_of(sheet: Sheet) -> object:
    return sheet.layout.rows, sheet.layout.bonus


def tally_of(entries: Sequence[Entry], warnings: tuple[Message, ...] = ()) -> Tally:
    players = {}
    for entry in entries:
        card = Scorecard(entry.sheet.layout, entry.sheet.cells)
        players[entry.name] = card.count() if entry.allow_slips else card
    return Tally(entries[0].sheet.layout, players, warnings)


def games_of(
    entries: list[Entry], by_table: bool, faults: list[Message], warnings: list[Message]
) -> Iterator[ScannedGame]:
    """A game for each round and table. Without rounds, tables are only parted ``by_table``."""
    entries = _of_one_layout(list(_handed_in(entries, warnings)), faults)
    for round_ in sorted({entry.sheet.round or 0 for entry in entries}):
        own = [entry for entry in entries if (entry.sheet.round or 0) == round_]
        tables: dict[int, list[Entry]] = {}
        for entry, name in zip(own, tell_apart(e.name or e.sheet.id for e in own), strict=True):
            table = entry.sheet.table if round_ or by_table else None
            tables.setdefault(table or 0, []).append(replace(entry, name=name))
        for table, seated in sorted(tables.items()):
            where = Where(round_ or None, table or None)
            yield ScannedGame(where, tuple(seated), tuple(_strays(seated)))


def _handed_in(entries: Sequence[Entry], warnings: list[Message]) -> Iterator[Entry]:
    """A round's sheet exists once: an empty one is an absent player's, a second photo is spare."""
    seen: set[Sheet] = set()
    for entry in entries:
        if entry.sheet.round and (_is_empty(entry) or entry.sheet in seen):
            note = msg("scan.absent" if _is_empty(entry) else "scan.spare")
            warnings.append(note.at(file=entry.file, sheet=entry.sheet.id, player=entry.name))
        else:
            seen.add(entry.sheet)
            yield entry


def _is_empty(entry: Entry) -> bool:
    return set(entry.sheet.cells) == {OPEN_ROW} and not entry.reading.unsure


def _hangs_on_a_guess(entry: Entry, turns: Turns) -> bool:
    """Whether the dice may only disagree with what we guessed, and not with the player."""
    sheet, anything = entry.sheet, {doubt.place: ANYTHING for doubt in entry.reading.unsure}
    if not anything or not have_colours_of(turns, sheet.layout):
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
    first: dict[Sheet | str, Entry] = {}
    for entry in entries:
        paper = entry.sheet.id if entry.sheet.round else entry.sheet
        if _is_empty(entry):
            yield msg("scan.empty_sheet").at(file=entry.file, sheet=entry.sheet.id)
        elif (earlier := first.setdefault(paper, entry)) is not entry:
            yield msg("scan.same_twice", first=earlier.name, second=entry.name)
