"""Checking sheets against the dice, and reading long tallies: ``python -m tools.bench.tally``."""

import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from sheetgen.game import CLASSIC, Layout, Result, Sheet, score_game
from sheetgen.game.reach import Turns, reach
from sheetgen.game.typos import check_throws
from sheetgen.sets import MAX_SHEETS, arrange
from sheetgen.tally.reading import parse_tally
from sheetgen.tally.writing import dump_csv, dump_yaml
from tests.games import mistyped, paper_game, tally_of

GAMES = 300
PRINTED = arrange(CLASSIC).sheets


def milliseconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return 1000 * (time.process_time() - start)


def checked(sheets: Sequence[Sheet], turns: Turns, printed: Sequence[Sheet] = PRINTED) -> Result:
    players = {f"player {sheet.id}": sheet.cells for sheet in sheets}
    return check_throws(score_game(sheets[0].layout, players), turns, printed)


def speed() -> None:
    times: dict[str, list[float]] = {}
    for seed in range(GAMES):
        rng = Random(seed)
        times.setdefault("baseline", []).append(
            milliseconds(partial(paper_game, PRINTED, Random(seed)))
        )
        sheets, turns = paper_game(PRINTED, rng)
        typos = [mistyped(sheet, rng)[0] for sheet in sheets]
        cases = {
            "all honest": (sheets, turns),
            "one with a typo": ([typos[0], *sheets[1:]], turns),
            "five with a typo": ([*typos[:5], sheets[5]], turns),
            "the dice of another game": (sheets, paper_game(PRINTED, rng)[1]),
        }
        for name, case in cases.items():
            times.setdefault(name, []).append(milliseconds(partial(checked, *case)))
    baseline = statistics.median(times.pop("baseline"))
    print(f"Playing the game takes {baseline:.1f} ms.\n")
    print("| six sheets | median | ratio | slowest |\n|---|---|---|---|")
    for name, all_times in times.items():
        median = statistics.median(all_times)
        print(f"| {name} | {median:.1f} ms | {median / baseline:.1f} | {max(all_times):.0f} ms |")


def extremes() -> None:
    rng, every = Random(0), arrange(CLASSIC, MAX_SHEETS).sheets
    sheets, turns = paper_game(every, rng)
    typos = [mistyped(sheet, rng)[0] if at % 2 else sheet for at, sheet in enumerate(sheets)]
    wide = arrange(Layout(((6,) * 6,) * 6)).sheets
    ones = [replace(sheet, cells=((1,) * 6,) * 6) for sheet in wide]
    all_ones = [dict.fromkeys(CLASSIC.colour_ids, 1)]
    cases = {
        "30 sheets, half with a typo": (typos[:30], turns, every[:36]),
        "6 sheets, half with a typo, out of 720 printed": (typos[:6], turns, every),
        "720 sheets, half with a typo": (typos, turns, every),
        "dice that allow every move": ([mistyped(ones[0], rng)[0], *ones[1:]], all_ones * 36, wide),
        "10,000 turns": (ones, all_ones * 10_000, wide),
    }
    print("\n| extreme | time |\n|---|---|")
    for name, case in cases.items():
        print(f"| {name} | {milliseconds(partial(checked, *case)):.0f} ms |")


def hints() -> None:
    """How often one typo is found, and how often its cell is named."""
    print("\n| players | honest flagged | impossible | of those flagged | cell named | wrongly |")
    print("|---|---|---|---|---|---|")
    for players in (1, 2, 3, 6):
        alarms = impossible = flagged = named = wrong = 0
        for seed in range(GAMES):
            rng = Random(1000 * players + seed)
            (sheet, *others), turns = paper_game(rng.sample(PRINTED, players), rng)
            typo, (row, column) = mistyped(sheet, rng)
            fits = {p.name[-1]: p.fit for p in checked([typo, *others], turns).players if p.fit}
            alarms += sum(fits[other.id].fits is False for other in others)
            twins = (replace(other, cells=typo.cells) for other in PRINTED)
            impossible += not any(reach(twin, turns).fits for twin in twins)
            flagged += fits[sheet.id].fits is False
            if (note := fits[sheet.id].note) and "cell" in note.params:
                named += 1
                wrong += (note.params["row"], note.params["cell"]) != (row + 1, column + 1)
        shares = f"{impossible / GAMES:.0%} | {flagged} of {impossible} | {named} | {wrong}"
        print(f"| {players} | {alarms} | {shares} |")


def faulty_throws() -> None:
    """How often an honest sheet is flagged because the throws are wrong."""
    print("\n| games with a flag | a stray turn | three after the end | one missing |")
    print("|---|---|---|---|")
    for players in (1, 2, 3, 6):
        flags = []
        for seed in range(GAMES):
            rng = Random(1000 * players + seed)
            sheets, turns = paper_game(rng.sample(PRINTED, players), rng)
            at, other = rng.randrange(len(turns)), paper_game(PRINTED[:1], rng)[1]
            stray, missing = [*turns[:at], other[0], *turns[at:]], [*turns[:at], *turns[at + 1 :]]
            results = (checked(sheets, thrown) for thrown in (stray, turns + other[:3], missing))
            flags.append([any(p.fit and p.fit.note for p in r.players) for r in results])
        shares = (f"{statistics.mean(column):.0%}" for column in zip(*flags, strict=True))
        print(f"| {players} | {' | '.join(shares)} |")


def reading() -> None:
    sheets = paper_game(arrange(CLASSIC, 300).sheets, Random(0))[0]
    print("\n| tally | 30 players | 300 players | ratio |\n|---|---|---|---|")
    for name, dump in (("YAML", dump_yaml), ("CSV", dump_csv)):
        files = (dump(tally_of(CLASSIC, {s.id: s.cells for s in sheets[:n]})) for n in (30, 300))
        few, many = (min(milliseconds(partial(parse_tally, f)) for _ in range(7)) for f in files)
        print(f"| {name} | {few:.0f} ms | {many:.0f} ms | {many / few:.1f} |")


if __name__ == "__main__":
    speed()
    hints()
    faulty_throws()
    reading()
    extremes()
