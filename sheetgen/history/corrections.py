"""Putting a past game right, one player at a time. Each function gives the game's new result."""

from sheetgen.errors import BadInput
from sheetgen.files.names import clean_name, name_key
from sheetgen.game import Result, score_game
from sheetgen.game.scoring import HandedIn
from sheetgen.history.past_game import PastGame
from sheetgen.locales import msg
from sheetgen.sets import MAX_SHEETS


def with_player(game: PastGame, was: str | None, name: str, sheet: HandedIn) -> Result:
    """This name and sheet in the place of the player ``was``, or else added. Slips count."""
    name, sheets = clean_name(name), list(game.sheets.items())
    place = len(sheets) if was is None else game.players.index(game.player(was))
    del sheets[place : place + 1]
    if name_key(name) in (name_key(other) for other, _ in sheets):
        raise BadInput(msg("history.correct.name_taken", name=name))
    if len(sheets) >= MAX_SHEETS:
        raise BadInput(msg("history.correct.too_many", most=MAX_SHEETS))
    corrected = dict([*sheets[:place], (name, sheet), *sheets[place:]])
    return score_game(game.layout, corrected, allow_slips=corrected)


def without_player(game: PastGame, name: str) -> Result:
    gone = game.player(name)
    rest = {score.name: score.handed_in for score in game.players if score is not gone}
    if not rest:
        raise BadInput(msg("history.correct.last_player"))
    return score_game(game.layout, rest, allow_slips=rest)
