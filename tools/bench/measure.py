"""Timing whole processes against each other. Linux and macOS."""

import compileall
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

SHEETGEN = (sys.executable, "-m", "sheetgen")


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float  # peak resident memory


def run_once(command: Sequence[str]) -> Run:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Run(seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024))


def paired(job: Sequence[str], baseline: Sequence[str], rounds: int) -> tuple[Run, Run, float]:
    """Both commands in turn, after a warm-up: their medians, and the median of their ratios."""
    # An installed package is byte-compiled, like the libraries on both sides.
    compileall.compile_dir(Path(__file__).parents[2] / "sheetgen", quiet=1)
    pairs = [(run_once(job), run_once(baseline)) for _ in range(rounds + 1)][1:]
    ours, theirs = zip(*pairs, strict=True)
    return median(ours), median(theirs), statistics.median(a.seconds / b.seconds for a, b in pairs)


def median(runs: Sequence[Run]) -> Run:
    return Run(statistics.median(r.seconds for r in runs), max(r.megabytes for r in runs))
