"""From a pile of photos to its games: whose each sheet is, and what could not be read."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from sheetgen.errors import BadInput
from sheetgen.files.names import clean_name, name_key, tell_apart
from sheetgen.files.text import read_bytes, source_name
from sheetgen.game import OPEN_ROW, Result, Sheet
from sheetgen.game.reach import ANYTHING, Turns, have_colours_of, reach
from sheetgen.locales import Message, msg
from sheetgen.scan.pictures import MAX_BYTES
from sheetgen.scan.reading import BlankPage, Reading, every_page
from sheetgen.scan.throws import in_own_colours, settled
from sheetgen.sets import SheetSet
from sheetgen.tally.model import Tally
from sheetgen.tally.scorecard import Scorecard
from sheetgen.tally.seats import Where, game_title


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


@dataclass(frozen=True)
class Pile:
    games: tuple[ScannedGame, ...]
    faults: tuple[Message, ...]
    warnings: tuple[Message, ...]

    @property
    def entries(self) -> list[Entry]:
        return [entry for game in self.games for entry in game.entries]

    @property
    def provisional(self) -> bool:
        return any(game.provisional for game in self.games)

    @property
    def nameless(self) -> list[str]:
        """The sheets of rounds that go by their ids, which change from round to round."""
        return [e.name for e in self.entries if e.sheet.round and e.name == e.sheet.id]

    def with_entries(self, entries: Iterable[Entry]) -> "Pile":
        """The pile with these in the places of its own entries."""
        new = iter(entries)
        games = (replace(g, entries=tuple(islice(new, len(g.entries)))) for g in self.games)
        return replace(self, games=tuple(games))

    def with_slips_allowed(self) -> "Pile":
        return self.with_entries(
            replace(entry, reading=entry.reading.as_it_stands(), allow_slips=True)
            for entry in self.entries
        )

    def with_throws(self, turns: Turns | None) -> "Pile":
        return self.with_entries(
            replace(entry, reading=settled(entry.reading, turns)) for entry in self.entries
        )


def read_pile(
    photos: Sequence[str],
    names: Sequence[str],
    printed: SheetSet | None,
    by_table: bool,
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
    games = tuple(games_of(entries, by_table, faults, warnings))
    if not games:
        raise BadInput(*(faults or warnings))
    warnings += _missing(games, printed) if printed else ()
    return Pile(games, tuple(faults), tuple(warnings))


def _missing(games: Sequence[ScannedGame], printed: SheetSet) -> Iterator[Message]:
    """Whose sheets are not among those of their table."""
    seats = printed.games
    for game in games:
        read = {entry.sheet.id for entry in game.entries}
        seated = seats.get(game.where, ()) if game.where.table else ()
        if names := [sheet.player for sheet in seated if sheet.player and sheet.id not in read]:
            yield msg("scan.missing", game=game_title(*game.where), names=names)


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


def _print_of(sheet: Sheet) -> object:
    """What a sheet's code tells of it, but for the player."""
    orders = [[sheet.layout.colour_ids.index(colour) for colour in row] for row in sheet.colours]
    return sheet.id, rules_of(sheet), orders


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
