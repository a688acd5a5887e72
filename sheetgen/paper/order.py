"""A print order, as the command, the Python API and the web form all give it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sheetgen.errors import BadInput, refuse
from sheetgen.files.names import name_key
from sheetgen.files.text import excerpt
from sheetgen.game import CLASSIC, MAX_PLAYERS, Layout, Sheet
from sheetgen.locales import msg
from sheetgen.paper.options import PrintOptions
from sheetgen.sets import SheetSet, arrange


@dataclass(frozen=True)
class PrintOrder:
    """Which set to print, which of its sheets, and how."""

    options: PrintOptions = field(default_factory=PrintOptions)
    players: int | None = None
    names: Sequence[str] = ()
    tables: int | None = None
    layout: Layout | None = None
    seed: int | None = None
    only: Sequence[str] = ()
    reprint: SheetSet | None = None  # from a manifest, in the place of a new set

    @property
    def describes_a_set(self) -> bool:
        given = (self.players, self.tables, self.layout, self.seed)
        return bool(self.names) or any(value is not None for value in given)

    def sheet_set(self) -> SheetSet:
        """The whole set. Without a number of players: one for each name, or six for each table."""
        if self.reprint:
            return self.reprint
        count, names = self.players, self.names
        if count is None:
            count = len(names) or MAX_PLAYERS * max(self.tables or 1, 1)
        if 0 < count < len(names):
            raise BadInput(msg("sets.more_names", names=len(names), count=count))
        layout, seed = self.layout or CLASSIC, self.seed or 0
        return arrange(layout, count, seed=seed, names=names, tables=self.tables)

    def chosen(self, sheet_set: SheetSet) -> tuple[Sheet, ...]:
        """The sheets whose ids or players are in ``only``, or else all."""
        sheets = sheet_set.sheets
        by_id = {sheet.id: sheet for sheet in sheets}
        by_name = {name_key(sheet.player): sheet for sheet in sheets if sheet.player}

        def find(word: str) -> Sheet | None:
            return by_id.get(word) or by_name.get(name_key(word)) or by_id.get(word.upper())

        parts = [part.strip() for text in self.only for part in text.split(";")]
        words = [
            w.strip()
            for part in parts
            for w in ([part] if find(part) else part.split(","))
            if w.strip()
        ]
        refuse(
            msg("sets.no_such_sheet", id=excerpt(word), first=sheets[0].id, last=sheets[-1].id)
            for word in words
            if not find(word)
        )
        return tuple(dict.fromkeys(filter(None, map(find, words)))) or sheets
