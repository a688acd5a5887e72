"""An event's rounds and tables: who sits where, who is absent, and who came late."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from sheetgen.files.names import NameList, name_key
from sheetgen.files.text import folded
from sheetgen.game import Layout, Sheet
from sheetgen.history.packing import pack_layout, pack_sheet, unpack_layout, unpack_sheet
from sheetgen.locales import Message, msg

if TYPE_CHECKING:
    from sheetgen.sets import SheetSet

_ALIKE = 0.75  # the share of letters that two spellings of one name have in common


class Where(NamedTuple):
    """A round and a table of an event. Either is None where it does not apply or is unknown."""

    round: int | None = None
    table: int | None = None

    @property
    def holds_one_game(self) -> bool:
        """Whether this is a table of a round. An event has at most one game at such a place."""
        return bool(self.round and self.table)

    @property
    def order(self) -> tuple[int, int]:
        return self.round or 0, self.table or 0

    @property
    def title(self) -> Message | None:
        """Such as "Round 2, table 5"."""
        if self.round and self.table:
            return msg("history.where.both", round=self.round, table=self.table)
        if self.round:
            return msg("history.where.round", round=self.round)
        return msg("history.where.table", table=self.table) if self.table else None


@dataclass(frozen=True)
class Seating:
    """The names at each table of each round. Sheets without names give tables without any."""

    tables: Mapping[Where, tuple[str, ...]]
    title: str | None = ""  # on the sheets; None where an earlier release did not store it
    layout: Layout | None = None  # with ``sheets``, where a manifest is known
    sheets: Mapping[Where, tuple[Sheet, ...]] = field(default_factory=dict)
    absent: frozenset[str] = frozenset()  # they keep their seats, in case they come back
    late: frozenset[tuple[Where, str]] = frozenset()  # seats that no printed sheet names
    renamed: Mapping[str, str] = field(default_factory=dict)  # old name's key -> today's name

    @classmethod
    def of_sheets(cls, printed: "SheetSet") -> "Seating":
        sheets = {Where(*where): own for where, own in printed.games.items()}
        names = {w: tuple(s.player for s in own if s.player) for w, own in sheets.items()}
        return cls(names, printed.title, printed.layout, sheets)

    @classmethod
    def of_list(cls, listed: NameList) -> "Seating":
        """The seating in a class list's table column. Without that, everybody plays one game."""
        tables: dict[Where, tuple[str, ...]] = {}
        numbers = listed.tables or [None] * len(listed.names)
        for name, number in zip(listed.names, numbers, strict=True):
            tables[Where(None, number)] = (*tables.get(Where(None, number), ()), name)
        return cls({where: tables[where] for where in sorted(tables, key=lambda w: w.order)})

    @property
    def has_tables(self) -> bool:
        return any(where.table for where in self.tables)

    @property
    def rounds(self) -> list[int]:
        return sorted({where.round for where in self.tables if where.round})

    @cached_property
    def pupils(self) -> tuple[str, ...]:
        """Everybody who has a seat, once."""
        return tuple(dict.fromkeys(name for names in self.tables.values() for name in names))

    def present(self, where: Where) -> tuple[str, ...]:
        return tuple(name for name in self.tables.get(where, ()) if name not in self.absent)

    def same_tables(self, other: "Seating", renamed: Mapping[str, str]) -> bool:
        """Whether the same people sit at the same tables, by their earlier names or today's.

        A seating from an earlier release (its ``title`` is None) may lack some rounds. Then only
        the rounds that it has are compared.
        """

        def people(names: Iterable[str]) -> set[str]:
            return {name_key(renamed.get(name_key(name), name)) for name in names}

        own, others = ({w: people(names) for w, names in s.tables.items()} for s in (self, other))
        return own == ({w: others.get(w) for w in own} if self.title is None else others)

    # Finding a pupil by name

    def pupil(self, name: str) -> str | None:
        """The pupil whom this name means. It may be their name before a rename, or lack accents."""
        if known := self._by_key.get(name_key(name)):
            return known
        alike = self._by_plain_key.get(_without_accents(name), [])
        return alike[0] if len(alike) == 1 else None

    def strangers(self, names: Iterable[str]) -> list[str]:
        """The names that mean no pupil. A seating without names knows no strangers."""
        return [name for name in names if self.pupils and not self.pupil(name)]

    def unknown(self, name: str) -> Message:
        return msg("history.seating.unknown", name=name, nearest=nearest(name, self.pupils))

    @cached_property
    def _by_key(self) -> dict[str, str]:
        return {**self.renamed, **{name_key(pupil): pupil for pupil in self.pupils}}

    @cached_property
    def _by_plain_key(self) -> dict[str, list[str]]:
        alike: dict[str, list[str]] = {}
        for pupil in self.pupils:
            alike.setdefault(_without_accents(pupil), []).append(pupil)
        return alike

    # Where they sit

    def seat_of(self, name: str, round_: int | None) -> Where | None:
        pupil = self.pupil(name)
        own = (w for w, names in self.tables.items() if w.round == round_ and pupil in names)
        return next(own, None)

    # The JSON in the store's column ``events.printed``

    def packed(self) -> dict[str, Any]:
        tables = [
            {
                "where": where,
                "names": names,
                "sheets": [pack_sheet(sheet) for sheet in self.sheets.get(where, ())],
            }
            for where, names in self.tables.items()
        ]
        layout = pack_layout(self.layout) if self.layout else None
        return {"title": self.title, "layout": layout, "tables": tables}

    @classmethod
    def unpacked(cls, packed: Mapping[str, Any]) -> "Seating":
        layout = unpack_layout(packed["layout"]) if packed["layout"] else None
        names, sheets = {}, {}
        for table in packed["tables"]:
            where = Where(*table["where"])
            names[where] = tuple(table["names"])
            if layout:
                own = (unpack_sheet(layout, sheet) for sheet in table["sheets"])
                sheets[where] = tuple(replace(s, round=where.round, table=where.table) for s in own)
        return cls(names, packed["title"], layout, sheets)


def nearest(name: str, pupils: Iterable[str], only_if_alike: bool = False) -> str | None:
    """The pupil to offer for an unknown name, such as "Ida Quast" for "Quast, Ida"."""
    from difflib import SequenceMatcher

    def likeness(pupil: str) -> tuple[float, bool]:
        typed, own = folded(name), folded(pupil)
        in_order = [" ".join(sorted(text.split())) for text in (typed, own)]
        ratios = (SequenceMatcher(None, a, b).ratio() for a, b in ((typed, own), in_order))
        return max(ratios), typed[:1] == own[:1]

    best = max(pupils, key=likeness, default=None)
    return None if best and only_if_alike and likeness(best)[0] < _ALIKE else best


def _without_accents(name: str) -> str:
    from unicodedata import combining, normalize

    return "".join(letter for letter in normalize("NFD", name_key(name)) if not combining(letter))
