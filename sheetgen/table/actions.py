"""What each stored action does to a table. A table is its actions, played in order.

An action is a JSON object: ``do`` is a name in ``_STEPS``, and the other keys are the arguments.
Both are part of the store's format. Throws carry their faces, and opponents' moves are stored like
anybody's, so playing them again needs neither chance nor the coach.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from sheetgen.errors import BadInput, IllegalMove, refuse
from sheetgen.files.names import name_key
from sheetgen.game import (
    COLUMNS,
    MAX_PLAYERS,
    OPEN_ROW,
    Cell,
    Choice,
    Game,
    Layout,
    Move,
    Reroll,
    Stay,
    Strike,
    Turn,
    Write,
    chance,
    falling,
)
from sheetgen.game.layout import FACES
from sheetgen.game.turn import begun
from sheetgen.history.store import Action, unpack_layout
from sheetgen.locales import msg
from sheetgen.sets import arrange
from sheetgen.table import keypad
from sheetgen.table.state import Seat, Table

_THROWS_KEPT = 300  # more than any game has
_ASKS_SHOWN = 6


def act(do: str, **arguments: Any) -> Action:
    return {"do": do, **arguments}


def throwing(table: Table, again: bool) -> Action:
    """A throw, or a reroll, with fresh faces for the dice that are not locked."""
    dice = len(table.turn.throw.unlocked) if again and table.turn else COLUMNS
    faces = list(islice(falling(chance()), dice))
    return act("reroll" if again else "throw", faces=faces)


def opened(action: Action) -> Table:
    layout = unpack_layout(action["layout"])
    return Table(action["number"], action["paperless"], layout, action["host"])


def applied(table: Table, action: Action) -> Table:
    """The table after the action. One that the rules forbid raises."""
    arguments = dict(action)
    table = _STEPS[arguments.pop("do")](table, **arguments)
    if not table.ranked and table.present and all(seat.done for seat in table.present):
        return replace(table, ranked=True)
    return table


def replayed(actions: Sequence[Action]) -> Table:
    table = opened(actions[0])
    for action in actions[1:]:
        table = applied(table, action)
    return table


def _changed(table: Table, seat: int, **changes: Any) -> Table:
    seats = (*table.seats[:seat], replace(table.seats[seat], **changes), *table.seats[seat + 1 :])
    return replace(table, seats=seats)


# Seats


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
    return dismiss(_changed(table, seat, phone=phone), seat)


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
    table = _with_turn(table, table.turn.left_by(seat)) if table.turn else table
    done = table.seats[seat].done and table.ranked
    return dismiss(_changed(table, seat, left=True, done=done), seat)


def host(table: Table, phone: str) -> Table:
    return replace(table, host=phone)


# The table


def settings(table: Table, layout: dict[str, Any], hints: bool, quick: bool) -> Table:
    return replace(_with_layout(table, unpack_layout(layout)), hints=hints, quick=quick)


def _with_layout(table: Table, layout: Layout) -> Table:
    """On paper the rerolls may change at any time, and the numbers until they are tallied."""
    if layout == table.layout:
        return table
    renumbered = replace(layout, rerolls=table.layout.rerolls) != table.layout
    recoloured = table.throws and layout.colours != table.layout.colours
    if table.game or recoloured or (renumbered and table.layout_fixed):
        raise IllegalMove(msg("web.no.layout_fixed"))
    return replace(table, layout=layout)


def rematch(table: Table) -> Table:
    return replace(
        table,
        seats=tuple(replace(seat, cells=(), doubts=(), done=False) for seat in table.seats),
        round=table.round + 1,
        earlier=(*table.earlier, table.result) if table.result else table.earlier,
        moment=table.moment + 1,
        throws=(),
        ranked=False,
        game=None,
        lineup=(),
        decisions=(),
    )


def close(table: Table) -> Table:
    return replace(table, closed=True)


# The dice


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
    return _with_turn(table, begun(table.turn).stay())


def _with_turn(table: Table, turn: Turn) -> Table:
    return replace(table, throws=(*table.throws[:-1], turn))


def _decided(table: Table, index: int, choice: Choice, after: Game) -> Table:
    return replace(table, game=after, decisions=(*table.decisions, (_game(table), index, choice)))


def _thrown(table: Table, turn: Turn, faces: Sequence[int]) -> Table:
    new = Counter(faces)
    return replace(
        table,
        throws=(*table.throws, turn)[-_THROWS_KEPT:],
        face_counts=tuple(n + new[face] for face, n in zip(FACES, table.face_counts, strict=True)),
        moment=table.moment + 1,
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


# Moves without paper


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


# The tally of a paper game


def cell(table: Table, seat: int, row: int, column: int, value: Cell) -> Table:
    own, place = table.seats[seat], (row, column)
    if value not in keypad.allowed(table, own, place):
        raise IllegalMove(msg("web.no.not_in_cell").at(row=row + 1, cell=column + 1))
    cells = keypad.with_cell(table.tally(own), place, value)
    doubts = tuple(doubt for doubt in own.doubts if doubt != place)
    if set(cells) == {OPEN_ROW}:
        return _changed(table, seat, cells=(), doubts=doubts, done=False)
    return _changed(table, seat, cells=cells, doubts=doubts)


def photo(
    table: Table,
    seat: int,
    layout: dict[str, Any],
    cells: Sequence[Sequence[Cell]],
    doubts: Sequence[Sequence[int]],
) -> Table:
    """A sheet as it was read. The first one of a game tells the table its numbers."""
    table, printed = clear(table, seat), unpack_layout(layout)
    if (printed.rows, printed.bonus) != (table.layout.rows, table.layout.bonus):
        if table.layout_fixed:
            raise BadInput(msg("web.no.other_layout"))
        ours = replace(table.layout, name=printed.name, rows=printed.rows, bonus=printed.bonus)
        table = replace(table, layout=ours)
    if set(rows := tuple(map(tuple, cells))) == {OPEN_ROW} and not doubts:
        raise BadInput(msg("web.no.empty_sheet"))
    return _changed(table, seat, cells=rows, doubts=tuple(map(tuple, doubts)))


def clear(table: Table, seat: int) -> Table:
    return _changed(table, seat, cells=(), doubts=(), done=False)


def done(table: Table, seat: int) -> Table:
    own = table.seats[seat]
    if own.doubts:
        raise IllegalMove(msg("web.tally.doubts", count=len(own.doubts)))
    if not own.cells:
        raise IllegalMove(msg("web.no.empty_sheet"))
    refuse(keypad.faults(table, own))
    return _changed(table, seat, done=True)


# These names are stored. None may change or go, whatever its function is called.
_STEPS: dict[str, Callable[..., Table]] = {
    "sit": sit,
    "assign": assign,
    "ask": ask,
    "dismiss": dismiss,
    "remove": remove,
    "host": host,
    "settings": settings,
    "rematch": rematch,
    "close": close,
    "throw": throw,
    "reroll": reroll,
    "keep": keep,
    "write": write,
    "strike": strike,
    "take_back": take_back,
    "cell": cell,
    "photo": photo,
    "clear": clear,
    "done": done,
}
