from sheetgen.cli.reports.history import standings_text
from sheetgen.game import CLASSIC, score_game
from sheetgen.history.standings import Standings
from sheetgen.locales import Translator

GAMES = [
    score_game(CLASSIC, totals)
    for totals in (
        {"Zoe": 60, "Ben": 50, "Cem": 10},
        {"Émile": 100, "Dora": 101},
        {"zoe": 40, "Ben": 39, "Cem": 40},
    )
]


def figures(standings):
    return [(p.rank, p.name, p.games, p.wins, p.total) for p in standings.players]


def test_an_event_ranks_by_total_and_equal_totals_share_a_rank_in_the_order_of_the_alphabet():
    assert figures(Standings.of(GAMES, "5b")) == [
        (1, "Dora", 1, 1, 101),
        (2, "Émile", 1, 0, 100),
        (2, "zoe", 2, 2, 100),
        (4, "Ben", 2, 0, 89),
        (5, "Cem", 2, 1, 50),
    ]


def test_other_games_rank_by_wins_and_then_by_average():
    ranked = [(p.rank, p.name) for p in Standings.of(GAMES).players]
    assert ranked == [(1, "zoe"), (2, "Dora"), (3, "Cem"), (4, "Émile"), (5, "Ben")]
    draw = score_game(CLASSIC, {"Ben": 7, "Ana": 7, "Cem": 6})
    assert [p.rank for p in Standings.of([draw]).players] == [1, 1, 3]


def test_the_terminal_shows_an_events_ranks():
    text = standings_text(Translator("de"), Standings.of(GAMES, "5b"))
    lines = [" ".join(line.split()) for line in text.splitlines()]
    assert lines[0] == "5b: 3 Spiele"
    assert lines[1].endswith("Spiele Siege Schnitt Punkte")
    assert lines[3:6] == ["1. Dora 1 1 101,0 101", "2. Émile 1 0 100,0 100", "2. zoe 2 2 50,0 100"]
