"""Every game counts exactly once, however it comes in at the terminal."""

import io
import sys
from collections import Counter
from datetime import date
from pathlib import Path
from random import Random

import pytest

import sheetgen as kit
from sheetgen.files.manifest import read_manifest
from tests.helpers import ROOT, Terminal, sheetgen, sheetgen_json
from tests.history.stores import past_games

NAMES = ["Ada Brook", "Ben Ott", "Zoé Roth", "Dan O'Neil", "Ida Quast", "Jon Weiß"]
LESSON = ("--manifest", "output/sheets.yaml", "--event", "5b")
TOTALS = {name: 10 * number for number, name in enumerate(NAMES, 1)}
TODAY = date.today()


@pytest.fixture
def tables():
    """The names at each (round, table) of two printed rounds."""
    kit.generate(names=NAMES, tables=2, rounds=2, title="5b")
    games = read_manifest("output/sheets.yaml").games
    return {where: [sheet.player for sheet in sheets] for where, sheets in games.items()}


def file_of(totals):
    lines = (f'"{name}",{total}\n' for name, total in totals.items())
    Path("game.csv").write_text("player,total\n" + "".join(lines), "utf-8")
    return "game.csv"


def score(totals, *options, code=0):
    return sheetgen("score", file_of(totals), *options, code=code).stderr


def standings(event="5b"):
    totals = Counter()
    for game in past_games(event=event):
        totals.update({player.name: player.total for player in game.players})
    return totals


def renamed(old, new):
    return {new if name == old else name: total for name, total in TOTALS.items()}


# A round and a table hold one game


def test_a_round_with_one_total_fixed_is_refused_with_both_ways_out_and_then_replaced(tables):
    score(TOTALS, *LESSON, "--round", 1)
    fixed = TOTALS | {"Ben Ott": 99}
    for more in ((), ("--new",)):
        refusal = score(fixed, *LESSON, "--round", 1, *more, code=1)
        assert "Ben Ott: 20 before, 99 now" in refusal
        assert "--replace" in refusal and "--event" in refusal
    assert standings() == TOTALS
    said = score(fixed, *LESSON, "--round", 1, "--replace")
    assert (said.count("was corrected"), said.count("already in the history")) == (1, 1)
    assert (standings(), len(past_games())) == (fixed, 2)


def test_a_refusal_of_one_table_records_no_other(tables):
    score(dict.fromkeys(tables[1, 1], 1), *LESSON, "--round", 1)
    score(TOTALS, *LESSON, "--round", 1, code=1)
    assert standings() == dict.fromkeys(tables[1, 1], 1)


def test_the_round_is_never_guessed(tables):
    assert "No round is recorded yet" in score(TOTALS, *LESSON, code=1)
    score(TOTALS, *LESSON, "--round", 1)
    refusal = score(TOTALS | {"Ben Ott": 99}, *LESSON, code=1)
    assert "--round" in refusal and "games of round 1 are recorded" in refusal
    assert "--round" in sheetgen("score", *LESSON, input="t 1\nt 2\nt 3\n", code=1).stderr
    assert standings() == TOTALS


def test_a_round_column_tells_the_rounds_and_the_event_keeps_its_seating(tables):
    score(TOTALS, *LESSON, "--round", 1)
    lines = [f"{n},{name},{total}" for n in (1, 2) for name, total in TOTALS.items()]
    Path("both.csv").write_text("\n".join(["round,player,total", *lines]), "utf-8")
    assert sheetgen_json("score", "both.csv", "--event", "5b")["games"] == [1, 2, 3, 4]
    games = sheetgen_json("history", "--event", "5b")["games"]
    assert [(game["round"], game["table"]) for game in games] == list(tables)


def test_a_table_column_parts_the_games_without_a_manifest():
    file = ROOT / "tests" / "tally" / "cases" / "table-column.csv"
    assert sheetgen_json("score", file)["winners"] == ["José", "Lucía"]
    assert sheetgen_json("score", file, "--table", 2)["winners"] == ["Lucía"]
    assert "--table" in sheetgen("score", file, "--save", "game.yaml", code=1).stderr


def test_without_a_seating_another_class_does_not_join_the_games_of_the_first():
    def scored(*names, code=0):
        Path("t.csv").write_text(
            "round,table,player,total\n" + "".join(f"1,1,{n},5\n" for n in names)
        )
        return sheetgen("score", "t.csv", "--event", "5b", code=code).stderr

    scored("Ana", "Ben")
    assert "--event" in scored("Eva", "Finn", code=1)
    assert "results were added to game 1" in scored("Cem")
    assert standings() == {"Ana": 5, "Ben": 5, "Cem": 5}


