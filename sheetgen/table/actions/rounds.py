"""From one game to the next: the settings, a rematch, the end."""

from dataclasses import replace
from typing import Any

from sheetgen.errors import IllegalMove
from sheetgen.game import (
    Layout,
)
from sheetgen.history.store import unpack_layout
from sheetgen.locales import msg
from sheetgen.table.state import Table


def settings(table: Table, layout: dict[str, Any], hints: bool, quick: bool) -> Table:
    return replace(_with_layout(table, unpack_layout(layout)), hints=hints, quick=quick)


def _with_layout(table: Table, layout: Layout) -> Table:
    """On paper the rerolls may change at any time, and the numbers until they are tallied."""
    if layout == table.layout:
        return table
    renumbered = replace(layout, rerolls=table.layout.rerolls) != table.layout
    recoloured = table.throws and layout.colours != table.layout.colours
    if table.game or recoloured or (renumbered and table.layout_fixed):
        raise IllegalMove(msg("web.no.layout_fixed"))
    printed = () if renumbered else tuple(replace(sheet, layout=layout) for sheet in table.printed)
    return replace(table, layout=layout, printed=printed)


def rematch(table: Table) -> Table:
    return replace(
        table,
        seats=tuple(replace(seat.cleared(), came_in=0) for seat in table.seats),
        round=table.round + 1,
        earlier=(*table.earlier, table.result),
        previous=replace(table, previous=None),
        moment=table.moment + 1,
        throws=(),
        ranked=frozenset(),
        game=None,
        lineup=(),
        decisions=(),
    )


def resume(table: Table) -> Table:
    """Take the rematch back."""
    before = table.previous or table
    return replace(before, moment=table.moment + 1, hints=table.hints, quick=table.quick)


def close(table: Table) -> Table:
    return replace(table, closed=True)
