"""Taps on the dice, and moves without paper."""

from sheetgen.errors import IllegalMove
from sheetgen.game import COLUMNS
from sheetgen.history.store import Action
from sheetgen.locales import msg
from sheetgen.table.actions import act, throwing
from sheetgen.table.taps.tap import Tap


def throw(tap: Tap) -> Action | None:
    table = tap.table
    if tap.late:
        return None
    if table.paperless and not table.game:
        tap.as_host()
        if not table.people:
            raise IllegalMove(msg("web.no.players"))
    else:
        tap.acting_for(table.next_active)
    if not table.standing and table.active and not table.may(tap.phone, table.active):
        raise IllegalMove(msg("game.dice_not_standing", name=table.active.name))
    return throwing(table, again=False)


def reroll(tap: Tap) -> Action | None:
    if tap.late:
        return None
    tap.acting_for(tap.table.active)
    return throwing(tap.table, again=True)


def keep(tap: Tap) -> Action | None:
    if tap.late or tap.table.standing:
        return None
    tap.acting_for(tap.table.active)
    return act("keep")


def move(tap: Tap) -> Action:
    tap.acting_for(tap.seat)
    if tap.late:
        raise IllegalMove(msg("web.no.dice_changed"))
    do = tap.form.text("do")
    if do == "strike" and "colour" in tap.form:
        raise IllegalMove(msg("web.no.strike_or_write"))
    chosen = {"colours": tap.form.texts("colour")[: COLUMNS + 1]} if do == "write" else {}
    return act(do, seat=tap.seat.id, **chosen)
