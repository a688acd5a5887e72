"""What the host does between games: settings, a rematch, taking it back, closing the table."""

from dataclasses import replace
from typing import Any

from sheetgen.errors import IllegalMove
from sheetgen.game import MAX_REROLLS, Layout
from sheetgen.history.packing import pack_layout, unpack_layout
from sheetgen.history.table_log import Action
from sheetgen.locales import msg
from sheetgen.table import paper_tally
from sheetgen.table.state import Paperless, PaperTally, Table
from sheetgen.table.taps import Appliers, Deciders, NotYours, Tap, act


def decide_settings(tap: Tap) -> Action:
    """What the form leaves out stays as it is. Another layout brings its own rerolls."""
    tap.require_host()
    table, form, layout = tap.table, tap.form, tap.table.layout
    if "layout" in form and form.text("layout") != layout.name:
        layout = tap.layouts[form.choice("layout", tap.layouts)]
    elif "rerolls" in form:
        layout = replace(layout, rerolls=form.number("rerolls", range(MAX_REROLLS + 1)))
    if layout != table.layout and not _may_change_to(table, layout):
        raise IllegalMove(msg("web.no.layout_fixed"))
    hints = form.text("hints") == "on" if "hints" in form else table.hints
    quick = form.text("quick") == "on" if "quick" in form else table.quick
    return act("settings", layout=pack_layout(layout), hints=hints, quick=quick)


def _may_change_to(table: Table, layout: Layout) -> bool:
    """On paper the rerolls may change at any time, and the numbers until a sheet is begun."""
    recoloured = table.dice.throws and layout.colours != table.layout.colours
    renumbered = replace(layout, rerolls=table.layout.rerolls) != table.layout
    return not (table.play.game or recoloured or (renumbered and table.layout_fixed))


def apply_settings(table: Table, layout: dict[str, Any], hints: bool, quick: bool) -> Table:
    return replace(paper_tally.with_layout(table, unpack_layout(layout)), hints=hints, quick=quick)


def decide_rematch(tap: Tap) -> Action | None:
    tap.require_host()
    if tap.table.round:
        raise IllegalMove(msg("web.no.one_game_a_round"))
    number = tap.table.game_number
    repeated = tap.form.number("game", range(number + 1)) < number
    return act("rematch") if tap.table.begun and not repeated else None


def apply_rematch(table: Table) -> Table:
    ranked = table.result.players if table.result else ()
    return replace(
        table,
        seats=replace(table.seats, by_id=tuple(replace(seat, came_in=0) for seat in table.seats)),
        dice=replace(table.dice, throws=(), moment=table.dice.moment + 1),
        sheets=Paperless() if table.paperless else PaperTally(table.tally.printed),
        earlier_players=(*table.earlier_players, frozenset(player.name for player in ranked)),
        previous=replace(table, previous=None),
        last_played=table.play if table.paperless and table.result else table.last_played,
    )


def decide_resume(tap: Tap) -> Action | None:
    tap.require_host()
    if tap.form.maybe_number("game") != tap.table.game_number:
        return None
    if not tap.table.previous:
        raise IllegalMove(msg("web.no.rematch_begun"))
    return act("resume")


def apply_resume(table: Table) -> Table:
    """Take the rematch back."""
    before = table.previous or table
    dice = replace(before.dice, moment=table.dice.moment + 1)
    return replace(before, dice=dice, hints=table.hints, quick=table.quick)


def decide_close(tap: Tap) -> Action:
    """A lesson's tables close when the lesson ends."""
    table = tap.table
    if table.in_lesson:
        raise NotYours(msg("web.no.lesson_table"))
    tap.require_host()
    if table.unrecorded:
        raise IllegalMove(msg("web.no.unrecorded", names=[seat.name for seat in table.unrecorded]))
    return act("close")


def apply_close(table: Table) -> Table:
    return replace(table, closed=True)


TAPS: Deciders = {
    "settings": decide_settings,
    "rematch": decide_rematch,
    "resume": decide_resume,
    "close": decide_close,
}
ACTIONS: Appliers = {
    "settings": apply_settings,
    "rematch": apply_rematch,
    "resume": apply_resume,
    "close": apply_close,
}
