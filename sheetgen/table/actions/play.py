"""Throws and, without paper, moves."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from sheetgen.errors import IllegalMove
from sheetgen.game import (
    MAX_PLAYERS,
    Choice,
    Game,
    Move,
    Reroll,
    Stay,
    Strike,
    Turn,
    Write,
)
from sheetgen.game.layout import FACES
from sheetgen.game.turn import begun
from sheetgen.locales import msg
from sheetgen.sets import arrange
from sheetgen.table.state import Table

_THROWS_KEPT = 300  # more than any game has


def throw(table: Table, faces: Sequence[int]) -> Table:
    """A turn's first throw. The first of a round deals the sheets."""
    seat = table.next_active
    turn = Turn.after(table.turn, seat.id if seat else None, table.layout, faces)
    if table.paperless:
        table = table if table.game else _dealt(table)
        table = replace(table, game=_game(table).roll(faces))
    return _thrown(table, turn, faces)


def reroll(table: Table, faces: Sequence[int]) -> Table:
    """``faces`` are those of the dice that were not locked."""
    if game := table.game:
        table = _decided(table, game.active, Reroll(), game.reroll(faces))
    return _thrown(table, begun(table.turn).reroll(faces), faces)


def keep(table: Table) -> Table:
    if game := table.game:
        table = _decided(table, game.active, Stay(), game.stay())
    return table.with_turn(begun(table.turn).stay())


def _decided(table: Table, index: int, choice: Choice, after: Game) -> Table:
    return replace(table, game=after, decisions=(*table.decisions, (_game(table), index, choice)))


def _thrown(table: Table, turn: Turn, faces: Sequence[int]) -> Table:
    new = Counter(faces)
    return replace(
        table,
        throws=(*table.throws, turn)[-_THROWS_KEPT:],
        face_counts=tuple(n + new[face] for face, n in zip(FACES, table.face_counts, strict=True)),
        moment=table.moment + 1,
        answers=tuple(answer for answer in table.answers if not answer.allowed),
    )


def _dealt(table: Table) -> Table:
    """Each round moves the sheets on by one."""
    if not (first := table.next_active):
        raise IllegalMove(msg("web.no.players"))
    blank = arrange(table.layout).sheets
    sheets = [
        replace(blank[index % MAX_PLAYERS], player=seat.name)
        for index, seat in enumerate(table.present, table.round - 1)
    ]
    lineup = tuple(seat.id for seat in table.present)
    return replace(table, game=Game.start(sheets, lineup.index(first.id)), lineup=lineup)


def write(table: Table, seat: int, colours: Sequence[str]) -> Table:
    return _moved(table, seat, Write(tuple(colours)))


def strike(table: Table, seat: int) -> Table:
    return _moved(table, seat, Strike())


def take_back(table: Table, seat: int) -> Table:
    game = _game(table).take_back(_index(table, seat))
    for index, other in enumerate(table.lineup):  # who left when the game was over
        if table.seats[other].left and index in game.seats:
            raise IllegalMove(msg("game.over"))
    return replace(table, game=game)


def _moved(table: Table, seat: int, move: Move) -> Table:
    index = _index(table, seat)
    return _decided(table, index, move, _game(table).move(index, move))


def _game(table: Table) -> Game:
    if table.game is None:
        raise IllegalMove(msg("game.not_thrown"))
    return table.game


def _index(table: Table, seat: int) -> int:
    if seat not in table.lineup:
        raise IllegalMove(msg("game.no_such_seat"))
    return table.lineup.index(seat)
