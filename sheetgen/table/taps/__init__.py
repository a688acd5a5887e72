"""From a tap to an action: who may do what, and which taps come too late to count."""

from collections.abc import Callable
from dataclasses import replace

from sheetgen.errors import IllegalMove
from sheetgen.history.store import Action
from sheetgen.locales import msg
from sheetgen.table.taps import play, rounds, seats, tally
from sheetgen.table.taps.tap import NotYours, Offer, Tap

__all__ = ["NotYours", "Offer", "Tap", "action_for"]

_TAPS: dict[str, Callable[[Tap], Action | None]] = {
    "throw": play.throw,
    "reroll": play.reroll,
    "keep": play.keep,
    "write": play.move,
    "strike": play.move,
    "take_back": play.move,
    "join": seats.join,
    "add": seats.add,
    "bring_back": seats.bring_back,
    "opponent": seats.opponent,
    "rename": seats.rename,
    "earlier": seats.reorder,
    "later": seats.reorder,
    "remove": seats.remove,
    "claim": lambda tap: seats.claimed(tap, tap.seat),
    "withdraw": seats.withdraw,
    "release": seats.release,
    "allow": seats.answer,
    "refuse": seats.answer,
    "hand_over": seats.hand_over,
    "take_over": seats.take_over,
    "settings": rounds.settings,
    "rematch": rounds.rematch,
    "resume": rounds.resume,
    "close": rounds.close,
    "cell": tally.cell,
    "erase": tally.erase,
    "total": tally.total,
    "clear": tally.clear,
    "done": tally.done,
}
_ON_THE_BIG_SCREEN = ("throw", "reroll", "keep", "rematch", "resume")


def action_for(tap: Tap) -> Action | None:
    """What the tap asks for, or None where that has happened already.

    The big screen of the computer that keeps the games runs a game as its host would.
    """
    if tap.table.closed:
        raise IllegalMove(msg("web.no.table"))
    do = tap.form.choice("do", _TAPS)
    if tap.local and tap.form.text("view") == "/screen" and do in _ON_THE_BIG_SCREEN:
        tap = replace(tap, phone=tap.table.host)
    return _TAPS[do](tap)
