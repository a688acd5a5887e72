"""A print order, as the command, the Python API and the web form all give it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from sheetgen.errors import BadInput, refuse
from sheetgen.files.manifest import clean_title
from sheetgen.files.names import name_key, tell_apart
from sheetgen.files.text import excerpt
from sheetgen.files.yaml_tree import closest
from sheetgen.game import CLASSIC, MAX_PLAYERS, Colour, Layout, Sheet
from sheetgen.locales import Message, Translator, msg
from sheetgen.paper.options import PrintOptions
from sheetgen.sets import MAX_SHEETS, SheetSet, arrange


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
    rounds: int | None = None
    title: str = ""
    first_tables: Sequence[int] = ()  # each name's table in a class list
    class_list: bool = False  # whether the names come from a class list; then sheets get marks
    colours: tuple[Colour, ...] = ()  # in the place of the layout's

    @property
    def describes_a_set(self) -> bool:
        given = (self.players, self.tables, self.layout, self.seed, self.rounds)
        filled = bool(self.names or self.title or self.colours)
        return filled or any(value is not None for value in given)

    @property
    def notes(self) -> list[Message]:
        """Tell the user whether the class list's table column was used, and if not, why."""
        if not self.first_tables or self.reprint:
            return []
        if not self.rounds:
            return [msg("sets.tables_unused")]
        if self._listed_tables:
            return [msg("sets.tables_used")]
        table, count = Counter(self.first_tables).most_common(1)[0]
        return [msg("sets.table_too_full", table=table, count=count)]

    @property
    def _listed_tables(self) -> Sequence[int]:
        fullest = max(Counter(self.first_tables).values(), default=0)
        return self.first_tables if self.rounds and fullest <= MAX_PLAYERS else ()

    def sheet_set(self) -> SheetSet:
        """The whole set. Without a number of players: one for each name, or six for each table."""
        if self.reprint:
            return self.reprint
        count, names, title = self.players, self.names, clean_title(self.title)
        if count is None:
            count = len(names) or MAX_PLAYERS * max(self.tables or 1, 1)
        if 0 < count < len(names):
            raise BadInput(msg("sets.more_names", names=len(names), count=count))
        if self.rounds and count <= MAX_SHEETS:  # nobody finds their next table without a name
            t, unnamed = Translator(self.options.language), range(len(names) + 1, count + 1)
            names = tell_apart([*names, *(t("sets.unnamed", number=n) for n in unnamed)])
        layout = self.layout or CLASSIC
        arranged = arrange(
            replace(layout, colours=self.colours) if self.colours else layout,
            count,
            seed=self.seed or 0,
            names=names,
            tables=self.tables,
            rounds=self.rounds,
            first_tables=self._listed_tables,
        )
        for_a_class = self.class_list or arranged.has_tables
        marks = for_a_class if self.options.marks is None else self.options.marks
        return replace(arranged, title=title, marks=marks)

    def chosen(self, sheet_set: SheetSet) -> tuple[Sheet, ...]:
        """The sheets that ``only`` names by letter or by player. If it is empty, all sheets."""
        sheets = sheet_set.sheets
        by_id = {sheet.id: [sheet] for sheet in sheets}
        by_name = defaultdict(list)
        for sheet in sheets:
            if sheet.player:
                by_name[name_key(sheet.player)].append(sheet)

        def find(word: str) -> list[Sheet]:
            return by_id.get(word) or by_name.get(name_key(word)) or by_id.get(word.upper(), [])

        parts = [part.strip() for text in self.only for part in text.split(";")]
        words = [
            w.strip()
            for part in parts
            for w in ([part] if find(part) else part.split(","))
            if w.strip()
        ]
        refuse(_not_found(word, sheet_set) for word in words if not find(word))
        return tuple(dict.fromkeys(sheet for word in words for sheet in find(word))) or sheets


def _not_found(word: str, sheet_set: SheetSet) -> Message:
    names, sheets = sheet_set.players, sheet_set.sheets
    having_it = (name for name in names if name_key(word) in map(name_key, name.split()))
    if close := next(having_it, None) or closest(word, names):
        return msg("sets.no_such_player", name=excerpt(word), close=close)
    return msg("sets.no_such_sheet", id=excerpt(word), first=sheets[0].id, last=sheets[-1].id)
