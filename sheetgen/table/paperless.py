"""A game without paper: dealing its sheets, and each player's move."""

from collections.abc import Sequence
from dataclasses import replace

from sheetgen.errors import IllegalMove
from sheetgen.game import COLUMNS, MAX_PLAYERS, Choice, Game, Move, Stay, Strike, Write
from sheetgen.game.turn import begun
from sheetgen.history.table_log import Action
from sheetgen.locales import msg
from sheetgen.sets import arrange
from sheetgen.table.state import Paperless, Table
from sheetgen.table.taps import Appliers, Deciders, Tap, act


def rolled(table: Table, faces: Sequence[int]) -> Table:
    """The game after a turn's first throw. The first throw of a game deals the sheets."""
    table = table if table.play.game else replace(table, sheets=_dealt(table))
    return with_game(table, _game(table).roll(faces))


def _dealt(table: Table) -> Paperless:
    """Each rematch moves the sheets on by one player."""
    if not (first := table.next_active):
        raise IllegalMove(msg("web.no.players"))
    blank = arrange(table.layout).sheets
    sheets = [
        replace(blank[index % MAX_PLAYERS], player=seat.name)
        for index, seat in enumerate(table.seats.present, table.game_number - 1)
    ]
    lineup = tuple(seat.id for seat in table.seats.present)
    return Paperless(Game.start(sheets, lineup.index(first.id)), lineup)


def with_game(table: Table, game: Game) -> Table:
    return replace(table, sheets=replace(table.play, game=game))


def decided(table: Table, index: int, choice: Choice, after: Game) -> Table:
    """Go on to the game ``after`` a player's choice, and keep the choice for their review."""
    decisions = (*table.play.decisions, (_game(table), index, choice))
    return replace(table, sheets=replace(table.play, game=after, decisions=decisions))


def kept(table: Table) -> Table:
    """The table after the thrower has kept the dice."""
    game = _game(table)
    table = decided(table, game.active, Stay(), game.stay())
    return replace(table, dice=table.dice.with_turn(begun(table.dice.turn).stay()))


def decide_move(tap: Tap) -> Action:
    tap.require_right_to(tap.seat)
    if tap.late:
        raise IllegalMove(msg("web.no.dice_changed"))
    do = tap.form.text("do")
    if do == "strike" and "colour" in tap.form:
        raise IllegalMove(msg("web.no.strike_or_write"))
    chosen = {"colours": tap.form.texts("colour")[: COLUMNS + 1]} if do == "write" else {}
    return act(do, seat=tap.seat.id, **chosen)


def apply_write(table: Table, seat: int, colours: Sequence[str]) -> Table:
    """A thrower who writes has thereby kept the dice."""
    turn = table.dice.turn
    if turn and turn.seat == seat and not turn.standing:
        table = kept(table)
    return _moved(table, seat, Write(tuple(colours)))


def apply_strike(table: Table, seat: int) -> Table:
    return _moved(table, seat, Strike())


def apply_take_back(table: Table, seat: int) -> Table:
    """A finished game does not reopen once one of its players has gone home."""
    game = _game(table).take_back(_index(table, seat))
    for index, other in enumerate(table.play.lineup):
        if table.seats[other].left and index in game.seats:
            raise IllegalMove(msg("game.over"))
    return with_game(table, game)


def _moved(table: Table, seat: int, move: Move) -> Table:
    index = _index(table, seat)
    return decided(table, index, move, _game(table).move(index, move))


def _game(table: Table) -> Game:
    if table.play.game is None:
        raise IllegalMove(msg("game.not_thrown"))
    return table.play.game


def _index(table: Table, seat: int) -> int:
    if seat not in table.play.lineup:
        raise IllegalMove(msg("game.no_such_seat"))
    return table.play.lineup.index(seat)


TAPS: Deciders = {"write": decide_move, "strike": decide_move, "take_back": decide_move}
ACTIONS: Appliers = {"write": apply_write, "strike": apply_strike, "take_back": apply_take_back}
