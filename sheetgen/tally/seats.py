"""Who sat at which table, and a tally of many tables as one tally for each."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from sheetgen.errors import BadInput
from sheetgen.files.names import NameList, name_key
from sheetgen.game import MAX_PLAYERS
from sheetgen.locales import Message, msg
from sheetgen.tally.model import Tally

if TYPE_CHECKING:
    from sheetgen.sets import SheetSet


class Where(NamedTuple):
    round: int | None = None
    table: int | None = None


def game_title(round_: int | None, table: int | None) -> Message | None:
    if round_ and table:
        return msg("tally.title.both", round=round_, table=table)
    if round_ or table:
        return msg("tally.title.round" if round_ else "tally.title.table", number=round_ or table)
    return None


@dataclass(frozen=True)
class Seats:
    """The names at each table of each round. Sheets without names give a table without any."""

    tables: Mapping[Where, Sequence[str]]

    @classmethod
    def of(cls, listed: NameList, printed: "SheetSet | None", letters: bool = False) -> "Seats":
        """As the printed sheets say, unless the list has other names.

        With ``letters``, a sheet without a name goes by its letter, as it does in a scanned tally.
        """
        tables: dict[Where, list[str]] = {}
        if printed and (len(printed.games) > 1 or not listed.names):
            for where, sheets in printed.games.items():
                tables[Where(*where)] = [sheet.name for sheet in sheets if sheet.player or letters]
        if listed.names and set(map(name_key, listed.names)) != _keys(tables):
            numbers = listed.tables or [None] * len(listed.names)
            tables = {}
            for name, number in zip(listed.names, numbers, strict=True):
                tables.setdefault(Where(None, number), []).append(name)
        return cls(
            dict(sorted(tables.items(), key=lambda seat: [n or 0 for n in seat[0]]))
            or {Where(): ()}
        )

    @property
    def players(self) -> list[str]:
        return list(dict.fromkeys(name for names in self.tables.values() for name in names))

    @property
    def rounds(self) -> list[int]:
        return sorted({where.round for where in self.tables if where.round})

    def only(self, round_: int | None = None, table: int | None = None) -> "Seats":
        """The seats of this round and this table, as far as they are given."""
        kept = dict(self.tables)
        for part, wanted in (("round", round_), ("table", table)):
            known = sorted({getattr(where, part) for where in kept} - {None})
            if wanted and wanted not in known:
                key = f"tally.seats.no_such_{part}" if known else "tally.seats.none"
                raise BadInput(msg(key, number=wanted, known=known))
            kept = {w: names for w, names in kept.items() if wanted in (None, getattr(w, part))}
        return Seats(kept)

    def check_one_table(self, table: "Seats", names: Collection[str]) -> None:
        """Refuse to take these players for one table's if they are rather a whole round."""
        guests = (set(map(name_key, names)) & _keys(self.tables)) - _keys(table.tables)
        if len(names) > MAX_PLAYERS and len(guests) > 1:
            raise BadInput(msg("tally.seats.several_tables"))

    def without_names(self) -> "Seats":
        return Seats(dict.fromkeys(self.tables, ()))

    def shared_by(self, names: Collection[str]) -> list[Where]:
        """The tables that hold all of these players who have a seat."""
        keys = {where: set(map(name_key, seated)) for where, seated in self.tables.items()}
        known = set(map(name_key, names)) & _keys(self.tables)
        return [where for where, seated in keys.items() if known <= seated]

    def split(self, tally: Tally) -> dict[Where, Tally]:
        """One round's tally, table by table. Whoever has no seat joins the player above."""
        seat = {name_key(name): where for where, names in self.tables.items() for name in names}
        where = next((seat[key] for key in map(name_key, tally.players) if key in seat), None)
        if where is None or where.table is None:
            return {next(iter(self.tables)) if len(self.tables) == 1 else Where(): tally}
        names: dict[Where, list[str]] = {}
        for name in tally.players:
            where = seat.get(name_key(name), where)
            names.setdefault(where, []).append(name)
        tallies = {
            where: Tally(
                tally.layout,
                {name: tally.players[name] for name in names[where]},
                self._changes(where, names[where]),
            )
            for where in self.tables
            if where in names
        }
        where, last = tallies.popitem()
        about_all = replace(last, warnings=last.warnings + tally.warnings, skipped=tally.skipped)
        return tallies | {where: about_all}

    def _changes(self, where: Where, names: Sequence[str]) -> tuple[Message, ...]:
        seated, here = set(map(name_key, self.tables[where])), set(map(name_key, names))
        absent = [name for name in self.tables[where] if name_key(name) not in here]
        added = [name for name in names if name_key(name) not in seated]
        notes = [msg("tally.seats.added", table=where.table).at(player=name) for name in added]
        if absent:
            notes.append(msg("tally.seats.absent", table=where.table, names=absent))
        return tuple(notes)


def _keys(tables: Mapping[Where, Sequence[str]]) -> set[str]:
    return {name_key(name) for names in tables.values() for name in names}
