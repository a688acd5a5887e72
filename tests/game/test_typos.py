from dataclasses import replace
from itertools import combinations, product
from random import Random

import pytest

from sheetgen.game import CLASSIC, OPEN, STRUCK, Layout, Sheet, score_game
from sheetgen.game.reach import fitting_values, reach
from sheetgen.game.scoring import Fit
from sheetgen.game.shortlist import Shortlist
from sheetgen.game.typos import check_throws
from sheetgen.sets import arrange
from tests.games import mistyped, paper_game, with_cell

PRINTED = arrange(CLASSIC).sheets


def checked(sheets, turns, printed=PRINTED, **more):
    players = {f"player {sheet.id}": sheet.cells for sheet in sheets} | more
    result = check_throws(score_game(sheets[0].layout, players), turns, printed)
    return {p.name.removeprefix("player "): p.fit for p in result.players}, result


def after_a_turn(reached, faces, sheet):
    """Every legal move, made on real sheets, that puts nothing there but what this sheet shows."""

    def moves(now):
        writable = now.writable(faces)
        choices = (c for size in range(1, 7) for c in combinations(writable, size))
        return [] if now.finished else [now.strike(), *(now.write(faces, c) for c in choices)]

    def agrees(now):
        pairs = zip(sum(now.cells, ()), sum(sheet.cells, ()), strict=True)
        return all(cell in (OPEN, shown) for cell, shown in pairs)

    return {new for now in reached for new in moves(now) if agrees(new)}


def can_be_played(sheet, turns):
    before = reached = {replace(sheet, cells=())}
    for faces in turns:
        before, reached = reached, after_a_turn(reached, faces, sheet)
    return sheet in before | reached


def can_be_played_with_spare_turns(sheet, turns):
    played, skipped_one = {replace(sheet, cells=())}, set()
    for faces in turns:
        skipped_one = played | after_a_turn(skipped_one, faces, sheet)
        played = after_a_turn(played, faces, sheet)
        if sheet in played | skipped_one:
            return True
    return False


@pytest.mark.parametrize("seed", range(20))
def test_every_honest_sheet_fits_and_is_known_by_its_letter(seed):
    sheets, turns = paper_game(PRINTED[seed % 6 :], Random(seed))
    for thrown in (turns, [*turns, turns[0]]):  # the last throw may be left unplayed
        fits, result = checked(sheets, thrown)
        assert fits == {sheet.id: Fit(True, sheet.id) for sheet in sheets}
        assert result.warnings == ()


@pytest.mark.parametrize("seed", range(12))
def test_a_sheet_is_flagged_exactly_when_an_exhaustive_search_finds_no_way_to_it(seed):
    rng = Random(seed)
    layout = CLASSIC if seed % 2 else Layout(((6, 6, 3, 3, 2, 5), (1, 4, 4, 6, 2, 5)), rerolls=0)
    printed = arrange(layout, seed=seed).sheets
    (honest, *others), turns = paper_game(printed[:4], rng)
    for sheet in others:
        wrong, (row, column) = mistyped(sheet, rng)
        fit = checked([honest, wrong], turns, printed)[0][sheet.id]
        twins = [replace(other, cells=wrong.cells) for other in printed]
        assert reach(wrong, turns).fits == can_be_played(wrong, turns)
        assert fit.fits == any(can_be_played_with_spare_turns(twin, turns) for twin in twins)
        if not fit.fits:
            assert fit.note.place.row > row
            told = {"row": row + 1, "cell": column + 1, "value": sheet.cells[row][column]}
            assert all(v == told[k] for k, v in fit.note.params.items() if isinstance(v, int))
            assert column + 1 in fit.note.params.get("cells", [column + 1])


def test_the_note_names_the_one_value_that_would_fit_and_changes_no_total():
    layout = Layout(((6, 5, 4, 3, 2, 1),) * 2)
    a, b = printed = arrange(layout, 2).sheets
    thrown = [(4, 3, 2, 2, 1, 1), (5, 6, 6, 6, 6, 6)]
    turns = [dict(zip(*pair, strict=True)) for pair in zip(a.colours, thrown, strict=True)]
    typo = replace(a, cells=((4, 3, 2, 3, 1, 1), (5, *[OPEN] * 5)))
    fits, result = checked([typo, b.strike().strike()], turns, printed)
    assert (fits["A"].fits, fits["A"].sheet, result.players[0].total) == (False, "A", 14 + 3 + 5)
    assert str(result.warnings[-1]) == (
        "player A, row 1: This does not match the dice. A typo? In row 1, cell 4, a 2 would fit."
    )


def test_the_throws_of_another_game_are_mentioned_once_and_blame_nobody():
    sheets, turns = paper_game(PRINTED, Random(1))
    other_dice = paper_game(PRINTED, Random(2))[1]
    other_colours = [dict(zip("abcdef", faces.values(), strict=True)) for faces in turns]
    cases = [(other_dice, PRINTED), (other_colours, PRINTED), ([], PRINTED)]
    for thrown, printed in [*cases, (turns, arrange(CLASSIC, seed=5).sheets)]:
        fits, result = checked(sheets, thrown, printed)
        assert set(fits.values()) == {Fit()}
        assert [warning.key for warning in result.warnings] == ["throws.other_game"]


