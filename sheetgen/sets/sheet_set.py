"""A set of sheets, and who sits where with them."""

from dataclasses import dataclass, field

from sheetgen.game import Layout, Sheet
from sheetgen.locales import Message, msg
from sheetgen.sets.seating import count_repeats


@dataclass(frozen=True)
class SheetSet:
    """With rounds, every sheet has a player, a round and a table."""

    layout: Layout
    seed: int
    sheets: tuple[Sheet, ...]
    title: str = ""
    marks: bool | None = field(default=None, compare=False)  # as first printed, where that is known

    @property
    def has_tables(self) -> bool:
        """A set with rounds has tables too."""
        return any(sheet.table is not None for sheet in self.sheets)

    @property
    def has_marks(self) -> bool:
        """Whether the sheets get the corner marks and the code that a photo is read by."""
        return self.has_tables if self.marks is None else self.marks

    @property
    def rounds(self) -> int:
        """How many rounds there are, or 0 for a set without."""
        return len({sheet.round for sheet in self.sheets} - {None})

    @property
    def players(self) -> tuple[str, ...]:
        """Every name once, in the order of the sheets."""
        return tuple(dict.fromkeys(sheet.player for sheet in self.sheets if sheet.player))

    @property
    def games(self) -> dict[tuple[int | None, int | None], tuple[Sheet, ...]]:
        """The sheets by round and table, in the order of handing out."""
        games: dict[tuple[int | None, int | None], list[Sheet]] = {}
        for sheet in sorted(self.sheets, key=lambda sheet: (sheet.round or 0, sheet.table or 0)):
            games.setdefault((sheet.round, sheet.table), []).append(sheet)
        return {where: tuple(sheets) for where, sheets in games.items()}

    @property
    def repeats(self) -> int:
        """How often two players share a table who have already shared one."""
        tables = self.games.values() if self.rounds else ()
        return count_repeats([sheet.name for sheet in sheets] for sheets in tables)

    @property
    def seating(self) -> Message:
        """A one-line summary: how many rounds, tables and repeats there are."""
        count, tables = self.repeats, len({sheet.table for sheet in self.sheets})
        repeats = msg("sets.repeats", count=count) if count else msg("sets.no_repeats")
        return msg("sets.seated", rounds=self.rounds, tables=tables, repeats=repeats)
