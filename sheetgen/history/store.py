"""Reading the record: its events with their seatings, and its games."""

import json
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from sheetgen.errors import BadInput
from sheetgen.files.names import name_key, tell_apart
from sheetgen.files.writing import data_folder
from sheetgen.game.scoring import ranks
from sheetgen.history.database import Database
from sheetgen.history.packing import unpack_layout
from sheetgen.history.past_game import Event, History, PastGame, Score
from sheetgen.history.seating import Seating, Where
from sheetgen.locales import msg

FILE = "games.sqlite3"
_LARGEST_NUMBER = 2**63 - 1  # that SQLite takes
_EVENTS_NAMED = 10
_LATEST = "versions.id = (SELECT id FROM versions WHERE game = games.id ORDER BY made DESC LIMIT 1)"


class Player(NamedTuple):
    id: int
    name: str


def store_path(data: Path | None = None) -> Path:
    """The store that ``--data`` means: the one in a folder, or a backup under any name."""
    data = data or data_folder()
    return data if data.is_file() else data / FILE


@contextmanager
def reading(data: Path | None = None) -> Iterator["Store"]:
    """The store as it is, without a change to the disk. Where there is none, an empty one."""
    path = store_path(data)
    with closing(Store(data, writing=False) if path.exists() else Store.empty(path)) as store:
        yield store


