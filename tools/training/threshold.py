"""Choose the confidence below which to ask about a cell: python -m tools.training.threshold DATA

It is not chosen on the writers whom the benchmark measures. A wrong total is worse than a question,
so it is the highest threshold at which no group is asked about more than MOST_ASKED of its cells.
"""

import argparse
from pathlib import Path

from tools.training.hand import continental, steady
from tools.training.trials import run_trials
from tools.training.writers import UNSEEN_GROUP, threshold_writers

SEED = 5
MOST_ASKED = 0.04
HABITS = {UNSEEN_GROUP: (None, None, continental, steady)}
CANDIDATES = tuple(percent / 100 for percent in range(50, 100))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that tools/training/fetch.sh filled")
    parser.add_argument("--photos", type=int, default=500, help="for each group")
    options = parser.parse_args()
    groups = {
        name: run_trials(writers, options.photos, SEED, HABITS.get(name, [None]))
        for name, writers in threshold_writers(options.data).items()
    }
    print("Asked, and wrong but not asked, for", "; ".join(groups))
    allowed = []
    for value in CANDIDATES:
        asked = [group.asked(value).mean() for group in groups.values()]
        wrong = [group.silently_wrong(value).mean() for group in groups.values()]
        print(f"{value:4}", *map("{:8.1%} {:5.2%}".format, asked, wrong))
        if max(asked) <= MOST_ASKED:
            allowed.append(value)
    print(f"Set THRESHOLD in sheetgen/scan/judge.py to {max(allowed, default=CANDIDATES[0])}.")


if __name__ == "__main__":
    main()
