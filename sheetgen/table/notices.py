"""What a table makes of a change in the record. ``history/notices.py`` describes the notices."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from sheetgen.game.scoring import HandedIn
from sheetgen.history.packing import unpack_layout
from sheetgen.table import paper_tally, seats
from sheetgen.table.state import Seat, Table
from sheetgen.table.taps import Appliers
from sheetgen.tally.scorecard import Scorecard


def apply_recorded(
    table: Table, game: int, layout: dict[str, Any], sheets: Mapping[str, HandedIn]
) -> Table:
    """Take over each sheet that the record has changed. A sheet that is being edited here, and
    that the record has not changed, stays as it is."""
    if table.paperless or game != table.game_number:
        return table  # its pages take the ranking from the record
    recorded = unpack_layout(layout)
    if recorded.scoring != table.layout.scoring:
        table = paper_tally.with_layout(table, recorded)
    table = _with_seats_for(table, list(sheets))
    cards = {
        seat.id: Scorecard.of(table.layout, sheet).count()
        for name, sheet in sheets.items()
        if (seat := table.named(name))
    }
    tally, before = table.tally, table.tally.recorded
    for id in before.keys() - cards.keys():
        tally = tally.cleared(id)
    for id, card in cards.items():
        if id not in before or before[id].handed_in != card.handed_in:
            tally = tally.with_card(id, card, done=True)
    # A sheet that the record lacks is no longer done. Tapping Done again records it.
    tally = replace(tally, recorded=cards, ranked=frozenset(cards), done=tally.done & cards.keys())
    finished = {game: table.seats, **table.finished}
    if not cards:
        del finished[game]
    return replace(table, sheets=tally, finished=finished)


def _with_seats_for(table: Table, names: list[str]) -> Table:
    """A new name takes the seat of a player who is no longer in the game, or else a new seat."""
    kept = {seat.id for name in names if (seat := table.named(name))}
    given_up = sorted(table.tally.recorded.keys() - kept)
    for name in (name for name in names if not table.named(name)):
        if given_up:
            table = seats.apply_rename(table, given_up.pop(0), name)
        else:
            seat, present = Seat(len(table.seats), name), table.seats
            more = replace(present, by_id=(*present, seat), order=(*present.order, seat.id))
            table = replace(table, seats=more)
    return table


def apply_renamed(table: Table, old: str, new: str) -> Table:
    """Rename a seat. If the new name has a seat too, the one of the two that is unranked leaves."""
    seat, other = table.named(old), table.named(new)
    if seat is None:
        return table
    if other and other != seat and other in table.counted:
        if seat.id not in table.tally.ranked:
            return table if table.tally.is_begun(seat) else seats.apply_remove(table, seat.id)
        table = seats.apply_rename(seats.apply_remove(table, other.id), other.id, old)
    return seats.apply_rename(table, seat.id, new)


def apply_withdrawn(table: Table, game: int) -> Table:
    """The sheets are in no recorded game, so the table keeps them until they are done again."""
    if table.paperless or game != table.game_number:
        return table
    finished = {number: seats for number, seats in table.finished.items() if number != game}
    return replace(table, sheets=replace(table.tally, recorded={}), finished=finished)


ACTIONS: Appliers = {
    "recorded": apply_recorded,
    "renamed": apply_renamed,
    "withdrawn": apply_withdrawn,
}
