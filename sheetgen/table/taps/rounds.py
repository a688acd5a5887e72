"""The host's taps between games."""

from dataclasses import replace

from sheetgen.game import MAX_REROLLS
from sheetgen.history.store import Action, pack_layout
from sheetgen.table.actions import act
from sheetgen.table.taps.tap import Tap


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
    return None if repeated else act("rematch")


def close(tap: Tap) -> Action:
    tap.as_host()
    return act("close")
