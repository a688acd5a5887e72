"""The rules: what is legal and what it scores.

Values are frozen and randomness is passed in. Only ``Roller`` changes as it is used.
"""

from sheetgen.game.colours import PALETTE, Colour
from sheetgen.game.dice import Throw, chance, falling
from sheetgen.game.layout import CLASSIC, COLUMNS, MAX_REROLLS, MAX_ROWS, Layout
from sheetgen.game.play import MAX_PLAYERS, Choice, Decision, Game, Reroll, Stay
from sheetgen.game.rows import OPEN, OPEN_ROW, STRUCK, Cell, Row
from sheetgen.game.scoring import Result, RowScore, Standing, score_game, score_row
from sheetgen.game.sheet import Move, Sheet, Strike, Write
from sheetgen.game.turn import Turn

__all__ = [
    "CLASSIC",
    "COLUMNS",
    "MAX_PLAYERS",
    "MAX_REROLLS",
    "MAX_ROWS",
    "OPEN",
    "OPEN_ROW",
    "PALETTE",
    "STRUCK",
    "Cell",
    "Choice",
    "Colour",
    "Decision",
    "Game",
    "Layout",
    "Move",
    "Reroll",
    "Result",
    "Row",
    "RowScore",
    "Sheet",
    "Standing",
    "Stay",
    "Strike",
    "Throw",
    "Turn",
    "Write",
    "chance",
    "falling",
    "score_game",
    "score_row",
]
