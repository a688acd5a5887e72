"""From a tap to an action: who may do what, and which taps come too late to count."""

from collections.abc import Callable

from sheetgen.errors import IllegalMove
from sheetgen.history.store import Action
from sheetgen.locales import msg
from sheetgen.table.actions import act
from sheetgen.table.taps import play, rounds, seats, tally
from sheetgen.table.taps.tap import NotYours as NotYours
from sheetgen.table.taps.tap import Tap as Tap


def action_for(tap: Tap) -> Action | None:
    """What the tap asks for, or None where that has happened already."""
    if tap.table.closed:
        raise IllegalMove(msg("web.no.table"))
    return _TAPS[tap.form.choice("do", _TAPS)](tap)


_TAPS: dict[str, Callable[[Tap], Action | None]] = {
    "throw": play.throw,
    "reroll": play.reroll,
    "keep": play.keep,
    "write": play.move,
    "strike": play.move,
    "take_back": play.move,
    "join": seats.join,
    "add": seats.add,
    "opponent": seats.opponent,
    "claim": lambda tap: seats.claimed(tap, tap.seat),
    "release": seats.release,
    "allow": seats.answer,
    "refuse": seats.answer,
    "remove": seats.remove,
    "hand_over": seats.hand_over,
    "take_over": seats.take_over,
    "settings": rounds.settings,
    "rematch": rounds.rematch,
    "close": rounds.close,
    "cell": tally.cell,
    "clear": lambda tap: act("clear", seat=tap.tallying().id),
    "done": lambda tap: act("done", seat=tap.tallying().id),
}
