"""Printing, rolling and scoring against the baseline: ``python -m tools.bench.core``."""

import sys
import tempfile
from pathlib import Path

from tools.bench.measure import SHEETGEN, median, paired, run_once

HERE = Path(__file__).parent
TALLY = HERE.parents[1] / "tests" / "samples" / "tally-1.yaml"


def main(folder: str) -> None:
    def baseline(sheets: int) -> list[str]:
        return [sys.executable, str(HERE / "baseline.py"), str(sheets), f"{folder}/plain.pdf"]

    generate = [*SHEETGEN, "generate", "--out", folder]
    pages = [*generate, "--per-page", "1", "--players"]
    jobs = [
        ("6 sheets", generate, 6, 1.5, 21),
        ("600 sheets, one a page", [*pages, "600"], 600, 0.5, 5),
        ("score of one tally", [*SHEETGEN, "score", str(TALLY)], 0, 1.5, 21),
        ("first throw of roll", [*SHEETGEN, "roll"], 0, 1.0, 21),
    ]
    print("| job | time | baseline | ratio | target | memory |\n|---|---|---|---|---|---|")
    for name, command, sheets, target, rounds in jobs:
        ours, theirs, ratio = paired(command, baseline(sheets), rounds)
        times = f"{ours.seconds:.2f} s | {theirs.seconds:.2f} s"
        print(f"| {name} | {times} | {ratio:.2f} | {target} | {ours.megabytes:.0f} MB |")

    print("\n| pages | time | memory |\n|---|---|---|")
    for copies in (1, 2, 4, 8):
        run = median([run_once([*pages, "300", "--copies", str(copies)]) for _ in range(3)])
        print(f"| {300 * copies} | {run.seconds:.2f} s | {run.megabytes:.0f} MB |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
