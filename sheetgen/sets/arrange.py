"""Making a set of sheets that are as different as they can be.

Row ``r`` of a sheet is the sheet's order composed with column order ``r``. The column orders
disagree everywhere, so no colour comes twice in a column, and two sheets agree in as many cells
of every row as their orders do.

What a seed gives must never change: lost sheets are reprinted from it.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple, TypeVar

from sheetgen.errors import BadInput
from sheetgen.game import MAX_PLAYERS, Layout, Sheet
from sheetgen.locales import msg
from sheetgen.sets import orders
from sheetgen.sets.orders import IDENTITY, ColourOrder, compose, inverse
from sheetgen.sets.seating import as_listed, in_list_order, seat_rounds
from sheetgen.sets.sheet_set import SheetSet
from sheetgen.sets.swaps import shuffled

T = TypeVar("T")

MAX_SHEETS = orders.FAMILY_SIZES[-1]
MAX_TABLES = MAX_SHEETS // MAX_PLAYERS
MAX_SEED_DIGITS = 4300  # the most that Python turns into text


class _Table(NamedTuple):
    round: int | None
    number: int
    players: list[int]


def sheet_id(index: int) -> str:
    """A to Z, then AA, AB and so on."""
    rest, letter = divmod(index, 26)
    return (sheet_id(rest - 1) if rest else "") + chr(ord("A") + letter)


def sheet_index(letters: str) -> int:
    """The reverse of ``sheet_id``."""
    number = 0
    for letter in letters:
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def arrange(
    layout: Layout,
    count: int = MAX_PLAYERS,
    *,
    seed: int = 0,
    names: Sequence[str] = (),
    tables: int | None = None,
    rounds: int | None = None,
    first_tables: Sequence[int] = (),
) -> SheetSet:
    """A sheet for each of ``count`` players, in each round. Seed 0 is the standard set.

    The names go to the first players. ``first_tables`` gives each one's table in round 1.
    """
    _check_size(count, tables, rounds)
    if abs(seed) >= 10**MAX_SEED_DIGITS:
        raise BadInput(msg("sets.long_seed", most=MAX_SEED_DIGITS))
    shuffle = _Shuffler(seed)
    across, down = shuffle(orders.cycles())[:2]
    colours, columns = tuple(shuffle(IDENTITY)), tuple(shuffle(IDENTITY))
    column_orders = [compose(order, columns) for order in shuffle(down)][: len(layout.rows)]

    def sheet(index: int, order: ColourOrder, player: int, table: _Table | None = None) -> Sheet:
        ids = [layout.colour_ids[colour] for colour in compose(colours, order)]
        rows = tuple(tuple(ids[place] for place in row) for row in column_orders)
        name = names[player] if player < len(names) else None
        number, round_ = (table.number, table.round) if table else (None, None)
        return Sheet(layout, sheet_id(index), rows, name, number, round=round_)

    if tables is None and rounds is None:
        family = _family(count, across, shuffle)
        return SheetSet(layout, seed, tuple(sheet(n, family[n], n) for n in range(count)))
    # A table gets the six orders of one Latin square, so its sheets agree in no cell. After
    # MAX_TABLES tables the squares are used again.
    squares = _latin_squares(across, shuffle)
    seats = (
        (squares[index % MAX_TABLES * MAX_PLAYERS + chair], player, table)
        for index, table in enumerate(_tables(count, tables, rounds, first_tables, seed))
        for chair, player in enumerate(table.players)
    )
    return SheetSet(layout, seed, tuple(sheet(index, *seat) for index, seat in enumerate(seats)))


def _tables(
    count: int, tables: int | None, rounds: int | None, first_tables: Sequence[int], seed: int
) -> list[_Table]:
    """Every table of every round, in the order of handing out."""
    if first_tables:
        first = as_listed(first_tables, count)
        _check_size(count, len(first), rounds)
    else:
        first = dict(enumerate(in_list_order(count, tables or -(-count // MAX_PLAYERS)), 1))
    if rounds is None:
        return [_Table(None, *table) for table in first.items()]
    seated = seat_rounds(list(first.values()), tables or len(first), rounds, seed)
    return [
        _Table(round_, number, players)
        for round_, one in enumerate(seated, 1)
        for number, players in (
            zip(first, one, strict=True) if len(one) == len(first) else enumerate(one, 1)
        )
    ]


class _Shuffler:
    """Shuffles for a seed. Seed 0 leaves everything in its order."""

    def __init__(self, seed: int) -> None:
        self.rng = Random(f"sheetgen {seed}") if seed else None

    def __call__(self, items: Sequence[T]) -> list[T]:
        return shuffled(items, self.rng) if self.rng else list(items)


def _latin_squares(cycle: tuple[ColourOrder, ...], shuffle: _Shuffler) -> list[ColourOrder]:
    """All 720 orders in Latin squares of six. The first twenty squares make up PGL(2,5)."""
    firsts = [IDENTITY, *shuffle(orders.projective()), *shuffle(orders.every_order())]
    return orders.cosets(firsts, cycle)


def _family(count: int, cycle: tuple[ColourOrder, ...], shuffle: _Shuffler) -> list[ColourOrder]:
    """At least ``count`` orders, of which any two agree in as few places as possible."""
    shared = orders.fewest_shared(count)
    if shared == 0:
        return list(cycle)
    if shared == 1:
        family = shuffle(orders.eighteen())
        return [compose(inverse(family[0]), order) for order in family]
    if shared == 3:
        return shuffle(orders.even_orders())
    return _latin_squares(cycle, shuffle)


def _check_size(count: int, tables: int | None, rounds: int | None) -> None:
    if count < 1:
        raise BadInput(msg("sets.too_few"))
    if count > MAX_SHEETS:
        raise BadInput(msg("sets.too_many", count=count, most=MAX_SHEETS))
    if rounds is not None and not 1 <= rounds <= MAX_SHEETS // count:
        most = MAX_SHEETS // count
        raise BadInput(msg("sets.rounds", count=count, rounds=rounds, sheets=MAX_SHEETS, most=most))
    if tables is None:
        return
    fewest = -(-count // MAX_PLAYERS)
    if not fewest <= tables <= min(count, MAX_TABLES):
        most = min(count, MAX_TABLES)
        raise BadInput(msg("sets.tables", count=count, tables=tables, fewest=fewest, most=most))
