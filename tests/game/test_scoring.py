import pytest

from sheetgen import BadInput
from sheetgen.game import CLASSIC, OPEN, STRUCK, Layout, score_game, score_row

FULL = (6, 5, 4, 3, 2, 1)


def test_the_example_of_the_rules_scores_17():
    score = score_row(CLASSIC, 0, (STRUCK, 5, 2, 3, STRUCK, 1))
    assert (score.points, score.hits, score.bonus, score.total) == (11, 3, 6, 17)


@pytest.mark.parametrize(("hits", "total"), list(enumerate([0, 7, 14, 21, 28, 35, 42])))
def test_an_unfinished_row_still_earns_its_bonus(hits, total):
    assert score_row(CLASSIC, 0, FULL[:hits] + (OPEN,) * (6 - hits)).total == total


def test_the_classic_maximum_is_210():
    result = score_game(CLASSIC, {"Ana": [FULL] * 5})
    assert (result.players[0].total, result.warnings) == (210, ())


def test_a_layout_sets_the_numbers_and_the_bonus():
    layout = Layout((FULL, (2,) * 6), bonus=(5, 7, 9, 11, 13, 15))
    assert score_row(layout, 1, (2, 2, 1, STRUCK, 1, 1)).total == 7 + 7


def test_equal_totals_share_the_rank():
    result = score_game(CLASSIC, {"Cem": [(1,)], "Ana": [(4,)], "Ben": [(2, 2)]})
    assert [(p.name, p.rank) for p in result.players] == [("Ana", 1), ("Ben", 1), ("Cem", 3)]
    assert result.winners == ("Ana", "Ben")
    assert "Nobody has completed the last row" in str(result.warnings[0])


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([(6, 5, 5)], "Ana, row 1, cell 3: 5 is above the printed 4"),
        ([(6, OPEN, 4, STRUCK)], "Ana, row 1, cell 2: This cell is open, but cell 4"),
        (
            [(6, 5), (OPEN, 3)],
            "Ana, row 2, cell 2: This row has been started, but row 1 is unfinished",
        ),
        (
            [FULL, (), (6,)],
            "Ana, row 3, cell 1: This row has been started, but row 2 is unfinished",
        ),
    ],
)
def test_what_a_sheet_cannot_show_is_refused(rows, message):
    with pytest.raises(BadInput, match=message):
        score_game(CLASSIC, {"Ana": rows})


def test_totals_alone_are_ranked_among_sheets_and_may_have_ended_the_game():
    result = score_game(CLASSIC, {"Ana": [FULL], "Ben": 61, "Cem": 42, "Dora": 0})
    assert [(p.name, p.rank) for p in result.players] == [
        ("Ben", 1), ("Ana", 2), ("Cem", 2), ("Dora", 4)
    ]  # fmt: skip
    assert result.as_dict()["players"][0] == {"name": "Ben", "rank": 1, "total": 61, "rows": []}
    assert result.warnings == ()


@pytest.mark.parametrize(
    ("layout", "most"), [(CLASSIC, 210), (Layout((FULL,), bonus=(0, 50, 0, 0, 0, 0)), 17 + 50)]
)
def test_a_total_above_the_layouts_maximum_is_refused(layout, most):
    assert score_game(layout, {"Ana": most}).players[0].total == most
    for total in (most + 1, -1):
        with pytest.raises(BadInput, match=f"Ana: .* 0 to {most}"):
            score_game(layout, {"Ana": total}, allow_slips=["Ana"])


def test_an_allowed_slip_scores_as_it_stands_and_is_named():
    sheet = [(6, 5, 5, OPEN, STRUCK, 1), (6,)]
    [ana] = (result := score_game(CLASSIC, {"Ana": sheet}, allow_slips=["Ana"])).players
    assert ana.total == 17 + 6 + 7
    assert [(slip.place.row, slip.place.cell) for slip in ana.slips] == [(1, 3), (1, 4), (2, 1)]
    assert str(result.warnings[0]) == (
        "Ana, row 1, cell 3: Counted anyway: 5 is above the printed 4."
    )
    assert all(len(result.as_dict(lang)["players"][0]["slips"]) == 3 for lang in ("de", "es"))
    with pytest.raises(BadInput, match="Ben, row 1, cell 3"):
        score_game(CLASSIC, {"Ana": sheet, "Ben": sheet}, allow_slips=["Ana"])
