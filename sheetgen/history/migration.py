"""From a store of version 1 or 2 to the present one.

Those versions knew an event only as a name on each game, and a lesson only by the first actions
of its tables. Every id is derived from what was stored, so that an old backup and the store that
it came from agree on them.
"""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from sheetgen.files.names import name_key, tell_apart
from sheetgen.history.database import Database
from sheetgen.history.notices import notify
from sheetgen.history.seating import Where

_ENTRIES = ("cell", "erase", "total", "photo")


class _OldGame(NamedTuple):
    id: int
    played: float
    layout: str
    table: int | None
    game_at_table: int | None
    event: str = ""
    title: str = ""
    corrected: bool = False
    removed: bool = False

    @property
    def uid(self) -> str:
        return _uid("game", self.played, self.id)


@dataclass
class _OldSeat:
    first_name: str
    name: str
    late: bool = False
    left: bool = False


@dataclass
class _OldTable:
    """What can be told of a table from its actions, without playing them."""

    id: int
    touched: float
    closed: bool
    actions: list[dict[str, Any]]
    games: list[_OldGame] = field(default_factory=list)

    @property
    def event(self) -> str:
        return str(self.actions[0].get("event") or "")

    @property
    def plan(self) -> str:
        """The checksum of the seating that opened it."""
        return str(self.actions[0].get("plan", ""))

    @property
    def where(self) -> Where:
        return Where(self.actions[0].get("plan_round"), self.actions[0]["number"])

    @property
    def uid(self) -> str:
        """A piece for each action up to the first throw or entry, since the opening action alone
        is alike on all devices. So the table's uid in an earlier backup is a prefix of this."""
        played = (n for n, a in enumerate(self.actions, 1) if a["do"] in ("throw", *_ENTRIES))
        return "".join(_uid(self.id, a)[:16] for a in self.actions[: next(played, None)])

    @cached_property
    def game_numbers(self) -> list[int]:
        """Which of the table's games was being played after each action."""
        numbers, number = [], 1
        for action in self.actions:
            number += {"rematch": 1, "resume": -1}.get(action["do"], 0)
            numbers.append(number)
        return numbers

    @property
    def has_entries(self) -> bool:
        """Whether a sheet has been begun in the table's current game."""
        steps = zip(self.actions, self.game_numbers, strict=True)
        return any(a["do"] in _ENTRIES and n == self.game_numbers[-1] for a, n in steps)

    @property
    def unrecorded(self) -> bool:
        recorded = any(game.game_at_table == self.game_numbers[-1] for game in self.games)
        return self.has_entries and not recorded and not self.closed

    @property
    def host(self) -> str:
        changes = [a["phone"] for a in self.actions[1:] if a["do"] == "host" or _moves_host(a)]
        return str(changes[-1] if changes else self.actions[0]["host"])

    @property
    def phones(self) -> set[str]:
        seated = (a for a in self.actions if a["do"] in ("sit", "assign") or a.get("allowed"))
        return {action["phone"] for action in seated if action.get("phone")}

    @cached_property
    def seats(self) -> list[_OldSeat]:
        seats = [_OldSeat(name, name) for name in self.actions[0].get("names", ())]
        for action in self.actions[1:]:
            if action["do"] == "sit":
                seats += [_OldSeat(name, name, late=True) for name in action["names"]]
                for id in action.get("back", ()):
                    seats[id].left = False
            elif action["do"] == "remove":
                seats[action["seat"]].left = True
            elif action["do"] == "rename":
                seats[action["seat"]].name = action["name"]
        return seats


def migrate(db: Database, version: int) -> None:
    """Run inside the caller's transaction."""
    columns = "id, played, layout, table_id, round"
    columns += ", event, title, corrected, removed" if version == 2 else ""
    scores: dict[int, list[Any]] = {}
    for game, *score in db.sql("SELECT game, name, total, cells FROM scores ORDER BY game, place"):
        scores.setdefault(game, []).append(score)
    # A game without scores was shown nowhere: it had been forgotten, or was being edited.
    rows = [_OldGame(*row) for row in db.sql(f"SELECT {columns} FROM games")]
    games = [game for game in rows if game.id in scores]
    being_edited = [game for game in rows if game.id not in scores and game.layout and game.table]
    tables = {table.id: table for table in _old_tables(db)}
    for game in games:
        if game.table in tables:
            tables[game.table].games.append(game)
    last_number = db.one("SELECT seq FROM sqlite_sequence WHERE name = 'games'")

    for name in ("scores", "games", "tables"):
        db.sql(f"DROP TABLE {name}")
    db.sql("DELETE FROM settings WHERE name = 'key'")
    db.create_schema()
    db.sql("INSERT INTO sqlite_sequence VALUES ('games', ?)", last_number or 0)

    writer = _Writer(db, list(tables.values()), games)
    for table in tables.values():
        writer.add_table(table)
    for game in games:
        writer.add_game(game, scores[game.id], tables.get(game.table or 0))
    for game in being_edited:
        notify(db, [game.table or 0], "withdrawn", game=game.game_at_table)
    db.sql("DELETE FROM actions WHERE table_id NOT IN (SELECT id FROM tables WHERE NOT closed)")