def test_a_missing_player_completes_the_game_and_is_ranked_with_the_others(tables):
    first, *others = tables[1, 1]
    score(dict.fromkeys(others, 5), *LESSON, "--round", 1)
    done = sheetgen("score", file_of({first: 9}), *LESSON, "--round", 1)
    assert "results were added to game 1" in done.stderr and "left out" not in done.stderr
    assert f"{first} wins with 9" in done.stdout
    assert "Not finished: round 1, table 2; round 2" in done.stdout


def test_a_table_under_the_wrong_round_is_not_scattered_over_that_rounds_tables(tables):
    refusal = score(dict.fromkeys(tables[2, 1], 5), *LESSON, "--round", 1, code=1)
    assert "Round 2, table 1" in refusal
    assert past_games() == []


@pytest.mark.posix
@pytest.mark.parametrize(
    ("keys", "code", "ben", "events"),
    [("r", 0, 99, 1), ("k", 0, 20, 1), ("q", 1, 20, 1), ("n\r", 0, 20, 2)],
)
def test_a_terminal_asks_for_the_round_and_shows_the_old_and_the_new(
    tables, keys, code, ben, events
):
    score(TOTALS, *LESSON, "--round", 1)
    with Terminal("score", file_of(TOTALS | {"Ben Ott": 99}), *LESSON, lines=60) as terminal:
        terminal.wait_for("Which round is this")
        assert "Ben Ott: 20 before, 99 now" in terminal.type("1\r", "[n] this is another event")
        terminal.type(keys)
        assert terminal.exit_code() == code
    assert (standings()["Ben Ott"], len(past_games())) == (ben, 2 * events)
    assert standings(f"5b {TODAY}")["Ben Ott"] == (99 if events == 2 else 0)


@pytest.mark.posix
def test_keeping_the_recorded_game_does_not_add_a_respelt_name_to_it():
    Path("1.csv").write_text("round,table,player,total\n1,1,Ana,50\n1,1,Bem,51\n")
    Path("2.csv").write_text(Path("1.csv").read_text().replace("Bem", "Ben"))
    sheetgen("score", "1.csv", "--event", "5b")
    with Terminal("score", "2.csv", "--event", "5b") as terminal:
        terminal.wait_for("keep the recorded")
        terminal.type("k")
        assert terminal.exit_code() == 0
    assert standings() == {"Ana": 50, "Bem": 51}


@pytest.mark.posix
def test_a_renamed_pupil_is_one_person_in_the_next_lesson_too(tables):
    score(dict.fromkeys(NAMES, 1), *LESSON, "--round", 1)
    sheetgen("history", "--rename", "Ben Ott", "Benno Ott", "--event", "5b")
    with Terminal("score", file_of(TOTALS), *LESSON, "--round", 1, lines=60) as terminal:
        terminal.wait_for("[n] this is another event")
        terminal.type("nJune\r")
        assert terminal.exit_code() == 0
    score(TOTALS, *LESSON[:2], "--event", "June", "--round", 2)
    assert standings("June") == {name: 2 * total for name, total in TOTALS.items()}


# The prompt


@pytest.mark.posix
def test_a_table_that_was_typed_before_a_restart_opens_with_its_entries(tables):
    a, b, c = tables[1, 2]
    with Terminal("score", *LESSON) as terminal:
        terminal.wait_for("Which round")
        terminal.type("1\r2\rt10\r20\r30\r\rq\r", "5b: 1 game")
    with Terminal("score", *LESSON, lines=60) as terminal:
        assert f'Continuing "5b" of {TODAY}' in terminal.wait_for("Which round")
        assert "Tables still to come: 1\n" in terminal.type("\r", "Which table")
        assert " 30\n" in terminal.type("2\r", "[c] correct")
        terminal.type("\r", "Nothing was changed")
        terminal.type("2\rc1\r11\r\r", "Game 1 was corrected")
        terminal.type("q\r", "5b: 1 game")
        assert terminal.exit_code() == 0
    assert standings() == {a: 11, b: 20, c: 30}


@pytest.mark.posix
@pytest.mark.parametrize(("rounds", "key"), [((1, 2), "\r"), ((1,), "n\r")])
def test_the_same_title_starts_a_new_lesson_under_todays_date(tables, rounds, key):
    for round_ in rounds:
        score(TOTALS, *LESSON, "--round", round_, "--date", "2026-05-17")
    before = standings()
    for table in (1, 2):  # the second call finds the lesson that the first has opened
        with Terminal("score", *LESSON, lines=60) as terminal:
            terminal.wait_for('"5b" of 2026-05-17')
            terminal.type(key, f'called "5b {TODAY}"')
            terminal.type("\r\rt1\r2\r3\r\r", f"Round 1, table {table}: Added")
    assert standings() == before
    assert len(past_games(event=f"5b {TODAY}")) == 2


