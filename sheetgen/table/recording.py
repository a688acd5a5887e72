"""Storing a table's action together with what it changes in the record."""

from sheetgen.history import record, table_log
from sheetgen.history.past_game import PastGame
from sheetgen.history.rights import Asker, Rights
from sheetgen.history.store import Store
from sheetgen.history.table_log import Action
from sheetgen.locales import msg
from sheetgen.table import paper_tally
from sheetgen.table.state import Seat, Table
from sheetgen.table.taps import NotYours
from sheetgen.tally.model import Tally


def save_action(
    store: Store,
    id: int,
    number: int,
    action: Action,
    before: Table,
    after: Table,
    by: Asker | None,
) -> bool:
    """Store the action of this number. ``by`` asked for it, or is None for the server itself.

    False means that the record has changed the table meanwhile, and nothing was stored. While a
    ranked game is being edited, the record keeps its last whole result.
    """
    game, unrecorded = after.game_number, bool(after.unrecorded)
    with store.transaction():
        if not table_log.add_action(store, id, number, action, game=game, unrecorded=unrecorded):
            return False
        if by and after.event and game not in before.finished:
            table_log.note_phone(store, id, game, by.phone, action["do"] in paper_tally.ACTIONS)
        if by and game == before.game_number and game in before.finished:
            _require_right(store, id, before, after, by)
        if action["do"] == "rename":
            _rename(store, id, before, before.seats[action["seat"]], action["name"], by)
        elif game == before.game_number and after.result and after.result != before.result:
            host = "" if after.in_lesson else after.seats.host
            record.record_at_table(store, id, game, Tally.of(after.result), host)
        if action["do"] == "answer" and after.seats.host != before.seats.host:
            table_log.move_host(store, id, before.seats.host, after.seats.host)
        if after.closed:
            table_log.close_tables(store, "id = ?", id)
        return True


def may_change(store: Store, table: Table, game: PastGame, seat: Seat | None, by: Asker) -> bool:
    """Whether this phone may change this seat's part of a game that is recorded.

    What counts is who held the seats when the game ended, not who has taken them over since.
    """
    then = table.finished.get(game.game_at_table or 0)
    if then and seat and not table.in_lesson:
        came_later = seat.id >= len(then) or not game.find(seat.name)
        if came_later or then.may(by.phone, then[seat.id]):
            return True
    return Rights.read(store).may_correct(store, by, game)


def _require_right(store: Store, id: int, before: Table, after: Table, by: Asker) -> None:
    changed = [seat for seat in before.seats if _part_of(before, seat) != _part_of(after, seat)]
    games = table_log.games_at(store, id) if changed else []
    for game in (game for game in games if game.game_at_table == before.game_number):
        if not all(may_change(store, before, game, seat, by) for seat in changed):
            raise NotYours(msg("web.no.finished_lesson" if before.in_lesson else "web.no.finished"))


def _part_of(table: Table, seat: Seat) -> object:
    """A value that changes whenever the seat's part of the game's result does."""
    tally, name = table.tally, table.seats[seat.id].name
    if table.paperless:
        return (name, sheet.cells) if (sheet := table.play.sheet(seat)) else None
    if tally.is_begun(seat) or seat.id in tally.ranked:
        return name, tally.cards.get(seat.id), tally.is_done(seat), seat.id in tally.ranked
    return None


def _rename(store: Store, id: int, table: Table, seat: Seat, name: str, by: Asker | None) -> None:
    """A seat's new name reaches the table's earlier games too."""
    for game in table_log.games_at(store, id):
        if game.find(seat.name) and (by is None or may_change(store, table, game, seat, by)):
            record.respell(store, game, seat.name, name)
