"""Players: a person has one row in each event, and one for all games outside any event.

A rename gives the person a new row, and leaves the old one pointing at it. So sheets that were
printed with the old name still find their player, and joining two players can be undone.
"""

import time
from typing import NamedTuple

from sheetgen.errors import BadInput
from sheetgen.files.names import clean_name, name_key
from sheetgen.files.text import excerpt
from sheetgen.history.notices import notify
from sheetgen.history.past_game import Event, PastGame
from sheetgen.history.seating import Where
from sheetgen.history.store import Player, Store
from sheetgen.locales import msg


class Join(NamedTuple):
    """Two players that a rename has made into one."""

    id: int
    old: str
    new: str


def find_player(store: Store, event: Event | None, name: str) -> Player | None:
    rows = store.sql(
        "SELECT id, name FROM players WHERE event IS ? AND became IS NULL AND name_key(name) = ?",
        event and event.id,
        name_key(name),
    )
    return Player(*rows[0]) if rows else None


def enrol(store: Store, event: Event | None, name: str) -> int:
    """The id of the player with this name, who is added if need be."""
    if player := find_player(store, event, name):
        return player.id
    return store.insert("players", event=event and event.id, name=name)


def games_with(store: Store, event: Event | None, name: str) -> list[PastGame]:
    """The event's games in which this player has a result, the removed ones too."""
    return [game for game in store.games("event IS ?", event and event.id) if game.find(name)]


def would_join(store: Store, event: Event | None, old: str, new: str) -> str | None:
    """The other player whom this rename would make into one with ``old``.

    It refuses an unknown player, and two who have played against each other.
    """
    if not _is_in_use(store, event, old):
        key = "history.rename.unknown_in" if event else "history.rename.unknown"
        raise BadInput(msg(key, name=excerpt(old), event=event and event.name))
    other = find_player(store, event, new := clean_name(new))
    if not other or name_key(old) == name_key(new) or not _is_in_use(store, event, new):
        return None
    if met := [g for g in games_with(store, event, old) if g.find(new) and not g.removed]:
        raise BadInput(msg("history.rename.met", old=old, new=other.name, number=met[0].number))
    return other.name


def rename(store: Store, event: Event | None, old: str, new: str) -> bool:
    """Rename a player in every game and seat of the event. Says whether it joined two."""
    with store.transaction():
        joins, new = bool(would_join(store, event, old, new)), clean_name(new)
        player, tables = enrol(store, event, old), _open_tables_with(store, event, old)
        target = enrol(store, event, new)
        store.sql("UPDATE players SET name = ? WHERE id = ?", new, target)
        if target != player:
            joined = time.time() if joins else None
            store.sql(
                "UPDATE players SET became = ?, joined = ? WHERE id = ?", target, joined, player
            )
        notify(store, tables, "renamed", old=old, new=new)
        return joins


def joins(store: Store, event: Event | None) -> list[Join]:
    """The joins that can be undone, the latest first."""
    rows = store.sql(
        "SELECT id, name FROM players WHERE event IS ? AND joined NOTNULL ORDER BY joined DESC",
        event and event.id,
    )
    return [Join(id, name, store.player(id).name) for id, name in rows]


def separate(store: Store, event: Event | None, id: int) -> Join:
    """Undo a join. Games that were recorded since then stay with the new name."""
    with store.transaction():
        join = next((join for join in joins(store, event) if join.id == id), None)
        if join is None:
            raise BadInput(msg("history.rename.not_joined"))
        if _is_in_use(store, event, join.old):
            raise BadInput(msg("history.rename.taken_again", name=join.old))
        store.sql("UPDATE players SET became = ? WHERE id = ?", id, enrol(store, event, join.old))
        store.sql("UPDATE players SET became = NULL, joined = NULL WHERE id = ?", id)
        tables = _open_tables_with(store, event, join.old)
        notify(store, tables, "renamed", old=join.new, new=join.old)
        return join


def _is_in_use(store: Store, event: Event | None, name: str) -> bool:
    """Whether a game or a seat has this name. A corrected typo still has a row, but no use."""
    seating = store.seating(event)
    seated = map(name_key, seating.pupils if seating else ())
    return name_key(name) in seated or bool(games_with(store, event, name))


def _open_tables_with(store: Store, event: Event | None, name: str) -> set[int]:
    """The served tables at which this player has played, or is to play."""
    tables = {game.live_table for game in games_with(store, event, name) if game.live_table}
    if event and (seating := store.seating(event)):
        query = "SELECT id, round, table_number FROM tables WHERE event = ?"
        for id, *where in store.sql(query, event.id):
            if name_key(name) in map(name_key, seating.tables.get(Where(*where), ())):
                tables.add(id)
    return tables
