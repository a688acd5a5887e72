"""Hints and reviews. The coach is loaded when it is first needed."""

from dataclasses import dataclass

from sheetgen.errors import needs_extra
from sheetgen.game import Game, Move, Reroll, Write
from sheetgen.game.colours import colour_name
from sheetgen.locales import Message, msg
from sheetgen.table.state import Paperless, Seat

_OTHER_CHOICES = 3
_COLOURS_NAMED = 2  # more do not fit into a line


@dataclass(frozen=True)
class Hint:
    line: Message
    details: tuple[Message, ...]  # the advice in full, its reason, and what other choices cost
    colours: tuple[str, ...] = ()  # to write, if that is the advice


@dataclass(frozen=True)
class Remark:
    """One sentence of a review. If it is about a decision, ``game`` is the game before that."""

    sentence: Message
    game: Game | None = None


@needs_extra("coach")
def load() -> None:
    __import__("sheetgen.coach")


@needs_extra("coach")
def hint(game: Game, index: int) -> Hint:
    from sheetgen import coach

    advice = coach.advise(game, index)
    colours = advice.best.colours if isinstance(advice.best, Write) else ()
    return Hint(_in_one_line(game, index, advice.best), advice.messages(_OTHER_CHOICES), colours)


def _in_one_line(game: Game, index: int, best: Move | Reroll) -> Message:
    if isinstance(best, Reroll):
        return msg("coach.do.reroll")
    if not isinstance(best, Write):
        line = msg("coach.brief.strike", colour=colour_name(game.before[index].strike_colour))
    elif len(best.colours) > _COLOURS_NAMED:
        line = msg("coach.brief.marked", count=len(best.colours))
    else:
        line = msg("coach.brief.write", names=[colour_name(colour) for colour in best.colours])
    if game.standing:
        return line
    if index != game.active:
        return msg("coach.brief.so_far", then=line)
    return line if isinstance(best, Write) else msg("coach.do.stay")  # writing implies it


@needs_extra("coach")
def review(played: Paperless, seat: Seat) -> list[Remark]:
    from sheetgen import coach

    costly = coach.costliest(played.decisions, played.lineup.index(seat.id))
    remarks = [Remark(decision.message, decision.game) for decision in costly]
    return remarks or [Remark(msg("coach.review.flawless"))]
