"""Choose the confidence below which a cell is asked about: ``python -m training.threshold DATA``.

It is chosen on handwriting from sources that the networks never saw, and not on the writers
whom the benchmark measures. A wrong total is worse than a question, so it is the highest
threshold that keeps the questions within their share.
"""

import argparse
from pathlib import Path

from training.hand import continental, steady
from training.trials import run_trials
from training.writers import threshold_writers

SEED = 5
MOST_ASKED = 0.04
CANDIDATES = tuple(percent / 100 for percent in range(50, 100))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that training/fetch.sh filled")
    parser.add_argument("--photos", type=int, default=800)
    options = parser.parse_args()
    writers = list(threshold_writers(options.data).values())
    outcomes = run_trials(writers, options.photos, SEED, (None, None, continental, steady))
    print(f"{len(outcomes.right)} cells, {outcomes.right.mean():.2%} right")
    print("threshold   asked   wrong and not asked")
    for threshold in CANDIDATES:
        asked, wrong = outcomes.asked(threshold).mean(), outcomes.silently_wrong(threshold).mean()
        print(f"{threshold:9} {asked:7.1%} {wrong:8.2%}")
    allowed = [value for value in CANDIDATES if outcomes.asked(value).mean() <= MOST_ASKED]
    print(f"Set THRESHOLD in sheetgen/scan/judge.py to {max(allowed, default=CANDIDATES[0])}.")


if __name__ == "__main__":
    main()
