"""The history's pages and exports at 200 and at 2,000 games: ``python -m tools.bench.history``."""

import time
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from sheetgen.game import CLASSIC
from sheetgen.history.record import NewGame, record
from sheetgen.history.store import Store
from sheetgen.sets import arrange
from tests.games import paper_game, tally_of
from tests.web.visiting import Visiting, site_on

SIZES = 200, 2000
PATHS = "/history", "/standings", "/standings/screen", "/history.json", "/history.csv"
PATHS += "/history.xlsx", "/standings.pdf", "/games/1"
NAMES = [f"Player {number}" for number in range(30)]


def fill(store: Store, count: int) -> None:
    """Games of four out of thirty players, with all their cells, twenty to an event."""
    rng = Random(count)
    played = [paper_game(arrange(CLASSIC).sheets[:4], rng)[0] for _ in range(20)]
    for event in range(count // len(played)):
        tallies = (
            tally_of(
                CLASSIC, dict(zip(rng.sample(NAMES, 4), (s.cells for s in sheets), strict=True))
            )
            for sheets in played
        )
        record(store, [NewGame(tally, new=True) for tally in tallies], f"Evening {event}")


def milliseconds(visitor: Visiting, path: str) -> float:
    """Processor time, the least of three."""
    times = []
    for _ in range(3):
        start = time.process_time()
        visitor.get(path).raise_for_status()
        times.append(1000 * (time.process_time() - start))
    return min(times)


def main() -> None:
    times: dict[str, list[float]] = {path: [] for path in PATHS}
    for count in SIZES:
        with TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
            fill(store, count)
            visitor = Visiting(site_on(store), "computer", local=True)
            for path in PATHS:
                times[path].append(milliseconds(visitor, path))
    print(f"{'':20}{SIZES[0]:>8} games{SIZES[1]:>8} games   ratio")
    for path, (few, many) in times.items():
        print(f"{path:20}{few:11.0f} ms{many:11.0f} ms{many / few:8.1f}")


if __name__ == "__main__":
    main()