def _old_tables(db: Database) -> Iterator[_OldTable]:
    for id, touched, closed in db.sql("SELECT id, touched, closed FROM tables ORDER BY id"):
        rows = db.sql("SELECT action FROM actions WHERE table_id = ? ORDER BY number", id)
        yield _OldTable(id, float(touched), bool(closed), [json.loads(row[0]) for row in rows])


class _Writer:
    """Writes all events and seatings when it is created. Tables and games are added after."""

    def __init__(
        self, db: Database, tables: Sequence[_OldTable], games: Sequence[_OldGame]
    ) -> None:
        self.db = db
        self.events: dict[str, int] = {}
        self.players: dict[tuple[int | None, str], int] = {}
        self.seated: set[int] = set()  # the tables that make up their events' seatings
        self.places: dict[int, tuple[Where, _OldTable]] = {}  # of the games whose round is known
        by_name: dict[str, tuple[list[_OldGame], list[_OldTable]]] = {}
        for game in games:
            by_name.setdefault(name_key(game.event), ([], []))[0].append(game)
        for table in tables:
            by_name.setdefault(name_key(table.event), ([], []))[1].append(table)
        for key, (own_games, own_tables) in by_name.items():
            if key and (own_games or not all(table.closed for table in own_tables)):
                self._add_event(key, own_games, own_tables)
        lessons = [table for table in tables if table.id in self.seated and not table.closed]
        if latest := max(lessons, key=lambda table: table.touched, default=None):
            db.sql("UPDATE events SET open_to_phones = 1 WHERE id = ?", self._event(latest.event))

    def add_table(self, table: _OldTable) -> None:
        where = table.where if table.id in self.seated else Where()
        self.db.insert(
            "tables",
            id=table.id,
            uid=table.uid,
            event=self._event(table.event),
            round=where.round,
            table_number=where.table,
            game=table.game_numbers[-1],
            touched=table.touched,
            unrecorded=table.unrecorded,
            closed=table.closed,
        )
        for game in range(1, table.game_numbers[-1] + 1):
            for phone in table.phones:
                self.db.insert("phones", table_id=table.id, game=game, phone=phone, entered=False)

    def add_game(self, game: _OldGame, scores: Sequence[Any], table: _OldTable | None) -> None:
        event, link = self._event(game.event), (game.table if table else None, game.game_at_table)
        where, shown_at = self.places.get(game.id, (Where(), table))
        if shown_at and where.round:
            link = shown_at.id, shown_at.game_numbers[-1]
        self.db.insert(
            "games",
            id=game.id,
            uid=game.uid,
            event=event,
            round=where.round,
            table_number=where.table,
            played=game.played,
            title=game.title,
            removed=game.removed,
            live_table=link[0],
            game_at_table=link[1],
            host=table.host if table and not table.plan else "",
        )
        # When a correction was made is not known, only that it was later than the game.
        made = game.played + game.corrected
        version = self.db.insert(
            "versions", game=game.id, made=made, layout=game.layout, is_correction=game.corrected
        )
        sheets = {}
        names = [str(name) for name, _, _ in scores]
        if len(set(map(name_key, names))) < len(names):  # they differ only in an apostrophe
            names = tell_apart(names)
        for place, (name, (_, total, cells)) in enumerate(zip(names, scores, strict=True)):
            sheets[name] = json.loads(cells) or total
            player = self._player(event, name)
            self.db.insert(
                "results", version=version, place=place, player=player, total=total, cells=cells
            )
        about = {"game": link[1], "layout": json.loads(game.layout)}
        if (
            table
            and table.id in self.seated
            and table.where.round
            and not self._counts(game, table)
        ):
            self.db.sql("UPDATE games SET live_table = NULL WHERE id = ?", game.id)
            notify(self.db, [table.id], "recorded", **about, sheets={})
        elif link[0] and (game.corrected or link != (game.table, game.game_at_table)):
            notify(self.db, [link[0]], "recorded", **about, sheets=sheets)

    def _add_event(self, key: str, games: Sequence[_OldGame], tables: Sequence[_OldTable]) -> None:
        name = games[-1].event if games else tables[-1].event
        self.events[key] = self.db.insert(
            "events",
            uid=_uid("event", key, games[0].uid if games else tables[0].uid),
            name=name,
            wanted_name=name,
            begun=min([*(game.played for game in games), *(table.touched for table in tables)]),
        )
        if planned := [table for table in tables if table.plan]:
            self._add_seating(self.events[key], planned)

    def _add_seating(self, event: int, planned: Sequence[_OldTable]) -> None:
        """Store the event's last seating, and the open tables of rounds that it lacks."""
        last = planned[-1]
        seated = {table.where: table for table in planned if table.plan == last.plan}
        printed = [
            {"where": where, "names": opening["names"], "sheets": opening["printed"]}
            for where, table in seated.items()
            for opening in table.actions[:1]
        ]
        rounds = {where.round for where in seated}
        seated |= {t.where: t for t in planned if not t.closed and t.where.round not in rounds}
        packed = {"title": None, "layout": last.actions[0]["layout"], "tables": printed}
        self.db.sql(
            "UPDATE events SET printed = ?, organiser = ?, ended = ? WHERE id = ?",
            json.dumps(packed),
            last.actions[0]["host"],
            all(table.closed for table in seated.values()),
            event,
        )
        again = _is_played_again(planned, list(seated.values()))
        for where, table in sorted(seated.items(), key=lambda pair: pair[0].order):
            self.seated.add(table.id)
            self._add_seats(event, where, table)
            same = [t for t in planned if (t.plan, t.where) == (table.plan, where)]
            counted = [g for t in same for g in t.games if self._counts(g, t)]
            # A removed game keeps its round too, in case it is restored.
            removed = [g for g in table.games if g.removed and self._event(g.event) == event]
            if table.games or not again:
                self._place_games(table, counted or removed)
        to_come = [seat for table in seated.values() if not table.games for seat in table.seats]
        here = {name_key(seat.name) for seat in to_come if not seat.left}
        for seat in to_come:
            if name_key(seat.name) not in here:
                player = self._player(event, seat.name)
                self.db.sql("UPDATE players SET absent = 1 WHERE ? IN (id, became)", player)

    def _add_seats(self, event: int, where: Where, table: _OldTable) -> None:
        place = {"event": event, "round": where.round, "table_number": where.table}
        if not table.actions[0]["names"]:
            self.db.insert("seats", **place)
            return
        for seat in table.seats:
            player = self._player(event, seat.name)
            if name_key(seat.first_name) != name_key(seat.name):
                player = self.db.insert("players", event=event, name=seat.first_name, became=player)
            self.db.insert("seats", **place, player=player, late=seat.late)

    def _place_games(self, table: _OldTable, games: Sequence[_OldGame]) -> None:
        """Give games the table's place. If a round's table has several, none gets it: only the
        user can know which is right."""
        if not table.where.round:
            self.places |= {game.id: (table.where, table) for game in games if game in table.games}
        elif len(games) == 1 and not table.unrecorded:
            self.places[games[0].id] = table.where, table

    @staticmethod
    def _counts(game: _OldGame, table: _OldTable) -> bool:
        """Whether the game still counts in its table's event."""
        return not game.removed and name_key(game.event) == name_key(table.event)

    def _event(self, name: str) -> int | None:
        return self.events.get(name_key(name))

    def _player(self, event: int | None, name: str) -> int:
        """The player's row, under the name as it was last spelt."""
        key = event, name_key(name)
        if key not in self.players:
            self.players[key] = self.db.insert("players", event=event, name=name)
        self.db.sql("UPDATE players SET name = ? WHERE id = ?", name, self.players[key])
        return self.players[key]


def _is_played_again(planned: Sequence[_OldTable], seated: Sequence[_OldTable]) -> bool:
    """Whether the seating had been played to its end before, and these tables have begun anew.

    Then the earlier games are another lesson's, and must not fill the tables that are to come.
    """
    ids = {table.id for table in seated}
    played = {(table.plan, table.where) for table in planned if table.games and table.id not in ids}
    was_finished = all((table.plan, table.where) in played for table in seated)
    return was_finished and any(table.games or table.has_entries for table in seated)


def _moves_host(action: dict[str, Any]) -> bool:
    return bool(action.get("host") and action.get("phone") and action.get("allowed", True))


def _uid(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:32]
