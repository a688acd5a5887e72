"""How fast the coach is: python -m tools.bench.coach_speed"""

import statistics
import sys
import time
from random import Random

from sheetgen import coach
from sheetgen.coach.players.roster import OPPONENTS, strategy
from sheetgen.game import CLASSIC, Game, Layout, Strike, Write, falling
from sheetgen.sets import arrange
from tools.bench.measure import SHEETGEN, paired, run_once

SIXES = Layout(rows=((6,) * 6,) * 6, name="all sixes", rerolls=5)  # the most choices in a turn


def prepare(layout, seats):
    """Build the tables of every opponent, and with them those of the hints."""
    for opponent in OPPONENTS:
        strategy(opponent, layout, seats)


def writable(game, seat):
    return game.sheets[seat].writable(game.throw.faces)


def plain_strategy(name):
    """Whether to reroll and what to play. Greedy needs no tables, so it is plain Python here."""
    if name == "greedy":
        return (
            lambda game: not writable(game, game.active),
            lambda game, seat: Write(dice) if (dice := writable(game, seat)) else Strike(),
        )
    return (
        lambda game: coach.wants_reroll(name, game),
        lambda game, seat: coach.choose_move(name, game, seat),
    )


def plain_loop(layout, name, seats, games):
    """The baseline: play one ``Game`` after another. Yields it after each turn's first throw."""
    (wants_reroll, choose_move), rng = plain_strategy(name), Random(1)
    sheets = arrange(layout, seats).sheets
    for number in range(games):
        game = Game.start(sheets, number)
        while not game.over:
            game = game.roll(falling(rng))
            yield game
            while not game.standing:
                game = game.reroll(falling(rng)) if wants_reroll(game) else game.stay()
            for seat in game.seats:
                game = game.move(seat, choose_move(game, seat))
        game.result()


def seconds(job, *arguments):
    start = time.perf_counter()
    job(*arguments)
    return time.perf_counter() - start


def report(text, met):
    print(f"{text}  {'met' if met else 'MISSED'}", flush=True)
    return met


def solving():
    ours, numpy, ratio = paired([*SHEETGEN, "solve"], [sys.executable, "-c", "import numpy"], 7)
    text = f"solve: {ours.seconds:.2f} s, {ratio:.1f} x importing numpy ({numpy.seconds:.2f} s)"
    yield report(text, ours.seconds < 1)


def memory():
    few, many = (
        run_once([*SHEETGEN, "simulate", "--games", str(games)]) for games in (20_000, 400_000)
    )
    text = f"memory: {few.megabytes:.0f} MB for 20,000 games, {many.megabytes:.0f} MB for 400,000"
    yield report(text, many.megabytes < 1.1 * few.megabytes)


def hints():
    for layout, seats in ((CLASSIC, 2), (CLASSIC, 6), (SIXES, 6)):
        building = seconds(prepare, layout, seats)
        games = list(plain_loop(layout, "priced", seats, 20))
        times = [1000 * seconds(coach.advise, game, game.active) for game in games]
        spread = f"median {statistics.median(times):.1f} ms, slowest {max(times):.1f} ms"
        text = f"hint, {layout.name}, {seats} seats: {spread}; tables {building:.2f} s"
        yield report(text, max(times) < 50)


def simulating():
    for name, fast_games, plain_games in (
        ("greedy", 40_000, 1000),
        ("priced", 40_000, 200),
        ("racer", 2000, 50),
    ):
        prepare(CLASSIC, 2)
        fast = fast_games / seconds(coach.simulate, CLASSIC, [name] * 2, fast_games)
        plain = plain_games / seconds(list, plain_loop(CLASSIC, name, 2, plain_games))
        text = f"simulate, 2 x {name}: {fast:.0f} games/s, {fast / plain:.0f} x the plain loop"
        yield report(f"{text} ({plain:.0f})", fast >= 10 * plain)


if __name__ == "__main__":
    sys.exit(0 if all([*solving(), *memory(), *hints(), *simulating()]) else 1)
