"""A layout: the numbers on the sheets, the bonus table, the rerolls and the colours."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from sheetgen.errors import refuse
from sheetgen.game.colours import PALETTE, Colour
from sheetgen.locales import Message, msg

COLUMNS = 6
FACES = range(1, 7)
MAX_ROWS = 6
MAX_REROLLS = 5
MAX_BONUS = 99


def row_count_faults(count: int) -> Iterator[Message]:
    if not 1 <= count <= MAX_ROWS:
        yield msg("game.layout.row_count", count=count, most=MAX_ROWS)


def number_faults(numbers: Sequence[object]) -> Iterator[Message]:
    """What is wrong with one row of printed numbers."""
    if len(numbers) != COLUMNS:
        yield msg("game.layout.row_length", count=len(numbers))
    for cell, number in enumerate(numbers, 1):
        if number not in FACES:
            yield msg("game.layout.number", value=number).at(cell=cell)


def bonus_faults(bonus: Sequence[object]) -> Iterator[Message]:
    if len(bonus) != COLUMNS:
        yield msg("game.layout.bonus_length", count=len(bonus))
    for points in bonus:
        if points not in range(MAX_BONUS + 1):
            yield msg("game.layout.bonus", value=points, most=MAX_BONUS)


def reroll_faults(rerolls: object) -> Iterator[Message]:
    if rerolls not in range(MAX_REROLLS + 1):
        yield msg("game.layout.rerolls", value=rerolls, most=MAX_REROLLS)


def colour_faults(colours: Sequence[Colour]) -> Iterator[Message]:
    if len(colours) != COLUMNS:
        yield msg("game.layout.colour_count", count=len(colours))
    for index, colour in enumerate(colours):
        for earlier in colours[:index]:
            if colour.id.casefold() == earlier.id.casefold():
                yield msg("game.layout.colour_twice", colour=colour.id)
            elif colour.hex == earlier.hex:
                yield msg("game.layout.colours_equal", first=earlier.id, second=colour.id)


@dataclass(frozen=True)
class Layout:
    """What all sheets of a game have in common. ``bonus[0]`` is the bonus for one exact hit."""

    rows: tuple[tuple[int, ...], ...]
    name: str = "custom"
    bonus: tuple[int, ...] = (1, 3, 6, 10, 15, 21)
    rerolls: int = 2
    colours: tuple[Colour, ...] = PALETTE

    def __post_init__(self) -> None:
        refuse(self._faults())

    def _faults(self) -> Iterator[Message]:
        yield from row_count_faults(len(self.rows))
        for row, numbers in enumerate(self.rows, 1):
            yield from (fault.at(row=row) for fault in number_faults(numbers))
        yield from bonus_faults(self.bonus)
        yield from reroll_faults(self.rerolls)
        yield from colour_faults(self.colours)

    @cached_property
    def colour_ids(self) -> tuple[str, ...]:
        return tuple(colour.id for colour in self.colours)

    @property
    def scoring(self) -> tuple[object, ...]:
        """The numbers and the bonus. Sheets can be ranked together only if this is equal."""
        return self.rows, self.bonus

    def colour(self, colour_id: str) -> Colour:
        return self.colours[self.colour_ids.index(colour_id)]

    def bonus_for(self, hits: int) -> int:
        return self.bonus[hits - 1] if hits else 0

    @cached_property
    def maximum(self) -> int:
        """The highest possible total.

        A layout may give more bonus for fewer hits. Each hit that is left out costs a point.
        """
        best = max(self.bonus_for(hits) - (COLUMNS - hits) for hits in range(COLUMNS + 1))
        return sum(sum(numbers) + best for numbers in self.rows)


CLASSIC = Layout(rows=((6, 5, 4, 3, 2, 1),) * 5, name="classic")
