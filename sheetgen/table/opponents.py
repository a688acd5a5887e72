"""The computer's players: who is due, and what they do."""

from sheetgen.errors import needs_extra
from sheetgen.game import Write
from sheetgen.history.table_log import Action
from sheetgen.table.dice import throwing
from sheetgen.table.state import Seat, Table
from sheetgen.table.taps import act

# An opponent has one name in every language, so that its record stays in one piece.
NAMES = {"easy": "Robo Pip", "medium": "Robo Dot", "hard": "Robo Ace"}

# Seconds. The first leaves time to take a move back, and the second to look at the dice.
_BEFORE_THROW, _BEFORE_DECISION = 2.5, 1.5


def due(table: Table) -> tuple[Seat, float] | None:
    """The opponent who is to act now, and the pause before that."""
    if not table.play.game or table.play.game.over:
        return None
    seats: tuple[Seat | None, ...]
    if not table.dice.standing:
        seats, pause = (table.active,), _BEFORE_DECISION
    elif table.waiting_for:
        seats, pause = table.waiting_for, 0
    else:
        seats, pause = (table.next_active,), _BEFORE_THROW
    return next(((s, 0 if table.quick else pause) for s in seats if s and s.opponent), None)


@needs_extra("coach")
def decide(table: Table, seat: Seat) -> Action:
    from sheetgen import coach

    game, strength = table.play.game, seat.opponent
    if not (game and strength and game.waiting_for):
        return throwing(table, again=False)
    if not game.standing:
        return throwing(table, again=True) if coach.wants_reroll(strength, game) else act("keep")
    move = coach.choose_move(strength, game, table.play.lineup.index(seat.id))
    if isinstance(move, Write):
        return act("write", seat=seat.id, colours=list(move.colours))
    return act("strike", seat=seat.id)
