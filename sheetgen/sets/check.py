"""What is wrong with a set of sheets, and how far apart they are."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from sheetgen.game import COLUMNS, Layout, Sheet
from sheetgen.game.colours import colour_name
from sheetgen.locales import Message, msg
from sheetgen.sets.orders import FAMILY_SIZES, fewest_shared


@dataclass(frozen=True)
class Distance:
    """How alike the closest two sheets are, in cells of one row that have the same colour."""

    shared: int
    best: int  # the lowest ``shared`` that is possible for so many sheets
    shared_at_table: int | None = None  # among sheets of one table; None without tables


def row_faults(layout: Layout, row: Sequence[str]) -> Iterator[Message]:
    """What is wrong with the colours of one row."""
    if len(row) != COLUMNS:
        yield msg("sets.row_length", count=len(row))
    for index, colour in enumerate(row):
        if colour not in layout.colour_ids:
            fault = msg("sets.unknown_colour", colour=colour, known=layout.colour_ids)
            yield fault.at(cell=index + 1)
        elif colour in row[:index]:
            missing = [other for other in layout.colour_ids if other not in row] or "-"
            yield msg("sets.colour_twice", colour=colour, missing=missing).at(cell=index + 1)


def set_faults(sheets: Sequence[Sheet]) -> Iterator[tuple[int, Message]]:
    """Everything that makes a set unplayable, each with the index of its sheet."""
    ids: set[str] = set()
    first_with: dict[object, Sheet] = {}
    seated: dict[object, Sheet] = {}
    in_rounds = any(sheet.round is not None for sheet in sheets)
    for index, sheet in enumerate(sheets):
        faults = [
            fault.at(row=number)
            for number, row in enumerate(sheet.colours, 1)
            for fault in row_faults(sheet.layout, row)
        ]
        if len(sheet.colours) != len(sheet.layout.rows):
            wanted = len(sheet.layout.rows)
            faults.append(msg("sets.row_count", count=len(sheet.colours), wanted=wanted))
        if sheet.id in ids:
            faults.append(msg("sets.id_twice"))
        if (first := first_with.setdefault((sheet.round, sheet.colours), sheet)) is not sheet:
            faults.append(msg("sets.equal_sheets", other=first.id))
        if in_rounds and None in (sheet.round, sheet.table, sheet.player):
            faults.append(msg("sets.not_seated"))
        elif (
            in_rounds
            and (first := seated.setdefault((sheet.round, sheet.name), sheet)) is not sheet
        ):
            faults.append(msg("sets.seated_twice", name=sheet.name, other=first.id))
        ids.add(sheet.id)
        yield from ((index, fault.at(sheet=sheet.id)) for fault in faults)


def set_warnings(sheets: Sequence[Sheet]) -> Iterator[Message]:
    """Where a playable set is less varied than the ones we make."""
    for sheet in sheets:
        for number, column in enumerate(zip(*sheet.colours, strict=True), 1):
            colour, count = Counter(column).most_common(1)[0]
            if count > 1:
                warning = msg("sets.column_repeats", colour=colour_name(colour), column=number)
                yield warning.at(sheet=sheet.id)
    apart = distance(sheets)
    # With tables, the sheets of a table must differ everywhere. That makes sheets of different
    # tables more alike than ``best``.
    allowed = apart.best if apart.shared_at_table is None else _between_tables(sheets)
    if apart.shared > allowed or apart.shared_at_table:
        yield msg("sets.too_close")


def distance(sheets: Sequence[Sheet]) -> Distance:
    """How alike the sheets are. Those of different rounds never meet, and are not compared."""
    rounds: dict[object, list[Sheet]] = defaultdict(list)
    tables: dict[object, list[Sheet]] = defaultdict(list)
    for sheet in sheets:
        rounds[sheet.round].append(sheet)
        if sheet.table is not None:
            tables[sheet.round, sheet.table].append(sheet)
    at_table = max(map(most_shared, tables.values()), default=None)
    best = fewest_shared(max(map(len, rounds.values())))
    return Distance(max(map(most_shared, rounds.values())), best, at_table)


def most_shared(sheets: Sequence[Sheet]) -> int:
    """The most cells in which two sheets have the same colour, in any one row.

    Two rows share ``n`` cells if they are equal in some ``n`` columns. Looking for duplicates in
    each choice of columns is much faster than comparing every pair of sheets.
    """
    shared = 0
    for rows in zip(*(sheet.colours for sheet in sheets), strict=True):
        columns = list(zip(*rows, strict=True))
        while shared < COLUMNS and any(
            len(set(zip(*chosen, strict=True))) < len(rows)
            for chosen in combinations(columns, shared + 1)
        ):
            shared += 1
    return shared


def _between_tables(sheets: Sequence[Sheet]) -> int:
    """How many cells of a row two sheets of different tables share in a set from ``arrange``."""
    tables = len({(sheet.round, sheet.table) for sheet in sheets})
    return 2 if tables * COLUMNS <= FAMILY_SIZES[2] else 4
