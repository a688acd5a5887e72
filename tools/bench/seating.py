"""Seating rounds, compared with printing six sheets: ``python -m tools.bench.seating``."""

import statistics
import time
from collections.abc import Callable
from functools import partial

from sheetgen.paper.document import render_order
from sheetgen.paper.order import PrintOrder
from sheetgen.sets.seating import count_repeats, in_list_order, seat_rounds

SEEDS = range(5)
SIZES = [
    *[(16, 4, 5), (30, 6, 4), (28, 7, 6), (30, 5, 2), (28, 6, 3), (25, 5, 6)],
    *[(28, 6, 5), (30, 6, 6), (30, 6, 24), (120, 20, 6), (360, 60, 2)],
]


def timed(job: Callable[[], object]):
    start = time.process_time()
    result = job()
    return time.process_time() - start, result


def main() -> None:
    baseline = statistics.median(timed(partial(render_order, PrintOrder()))[0] for _ in range(11))
    print(f"Drawing six sheets: {baseline:.3f} s\n")
    print("| players | tables | rounds | repeats | slowest | ratio |\n|---|---|---|---|---|---|")
    for players, tables, rounds in SIZES:
        first = in_list_order(players, tables)
        runs = [timed(partial(seat_rounds, first, tables, rounds, seed)) for seed in SEEDS]
        found = [count_repeats(table for one in seated for table in one) for _, seated in runs]
        repeats = " to ".join(map(str, sorted({min(found), max(found)})))
        slowest = max(seconds for seconds, _ in runs)
        times = f"{slowest:.3f} s | {slowest / baseline:.2f}"
        print(f"| {players} | {tables} | {rounds} | {repeats} | {times} |")


if __name__ == "__main__":
    main()
