"""Making a set of sheets that are as different as they can be.

Row ``r`` of a sheet is the sheet's order composed with column order ``r``. The column orders
disagree everywhere, so no colour comes twice in a column, and two sheets share in every row just
what their orders share. What a seed gives must never change: lost sheets are reprinted from it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from sheetgen.errors import BadInput
from sheetgen.game import MAX_PLAYERS, Layout, Sheet
from sheetgen.locales import msg
from sheetgen.sets import orders
from sheetgen.sets.orders import IDENTITY, ColourOrder, compose, inverse

T = TypeVar("T")

MAX_SHEETS = orders.FAMILY_SIZES[-1]
MAX_TABLES = MAX_SHEETS // MAX_PLAYERS


@dataclass(frozen=True)
class SheetSet:
    layout: Layout
    seed: int
    sheets: tuple[Sheet, ...]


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
) -> SheetSet:
    """A set of ``count`` sheets. The names go on the first of them. Seed 0 is the standard set."""
    _check_size(count, tables)
    shuffle = _Shuffler(seed)
    across, down = shuffle(orders.cycles())[:2]
    colours, columns = tuple(shuffle(IDENTITY)), tuple(shuffle(IDENTITY))
    column_orders = [compose(order, columns) for order in shuffle(down)][: len(layout.rows)]

    if tables is None:
        seats: list[tuple[ColourOrder, int | None]] = [
            (order, None) for order in _family(count, across, shuffle)[:count]
        ]
    else:
        squares = _latin_squares(across, shuffle)
        seats = [
            (squares[table * MAX_PLAYERS + seat], table + 1)
            for table in range(tables)
            for seat in range(count // tables + (table < count % tables))
        ]

    def sheet(index: int, order: ColourOrder, table: int | None) -> Sheet:
        ids = [layout.colour_ids[colour] for colour in compose(colours, order)]
        rows = tuple(tuple(ids[place] for place in row) for row in column_orders)
        return Sheet(
            layout, sheet_id(index), rows, names[index] if index < len(names) else None, table
        )

    return SheetSet(layout, seed, tuple(sheet(index, *seat) for index, seat in enumerate(seats)))


class _Shuffler:
    """Shuffles by ``Random.random``, the one method that every Python keeps the same."""

    def __init__(self, seed: int) -> None:
        self.rng = Random(f"sheetgen {seed}") if seed else None

    def __call__(self, items: Sequence[T]) -> list[T]:
        rng = self.rng
        return sorted(items, key=lambda _: rng.random()) if rng else list(items)


def _latin_squares(cycle: tuple[ColourOrder, ...], shuffle: _Shuffler) -> list[ColourOrder]:
    """All 720 orders in Latin squares of six. The first twenty squares make up PGL(2,5)."""
    firsts = [IDENTITY, *shuffle(orders.projective()), *shuffle(orders.every_order())]
    return orders.cosets(firsts, cycle)


def _family(count: int, cycle: tuple[ColourOrder, ...], shuffle: _Shuffler) -> list[ColourOrder]:
    shared = orders.fewest_shared(count)
    if shared == 0:
        return list(cycle)
    if shared == 1:
        family = shuffle(orders.eighteen())
        return [compose(inverse(family[0]), order) for order in family]
    if shared == 3:
        return shuffle(orders.even_orders())
    return _latin_squares(cycle, shuffle)


def _check_size(count: int, tables: int | None) -> None:
    if count < 1:
        raise BadInput(msg("sets.too_few"))
    if count > MAX_SHEETS:
        raise BadInput(msg("sets.too_many", count=count, most=MAX_SHEETS))
    if tables is None:
        return
    fewest = -(-count // MAX_PLAYERS)
    if not fewest <= tables <= min(count, MAX_TABLES):
        most = min(count, MAX_TABLES)
        raise BadInput(msg("sets.tables", count=count, tables=tables, fewest=fewest, most=most))
