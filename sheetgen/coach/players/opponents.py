"""Computer opponents for a ``Game``. They see the dice, and the sheets as the turn began."""

from sheetgen.coach.players.position import move_of, position_of, rerolls_left
from sheetgen.coach.players.roster import strategy
from sheetgen.game import Game, Move


def wants_reroll(strength: str, game: Game) -> bool:
    """Whether the active seat throws again. Never when the dice stand."""
    if not (left := rerolls_left(game, game.active)):
        return False
    position, _ = position_of(game, game.active)
    return bool(strategy(strength, game.layout, position.seats).rerolls(position, left)[0])


def choose_move(strength: str, game: Game, seat: int) -> Move:
    """What the seat writes or strikes with the dice as they lie."""
    position, place = position_of(game, seat)
    options = position.options(place)
    (chosen,) = strategy(strength, game.layout, position.seats).choose(position, place, options)
    return move_of(game.before[seat], options.written[chosen])
