"""Who sits where, and on which phone."""

from collections.abc import Sequence
from dataclasses import replace

from sheetgen.errors import BadInput, refuse
from sheetgen.files.names import name_key
from sheetgen.game import Result, Sheet
from sheetgen.locales import msg
from sheetgen.table.state import Answer, Seat, Table

_ASKS_SHOWN = 6


def names_taken(table: Table) -> set[str]:
    """Of those who are here, and of those who have left but still count in this game."""
    counted = (s for s in table.seats if not s.left or s.done or s.id in table.lineup)
    return {name_key(seat.name) for seat in counted}


def sit(
    table: Table,
    names: Sequence[str],
    phone: str | None = None,
    opponent: str | None = None,
    back: Sequence[int] = (),
) -> Table:
    """``back`` are seats that had been left."""
    if len(table.present) + len(names) + len(back) > table.most_seats:
        raise BadInput(msg("web.no.seat_free", most=table.most_seats))
    taken = names_taken(table)
    refuse(msg("web.no.name_taken", name=name) for name in names if name_key(name) in taken)
    for id in back:
        table = _returned(table, table.seats[id], phone)
    table = _without_answers(table, phone)
    came_in = table.turn_number if table.present else 0
    numbered = enumerate(names, len(table.seats))
    new = [Seat(id, name, phone, opponent, came_in=came_in) for id, name in numbered]
    return replace(table, seats=(*table.seats, *new), order=(*table.order, *(s.id for s in new)))


def _returned(table: Table, seat: Seat, phone: str | None) -> Table:
    """Without paper, whoever has missed a turn waits for the next game."""
    if table.game and seat.id in table.lineup and seat.left_in == table.turn_number:
        gone = table.game.gone - {table.lineup.index(seat.id)}
        table = replace(table, game=replace(table.game, gone=gone))
    came_in = seat.came_in if seat.left_in == table.turn_number else table.turn_number
    return table.with_seat(seat, left=False, came_in=came_in, phone=phone or seat.phone)


def remove(table: Table, seat: int, played: bool = True) -> Table:
    """Somebody who ``played`` and leaves after the game stays in its ranking."""
    own, game = table.seats[seat], table.game
    left_in = own.left_in if game and not table.sheet(own) else table.turn_number
    if game and table.sheet(own) and not game.over:
        table = replace(table, game=game.remove(table.lineup.index(seat)))
    table = table.with_turn(table.turn.left_by(seat)) if table.turn else table
    stays = played and own.done and seat in table.ranked
    table = replace(table, ranked=table.ranked if stays else table.ranked - {seat})
    return dismiss(table.with_seat(own, left=True, left_in=left_in, done=stays), seat)


def rename(table: Table, seat: int, name: str) -> Table:
    """The name is corrected in the table's earlier games too."""
    old = table.seats[seat].name

    def renamed(sheets: tuple[Sheet, ...]) -> tuple[Sheet, ...]:
        return tuple(replace(s, player=name) if s.player == old else s for s in sheets)

    def reranked(result: Result) -> Result:
        players = (replace(p, name=name) if p.name == old else p for p in result.players)
        return replace(result, players=tuple(players))

    game = table.game and replace(
        table.game, sheets=renamed(table.game.sheets), before=renamed(table.game.before)
    )
    earlier = tuple(result and reranked(result) for result in table.earlier)
    table = replace(table, game=game, earlier=earlier, printed=renamed(table.printed))
    return table.with_seat(table.seats[seat], name=name)


def reorder(table: Table, order: Sequence[int]) -> Table:
    return replace(table, order=tuple(order))


def assign(table: Table, seat: int, phone: str | None, host: bool = False) -> Table:
    """Give a seat to a phone, or free it. With ``host``, that office goes with it."""
    table = replace(table, host=phone) if host and phone else table
    table = _without_answers(table, phone, table.seats[seat].phone)
    return dismiss(table.with_seat(table.seats[seat], phone=phone), seat)


def _without_answers(table: Table, *phones: str | None) -> Table:
    """What a phone was told is out of date when it gets a seat, or loses one."""
    return replace(table, answers=tuple(a for a in table.answers if a.phone not in phones))


def ask(table: Table, seat: int, phone: str) -> Table:
    """A phone's wish for a taken seat replaces its earlier one, and any other for that seat."""
    others = [wish for wish in table.asks if wish[0] != phone and wish[1] != seat]
    return replace(withdraw(table, phone), asks=(*others, (phone, seat))[-_ASKS_SHOWN:])


def answer(table: Table, seat: int, phone: str, allowed: bool, host: bool = False) -> Table:
    table = assign(table, seat, phone, host) if allowed else dismiss(table, seat)
    return replace(table, answers=(*table.answers, Answer(phone, seat, allowed))[-_ASKS_SHOWN:])


def dismiss(table: Table, seat: int) -> Table:
    return replace(table, asks=tuple(wish for wish in table.asks if wish[1] != seat))


def withdraw(table: Table, phone: str) -> Table:
    """The phone no longer asks for a seat, or has read its answer."""
    asks = tuple(wish for wish in table.asks if wish[0] != phone)
    return _without_answers(replace(table, asks=asks), phone)


def host(table: Table, phone: str) -> Table:
    return replace(table, host=phone)
