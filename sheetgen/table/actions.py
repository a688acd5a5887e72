"""From a tap to an action, and from stored actions to a table.

An action is a JSON object: ``do`` is a name in a topic's ``ACTIONS``, and the other keys are the
arguments. Both are part of the store's format, so no name may change or go. Throws carry their
faces, and opponents' moves are stored like anybody's, so replaying needs neither chance nor coach.

A stored action must always replay. A new refusal therefore belongs in a ``decide_`` function.
"""

from collections.abc import Sequence
from dataclasses import replace

from sheetgen.errors import IllegalMove, SheetgenError
from sheetgen.history.packing import unpack_layout, unpack_sheet
from sheetgen.history.table_log import Action
from sheetgen.locales import msg
from sheetgen.table import dice, hosting, notices, paper_tally, paperless, seats
from sheetgen.table.state import Paperless, PaperTally, Seats, Table
from sheetgen.table.taps import Tap

TAPS = seats.TAPS | dice.TAPS | paper_tally.TAPS | paperless.TAPS | hosting.TAPS
ACTIONS = seats.ACTIONS | dice.ACTIONS | paper_tally.ACTIONS | paperless.ACTIONS | hosting.ACTIONS
ACTIONS |= notices.ACTIONS
_ON_THE_BIG_SCREEN = ("throw", "reroll", "keep", "rematch", "resume", "add")


def action_for(tap: Tap) -> Action | None:
    """The action that the tap asks for, or None if it has been done already.

    The big screen on the serving computer acts as the host, for the taps that run a game.
    """
    if tap.table.closed:
        raise IllegalMove(msg("web.no.table"))
    do = tap.form.choice("do", TAPS)
    if tap.local and tap.big_screen and do in _ON_THE_BIG_SCREEN:
        tap = replace(tap, phone=tap.table.seats.host)
    return TAPS[do](tap)


def opened(action: Action) -> Table:
    layout, in_lesson = unpack_layout(action["layout"]), bool(action.get("plan"))
    printed = tuple(unpack_sheet(layout, sheet) for sheet in action.get("printed", ()))
    table = Table(
        action["number"],
        layout,
        Seats(action["host"], shared=in_lesson),  # whoever opens a lesson sits at no table
        Paperless() if action["paperless"] else PaperTally(printed),
        for_tally=action.get("for_tally", False),
        event=action.get("event") or "",
        round=action.get("plan_round"),
    )
    return seats.apply_sit(table, action.get("names", ()))


def applied(table: Table, action: Action) -> Table:
    """The table after the action. One that the rules of the game forbid raises."""
    arguments = dict(action)
    do = arguments.pop("do")
    table = ACTIONS[do](table, **arguments)
    if table.previous and do not in hosting.ACTIONS:
        table = replace(table, previous=_kept_in_step(table.previous, action))
    table = paper_tally.with_ranked_seats(table)
    return _with_result_noted(table) if table.result else table


def _with_result_noted(table: Table) -> Table:
    """Note who held the seats when the game first ended, and which sheets are now recorded."""
    table = replace(table, finished={table.game_number: table.seats, **table.finished})
    if table.paperless:
        return table
    recorded = {id: table.tally.cards[id] for id in table.tally.ranked}
    return replace(table, sheets=replace(table.tally, recorded=recorded))


def _kept_in_step(previous: Table, action: Action) -> Table | None:
    """The table that taking the rematch back would give, or None once the new game has begun.

    Changes of seats and notices from the record are applied to it too, so that taking the rematch
    back does not undo them.
    """
    try:
        still_counts = action["do"] in seats.ACTIONS or action["do"] in notices.ACTIONS
        return applied(previous, action) if still_counts else None
    except SheetgenError:
        return None


def replayed(actions: Sequence[Action]) -> Table:
    table = opened(actions[0])
    for action in actions[1:]:
        table = applied(table, action)
    return table
