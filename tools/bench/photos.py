"""How well and how fast photos are read: ``python -m tools.bench.photos [DATA]``.

The sheets are our real PDFs and the digits are real handwriting, by people whom the model never
saw. The strikes, the ticks, the pens and the photos are simulated.
"""

import argparse
import sys
import tempfile
from pathlib import Path

import numpy as np

from sheetgen.game import CLASSIC
from sheetgen.paper.options import PrintOptions
from sheetgen.scan.judge import THRESHOLD
from sheetgen.sets import arrange
from tools.bench.measure import SHEETGEN, paired
from tools.training.camera import Shot, photograph
from tools.training.hand import Hand, continental
from tools.training.paper import printed
from tools.training.trials import played, run_trials
from tools.training.writers import measured_writers

SEED = 2017
DECODE = "import sys; from PIL import Image; Image.open(sys.argv[1]).load()"


def share(flags, digits=1):
    return (
        f"{np.mean(flags):.{digits}%} ({np.sum(flags)} of {len(flags)})" if len(flags) else "none"
    )


def figures(outcomes):
    """Each measure with its figure."""
    asked, wrong = outcomes.asked(THRESHOLD), outcomes.silently_wrong(THRESHOLD)
    still_asked = outcomes.asked_with_throws
    still_wrong = ~outcomes.right_with_throws & ~still_asked
    return {
        "sheets found": share(np.arange(outcomes.photos) < outcomes.found),
        "cells right before any question": share(outcomes.right),
        "cells asked about": share(asked),
        "cells wrong and not asked about": share(wrong, 2),
        "1s with a long upstroke: asked about": share(asked[outcomes.upstroke]),
        "1s with a long upstroke: wrong and not asked about": share(wrong[outcomes.upstroke], 2),
        "strikes: asked about": share(asked[outcomes.struck]),
        "strikes: wrong and not asked about": share(wrong[outcomes.struck], 2),
        "overwritten digits: wrong and not asked about": share(wrong[outcomes.overwritten]),
        "questions a sheet": f"{asked.sum() / outcomes.found:.2f}",
        "with the throws: questions a sheet": f"{still_asked.sum() / outcomes.found:.2f}",
        "with the throws: wrong and not asked about": share(still_wrong, 2),
    }


def accuracy(data, photos):
    writers = measured_writers(data)
    runs = {name: ([writer], [None]) for name, writer in writers.items()}
    runs["both, continental"] = list(writers.values()), [continental]
    columns = [
        figures(run_trials(some, photos, SEED + index, habits))
        for index, (some, habits) in enumerate(runs.values())
    ]
    print(f"| measure | {' | '.join(runs)} |\n|---|{'---|' * len(runs)}")
    for measure in columns[0]:
        print("|", " | ".join([measure, *(column[measure] for column in columns)]), "|")


def speed():
    rng = np.random.default_rng(SEED)
    sheet, _ = played(arrange(CLASSIC).sheets[0], rng)
    paper = printed([sheet], PrintOptions(), 16)[0].cut_out(6)
    Hand().fill(paper, sheet, rng)
    with tempfile.TemporaryDirectory() as folder:
        photo = Path(folder, "photo.jpg")
        photo.write_bytes(photograph(paper, Shot((3000, 4000), tilt=20, shadow=0.4, noise=4), rng))
        scan, decode = [*SHEETGEN, "scan", str(photo), "--json"], [sys.executable, "-c", DECODE]
        ours, baseline, ratio = paired(scan, [*decode, str(photo)], 11)
    print(
        f"12 megapixels, whole process: {ours.seconds:.2f} s."
        f" Decoding alone: {baseline.seconds:.2f} s. Ratio: {ratio:.1f}."
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", help="as tools/training/fetch.sh filled it")
    parser.add_argument("--photos", type=int, default=300, help="for each column")
    options = parser.parse_args()
    speed()
    if options.data:
        accuracy(options.data, options.photos)


if __name__ == "__main__":
    main()
