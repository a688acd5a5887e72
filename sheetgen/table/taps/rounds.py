"""The host's taps between games."""

from dataclasses import replace

from sheetgen.errors import IllegalMove
from sheetgen.game import MAX_REROLLS
from sheetgen.history.store import Action, pack_layout
from sheetgen.locales import msg
from sheetgen.table.actions import act
from sheetgen.table.taps.tap import NotYours, Tap


def settings(tap: Tap) -> Action:
    """What the form leaves out stays as it is. Another layout brings its own rerolls."""
    tap.as_host()
    table, form, layout = tap.table, tap.form, tap.table.layout
    if "layout" in form and form.text("layout") != layout.name:
        layout = tap.layouts[form.choice("layout", tap.layouts)]
    elif "rerolls" in form:
        layout = replace(layout, rerolls=form.number("rerolls", range(MAX_REROLLS + 1)))
    hints = form.text("hints") == "on" if "hints" in form else table.hints
    quick = form.text("quick") == "on" if "quick" in form else table.quick
    return act("settings", layout=pack_layout(layout), hints=hints, quick=quick)


def rematch(tap: Tap) -> Action | None:
    tap.as_host()
    repeated = tap.form.number("round", range(tap.table.round + 1)) < tap.table.round
    return act("rematch") if tap.table.begun and not repeated else None


def resume(tap: Tap) -> Action | None:
    tap.as_host()
    if tap.form.maybe_number("round") != tap.table.round:
        return None
    if not tap.table.previous:
        raise IllegalMove(msg("web.no.rematch_begun"))
    return act("resume")


def close(tap: Tap) -> Action:
    """A table of a seating is everybody's, but not to close."""
    if tap.phone != tap.table.host and not (tap.table.plan and tap.local):
        raise NotYours(msg("web.no.host_only"))
    return act("close")
