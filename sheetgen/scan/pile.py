"""From a pile of photos to its games: whose each sheet is, and what could not be read."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from sheetgen.errors import BadInput
from sheetgen.files.names import clean_name, name_key
from sheetgen.files.text import read_bytes, source_name
from sheetgen.game import Sheet
from sheetgen.game.reach import Turns
from sheetgen.locales import Message, msg
from sheetgen.scan.games import Entry, ScannedGame, games_of, rules_of
from sheetgen.scan.pictures import MAX_BYTES
from sheetgen.scan.reading import BlankPage, Reading, every_page
from sheetgen.scan.throws import settled
from sheetgen.sets import SheetSet
from sheetgen.tally.games import game_title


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
