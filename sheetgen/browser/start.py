"""What the worker calls first."""

from pathlib import Path

from sheetgen.browser import drawing
from sheetgen.browser.device import Device
from sheetgen.browser.exchange import Exchange
from sheetgen.browser.host import Host


async def start(host: Host, folder: str, root: str, static: str) -> Exchange:
    drawing.set_up(root, static)
    return Exchange(Device(host, Path(folder), root), host)
