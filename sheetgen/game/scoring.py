"""What rows score, and who has won."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sheetgen.errors import refuse
from sheetgen.game.layout import Layout
from sheetgen.game.rows import Cell, Row, is_complete, is_hit, padded, sheet_faults
from sheetgen.locales import Message, Translator, msg

HandedIn = Sequence[Sequence[Cell]] | int  # a sheet's rows, or its total alone


@dataclass(frozen=True)
class RowScore:
    points: int
    hits: int
    bonus: int

    @property
    def total(self) -> int:
        return self.points + self.bonus


@dataclass(frozen=True)
class Fit:
    """What the throws say of a sheet: whether it fits, its letter, and where to look for a typo."""

    fits: bool | None = None
    sheet: str | None = None
    note: Message | None = None


@dataclass(frozen=True)
class Standing:
    """One player's line of the ranking. A total alone has neither ``rows`` nor ``cells``."""

    name: str
    rank: int
    total: int
    rows: tuple[RowScore, ...]
    cells: tuple[Row, ...]
    slips: tuple[Message, ...] = ()  # broken rules that the players agreed to count
    fit: Fit | None = None  # None unless the sheets were checked against the dice

    @property
    def handed_in(self) -> tuple[Row, ...] | int:
        return self.cells or self.total

    def as_dict(self, language: str = "en") -> dict[str, Any]:
        rows = [{**vars(row), "total": row.total} for row in self.rows]
        shape = {"name": self.name, "rank": self.rank, "total": self.total, "rows": rows}
        if self.slips:
            shape["slips"] = [Translator(language).say(slip) for slip in self.slips]
        if self.fit:
            shape |= {"fits": self.fit.fits, "sheet": self.fit.sheet}
        return shape


@dataclass(frozen=True)
class Result:
    """The players by rank. Those of equal rank keep the order in which they were given."""

    layout: Layout
    players: tuple[Standing, ...]
    warnings: tuple[Message, ...] = ()

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players if player.rank == 1)

    def as_dict(self, language: str = "en") -> dict[str, Any]:
        """The shape that ``score --json`` prints."""
        return {
            "players": [player.as_dict(language) for player in self.players],
            "winners": list(self.winners),
            "warnings": [Translator(language).say(warning) for warning in self.warnings],
        }


def score_row(layout: Layout, index: int, row: Sequence[Cell]) -> RowScore:
    """The score of the layout's row ``index``, counted from 0, finished or not."""
    hits = sum(map(is_hit, row, layout.rows[index]))
    return RowScore(sum(cell for cell in row if cell), hits, layout.bonus_for(hits))


def score_rows(layout: Layout, rows: Sequence[Sequence[Cell]]) -> tuple[RowScore, ...]:
    return tuple(score_row(layout, index, row) for index, row in enumerate(rows))


def total_of(layout: Layout, sheet: HandedIn) -> int:
    return sheet if isinstance(sheet, int) else sum(row.total for row in score_rows(layout, sheet))


def total_faults(layout: Layout, total: int) -> Iterator[Message]:
    """A fault if no sheet of this layout can have this total."""
    if not 0 <= total <= layout.maximum:
        yield msg("tally.impossible_total", value=total, most=layout.maximum)


def ranks(totals: Sequence[int]) -> list[int]:
    """The rank of each total. Equal totals share one: 1, 1, 3."""
    first_place: dict[int, int] = {}
    for place, total in enumerate(sorted(totals, reverse=True), 1):
        first_place.setdefault(total, place)
    return [first_place[total] for total in totals]


def score_game(
    layout: Layout, players: Mapping[str, HandedIn], allow_slips: Collection[str] = ()
) -> Result:
    """Check and rank the players' sheets. Cells and rows that are left out count as open.

    The sheets of those named in ``allow_slips`` score as they stand, and each slip is a warning.
    """
    refuse(
        fault.at(player=name)
        for name, sheet in players.items()
        for fault in _faults(layout, sheet, name in allow_slips)
    )
    totals = [total_of(layout, sheet) for sheet in players.values()]
    standings = [
        _standing(layout, name, rank, total, sheet)
        for (name, sheet), rank, total in zip(players.items(), ranks(totals), totals, strict=True)
    ]
    warnings = [slip.at(player=player.name) for player in standings for slip in player.slips]
    if all(player.cells and not is_complete(player.cells[-1]) for player in standings):
        warnings.append(msg("game.not_ended", row=len(layout.rows)))
    return Result(layout, tuple(sorted(standings, key=lambda p: p.rank)), tuple(warnings))


def _faults(layout: Layout, sheet: HandedIn, allow_slips: bool) -> Iterator[Message]:
    if isinstance(sheet, int):
        yield from total_faults(layout, sheet)
    elif not allow_slips:
        yield from sheet_faults(layout, sheet)


def _standing(layout: Layout, name: str, rank: int, total: int, sheet: HandedIn) -> Standing:
    if isinstance(sheet, int):
        return Standing(name, rank, total, (), ())
    cells = padded(layout, sheet)
    slips = (replace(f, key=f"tally.counted.{f.key}") for f in sheet_faults(layout, cells))
    return Standing(name, rank, total, score_rows(layout, cells), cells, tuple(slips))
