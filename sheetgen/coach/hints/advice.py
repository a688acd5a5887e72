"""A hint: the best choice for a sheet and a throw, and what every other choice costs."""

from dataclasses import dataclass

from sheetgen.coach.hints.choices import SLIGHT, as_instruction, as_subject
from sheetgen.coach.hints.reasons import beaten_by, ending_reason, move_reason, reroll_reason
from sheetgen.coach.players.position import TIE, Position, move_of, position_of, rerolls_left
from sheetgen.coach.players.roster import strategy, usual
from sheetgen.coach.words import decimal
from sheetgen.game import Choice, Game, Move, Reroll, Stay
from sheetgen.locales import Message, msg


@dataclass(frozen=True)
class Alternative:
    """Another choice, the points that it loses against the best, and a sentence that says so."""

    choice: Move | Reroll
    cost: float
    message: Message


@dataclass(frozen=True)
class Advice:
    reroll: bool | None  # None where the seat has no reroll to decide on
    move: Move  # the best one for the dice as they lie
    others: tuple[Alternative, ...]  # cheapest first; a move's cost includes keeping the dice
    exact: bool  # whether the costs are exact, which they are only in a solo game
    headline: Message
    reason: Message | None

    @property
    def best(self) -> Move | Reroll:
        return Reroll() if self.reroll else self.move

    @property
    def accuracy(self) -> Message:
        return msg("coach.exact" if self.exact else "coach.estimate")

    def messages(self, others: int | None = None) -> tuple[Message, ...]:
        """All sentences in reading order. ``others`` limits how many other choices are named."""
        why = [self.reason] if self.reason else []
        costs = [other.message for other in self.others[:others]]
        return (self.headline, *why, *costs, *([self.accuracy] if costs else []))


def advise(game: Game, seat: int, *, table_size: int = 1) -> Advice:
    """The hint for a seat, from the sheets as they were when the turn began.

    ``table_size`` is the number of players, if ``game`` holds only this player's own sheet.
    """
    position, place = position_of(game, seat)
    left, exact = rerolls_left(game, seat), position.seats == table_size == 1
    coach = strategy("racer", game.layout, position.seats)
    if position.seats == 1 and not exact:
        coach = usual(game.layout, table_size)

    options = position.options(place)
    moves = [move_of(game.before[seat], written) for written in options.written]
    move = moves[coach.choose(position, place, options)[0]]
    gain = float(coach.reroll_gain(position, left)[0]) if left else 0.0
    reroll = gain > TIE if left else None

    costs: dict[Move | Reroll, float] = {Reroll(): max(-gain, 0.0)} if left else {}
    for other, cost in zip(moves, coach.costs(position, place, options), strict=True):
        costs[other] = max(float(cost), 0.0) + max(gain, 0.0)
    best = Reroll() if reroll else move
    del costs[best]
    best_loses = beaten_by(game, seat, position, best)
    others = []
    for choice, cost in sorted(costs.items(), key=lambda item: item[1]):
        winner = None if best_loses else beaten_by(game, seat, position, choice)
        sentence = _cost_sentence(as_subject(game, seat, choice), cost, exact, winner)
        others.append(Alternative(choice, cost, sentence))
    reason = _reason(game, seat, position, reroll, move)
    return Advice(reroll, move, tuple(others), exact, _headline(game, seat, reroll, move), reason)


def _cost_sentence(choice: Message, cost: float, exact: bool, winner: str | None) -> Message:
    """What the choice costs. If it lets ``winner`` win, say so: the points alone may look small."""
    if cost < SLIGHT:
        return msg("coach.cost.none", choice=choice)
    key = "coach.cost.exact" if exact else "coach.cost.estimate"
    sentence = msg(key, choice=choice, points=decimal(cost))
    return msg("coach.cost.loses", cost=sentence, name=winner) if winner else sentence


def _headline(game: Game, seat: int, reroll: bool | None, move: Move) -> Message:
    best: Choice = Reroll() if reroll else move
    told = as_instruction(game, seat, best)
    if reroll is False:
        return msg("coach.do.both", first=as_instruction(game, seat, Stay()), then=told)
    if not game.standing and seat != game.active:
        return msg("coach.do.if_standing", then=told)
    return told


def _reason(
    game: Game, seat: int, position: Position, reroll: bool | None, move: Move
) -> Message | None:
    throwing = None
    if reroll is not None:
        throwing = reroll_reason(position, rerolls_left(game, seat), reroll)
    if reroll:
        return throwing
    return ending_reason(game, seat, position, move) or throwing or move_reason(game, seat, move)
