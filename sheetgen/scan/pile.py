"""From a pile of photos to its games: whose each sheet is, and what could not be read."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from sheetgen.errors import BadInput
from sheetgen.files.names import clean_name, name_key, tell_apart
from sheetgen.files.text import read_bytes, source_name
from sheetgen.game import Result, Sheet
from sheetgen.game.reach import ANYTHING, Turns, have_colours_of, reach
from sheetgen.history.seating import Where
from sheetgen.locales import Message, msg
from sheetgen.paper.code import decode, encode
from sheetgen.scan.pictures import MAX_BYTES
from sheetgen.scan.reading import BlankPage, Reading, every_page
from sheetgen.scan.throws import in_own_colours, settled
from sheetgen.sets import SheetSet
from sheetgen.tally.model import Tally
from sheetgen.tally.scorecard import Scorecard


@dataclass(frozen=True)
class ScannedSheet:
    file: str
    reading: Reading
    name: str = ""

    @property
    def sheet(self) -> Sheet:
        return self.reading.sheet

    @property
    def card(self) -> Scorecard:
        return self.reading.card


@dataclass(frozen=True)
class ScannedGame:
    where: Where
    sheets: tuple[ScannedSheet, ...]

    @property
    def tally(self) -> Tally:
        cards = {scanned.name: scanned.card for scanned in self.sheets}
        return Tally(self.sheets[0].sheet.layout, cards, self.strays)

    @property
    def printed(self) -> list[Sheet]:
        """Each player's sheet, in the colours that its code gives."""
        return [replace(scanned.sheet, player=scanned.name) for scanned in self.sheets]

    @property
    def is_provisional(self) -> bool:
        return any(scanned.card.doubts for scanned in self.sheets)

    @property
    def twins(self) -> list[tuple[ScannedSheet, ScannedSheet]]:
        """Pairs that may be two photos of one sheet: equal or, in a round, with the same letter."""
        first: dict[Sheet | str, ScannedSheet] = {}
        pairs = (
            (first.setdefault(one.sheet.id if one.sheet.round else one.sheet, one), one)
            for one in self.sheets
            if not one.card.is_blank
        )
        return [(earlier, later) for earlier, later in pairs if earlier is not later]

    @property
    def strays(self) -> tuple[Message, ...]:
        """A note on each sheet that probably should not count: an empty one, or a twin."""
        empty = (one for one in self.sheets if one.card.is_blank)
        return (
            *(msg("scan.empty_sheet").at(file=one.file, sheet=one.sheet.id) for one in empty),
            *(msg("scan.same_twice", first=a.name, second=b.name) for a, b in self.twins),
        )

    def dice(self, turns: Turns | None) -> Turns | None:
        return turns and in_own_colours(turns, self.sheets[0].reading)

    def result(self, turns: Turns | None) -> Result:
        """The ranking. A sheet is not said to contradict the dice if a doubtful cell may be why."""
        dice = self.dice(turns)
        excused = [one.name for one in self.sheets if dice and _misfits_by_a_guess(one, dice)]
        return self.tally.result(dice, self.printed, excused)


@dataclass(frozen=True)
class Pile:
    games: tuple[ScannedGame, ...]
    faults: tuple[Message, ...]  # each stands for a photo or a sheet that is in no game
    warnings: tuple[Message, ...]

    @property
    def sheets(self) -> list[ScannedSheet]:
        return [scanned for game in self.games for scanned in game.sheets]

    @property
    def is_provisional(self) -> bool:
        return any(game.is_provisional for game in self.games)

    @property
    def nameless(self) -> list[str]:
        """The letters of sheets that have a round but no name. Letters change every round."""
        return [one.name for one in self.sheets if one.sheet.round and one.name == one.sheet.id]


def read_pile(
    photos: Sequence[str],
    names: Sequence[str],
    printed: SheetSet | None,
    turns: Turns | None,
    allow_slips: bool,
    progress: Callable[[int, int], None],
) -> Pile:
    found: list[ScannedSheet | Message] = []
    warnings: list[Message] = []
    for done, photo in enumerate(photos):
        progress(done, len(photos))
        found += _read(photo, warnings)
    if not found:
        raise BadInput(*(msg("scan.no_sheet").at(file=source_name(photo)) for photo in photos))
    if printed:
        found = _with_manifest(found, printed, warnings)
    faults = [one for one in found if isinstance(one, Message)]
    sheets = _of_one_layout(list(_handed_in(_named(found, names, warnings), warnings)), faults)
    if not sheets:
        raise BadInput(*(faults or warnings))
    for at, one in enumerate(sheets):
        reading = one.reading.with_slips_counted() if allow_slips else one.reading
        sheets[at] = replace(one, reading=settled(reading, turns))
    games = tuple(_games(sheets))
    warnings += _missing(games, printed) if printed else ()
    return Pile(games, tuple(faults), tuple(warnings))


