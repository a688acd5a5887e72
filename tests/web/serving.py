"""The real server on loopback, and phones that talk to it without a browser."""

import os
import re
import subprocess
import tempfile

import httpx

from tests.helpers import SHEETGEN

LOOPBACK = ("--host", "127.0.0.1")


class Server:
    def __init__(self, folder, *arguments, program=SHEETGEN, env=None):
        self.folder = folder
        self._call = [*program, "serve", *LOOPBACK, "--port", "0", "--data", folder, *arguments]
        self._env = {**os.environ, **(env or {})}
        self._phones = []
        self.start()

    def start(self):
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        self.process = subprocess.Popen(
            self._call, stdout=subprocess.PIPE, stderr=self._errors, env=self._env
        )
        self.link = self.process.stdout.readline().decode().strip()
        assert self.link.startswith("http://127.0.0.1:"), self.end()
        self.origin, _, self.key = self.link.rpartition("/")

    def end(self, how=None):
        """Kill it or send it a signal, and give what it wrote to standard error."""
        if self._errors.closed:
            return ""
        self.process.send_signal(how) if how else self.process.kill()
        self.printed, _ = self.process.communicate(timeout=30)
        with self._errors:
            self._errors.seek(0)
            return self._errors.read().decode()

    def restart(self):
        assert self.end() == ""
        self.start()

    def phone(self, **headers):
        self._phones.append(Phone(self, headers))
        return self._phones[-1]

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for phone in self._phones:
            phone.http.close()
        errors = self.end()
        assert errors == "", errors


class Phone:
    """Keeps its cookie, and sends the forms that the pages send."""

    def __init__(self, server, headers):
        self.server, self.table = server, None
        self.http = httpx.Client(
            headers=headers, follow_redirects=True, trust_env=False, verify=False, timeout=60
        )
        self.get("")

    def get(self, path, **query):
        return self.http.get(self.server.link + path, params=query or None)

    def post(self, path, **request):
        return self.http.post(self.server.link + path, **request)

    def open(self, kind="paper"):
        opened = self.post("/tables", data={"kind": kind})
        assert opened.status_code == 200, opened.text
        self.table = re.search(r"/tables/\d+", opened.url.path)[0]
        return self

    def at(self, other):
        self.table = other.table
        return self

    def page(self, view="", **query):
        return self.get(self.table + view, **query).text

    def state(self):
        return self.get(self.table + "/state.json").json()

    def seen(self):
        """What every form of the page says about the dice and the game that it was drawn for."""
        state = self.state()
        return {"moment": state["moment"], "game": state["round"]}

    def send(self, do, **fields):
        return self.post(self.table, data={"do": do, **self.seen(), **fields})

    def tap(self, do, status=200, **fields):
        answer = self.send(do, **fields)
        assert answer.status_code == status, answer.text
        return answer.text

    def enter(self, seat, *rows, done=True):
        seen = self.seen()
        for row, cells in enumerate(rows):
            for column, value in enumerate(cells):
                cell = {"seat": seat, "row": row, "column": column, "value": value}
                answer = self.post(self.table, data={"do": "cell", **seen, **cell})
                assert answer.status_code == 200, answer.text
        if done:
            self.tap("done", seat=seat)
