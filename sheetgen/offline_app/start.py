"""What the worker calls first."""

from pathlib import Path

from sheetgen.offline_app import drawing
from sheetgen.offline_app.device import Device
from sheetgen.offline_app.exchange import Exchange
from sheetgen.offline_app.games import Games
from sheetgen.offline_app.host import Host


async def start(host: Host, folder: str, root: str, static: str, build: str) -> Exchange:
    drawing.set_up(root, static, build)
    games = Games(host, Path(folder))
    await games.open()
    return Exchange(Device(host, games, root), host)
