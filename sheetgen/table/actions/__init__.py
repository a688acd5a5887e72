"""What each stored action does to a table. A table is its actions, played in order.

An action is a JSON object: ``do`` is a name in ``_STEPS``, and the other keys are the arguments.
Both are part of the store's format. Throws carry their faces, and opponents' moves are stored like
anybody's, so playing them again needs neither chance nor the coach.

A stored action must always replay, so a new refusal belongs in ``taps``.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from sheetgen.errors import SheetgenError
from sheetgen.game import COLUMNS, chance, falling
from sheetgen.history.store import Action, unpack_layout
from sheetgen.table.actions import play, rounds, seats, tally
from sheetgen.table.state import Table

# These names are stored. None may change or go, whatever its function is called.
_SEATING: dict[str, Callable[..., Table]] = {
    "sit": seats.sit,
    "remove": seats.remove,
    "rename": seats.rename,
    "reorder": seats.reorder,
    "assign": seats.assign,
    "ask": seats.ask,
    "answer": seats.answer,
    "dismiss": seats.dismiss,
    "withdraw": seats.withdraw,
    "host": seats.host,
}
_ROUNDS: dict[str, Callable[..., Table]] = {
    "settings": rounds.settings,
    "rematch": rounds.rematch,
    "resume": rounds.resume,
    "close": rounds.close,
}
_PLAYING: dict[str, Callable[..., Table]] = {
    "throw": play.throw,
    "reroll": play.reroll,
    "keep": play.keep,
    "write": play.write,
    "strike": play.strike,
    "take_back": play.take_back,
    "cell": tally.cell,
    "erase": tally.erase,
    "total": tally.total,
    "photo": tally.photo,
    "clear": tally.clear,
    "done": tally.done,
}
_STEPS = _SEATING | _ROUNDS | _PLAYING


def act(do: str, **arguments: Any) -> Action:
    return {"do": do, **arguments}


def throwing(table: Table, again: bool) -> Action:
    """A throw, or a reroll, with fresh faces for the dice that are not locked."""
    dice = len(table.turn.throw.unlocked) if again and table.turn else COLUMNS
    faces = list(islice(falling(chance()), dice))
    return act("reroll" if again else "throw", faces=faces)


def opened(action: Action) -> Table:
    table = Table(
        action["number"],
        action["paperless"],
        unpack_layout(action["layout"]),
        action["host"],
        for_tally=action.get("for_tally", False),
        event=action.get("event") or "",
        plan=action.get("plan", ""),
        plan_round=action.get("plan_round"),
    )
    printed = tuple(tally.unpack_sheet(table, sheet) for sheet in action.get("printed", ()))
    return seats.sit(replace(table, printed=printed), action.get("names", ()))


def applied(table: Table, action: Action) -> Table:
    """The table after the action. One that the rules forbid raises."""
    arguments = dict(action)
    do = arguments.pop("do")
    table = _STEPS[do](table, **arguments)
    if table.previous and do not in _ROUNDS:
        table = replace(table, previous=_kept_in_step(table.previous, action))
    if table.ranked or (table.present and all(seat.done for seat in table.present)):
        return replace(table, ranked=table.ranked | {s.id for s in table.present if s.done})
    return table


def _kept_in_step(previous: Table, action: Action) -> Table | None:
    """Whoever comes or goes after a rematch has still done so when it is taken back."""
    try:
        return applied(previous, action) if action["do"] in _SEATING else None
    except SheetgenError:
        return None


def replayed(actions: Sequence[Action]) -> Table:
    table = opened(actions[0])
    for action in actions[1:]:
        table = applied(table, action)
    return table
