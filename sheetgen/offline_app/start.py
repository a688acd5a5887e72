"""What the worker calls first."""

from pathlib import Path

from sheetgen.offline_app import drawing
from sheetgen.offline_app.device import Device
from sheetgen.offline_app.exchange import Exchange
from sheetgen.offline_app.games import Games
from sheetgen.offline_app.worker import Worker


async def start(worker: Worker, folder: str, root: str, static: str, build: str) -> Exchange:
    drawing.set_up(root, static, build)
    games = Games(worker, Path(folder))
    await games.open()
    return Exchange(Device(worker, games, root), worker)