def _read(photo: str, warnings: list[Message]) -> Iterator[ScannedSheet | Message]:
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
            notes = (note.at(file=file) for note in outcome.warnings)
            warnings += [note for note in notes if note not in warnings]
            yield ScannedSheet(file, outcome, _name_on(outcome.sheet))


def _name_on(sheet: Sheet) -> str:
    with suppress(BadInput):  # no name, or none that can be shown
        return clean_name(sheet.player or "")
    return ""


def _with_manifest(
    found: Sequence[ScannedSheet | Message], printed: SheetSet, warnings: list[Message]
) -> list[ScannedSheet | Message]:
    """The sheets with their names, tables and colours. A manifest of other sheets is refused."""
    by_letter, known = {sheet.id: sheet for sheet in printed.sheets}, list(found)
    sheets = {at: one for at, one in enumerate(found) if isinstance(one, ScannedSheet)}
    fits_some = any(one.sheet.id in by_letter for one in sheets.values())
    for at, one in sheets.items():
        listed, place = by_letter.get(one.sheet.id), {"file": one.file, "sheet": one.sheet.id}
        if listed and _has_code_of(one.sheet, listed):
            sheet = replace(listed, cells=one.sheet.cells)
            reading = replace(one.reading, sheet=sheet, own_colours=False)
            known[at] = ScannedSheet(one.file, reading, _name_on(sheet))
        elif listed or one.sheet.round or not fits_some:
            raise BadInput(msg("scan.other_manifest").at(**place, player=one.name))
        else:
            warnings.append(msg("scan.not_in_manifest").at(**place))
    return known


def _has_code_of(read: Sheet, listed: Sheet) -> bool:
    text, name = encode(listed, small=False)
    return replace(decode(text.encode() + name).sheet, cells=read.cells) == read


def _named(
    found: Sequence[ScannedSheet | Message], names: Sequence[str], warnings: list[Message]
) -> list[ScannedSheet]:
    """Hand the names out to the sheets that have none. An unread photo must not shift them."""
    carried = {name_key(one.name) for one in found if isinstance(one, ScannedSheet)}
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
        if isinstance(one, ScannedSheet)
    ]


def _handed_in(sheets: Sequence[ScannedSheet], warnings: list[Message]) -> Iterator[ScannedSheet]:
    """In rounds, leave out empty sheets (absent players) and second photos of the same sheet."""
    seen: set[Sheet] = set()
    for one in sheets:
        if one.sheet.round and (one.card.is_blank or one.sheet in seen):
            note = msg("scan.absent" if one.card.is_blank else "scan.spare")
            warnings.append(note.at(file=one.file, sheet=one.sheet.id, player=one.name))
        else:
            seen.add(one.sheet)
            yield one


def _of_one_layout(sheets: list[ScannedSheet], faults: list[Message]) -> list[ScannedSheet]:
    """The sheets of the most common layout. Totals of different layouts cannot be ranked."""
    counts = Counter(one.sheet.layout.scoring for one in sheets)
    common = [most for most, _ in counts.most_common(1)]
    kept = [one for one in sheets if one.sheet.layout.scoring in common]
    faults += [
        msg("scan.other_layout", sheet=kept[0].sheet.id, file=kept[0].file).at(
            file=one.file, sheet=one.sheet.id
        )
        for one in sheets
        if one.sheet.layout.scoring not in common
    ]
    return kept


def _games(sheets: Sequence[ScannedSheet]) -> Iterator[ScannedGame]:
    """A game for each round and table. A sheet without a name goes by its letter."""
    for round_ in sorted({one.sheet.round or 0 for one in sheets}):
        own = [one for one in sheets if (one.sheet.round or 0) == round_]
        names = tell_apart(one.name or one.sheet.id for one in own)
        tables: dict[int, list[ScannedSheet]] = {}
        for one, name in zip(own, names, strict=True):
            tables.setdefault(one.sheet.table or 0, []).append(replace(one, name=name))
        for table, seated in sorted(tables.items()):
            yield ScannedGame(Where(round_ or None, table or None), tuple(seated))


def _missing(games: Sequence[ScannedGame], printed: SheetSet) -> Iterator[Message]:
    """For each table, a note that names the seated players whose sheets were not read."""
    seats = printed.games
    for game in games:
        read = {one.sheet.id for one in game.sheets}
        seated = seats.get(game.where, ()) if game.where.table else ()
        if names := [sheet.player for sheet in seated if sheet.player and sheet.id not in read]:
            yield msg("scan.missing", game=game.where.title, names=names)


def _misfits_by_a_guess(one: ScannedSheet, turns: Turns) -> bool:
    """Whether the sheet does not fit the dice as it was read, but would with other guesses."""
    anything = dict.fromkeys(one.card.doubts, ANYTHING)
    if not anything or not have_colours_of(turns, one.sheet.layout):
        return False
    return reach(one.sheet, turns, anything).fits and not reach(one.sheet, turns).fits
