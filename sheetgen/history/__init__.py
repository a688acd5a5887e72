"""Past games: where they are kept, what they add up to, and their exports.

The way in is a ``Store``, which gives ``PastGame`` values. All else is a function of those.
"""

from sheetgen.history.database import StoreTrouble
from sheetgen.history.past_game import PastGame, days, events_of, last_evening, when
from sheetgen.history.standings import Standings
from sheetgen.history.store import Store, past_games

__all__ = [
    "PastGame",
    "Standings",
    "Store",
    "StoreTrouble",
    "days",
    "events_of",
    "last_evening",
    "past_games",
    "when",
]
