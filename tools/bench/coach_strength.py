"""The racer's strength and the game's fairness: python -m tools.bench.coach_strength [fairness]"""

import sys
from dataclasses import replace

from sheetgen.coach import simulate
from sheetgen.game import CLASSIC

SEED = 2100  # the racer's constants were chosen on other seeds
GAMES = 20_000
CHARGES = (0, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 30)


def rate(wins):
    interval = wins.interval
    return f"{interval.mean:.1%} ({interval.low:.1%} to {interval.high:.1%})"


def match(*strategies, target=None):
    """Print how often the first seat wins, and say whether that is above the target."""
    wins = simulate(CLASSIC, strategies, GAMES, seed=SEED).by_seat[0]
    met = target is None or wins.interval.low >= target
    verdict = "" if target is None else f"  target {target:.1%}: {'met' if met else 'MISSED'}"
    others = f"{len(strategies) - 1} x {strategies[1]}"
    print(f"{strategies[0]:8} against {others:14} {rate(wins)}{verdict}", flush=True)
    return met


def strength():
    for pair in (("greedy", "patient"), ("priced", "greedy"), ("priced", "patient")):
        match(*pair)
    met = [match("racer", "greedy", target=0.81), match("racer", "patient", target=0.87)]
    met += [match("racer", f"priced:{charge}", target=0.55) for charge in CHARGES]
    for seats in (4, 6):
        for charge in (5, 6, 7):
            met.append(match("racer", *[f"priced:{charge}"] * (seats - 1), target=1 / seats))
    return all(met)


def fairness():
    for name, games in (("priced", 200_000), ("racer", GAMES)):
        for seats in (2, 4, 6):
            played = simulate(CLASSIC, [name] * seats, games, seed=SEED)
            print(f"{seats} x {name}, {games} games")
            print(f"  first {rate(played.by_order[0])}, last {rate(played.by_order[-1])}")
            print("  sheets", *(f"{id} {rate(wins)}" for id, wins in played.by_sheet.items()))
    for rerolls in (0, 1, 2):
        played = simulate(replace(CLASSIC, rerolls=rerolls), ["priced:6"] * 4, 200_000, seed=SEED)
        game = f"{played.scores[0].mean:.1f} points, {played.turns.mean:.1f} turns"
        print(f"4 x priced:6, {rerolls} rerolls: {game}, first {rate(played.by_order[0])}")


if __name__ == "__main__":
    if sys.argv[1:] == ["fairness"]:
        fairness()
    else:
        sys.exit(0 if strength() else 1)
