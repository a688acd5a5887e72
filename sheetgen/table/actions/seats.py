"""Who sits where, and on which phone."""

from collections.abc import Sequence
from dataclasses import replace

from sheetgen.errors import BadInput, refuse
from sheetgen.files.names import name_key
from sheetgen.locales import msg
from sheetgen.table.state import Seat, Table

_ASKS_SHOWN = 6


def names_taken(table: Table) -> set[str]:
    """Of those who are here, and of those who have left but still count in this game."""
    counted = (s for s in table.seats if not s.left or s.done or s.id in table.lineup)
    return {name_key(seat.name) for seat in counted}


def sit(
    table: Table, names: Sequence[str], phone: str | None = None, opponent: str | None = None
) -> Table:
    if len(table.present) + len(names) > table.most_seats:
        raise BadInput(msg("web.no.seat_free", most=table.most_seats))
    taken = names_taken(table)
    refuse(msg("web.no.name_taken", name=name) for name in names if name_key(name) in taken)
    new = (Seat(n, name, phone, opponent) for n, name in enumerate(names, len(table.seats)))
    return replace(table, seats=(*table.seats, *new))


def assign(table: Table, seat: int, phone: str | None, host: bool = False) -> Table:
    """Give a seat to a phone, or free it. With ``host``, that office goes with it."""
    table = replace(table, host=phone) if host and phone else table
    return dismiss(table.with_seat(seat, phone=phone), seat)


def ask(table: Table, seat: int, phone: str) -> Table:
    """A phone's wish for a taken seat replaces its earlier one, and any other for that seat."""
    others = [wish for wish in table.asks if wish[0] != phone and wish[1] != seat]
    return replace(table, asks=(*others, (phone, seat))[-_ASKS_SHOWN:])


def dismiss(table: Table, seat: int) -> Table:
    return replace(table, asks=tuple(wish for wish in table.asks if wish[1] != seat))


def remove(table: Table, seat: int) -> Table:
    """Somebody who leaves after the game stays in its ranking."""
    if table.game and seat in table.lineup and not table.game.over:
        table = replace(table, game=table.game.remove(table.lineup.index(seat)))
    table = table.with_turn(table.turn.left_by(seat)) if table.turn else table
    done = table.seats[seat].done and table.ranked
    return dismiss(table.with_seat(seat, left=True, done=done), seat)


def host(table: Table, phone: str) -> Table:
    return replace(table, host=phone)
