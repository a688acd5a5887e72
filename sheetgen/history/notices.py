"""How the record tells a served table of a change that was made elsewhere.

A notice is added to the table's stored actions, in the same transaction as the change. The table
plays it like any other action, so it shows what the record holds, also after a restart.

    recorded   ``game``, ``layout``, ``sheets``: a game's present result, or none if it is gone
    renamed    ``old``, ``new``
    withdrawn  ``game``: an earlier release took it out of the history while it was being edited
"""

import json
from collections.abc import Iterable

from sheetgen.history.database import Database
from sheetgen.history.packing import pack_layout
from sheetgen.history.past_game import PastGame


def notify(store: Database, tables: Iterable[int], do: str, **arguments: object) -> None:
    """Add a notice to each of these tables. Closed tables have no actions, and are skipped."""
    for table in tables:
        store.sql(
            "INSERT INTO actions SELECT table_id, MAX(number) + 1, ? FROM actions"
            " WHERE table_id = ? GROUP BY table_id",
            json.dumps({"do": do, **arguments}),
            table,
        )


def show_at_table(store: Database, game: PastGame, gone: bool = False) -> None:
    """Have the game's table show this result or, if the game is ``gone``, blank sheets."""
    if game.live_table:
        about = {"game": game.game_at_table, "layout": pack_layout(game.layout)}
        notify(store, [game.live_table], "recorded", **about, sheets={} if gone else game.sheets)