class Store(Database):
    def __init__(
        self, data: Path | None = None, writing: bool = True, image: bytes | None = None
    ) -> None:
        super().__init__(store_path(data) if image is None else Path(data or FILE), writing, image)

    @classmethod
    def empty(cls, name: Path) -> "Store":
        """A store in memory."""
        return cls(name, writing=True, image=b"")

    def setting(self, name: str) -> str | None:
        value = self.one("SELECT value FROM settings WHERE name = ?", name)
        return None if value is None else str(value)

    def remember(self, name: str, value: str) -> None:
        if self.setting(name) != value:
            self.sql("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, value)

    # Events

    def events(self, condition: str = "1", *values: object) -> list[Event]:
        """The events that meet this SQL condition, the latest first."""
        rows = self.sql(
            "SELECT id, name, begun, printed NOTNULL, organiser, open_to_phones, ended"
            f" FROM events WHERE {condition} ORDER BY id DESC",
            *values,
        )
        with self.decoding():
            return [
                Event(id, str(name), float(begun), bool(seated), phone, bool(is_open), bool(ended))
                for id, name, begun, seated, phone, is_open, ended in rows
            ]

    def find_event(self, name: str | None) -> Event | None:
        return next(iter(self.events("name_key(name) = ?", name_key(name))), None) if name else None

    def event(self, name: str) -> Event:
        if event := self.find_event(name):
            return event
        if known := [event.name for event in self.events()[:_EVENTS_NAMED]]:
            raise BadInput(msg("history.no_such_event", event=name, known=known))
        raise BadInput(msg("history.no_events", event=name))

    def printed_seating(self, event: Event) -> Seating | None:
        """The seating as it was given, before any rename, absence or latecomer."""
        printed = self.one("SELECT printed FROM events WHERE id = ?", event.id)
        with self.decoding():
            return _unpacked(printed) if printed else None

    def seating(self, event: Event | None) -> Seating | None:
        """The seating as it is now."""
        with self.transaction(writing=False):
            if not event or not (printed := self.printed_seating(event)):
                return None
            rows = self.sql("SELECT id, name, became FROM players WHERE event = ?", event.id)
            now = {id: self.player(id).name if became else name for id, name, became in rows}
            renamed = self.renamed(event)
            seats = self.sql(
                "SELECT round, table_number, player, late, absent FROM seats"
                " LEFT JOIN players ON id = player WHERE seats.event = ? ORDER BY seats.rowid",
                event.id,
            )
        with self.decoding():
            tables: dict[Where, list[str]] = {Where(*seat[:2]): [] for seat in seats}
            taken, late, here = set(), set(), set()
            # Joined players may have two seats in a round. Absent ones sort last, and are dropped.
            for round_, table, player, is_late, absent in sorted(seats, key=lambda s: s[4] or 0):
                if player and (round_, name := now[player]) not in taken:
                    taken.add((round_, name))
                    tables[Where(round_, table)].append(name)
                    if is_late:
                        late.add((Where(round_, table), name))
                    if not absent:
                        here.add(name)
            return replace(
                printed,
                tables={w: tuple(tables[w]) for w in sorted(tables, key=lambda w: w.order)},
                absent=frozenset(name for _, name in taken) - here,
                late=frozenset(late),
                renamed=renamed,
            )

    def unfinished(self, event: Event) -> list[Where]:
        """The tables of the event's seating at which somebody sits, and which have no game."""
        places = self.sql(
            """SELECT round, table_number FROM seats LEFT JOIN players ON id = player
                WHERE seats.event = ?1 AND NOT IFNULL(absent, 0)
            EXCEPT SELECT round, table_number FROM games WHERE event = ?1 AND NOT removed
            EXCEPT SELECT tables.round, tables.table_number FROM games
                JOIN tables ON tables.id = live_table
                WHERE games.event = ?1 AND NOT removed AND NOT closed""",
            event.id,
        )
        return [Where(*place) for place in places]

    def is_finished(self, event: Event) -> bool:
        """Whether it was ended, or every table has its game and none has begun a rematch."""
        rematch = self.one(
            """SELECT 1 FROM tables WHERE event = ? AND table_number NOTNULL AND NOT closed
            AND game > 1
            AND game NOT IN (SELECT game_at_table FROM games WHERE live_table = tables.id)""",
            event.id,
        )
        return event.ended or not (rematch or self.unfinished(event))

    def renamed(self, event: Event | None) -> dict[str, str]:
        """Today's name of each renamed player, by the keys of their earlier names."""
        query = "SELECT name_key(name), id FROM players WHERE event IS ? AND became NOTNULL"
        return {key: self.player(id).name for key, id in self.sql(query, event and event.id)}

    def player(self, id: int) -> Player:
        """The player of this row, under today's name."""
        rows = self.sql(
            """WITH RECURSIVE names (id, name, became) AS (
                SELECT id, name, became FROM players WHERE id = ?
                UNION SELECT p.id, p.name, p.became FROM players p JOIN names ON p.id = names.became
            ) SELECT id, name FROM names WHERE became IS NULL""",
            id,
        )
        with self.decoding():
            return Player(rows[0][0], str(rows[0][1]))

    # Games

    def history(self, events: Sequence[str] = ()) -> History:
        """The games that count: all of them, or those of the events with these names."""
        if not events:
            return History(self.games())
        with self.transaction(writing=False):
            found = tuple(dict.fromkeys(map(self.event, events)))
            ids = ", ".join(str(int(event.id)) for event in found)
            unfinished = ((event, where) for event in found for where in self.unfinished(event))
            return History(self.games(f"NOT removed AND event IN ({ids})"), found, (*unfinished,))

    def games_of(self, event: Event | None) -> list[PastGame]:
        """The games that count in this event, or those that belong to none."""
        return self.games("NOT removed AND event IS ?", event and event.id)

    def game_at(self, event: Event | None, where: Where) -> PastGame | None:
        """The one game of a round and a table."""
        if not (event and where.holds_one_game):
            return None
        condition = "NOT removed AND event = ? AND round = ? AND table_number = ?"
        return next(iter(self.games(condition, event.id, *where)), None)

    def game(self, number: int) -> PastGame:
        """The game of this number, even if it is removed."""
        if found := self.games("games.id = ?", min(number, _LARGEST_NUMBER)):
            return found[0]
        raise BadInput(msg("history.no_such_game", number=number))

    def versions(self, number: int) -> list[PastGame]:
        """The game with each result that it has had, the present one first."""
        return self._games("games.id = ?", "made DESC", [number])

    def games(self, condition: str = "NOT removed", *values: object) -> list[PastGame]:
        """The games that meet this SQL condition, the oldest first."""
        return self._games(f"{_LATEST} AND {condition}", "played, games.id", values)

    def _games(self, condition: str, order: str, values: Sequence[object]) -> list[PastGame]:
        layout = cache(lambda text: unpack_layout(json.loads(text)))
        player = cache(self.player)
        with self.transaction(writing=False), self.decoding():
            rows = self.sql(
                f"""SELECT games.id, played, layout, (SELECT name FROM events WHERE id = event),
                    round, table_number, title, removed, is_correction, versions.id,
                    live_table, game_at_table, host, player, total, cells
                FROM games JOIN versions ON game = games.id JOIN results ON version = versions.id
                WHERE {condition} ORDER BY {order}, versions.id, place""",
                *values,
            )
            games = []
            for about, results in groupby(rows, lambda row: row[:-3]):
                number, played, packed, event, round_, table, title, *more = about
                removed, corrected, version, live_table, game_at_table, host = more
                scores = [(player(id).name, total, cells) for *_, id, total, cells in results]
                game = PastGame(
                    number,
                    float(played),
                    layout(packed),
                    _scores(scores),
                    event or "",
                    Where(round_, table),
                    title,
                    bool(removed),
                    bool(corrected),
                    version,
                    live_table,
                    game_at_table,
                    host,
                )
                games.append(game)
            return games


@lru_cache(maxsize=4)
def _unpacked(printed: str) -> Seating:
    """Cached, since recording a round asks for the seating once for each table."""
    return Seating.unpacked(json.loads(printed))


def _scores(results: Sequence[tuple[str, int, str]]) -> tuple[Score, ...]:
    names, totals, cells = zip(*results, strict=True)
    if len(set(names)) < len(names):  # two players met here, and were joined later
        names = tuple(tell_apart(names))
    return tuple(
        Score(name, rank, int(total), tuple(map(tuple, json.loads(rows))))
        for name, rank, total, rows in zip(names, ranks(totals), totals, cells, strict=True)
    )
