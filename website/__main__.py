"""``python3 run.py site``"""

import argparse
import sys
from contextlib import suppress
from pathlib import Path

from website import preview
from website.assemble import build
from website.tools import ROOT, BuildFailed


def main() -> None:
    parser = argparse.ArgumentParser("run.py site", description="Build the app as a static site.")
    parser.add_argument("--out", type=Path, default=ROOT / "output" / "site", metavar="FOLDER")
    parser.add_argument("--open", action="store_true", help="then show it in this browser")
    parser.add_argument("--port", type=int, default=2122, help="for --open [default: 2122]")
    given = parser.parse_args()
    try:
        with suppress(KeyboardInterrupt):
            build(given.out)
            print(f"The app is in {given.out}", flush=True)
            if given.open:
                preview.show(given.out, given.port)
            return
        sys.exit(0 if given.open else 130)
    except (BuildFailed, OSError) as error:
        sys.exit(str(error))


main()
