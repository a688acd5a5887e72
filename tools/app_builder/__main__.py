"""``python3 run.py site``"""

import argparse
import sys
from pathlib import Path

from tools.app_builder import preview
from tools.app_builder.assemble import build
from tools.app_builder.tools import ROOT, BuildFailed, t


def main() -> None:
    parser = argparse.ArgumentParser("run.py site", description=t("site.about"))
    parser.add_argument("--out", type=Path, default=ROOT / "output" / "site", help=t("site.out"))
    parser.add_argument("--open", action="store_true", help=t("site.open"))
    parser.add_argument("--port", type=int, default=2122, help=t("site.port"))
    given = parser.parse_args()
    try:
        build(given.out)
        print(t("site.built", folder=given.out), flush=True)
        if given.open:
            preview.show(given.out, given.port)
    except BuildFailed as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(t("site.unwritten", reason=error))
    except KeyboardInterrupt:
        sys.exit(130)


main()
