"""A plain file server on loopback, and real Chromium with a profile that lasts."""

import os
import shutil
import signal
import threading
from contextlib import suppress
from functools import partial
from http.server import ThreadingHTTPServer

from playwright.sync_api import Error, expect

from tests.web.browsing import FLAGS, PHONE
from tools.app_builder.preview import Files

SUB_PATH = "/some%20one/games/"
PATIENCE = 90_000  # ms for Python to start on a busy machine


class _Served(Files):
    def do_GET(self):
        host = self.server
        if not self.path.startswith(SUB_PATH):
            return self.send_error(404)
        self.path = self.path.removeprefix(SUB_PATH[:-1])
        host.asked.append(self.path)
        if not host.answers(self.path):
            return self.send_error(503)
        with suppress(ConnectionError):
            super().do_GET()


class FileHost(ThreadingHTTPServer):
    """Serves a folder under a sub-path. ``answers`` may hold a file back, or refuse it."""

    def __init__(self, folder, handler=_Served):
        super().__init__(("127.0.0.1", 0), None)
        self.asked, self.answers, self._handler = [], lambda path: True, handler
        self.stopped = threading.Event()
        self.link = f"http://localhost:{self.server_port}{SUB_PATH}"
        self.publish(folder)
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def publish(self, folder):
        self.RequestHandlerClass = partial(self._handler, directory=str(folder))

    def stop(self):
        self.stopped.set()
        self.shutdown()
        self.server_close()


def launch_options():
    paths = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    flags = [flag.replace("rules=", "rules=MAP localhost 127.0.0.1, ") for flag in FLAGS]
    return {"executable_path": next(filter(None, paths), None), "args": flags}


class Device:
    """A phone's browser. What it stores is still there after ``kill`` and ``start``."""

    def __init__(self, playwright, profile, **options):
        self._playwright, self.profile = playwright, profile
        self._options = {**launch_options(), **PHONE, "locale": "en-GB", **options}
        self.context, self.errors, self.requested = None, [], []

    def start(self):
        launch = self._playwright.chromium.launch_persistent_context
        self.context = launch(self.profile, **self._options)
        self.context.set_default_timeout(PATIENCE)
        self.context.on("weberror", lambda error: self.errors.append(error.error))
        self.context.on("request", lambda request: self.requested.append(request.url))
        self.context.on("dialog", lambda dialog: dialog.accept())

    def open(self, link):
        if not self.context:
            self.start()
        page = self.context.new_page()
        page.goto(link)
        return page

    def kill(self):
        """All of its processes at once, with no time to save anything."""
        session = self.context.browser.new_browser_cdp_session()
        for process in session.send("SystemInfo.getProcessInfo")["processInfo"]:
            with suppress(OSError):
                os.kill(process["id"], getattr(signal, "SIGKILL", signal.SIGTERM))
        self.close()

    def close(self):
        with suppress(Error):
            if self.context:
                self.context.close()
        self.context = None


def running(page, state="ready"):
    """Wait until Python is up or, with "offline-ready", until the whole app is on the device."""
    expect(page.locator(f"html.app-{state}")).to_be_attached(timeout=PATIENCE)
    return page
