"""Games set up at a moment, and games played through the rule book."""

from dataclasses import replace
from random import Random

from sheetgen.coach import choose_move, wants_reroll
from sheetgen.game import CLASSIC, Colour, Game, Layout, Reroll, Stay, Throw, Turn, falling
from sheetgen.sets import arrange
from sheetgen.tally.notation import parse_row

ONE_ROW = Layout(rows=((6, 5, 4, 3, 2, 1),))
OWN_COLOURS = tuple(
    Colour(name, f"#00000{index}")
    for index, name in enumerate(["Gold", "light blue", "Rot", "mint", "ivory", "$x$"])
)
ODD = Layout(
    rows=((1, 6, 2, 2, 5, 3), (3, 3, 3, 1, 1, 4)),
    bonus=(9, 2, 0, 30, 1, 0),
    rerolls=3,
    colours=OWN_COLOURS,
)


def at(dice, *players, left=0, layout=CLASSIC):
    """Seat 0 has thrown. A player is rows, set apart by spaces. The dice follow seat 0's row."""
    sheets = [
        replace(sheet, cells=tuple(map(parse_row, layout.rows, rows.split())))
        for sheet, rows in zip(arrange(layout).sheets, players, strict=False)
    ]
    faces = dict(zip(sheets[0].colours[sheets[0].current_row], map(int, dice), strict=True))
    throw = Throw(faces, left)
    return replace(Game.start(sheets), turn=Turn(1, 0, throw))


def decisions(layout, strengths, seed):
    """Every (game, seat, choice) of one whole game."""
    game, rng = Game.start(arrange(layout, len(strengths)).sheets), Random(seed)
    while not game.over:
        game = game.roll(falling(rng))
        while not game.standing:
            again = wants_reroll(strengths[game.active], game)
            yield game, game.active, Reroll() if again else Stay()
            game = game.reroll(falling(rng)) if again else game.stay()
        for seat in game.seats:
            move = choose_move(strengths[seat], game, seat)
            yield game, seat, move
            game = game.move(seat, move)
