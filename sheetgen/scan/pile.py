"""The sheets of one game from a pile of photos: whose they are, and which do not belong."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from sheetgen.errors import BadInput
from sheetgen.files.names import clean_name, name_key, tell_apart
from sheetgen.files.text import read_bytes, source_name
from sheetgen.game import OPEN_ROW, Sheet
from sheetgen.locales import Message, msg
from sheetgen.scan.pictures import MAX_BYTES
from sheetgen.scan.reading import BlankPage, Reading, every_page
from sheetgen.sets import SheetSet
from sheetgen.tally.model import Tally


@dataclass(frozen=True)
class Entry:
    file: str
    reading: Reading
    name: str = ""

    @property
    def sheet(self) -> Sheet:
        return self.reading.sheet


@dataclass(frozen=True)
class Pile:
    entries: tuple[Entry, ...]
    faults: tuple[Message, ...]
    warnings: tuple[Message, ...]
    has_strays: bool

    @property
    def provisional(self) -> bool:
        return any(entry.reading.unsure for entry in self.entries)

    def tally(self) -> Tally:
        players = {entry.name: entry.sheet.cells for entry in self.entries}
        return Tally(self.entries[0].sheet.layout, players, self.warnings)


def read_pile(
    photos: Sequence[str],
    names: Sequence[str],
    printed: SheetSet | None,
    progress: Callable[[int, int], None],
) -> Pile:
    found: list[Entry | Message] = []
    warnings: list[Message] = []
    for done, photo in enumerate(photos):
        progress(done, len(photos))
        found += _read(photo, warnings)
    if not found:
        raise BadInput(*(msg("scan.no_sheet").at(file=source_name(photo)) for photo in photos))
    found = [_known(one, printed, warnings) if isinstance(one, Entry) else one for one in found]
    entries = _named(found, names, warnings)
    faults = [one for one in found if isinstance(one, Message)]
    entries = _of_one_layout(entries, faults)
    told = tell_apart(entry.name or entry.sheet.id for entry in entries)
    entries = [replace(entry, name=name) for entry, name in zip(entries, told, strict=True)]
    strays = list(_strays(entries))
    return Pile(tuple(entries), tuple(faults), (*warnings, *strays), bool(strays))


def _read(photo: str, warnings: list[Message]) -> Iterator[Entry | Message]:
    """Each sheet of a file, and a fault in the place of each page that cannot be read."""
    file = source_name(photo)
    try:
        outcomes = list(every_page(read_bytes(photo, MAX_BYTES)))
    except BadInput as error:
        outcomes = [error]
    if blank := [outcome.number for outcome in outcomes if isinstance(outcome, BlankPage)]:
        warnings.append(msg("scan.blank_pages", count=len(blank), pages=blank).at(file=file))
    for outcome in outcomes:
        if isinstance(outcome, BadInput):
            yield from (fault.at(file=file) for fault in outcome.faults)
        elif isinstance(outcome, Reading):
            yield Entry(file, outcome)


def _known(entry: Entry, printed: SheetSet | None, warnings: list[Message]) -> Entry:
    """The entry with the name from its code, and with what the manifest adds."""
    reading = entry.reading
    notes = list(reading.warnings)
    if printed:
        twins = (sheet for sheet in printed.sheets if _print_of(sheet) == _print_of(entry.sheet))
        if twin := next(twins, None):
            sheet = replace(twin, player=entry.sheet.player or twin.player, cells=entry.sheet.cells)
            reading = replace(reading, sheet=sheet, own_colours=False)
        else:
            notes.append(msg("scan.not_in_manifest").at(sheet=entry.sheet.id))
    warnings += [
        note.at(file=entry.file) for note in notes if note.at(file=entry.file) not in warnings
    ]
    with suppress(BadInput):  # no name, or none that can be shown
        return Entry(entry.file, reading, clean_name(reading.sheet.player or ""))
    return Entry(entry.file, reading)


def _rules_of(sheet: Sheet) -> object:
    return sheet.layout.rows, sheet.layout.bonus


def _print_of(sheet: Sheet) -> object:
    """What a sheet's code tells of it, but for the player."""
    orders = [[sheet.layout.colour_ids.index(colour) for colour in row] for row in sheet.colours]
    return sheet.id, _rules_of(sheet), orders


def _named(
    found: Sequence[Entry | Message], names: Sequence[str], warnings: list[Message]
) -> list[Entry]:
    """Hand the names out to the sheets that have none. An unread photo must not shift them."""
    carried = {name_key(one.name) for one in found if isinstance(one, Entry)}
    free = [name for name in names if name_key(name) not in carried]
    nameless = [at for at, one in enumerate(found) if isinstance(one, Message) or not one.name]
    if len(free) != len(nameless):  # then nobody knows how many sheets an unread photo holds
        unread = next((at for at in nameless if isinstance(found[at], Message)), len(found))
        nameless = [at for at in nameless if at < unread]
    if left_over := free[len(nameless) :]:
        warnings.append(msg("scan.names_left_over", names=left_over))
    given = dict(zip(nameless, free, strict=False))
    return [
        replace(one, name=given.get(at, one.name))
        for at, one in enumerate(found)
        if isinstance(one, Entry)
    ]


def _of_one_layout(entries: list[Entry], faults: list[Message]) -> list[Entry]:
    """The sheets of the most common layout. Totals of different layouts cannot be ranked."""
    counts = Counter(_rules_of(entry.sheet) for entry in entries)
    common = max(counts, key=counts.__getitem__, default=None)
    kept = [entry for entry in entries if _rules_of(entry.sheet) == common]
    faults += [
        msg("scan.other_layout", sheet=kept[0].sheet.id, file=kept[0].file).at(
            file=entry.file, sheet=entry.sheet.id
        )
        for entry in entries
        if _rules_of(entry.sheet) != common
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
