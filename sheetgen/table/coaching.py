"""Hints and reviews. The coach is loaded when it is first needed."""

from dataclasses import dataclass

from sheetgen.errors import needs_extra
from sheetgen.game import Game, Write
from sheetgen.locales import Message, msg
from sheetgen.table.state import Seat, Table

_OTHER_CHOICES = 3


@dataclass(frozen=True)
class Hint:
    sentences: tuple[Message, ...]
    colours: tuple[str, ...]  # to write, if that is the advice


@dataclass(frozen=True)
class Lesson:
    """A costly decision with the game before it, or praise without one."""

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
    return Hint(advice.messages(_OTHER_CHOICES), colours)


@needs_extra("coach")
def review(table: Table, seat: Seat) -> list[Lesson]:
    from sheetgen import coach

    index = table.play.lineup.index(seat.id)
    lessons = [Lesson(v.message, v.game) for v in coach.costliest(table.play.decisions, index)]
    return lessons or [Lesson(msg("coach.review.flawless"))]
