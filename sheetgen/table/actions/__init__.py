"""What each stored action does to a table. A table is its actions, played in order.

An action is a JSON object: ``do`` is a name in ``_STEPS``, and the other keys are the arguments.
Both are part of the store's format. Throws carry their faces, and opponents' moves are stored like
anybody's, so playing them again needs neither chance nor the coach.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from sheetgen.game import (
    COLUMNS,
    chance,
    falling,
)
from sheetgen.history.store import Action, unpack_layout
from sheetgen.table.actions import play, rounds, seats, tally
from sheetgen.table.state import Table


def act(do: str, **arguments: Any) -> Action:
    return {"do": do, **arguments}


def throwing(table: Table, again: bool) -> Action:
    """A throw, or a reroll, with fresh faces for the dice that are not locked."""
    dice = len(table.turn.throw.unlocked) if again and table.turn else COLUMNS
    faces = list(islice(falling(chance()), dice))
    return act("reroll" if again else "throw", faces=faces)


def opened(action: Action) -> Table:
    layout = unpack_layout(action["layout"])
    return Table(action["number"], action["paperless"], layout, action["host"])


def applied(table: Table, action: Action) -> Table:
    """The table after the action. One that the rules forbid raises."""
    arguments = dict(action)
    table = _STEPS[arguments.pop("do")](table, **arguments)
    if not table.ranked and table.present and all(seat.done for seat in table.present):
        return replace(table, ranked=True)
    return table


def replayed(actions: Sequence[Action]) -> Table:
    table = opened(actions[0])
    for action in actions[1:]:
        table = applied(table, action)
    return table


# These names are stored. None may change or go, whatever its function is called.
_STEPS: dict[str, Callable[..., Table]] = {
    "sit": seats.sit,
    "assign": seats.assign,
    "ask": seats.ask,
    "dismiss": seats.dismiss,
    "remove": seats.remove,
    "host": seats.host,
    "settings": rounds.settings,
    "rematch": rounds.rematch,
    "close": rounds.close,
    "throw": play.throw,
    "reroll": play.reroll,
    "keep": play.keep,
    "write": play.write,
    "strike": play.strike,
    "take_back": play.take_back,
    "cell": tally.cell,
    "photo": tally.photo,
    "clear": tally.clear,
    "done": tally.done,
}
