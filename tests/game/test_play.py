from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetgen import BadInput, IllegalMove
from sheetgen.game import CLASSIC, OPEN, STRUCK, Game, Layout, Strike, Write, falling
from sheetgen.game.rows import sheet_faults
from sheetgen.sets import arrange
from tests.games import layouts, play_out

SHEET = arrange(CLASSIC).sheets[0]  # its first row is yellow 6, blue 5, white 4, red, green, black
DICE = {"yellow": 3, "blue": 6, "white": 4, "red": 6, "green": 6, "black": 6}
ONES = dict.fromkeys(DICE, 1)


def test_the_example_of_the_rules_allows_yellow_and_white():
    assert SHEET.writable(DICE) == ("yellow", "white")
    assert SHEET.write(DICE, ("white",)).cells[0] == (OPEN, OPEN, 4, OPEN, OPEN, OPEN)
    assert SHEET.write(DICE, ("white", "yellow")).total == 3 + 4 + 1


@pytest.mark.parametrize(
    ("colours", "reason"),
    [
        (("blue",), "blue die shows 6, which is above the printed 5"),
        (("white",), "white cell of this row is already filled"),
        (("yellow", "yellow"), "only once"),
        (("pink",), "no pink die"),
        ((), "at least one die"),
    ],
)
def test_an_illegal_write_is_refused_with_its_reason(colours, reason):
    with pytest.raises(IllegalMove, match=reason):
        SHEET.write(DICE, ("white",)).write(DICE, colours)


def test_a_strike_takes_the_leftmost_open_cell():
    assert SHEET.write(DICE, ("yellow", "white")).strike().strike().cells[0][:5] == (
        *(3, STRUCK, 4, STRUCK, OPEN),
    )


def test_dice_never_spill_into_the_next_row():
    nearly = SHEET.write(ONES, SHEET.colours[0][:5])
    assert nearly.writable(ONES) == ("black",)
    assert nearly.write(ONES, ("black",)).current_row == 1


def started(players=2, layout=CLASSIC):
    return Game.start(arrange(layout, players).sheets).roll(falling(Random(0)))


@pytest.mark.parametrize(
    ("act", "reason"),
    [
        (lambda game: Game.start(game.sheets).stay(), "Throw the dice first"),
        (lambda game: game.move(0, Strike()), "may still throw again"),
        (lambda game: game.stay().reroll(falling(Random(0))), "dice are final"),
        (lambda game: game.stay().move(1, Strike()).move(1, Strike()), "B has already moved"),
        (lambda game: game.stay().move(1, Strike()).roll(falling(Random(0))), "write or strike: A"),
        (lambda game: game.stay().move(2, Strike()), "Nobody plays in this seat"),
        (lambda game: game.stay().take_back(0), "no move to take back"),
        (lambda game: game.remove(0).remove(1), "last player"),
    ],
)
def test_a_step_out_of_turn_is_refused_with_its_reason(act, reason):
    with pytest.raises(IllegalMove, match=reason):
        act(started())


def test_a_table_has_one_to_six_players():
    with pytest.raises(BadInput, match="1 to 6 players"):
        Game.start(arrange(CLASSIC, 7).sheets)


def test_a_move_can_be_taken_back_and_the_dice_stay():
    game = started().stay()
    assert game.move(0, Strike()).take_back(0) == game


def test_the_dice_skip_somebody_who_left():
    game = started(3).remove(1).stay().move(0, Strike()).move(2, Strike())
    assert game.roll(falling(Random(0))).active == 2
    assert [player.name for player in game.result().players] == ["A", "C"]


def test_everybody_still_moves_in_the_last_turn():
    game = started(2, Layout(((6,) * 6,))).stay()
    game = game.move(0, Write(CLASSIC.colour_ids))
    assert game.sheets[0].finished
    assert not game.over
    game = game.move(1, Strike())
    assert game.over
    with pytest.raises(IllegalMove, match="over"):
        game.roll(falling(Random(0)))


@given(layouts(), st.integers(1, 6), st.integers())
def test_any_legal_game_ends_with_sheets_that_paper_could_show(layout, players, seed):
    game = play_out(arrange(layout, players).sheets, Random(seed))
    assert len(layout.rows) <= game.turn.number <= 6 * len(layout.rows)
    assert game.active == (game.turn.number - 1) % players
    assert [list(sheet_faults(layout, sheet.cells)) for sheet in game.sheets] == [[]] * players
    assert game.result().warnings == ()
