"""Past games: where they are kept, what they add up to, and their exports.

The way in is a ``Store``, which gives ``PastGame`` values. All else is a function of those.
"""

from sheetgen.history.database import StoreTrouble
from sheetgen.history.records import PastGame
from sheetgen.history.store import Store, past_games

__all__ = ["PastGame", "Store", "StoreTrouble", "past_games"]
