"""Layouts and whole games for tests."""

from dataclasses import replace

from hypothesis import strategies as st

from sheetgen.game import Game, Layout, Strike, Write, falling
from sheetgen.game.reach import ANYTHING
from sheetgen.game.rows import sheet_faults
from sheetgen.tally.model import Tally
from sheetgen.tally.scorecard import Scorecard


def layouts():
    return st.builds(
        Layout,
        rows=st.lists(st.tuples(*[st.integers(1, 6)] * 6), min_size=1, max_size=6).map(tuple),
        bonus=st.tuples(*[st.integers(0, 99)] * 6),
        rerolls=st.integers(0, 5),
    )


def play_out(sheets, rng):
    """A whole game of players who choose at random among the legal moves."""
    game = Game.start(sheets)
    while not game.over:
        game = game.roll(falling(rng))
        while not game.standing:
            game = game.reroll(falling(rng)) if rng.random() < 0.5 else game.stay()
        for seat in game.waiting_for:
            allowed = game.sheets[seat].writable(game.throw.faces)
            colours = tuple(colour for colour in allowed if rng.random() < 0.7)
            game = game.move(seat, Write(colours) if colours else Strike())
    return game


def paper_game(printed, rng):
    """The sheets at the end of a game of random moves, and the standing dice of its turns."""
    sheets, turns = list(printed), []
    while not any(sheet.finished for sheet in sheets):
        turns.append(faces := {c: rng.randint(1, 6) for c in sheets[0].layout.colour_ids})
        for seat, sheet in enumerate(sheets):
            colours = tuple(colour for colour in sheet.writable(faces) if rng.random() < 0.7)
            sheets[seat] = sheet.write(faces, colours) if colours else sheet.strike()
    return sheets, turns


def with_cell(sheet, row, column, value):
    cells = [list(own) for own in sheet.cells]
    cells[row][column] = value
    return replace(sheet, cells=tuple(map(tuple, cells)))


def mistyped(sheet, rng):
    """The sheet with one cell changed, so that it still looks legal."""
    while True:
        place = rng.randrange(len(sheet.cells)), rng.randrange(6)
        wrong = with_cell(sheet, *place, rng.choice(ANYTHING))
        if wrong != sheet and not any(sheet_faults(sheet.layout, wrong.cells)):
            return wrong, place


def tally_of(layout, sheets):
    """A tally of these rows or totals, with any slips counted."""
    return Tally(layout, {name: Scorecard.of(layout, s).count() for name, s in sheets.items()})
