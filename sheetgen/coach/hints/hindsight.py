"""What the decisions of a game cost, judged by what the player could know at the time."""

from collections.abc import Iterable
from dataclasses import dataclass

from sheetgen.coach.hints.advice import advise
from sheetgen.coach.hints.choices import SLIGHT, as_subject
from sheetgen.coach.players.position import faces_of, rerolls_left
from sheetgen.coach.words import decimal
from sheetgen.errors import IllegalMove
from sheetgen.game import Choice, Decision, Game, Reroll, Stay, Write
from sheetgen.game.turn import begun
from sheetgen.locales import Message, msg

_REVIEWED = 3


@dataclass(frozen=True)
class PricedDecision:
    """A decision, the best choice there was, and the points between the two."""

    game: Game
    seat: int
    choice: Choice
    best: Choice
    cost: float
    exact: bool

    @property
    def message(self) -> Message:
        """The review's sentence about this decision. It assumes that the cost is above zero."""
        return msg(
            "coach.review.exact" if self.exact else "coach.review.estimate",
            turn=begun(self.game.turn).number,
            row=self.game.before[self.seat].current_row + 1,
            choice=as_subject(self.game, self.seat, self.choice),
            best=as_subject(self.game, self.seat, self.best),
            points=decimal(self.cost),
        )


def price(game: Game, seat: int, choice: Choice) -> PricedDecision:
    """What a choice costs in this game. Staying is priced as if the best move followed."""
    advice = advise(game, seat)
    costs = {other.choice: other.cost for other in advice.others} | {advice.best: 0.0}
    best: Choice = advice.best
    if isinstance(choice, Reroll | Stay):
        best = Reroll() if advice.reroll else Stay()
    if isinstance(choice, Stay):
        cost = costs[advice.move]
    elif isinstance(choice, Reroll):
        if not rerolls_left(game, seat):
            raise IllegalMove(msg("game.dice_stand"))
        cost = costs[choice]
    else:
        sheet, faces = game.before[seat], faces_of(game)
        sheet.play(faces, choice)  # refuses a move that the rules forbid
        if isinstance(choice, Write):
            choice = Write(tuple(c for c in sheet.writable(faces) if c in choice.colours))
        cost = costs[choice]
    return PricedDecision(game, seat, choice, best, cost, advice.exact)


def costliest(decisions: Iterable[Decision], seat: int) -> tuple[PricedDecision, ...]:
    """The seat's decisions that cost most, the dearest first. A move taken back does not count."""
    final = {
        _moment(game, choice): (game, choice) for game, who, choice in decisions if who == seat
    }
    priced = (price(game, seat, choice) for game, choice in final.values())
    costly = (decision for decision in priced if decision.cost >= SLIGHT)
    return tuple(sorted(costly, key=lambda decision: -decision.cost)[:_REVIEWED])


def _moment(game: Game, choice: Choice) -> tuple[int, int]:
    """A key that a decision shares with any that replaced it: its turn, and its throw or 0."""
    turn = begun(game.turn)
    return turn.number, turn.throw.number if isinstance(choice, Reroll | Stay) else 0