@pytest.mark.posix
def test_the_roller_offers_no_rematch_at_a_lessons_table_and_counts_no_game_twice(tables):
    call = ("roll", *LESSON, "--round", 1, "--table", 1)
    with Terminal(*call, lines=40) as terminal:
        terminal.wait_for("[t] tally")
        assert "rematch" not in terminal.type("tt1\r2\r3\r\ry", "[d] discard it")
    assert "--replace" in sheetgen(*call, input="t\nt 4\nt 5\nt 6\n", code=1).stderr
    assert sorted(standings().values()) == [1, 2, 3]


def test_one_roller_can_serve_all_tables_of_a_round(tables):
    sheetgen("roll", *LESSON, "--round", 2, input="t\nt 1\nt 2\nt 3\n\nt 4\nt 5\nt 6\n\n")
    assert standings() == dict(zip(tables[2, 1] + tables[2, 2], range(1, 7), strict=True))


@pytest.mark.posix
def test_a_name_that_is_mended_at_the_prompt_can_reach_the_whole_lesson(tables):
    name = tables[2, 1][0]
    score(TOTALS, *LESSON, "--round", 1)
    with Terminal("score", *LESSON, "--round", 2, "--table", 1, lines=60) as terminal:
        terminal.wait_for("Row 1")
        terminal.type("t1\r2\r3\rn1\rKim Lee\r\r", "[a] in all games")
        terminal.type("a", "5b: 3 games")
    assert (standings()["Kim Lee"], name in standings()) == (TOTALS[name] + 1, False)
    assert "already in the history" in score(TOTALS, *LESSON, "--round", 1)


# Outside rounds


def test_a_file_is_held_against_the_recorded_games_and_a_typed_game_is_new():
    game = {"Ana": 60, "Ben": 50}
    score(game, "--record")
    assert "already in the history" in score({"BEN": 50, "ana": 60}, "--record")
    refusal = score({"Ana": 60, "Ben": 51}, "--record", code=1)
    assert "--replace" in refusal and "--new" in refusal
    assert len(past_games()) == 1
    score({"Ana": 60, "Ben": 51}, "--record", "--replace")
    score({"Ana": 60, "Ben": 52}, "--record", "--new")
    score({"Ana": 60, "Ben": 52}, "--record", "--date", "2026-05-17")
    sheetgen("score", "--names", "Ana,Ben", "--record", input="t 60\nt 52\n")
    games = {game.number: game for game in past_games()}
    assert [games[number].players[1].total for number in (1, 2, 3, 4)] == [51, 52, 52, 52]
    assert games[3].time.date() == date(2026, 5, 17)
    assert "2026-05-17" in score(game, "--record", "--date", "17.5.", code=2)


@pytest.mark.posix
@pytest.mark.parametrize(("key", "totals"), [("r", [51]), ("n", [50, 51])])
def test_a_terminal_asks_about_a_game_that_resembles_a_recorded_one(key, totals):
    score({"Ana": 60, "Ben": 50}, "--record")
    with Terminal("score", file_of({"Ana": 60, "Ben": 51}), "--record") as terminal:
        terminal.wait_for("[r] this corrects game 1")
        terminal.type(key)
        assert terminal.exit_code() == 0
    assert [game.players[1].total for game in past_games()] == totals


# Players


@pytest.mark.parametrize(
    ("pupil", "typed"),
    [("Dan O'Neil", "dan o’neil"), ("Zoé Roth", "Zoe Roth"), ("Ben Ott", "BEN  OTT")],
)
def test_another_way_to_type_a_name_is_the_same_pupil(tables, pupil, typed):
    score(renamed(pupil, typed), *LESSON, "--round", 1)
    assert standings() == TOTALS


@pytest.mark.parametrize(
    ("pupil", "typed"),
    [("Jon Weiß", "Jon Weiss"), ("Ida Quast", "Quast, Ida"), ("Ben Ott", "Bem Ott")],
)
def test_an_unknown_name_is_refused_with_the_nearest_unless_it_came_late(tables, pupil, typed):
    refusal = score(renamed(pupil, typed), *LESSON, "--round", 1, code=1)
    assert f"Do you mean {pupil}?" in refusal and "--late" in refusal
    assert past_games() == []
    score(TOTALS | {typed: 7}, *LESSON, "--round", 1, "--late", typed)
    score(TOTALS | {typed: 7}, *LESSON, "--round", 2)
    assert (standings()[typed], len(past_games())) == (14, 4)


