import sqlite3
from contextlib import closing
from pathlib import Path

from sheetgen.files.writing import data_folder
from sheetgen.game import CLASSIC, score_game
from sheetgen.history import Store
from tests.helpers import SAMPLES


def sample_store(name, path=None, changes=""):
    """A store made from a dump in the samples, by default where a new user's games are kept."""
    path = path or data_folder() / "games.sqlite3"
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as db:
        db.executescript((SAMPLES / name).read_text("utf-8") + changes)
    return Path(path)


def totals(games):
    return [[(player.name, player.total) for player in game.players] for game in games]


def recorded(*games, event=None, data=None):
    """Record games, each as names with their rows or totals, and give the whole history."""
    with closing(Store(data)) as store:
        for sheets in games:
            store.record(score_game(CLASSIC, sheets, allow_slips=sheets), event)
        return store.games()
