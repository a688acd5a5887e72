"""Why the best choice is the best, in one sentence. Each is said only where it is true."""

from sheetgen.coach.players.opponents import choose_move
from sheetgen.coach.players.position import Position, faces_of
from sheetgen.coach.players.roster import usual
from sheetgen.coach.solver.states import finished_state
from sheetgen.coach.words import listed
from sheetgen.game import Choice, Game, Move, Strike, Write
from sheetgen.game.colours import colour_name
from sheetgen.locales import Message, msg


def reroll_reason(position: Position, rerolls_left: int, reroll: bool) -> Message | None:
    """Why to throw again, or why to stay with dice that could be better."""
    if position.seats > 1:
        for_oneself = usual(position.layout, position.seats).rerolls(position, rerolls_left)[0]
        if for_oneself != reroll:
            return msg("coach.why.good_for_others" if reroll else "coach.why.poor_for_others")
    return msg("coach.why.better_throw") if reroll else None


def ending_reason(game: Game, seat: int, position: Position, move: Move) -> Message | None:
    """Why to end the game or not to, or to take what there is before somebody else ends it."""
    can_end = [
        other
        for place, other in enumerate(game.seats)
        if (position.options(place).after == finished_state(game.layout)).any()
    ]
    if position.seats == 1 or not can_end:
        return None
    leader, highest = _leader(game, seat, position)
    after = game.before[seat].play(faces_of(game), move)
    if after.finished and after.total > highest[leader]:
        return msg("coach.why.end_and_win")
    if can_end == [seat] and not after.finished and highest[seat] < highest[leader]:
        return msg("coach.why.ending_loses", name=game.before[leader].name)
    enders = [game.before[other].name for other in can_end if other != seat]
    if enders and after.total == highest[seat] and isinstance(move, Write):
        return msg("coach.why.last_turn", name=enders[0])
    return None


def beaten_by(game: Game, seat: int, position: Position, choice: Choice) -> str | None:
    """The rival who can have more points with these dice, if this choice ends the game."""
    if position.seats == 1 or not isinstance(choice, Move):
        return None
    after = game.before[seat].play(faces_of(game), choice)
    if not after.finished:
        return None
    leader, highest = _leader(game, seat, position)
    return game.before[leader].name if highest[leader] > after.total else None


def _leader(game: Game, seat: int, position: Position) -> tuple[int, dict[int, int]]:
    """The rival who can have most points after this turn, and how many each seat can have."""
    highest = {
        other: int(position.highest_score(place)[0]) for place, other in enumerate(game.seats)
    }
    return max((other for other in game.seats if other != seat), key=highest.__getitem__), highest


def move_reason(game: Game, seat: int, move: Move) -> Message | None:
    """Why to leave dice that fit, or to take dice that one would leave when playing alone."""
    writable = game.before[seat].writable(faces_of(game))
    if isinstance(move, Strike):
        return msg("coach.why.not_worth_it" if writable else "coach.why.nothing_fits")
    alone = choose_move("patient", game, seat)
    if len(move.colours) > (len(alone.colours) if isinstance(alone, Write) else 1):
        return msg("coach.why.take_now")
    if left := [colour_name(colour) for colour in writable if colour not in move.colours]:
        return msg("coach.why.wait", colours=listed(left))
    return None