@pytest.mark.posix
@pytest.mark.parametrize(
    ("keys", "name"), [("y", "Ben Ott"), ("oben ott\r", "Ben Ott"), ("l1\r", "Bem Ott")]
)
def test_a_terminal_asks_about_an_unknown_name(tables, keys, name):
    with Terminal(
        "score", file_of(renamed("Ben Ott", "Bem Ott")), *LESSON, "--round", 1
    ) as terminal:
        terminal.wait_for("[y] yes, it is Ben Ott")
        terminal.type(keys)
        assert terminal.exit_code() == 0
    assert standings() == renamed("Ben Ott", name)


@pytest.mark.posix
def test_a_terminal_asks_where_a_latecomer_played(tables):
    with Terminal("score", file_of(TOTALS | {"Nora": 7}), *LESSON, "--round", 1) as terminal:
        terminal.wait_for("[l] Nora came late")
        terminal.type("l", "At which table did Nora play? Enter for 2")
        terminal.type("1\r")
        assert terminal.exit_code() == 0
    assert [bool(game.find("Nora")) for game in past_games()] == [True, False]


@pytest.mark.posix
def test_a_pupil_who_comes_late_can_be_typed_with_the_surname_first(tables):
    with Terminal("score", *LESSON, "--round", 1, "--table", 2, lines=60) as terminal:
        terminal.wait_for("Row 1")
        terminal.type("t1\rn3\raQuast, Ida\r2\r\r", "Added to the history")
    assert standings() == {"Dan O'Neil": 1, "Ida Quast": 2, "Jon Weiß": 3}


def test_a_name_added_at_the_prompt_came_late_unless_it_is_nearly_a_pupils(tables):
    def typed(name, code):
        lines = f"t 1\nn\nt 3\na\n{name}\nt 2\n\n"
        return sheetgen("score", *LESSON, "--round", 1, "--table", 2, input=lines, code=code).stderr

    assert "Do you mean Ida Quast?" in typed("Ida Qast", code=1)
    typed("Nora", code=0)
    assert standings() == {"Dan O'Neil": 1, "Nora": 2, "Jon Weiß": 3}


def test_another_class_gets_neither_this_manifest_nor_this_event(tables):
    score(TOTALS, *LESSON, "--round", 1)
    others = dict.fromkeys(["Ben Ott", "Eva", "Finn", "Gus"], 5)
    for options in (LESSON, LESSON[:2], LESSON[2:]):
        assert "are not in the sheets.yaml or the event" in score(
            others, *options, "--round", 1, code=1
        )
    kit.generate(names=list(others), tables=2, rounds=2, title="5b")
    assert "a different seating plan" in score(others, *LESSON, "--round", 1, code=1)
    assert standings() == TOTALS


def test_a_pipe_is_read_whole_however_slowly_it_is_written(monkeypatch, capsys):
    from sheetgen.cli import run

    class LineByLine(io.RawIOBase):
        lines = iter([b"player,total\n", b"Ana,60\n", b"Ben,50\n"])

        def readable(self):
            return True

        def readinto(self, buffer):
            line = next(self.lines, b"")
            buffer[: len(line)] = line
            return len(line)

    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(LineByLine())))
    assert run(["score", "--event", "z"]) == 0
    assert standings("z") == {"Ana": 60, "Ben": 50}


@pytest.mark.parametrize("seed", range(3))
def test_after_any_repeats_and_corrections_the_standings_are_those_of_a_dictionary(tables, seed):
    rng, model = Random(seed), {}
    for _ in range(25):
        (round_, table), seated = rng.choice(list(tables.items()))
        typed, replaces = rng.random() < 0.3, rng.random() < 0.3
        names = seated if typed else rng.sample(seated, rng.randint(1, 3))
        totals = {name: rng.choice([10, 10, 20]) for name in names}
        new = {(round_, name): total for name, total in totals.items()}
        refused = not replaces and any(model.get(seat, n) != n for seat, n in new.items())
        call = (*LESSON, "--round", round_, "--table", table, *["--replace"] * replaces)
        if typed:
            lines = "".join(f"t {total}\n" for total in totals.values())
            sheetgen("score", *call, input=lines, code=int(refused))
        else:
            score(totals, *call, code=int(refused))
        model |= {} if refused else new
        expected = Counter()
        for (_, name), total in model.items():
            expected[name] += total
        assert standings() == expected
