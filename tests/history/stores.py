import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from sheetgen.files.writing import data_folder
from sheetgen.game import CLASSIC
from sheetgen.history.record import NewGame, record
from sheetgen.history.seating import Seating, Where
from sheetgen.history.store import Store, reading
from tests.games import tally_of
from tests.helpers import SAMPLES

SEATING = Seating(
    {
        Where(1, 1): ("Ana", "Ben"),
        Where(1, 2): ("Cem", "Zoé"),
        Where(2, 1): ("Ana", "Cem"),
        Where(2, 2): ("Ben", "Zoé"),
    }
)


def sample_store(name, path=None, changes=""):
    """A store from the samples, by default where a new user's games are kept."""
    path = Path(path or data_folder() / "games.sqlite3")
    path.parent.mkdir(parents=True, exist_ok=True)
    is_dump = name.endswith(".sql")
    if not is_dump:
        shutil.copyfile(SAMPLES / name, path)
    with closing(sqlite3.connect(path)) as db:
        db.executescript(((SAMPLES / name).read_text("utf-8") if is_dump else "") + changes)
    return path


def totals(games):
    return [[(player.name, player.total) for player in game.players] for game in games]


def new_game(sheets, *where, **options):
    return NewGame(tally_of(CLASSIC, sheets), Where(*where), **options)


def recorded(*games, event=None, data=None):
    """Record games, each as names with their rows or totals, and give the whole history."""
    with closing(Store(data)) as store:
        record(store, [new_game(sheets, new=True) for sheets in games], event)
        return store.games()


def past_games(data=None, event=None):
    """The games that count: all, or those of an event, which need not exist."""
    with reading(data) as store:
        return [game for game in store.games() if event is None or game.belongs_to(event)]
