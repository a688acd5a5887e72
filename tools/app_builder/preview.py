"""Showing the site on this computer."""

import webbrowser
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any

from tools.app_builder.tools import BuildFailed, t


class Files(SimpleHTTPRequestHandler):
    # Windows' registry may say that scripts are plain text.
    extensions_map = {".js": "text/javascript"}  # noqa: RUF012

    def log_message(self, format: str, *args: Any) -> None:
        pass


def show(site: Path, port: int) -> None:
    """Until interrupted. A browser keeps games by address, so the port never changes by itself."""
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), partial(Files, directory=str(site)))
    except (OSError, OverflowError) as error:
        raise BuildFailed(t("site.no_port", port=port, reason=error)) from None
    with server, suppress(KeyboardInterrupt):
        link = f"http://localhost:{server.server_port}/"
        print(link, t("site.stop"), sep="\n", flush=True)
        Thread(target=webbrowser.open, args=[link], daemon=True).start()
        server.serve_forever()
