"""Hints, reviews and opponents. The coach is loaded when first needed, and has its own thread."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

from sheetgen.errors import SheetgenError, needs_extra
from sheetgen.game import Game, Write
from sheetgen.history.store import Action
from sheetgen.locales import Message
from sheetgen.web.intents import act, throwing
from sheetgen.web.rooms import Room
from sheetgen.web.table import Seat, Table

_T = TypeVar("_T")
_THREAD = ThreadPoolExecutor(1, "coach")

# Seconds. The first leaves time to take a move back, and the second to look at the dice.
_BEFORE_THROW, _BEFORE_DECISION = 2.5, 1.5
_BEFORE_RETRY = 5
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


async def _ask(question: Callable[[], _T]) -> _T:
    with needs_extra("coach"):
        return await asyncio.get_running_loop().run_in_executor(_THREAD, question)


async def check_installed() -> None:
    await _ask(lambda: __import__("sheetgen.coach"))


async def hint(game: Game, index: int) -> Hint:
    def think() -> Hint:
        from sheetgen import coach

        advice = coach.advise(game, index)
        colours = advice.best.colours if isinstance(advice.best, Write) else ()
        return Hint(advice.messages(_OTHER_CHOICES), colours)

    return await _ask(think)


async def review(table: Table, seat: Seat) -> list[Lesson]:
    def think() -> list[Lesson]:
        from sheetgen import coach

        index = table.lineup.index(seat.id)
        lessons = [Lesson(v.message, v.game) for v in coach.costliest(table.decisions, index)]
        return lessons or [Lesson(sentence) for sentence in coach.review([], index)]

    return await _ask(think)


async def play_opponents(room: Room) -> None:
    """Make the opponents' moves for as long as the table is open."""
    while not room.table.closed:
        heard, table = room.bell.rung, room.table
        if not (due := _due(table)):
            await room.bell.wait(heard)
            continue
        seat, pause = due
        await room.bell.wait(heard, 0 if table.quick else pause)
        if room.table is table:
            await _play(room, table, seat)


def _due(table: Table) -> tuple[Seat, float] | None:
    """The opponent who is to act now, and the pause before that."""
    if not table.game or table.game.over:
        return None
    seats: tuple[Seat | None, ...]
    if not table.standing:
        seats, pause = (table.active,), _BEFORE_DECISION
    elif table.waiting_for:
        seats, pause = table.waiting_for, 0
    else:
        seats, pause = (table.next_active,), _BEFORE_THROW
    return next(((seat, pause) for seat in seats if seat and seat.opponent), None)


async def _play(room: Room, table: Table, seat: Seat) -> None:
    try:
        action = await _ask(lambda: _decision(table, seat))
        await room.act(lambda now: action if now is table else None)
        trouble: tuple[Message, ...] = ()
    except SheetgenError as error:
        trouble = error.faults
    if trouble != room.trouble:
        room.trouble = trouble
        room.bell.ring()
    if trouble:
        await room.bell.wait(room.bell.rung, _BEFORE_RETRY)


def _decision(table: Table, seat: Seat) -> Action:
    from sheetgen import coach

    game, strength = table.game, seat.opponent
    if not (game and strength and game.waiting_for):
        return throwing(table, again=False)
    if not game.standing:
        return throwing(table, again=True) if coach.wants_reroll(strength, game) else act("keep")
    move = coach.choose_move(strength, game, table.lineup.index(seat.id))
    if isinstance(move, Write):
        return act("write", seat=seat.id, colours=list(move.colours))
    return act("strike", seat=seat.id)
