import sqlite3
from contextlib import closing
from pathlib import Path

from tests.helpers import SAMPLES


def sample_store(name, path="user-data/sheetgen/games.sqlite3", changes=""):
    """A store made from a dump in the samples, by default where a new user's games are kept."""
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as db:
        db.executescript((SAMPLES / name).read_text("utf-8") + changes)
    return Path(path)


def totals(games):
    return [[(player.name, player.total) for player in game.players] for game in games]