@pytest.mark.parametrize("seed", range(15))
def test_a_stray_turn_blames_nobody_however_few_play(seed):
    rng = Random(seed)
    sheets, turns = paper_game(PRINTED[seed % 6 :], rng)
    turns.insert(rng.randrange(len(turns)), {c: rng.randint(1, 6) for c in CLASSIC.colour_ids})
    assert {fit.fits for fit in checked(sheets, turns)[0].values()} == {True}


@pytest.mark.parametrize("seed", range(10))
def test_rolling_on_after_the_end_blames_nobody(seed):
    sheets, turns = paper_game(PRINTED[seed % 5 :], Random(seed))
    assert {fit.fits for fit in checked(sheets, turns + turns[:4])[0].values()} == {True}


def test_a_turn_with_other_dice_blames_nobody_though_a_sheet_may_fit_by_luck():
    lucky = 0
    for seed in range(10):
        sheets, turns = paper_game(PRINTED, Random(seed))
        del turns[-2]
        lucky += any(can_be_played(sheet, turns) for sheet in sheets)
        assert set(checked(sheets, turns)[0].values()) == {Fit()}
    assert lucky > 2


@pytest.mark.parametrize("rolled_on", [0, 3])
def test_the_typo_of_a_lone_sheet_is_named_beside_totals_and_slips(rolled_on):
    named = 0
    for seed in range(20):
        rng = Random(seed)
        [sheet, _], turns = paper_game(PRINTED[:2], rng)
        wrong, (row, column) = mistyped(sheet, rng)
        result = score_game(CLASSIC, {"Ana": wrong.cells, "Ben": 61, "Cem": [(6, 6)]}, ["Cem"])
        result = check_throws(result, turns + turns[:rolled_on], PRINTED)
        assert "throws.other_game" not in [warning.key for warning in result.warnings]
        [note] = [player.fit.note for player in result.players if player.name == "Ana"]
        if note and "cell" in note.params:
            assert (note.place.row, note.params["cell"]) == (row + 1, column + 1)
            named += 1
    assert named >= 8


def test_a_sheet_with_many_wrong_cells_is_flagged_only_where_most_sheets_fit():
    (sheet, *others), turns = paper_game(PRINTED[:3], Random(2))
    wrong = replace(sheet, cells=(sheet.cells[0], (6, 5, 4, 3, 2, 1), *sheet.cells[2:]))
    fits, result = checked([wrong, *others], turns)
    assert [fits[letter].fits for letter in "ABC"] == [False, True, True]
    assert [(note.key, note.place.row) for note in result.warnings] == [("throws.look_at_row", 2)]
    fits, result = checked([wrong, others[0]], turns)
    assert (set(fits.values()), result.warnings[-1].key) == ({Fit()}, "throws.other_game")


def test_nothing_is_said_of_a_total_alone_an_empty_sheet_or_a_counted_slip():
    sheets, turns = paper_game(PRINTED[:1], Random(3))
    players = {"Ana": sheets[0].cells, "Ben": 61, "Cem": [], "Dora": [(6, 6)]}
    result = check_throws(score_game(CLASSIC, players, ["Dora"]), turns, PRINTED)
    shown = {p["name"]: (p["fits"], p["sheet"]) for p in result.as_dict()["players"]}
    assert shown == {"Ana": (True, "A")} | dict.fromkeys(["Ben", "Cem", "Dora"], (None, None))


def test_swapped_sheets_are_no_alarm():
    sheets, turns = paper_game(PRINTED[:2], Random(4))
    printed = arrange(CLASSIC, 2, names=["player B", "player A"]).sheets
    assert checked(sheets, turns, printed)[0] == {"A": Fit(True, "A"), "B": Fit(True, "B")}


def test_the_values_of_doubtful_cells_that_fit_are_those_of_an_exhaustive_search():
    [sheet], turns = paper_game(PRINTED[:1], Random(5))
    doubts = {(0, 1): (1, 2, 3, 4, 5, STRUCK), (2, 4): (1, 2, STRUCK)}
    pairs = [
        (first, second)
        for first, second in product(*doubts.values())
        if can_be_played(with_cell(with_cell(sheet, 0, 1, first), 2, 4, second), turns)
    ]
    found = fitting_values(sheet, turns, doubts)
    assert [set(values) for values in found.values()] == list(map(set, zip(*pairs, strict=True)))


def test_dice_that_allow_every_move_and_endless_turns_are_searched_at_once():
    layout = Layout(((6,) * 6,) * 6)
    sheet = Sheet(layout, "A", (layout.colour_ids,) * 6, cells=((1,) * 6,) * 6)
    ones = [dict.fromkeys(layout.colour_ids, 1)]
    assert [n for n in (5, 6, 36, 37, 38, 10**6) if reach(sheet, ones * n).fits] == [6, 36, 37]


def test_the_shortlist_of_many_sheets_is_short_and_loses_none_that_fits_or_can_be_mended():
    rng, printed = Random(6), arrange(CLASSIC, 120).sheets
    sheets, turns = paper_game(printed, rng)
    shortlist = Shortlist(printed, turns)
    for sheet, own in zip(sheets, printed, strict=True):
        assert own in shortlist.of(sheet.cells)
        assert own in shortlist.of(mistyped(sheet, rng)[0].cells, but_one=True)
    assert sum(len(shortlist.of(sheet.cells)) for sheet in sheets) < 120 * 120 / 2
