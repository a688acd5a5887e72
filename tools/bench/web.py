"""Fifty tables of six phones on one server: python -m tools.bench.web [SECONDS]. Linux and macOS.

A phone here does what the page's script does: it listens to its table's events, and fetches its
page again at each. A throw has arrived when the last of the six holds the whole new page.
"""

import asyncio
import gzip
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from urllib.parse import urlencode, urlsplit

from tools.bench.measure import SHEETGEN

TABLES, PHONES = 50, 6
PAUSE = 2.0  # mean seconds between two taps at one table


class Phone:
    """Raw HTTP on one kept connection, since a client library would be slower than the server."""

    def __init__(self, link, token):
        self.link, self.token = urlsplit(link), token
        self.revision, self.page, self.drawn = 0, "", asyncio.Event()
        self._connection, self._in_turn = None, asyncio.Lock()

    async def _ask(self, connection, path, form=None):
        body = urlencode(form or {}).encode()
        connection[1].write(
            f"{'POST' if form else 'GET'} {self.link.path}{path} HTTP/1.1\r\n"
            f"Host: {self.link.netloc}\r\nCookie: phone={self.token}\r\nAccept-Encoding: gzip\r\n"
            f"Content-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n".encode()
            + body
        )
        return (await connection[0].readuntil(b"\r\n\r\n")).decode()

    async def _connect(self):
        return await asyncio.open_connection(self.link.hostname, self.link.port)

    async def request(self, path, form=None):
        async with self._in_turn:
            if not self._connection or self._connection[0].at_eof():  # the server drops idle ones
                self._connection = await self._connect()
            head = await self._ask(self._connection, path, form)
            length = re.search(r"content-length: (\d+)", head)
            body = await self._connection[0].readexactly(int(length[1]) if length else 0)
        if head[9] not in "23":
            raise RuntimeError(f"{path} {form}: {head[9:12]} {body!r}")
        return head, body

    async def watch(self, table):
        reader, _ = connection = await self._connect()
        await self._ask(connection, f"{table}/events")
        while line := await reader.readline():
            if line.startswith(b"data: ") and int(line[6:]) > self.revision:
                self.page = (await self.request(table))[1].decode()
                self.revision = int(re.search(r'data-revision="(\d+)"', self.page)[1])
                self.drawn.set()

    async def shows(self, revision):
        while self.revision < revision:
            self.drawn.clear()
            await self.drawn.wait()

    def field(self, name):
        return re.search(rf'name="{name}" value="(\d+)"', self.page)[1]


class Table:
    def __init__(self, link, number, kind):
        self.phones = [Phone(link, f"{kind}-{number}-{seat}") for seat in range(PHONES)]
        self.kind, self.rng = kind, random.Random(number)

    async def open(self):
        head, _ = await self.phones[0].request("/tables", {"kind": self.kind})
        self.path = re.search(r"/tables/\d+", head)[0]
        for seat, phone in enumerate(self.phones):
            await phone.request(self.path, {"do": "join", "name": f"Player {seat + 1}"})
        self.watching = [asyncio.create_task(phone.watch(self.path)) for phone in self.phones]
        await asyncio.gather(*(phone.shows(1) for phone in self.phones))

    async def tap(self, throws):
        """Press any main button on any phone, and note how long a throw takes to arrive."""
        offered = [
            (seat, do)
            for seat, phone in enumerate(self.phones)
            for do in re.findall(
                r'name="do" value="(throw|reroll|keep|strike|rematch)"', phone.page
            )
        ]
        seat, do = self.rng.choice(offered)
        phone = self.phones[seat]
        form = {
            "do": do,
            "seat": seat,
            "moment": phone.field("moment"),
            "game": phone.field("game"),
        }
        start, revision = time.perf_counter(), phone.revision + 1
        await phone.request(self.path, form)
        await asyncio.gather(*(other.shows(revision) for other in self.phones))
        if do in ("throw", "reroll"):
            throws.append(time.perf_counter() - start)

    async def play(self, until, throws):
        while time.monotonic() < until:
            await asyncio.sleep(self.rng.uniform(0, 2 * PAUSE))
            await self.tap(throws)


async def probe(link, until, times):
    phone = Phone(link, "probe")
    while time.monotonic() < until:
        start = time.perf_counter()
        await phone.request("/health")
        times.append(time.perf_counter() - start)
        await asyncio.sleep(0.05)


async def print_a_lot(link, until):
    phone = Phone(link, "printer")
    while time.monotonic() < until:
        await phone.request("/print", {"players": 500, "copies": 2})


def report(name, throws, empty):
    (middle, high), (empty_middle, empty_high) = (
        (1000 * statistics.median(times), 1000 * statistics.quantiles(times, n=20)[-1])
        for times in (throws, empty)
    )
    print(
        f"{name:26} {len(throws):5} throws: median {middle:5.1f} ms, p95 {high:5.1f} ms;"
        f" empty route: median {empty_middle:4.1f} ms, p95 {empty_high:4.1f} ms;"
        f" ratio of medians {middle / empty_middle:.0f}, of p95 {high / empty_high:.0f}"
    )


async def steady(name, link, tables, seconds, *beside):
    until, throws, empty = time.monotonic() + seconds, [], []
    plays = [table.play(until, throws) for table in tables]
    await asyncio.gather(*plays, probe(link, until, empty), *(job(link, until) for job in beside))
    report(name, throws, empty)
    return empty


async def first_load(link, path):
    """The bytes of a page and all that it refers to, as they are sent and unpacked."""
    phone, root = Phone(link, "newcomer"), urlsplit(link).path
    answers = [await phone.request(path)]
    parts = re.findall(rf'(?:<link[^>]*href|src)="{root}([^"]+)"', answers[0][1].decode())
    parts.append(parts[0].rpartition("/")[0] + "/display.ttf")  # named in the style sheet
    answers += [await phone.request(part) for part in parts]
    sent = sum(len(head) + len(body) for head, body in answers)
    plain = sum(len(gzip.decompress(b) if "encoding: gzip" in h else b) for h, b in answers)
    print(f"first load of {path:12} {sent / 1000:.0f} kB sent, {plain / 1000:.0f} kB unpacked")


async def run(link, kind, seconds):
    tables = [Table(link, number, kind) for number in range(TABLES)]
    for table in tables:
        await table.open()
    if kind == "paperless":  # with the coach loaded
        await tables[0].tap([])
        await tables[0].phones[0].request(f"{tables[0].path}?hint=1")
    empty = await steady(kind, link, tables, seconds)
    if kind == "paper":
        await steady("paper, beside a print job", link, tables, seconds / 2, print_a_lot)
        throws = []
        for _ in range(5):
            await asyncio.gather(*(table.tap(throws) for table in tables))
        report("paper, all in one instant", throws, empty)
        await first_load(link, "/print")
    await first_load(link, tables[0].path)


def main():
    seconds = float(sys.argv[1]) if sys.argv[1:] else 40
    for kind in ("paper", "paperless"):
        with tempfile.TemporaryDirectory() as folder:
            call = [*SHEETGEN, "serve", "--host", "127.0.0.1", "--port", "0", "--data", folder]
            with subprocess.Popen(call, stdout=subprocess.PIPE) as server:
                try:
                    link = server.stdout.readline().decode().strip()
                    asyncio.run(first_load(link, "/home"))
                    asyncio.run(asyncio.wait_for(run(link, kind, seconds), 2 * seconds + 120))
                    size = subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.pid)])
                    print(f"server's memory: {int(size) * 1024 / 1e6:.0f} MB\n")
                finally:
                    server.kill()


if __name__ == "__main__":
    main()
