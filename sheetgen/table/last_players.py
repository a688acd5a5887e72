"""The names that a new table offers: those with whom its host last played.

They come from the phone's own tables and games alone, and never from a lesson.
"""

from sheetgen.history.rights import Asker
from sheetgen.history.store import Store
from sheetgen.table import opponents
from sheetgen.table.open_tables import OpenTables
from sheetgen.table.state import Table

_Group = tuple[float, list[str]]  # when they played, and their names


async def on_offer(tables: OpenTables, table: Table, who: Asker) -> list[str]:
    """Nothing is offered once the game has begun, or the host has typed in a name."""
    by_hand = any(not seat.phone and not seat.opponent for seat in table.seats)
    has_played = table.begun or table.game_number > 1
    if table.in_lesson or who.phone != table.seats.host or by_hand or has_played:
        return []
    groups = [
        (room.touched, [seat.name for seat in room.table.seats.people])
        for room in tables.visible_to(who)
        if room.table is not table
        and not room.table.in_lesson
        and who.phone in room.table.seats.phones
    ]
    groups.append(await tables.disk(_last_hosted, tables.store, who.phone))
    _, names = max((group for group in groups if group[1]), default=(0, []))
    new = [name for name in names if not table.named(name)]
    return new if len(table.seats.present) + len(new) <= table.most_seats else []


def _last_hosted(store: Store, phone: str) -> _Group:
    """The record also knows the games of tables that have been closed."""
    number = store.one(
        "SELECT id FROM games WHERE host = ? AND NOT removed AND NOT EXISTS"
        " (SELECT 1 FROM events WHERE events.id = event AND printed NOTNULL)"
        " ORDER BY played DESC LIMIT 1",
        phone,
    )
    if number is None:
        return 0, []
    game, computer = store.game(number), opponents.NAMES.values()
    people = [name for name in game.sheets if name.rstrip("0123456789 ") not in computer]
    return game.played, people
