"""Connections that stay silent, come in crowds, are reset, or leave before their answer."""

import asyncio
import os
import select
import socket
import struct
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from starlette.requests import ClientDisconnect

from sheetgen.server.leaving import asker, while_wanted
from sheetgen.server.processes import Queue
from tests.web.serving import Server

pytestmark = pytest.mark.slow

FIRST_JOB_HANGS = """
import sys
from subprocess import PIPE, Popen
from sheetgen.server import processes
def hang(start=processes._start):
    processes._start = start
    return Popen([sys.executable, "-c", "import time; time.sleep(180)"], stdin=PIPE, stdout=PIPE)
processes._start = hang
"""


def after(statements):
    return [sys.executable, "-c", f"{statements}\nfrom sheetgen.cli import main; main()"]


def with_open_files(soft, hard):
    return after(f"import resource; resource.setrlimit(resource.RLIMIT_NOFILE, ({soft}, {hard}))")


def connect(server):
    return socket.create_connection(("127.0.0.1", int(server.origin.rpartition(":")[2])), 30)


def is_open(connection):
    connection.setblocking(False)
    try:
        return connection.recv(1) != b""
    except BlockingIOError:
        return True
    except ConnectionError:
        return False


@pytest.fixture
def impatient(tmp_path):
    """A server that bears three seconds of silence, so that the test need not wait for ten."""
    shorter = after("from sheetgen.server import connections; connections.SILENCE = 3")
    with Server(tmp_path, program=shorter) as server:
        yield server


def test_silence_is_dropped_at_any_point_of_a_request_but_a_listener_stays(impatient):
    server = impatient
    host = server.phone().open()
    head = f"POST /{server.key}{host.table} HTTP/1.1\r\nHost: a\r\nCookie: phone=a\r\n"
    form = "Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 9\r\n\r\ndo"
    answered = f"GET /{server.key}/health HTTP/1.1\r\nHost: a\r\n\r\n"
    with ExitStack() as stack:
        events = stack.enter_context(host.http.stream("GET", f"{server.link}{host.table}/events"))
        numbers = (line for line in events.iter_lines() if line.startswith("data:"))
        first, silent = next(numbers), []
        for sent in ("", head, head + form, answered):
            silent.append(stack.enter_context(connect(server)))
            silent[-1].sendall(sent.encode())
        assert b" 204 " in silent[-1].recv(9999)
        assert all(map(is_open, silent))
        for connection in silent:
            connection.settimeout(60)
            assert connection.recv(1) == b""
        host.tap("join", name="Ana")
        assert any(number != first for number in numbers)


@pytest.mark.posix
@pytest.mark.parametrize(("hard", "all_stay"), [(256, False), (1024, True)])
def test_300_idle_connections_stop_nobody_under_a_limit_of_256_files(hard, all_stay, tmp_path):
    patient = "from sheetgen.server import connections; connections.SILENCE = 600\n"
    python, flag, script = with_open_files(256, hard)
    with Server(tmp_path, program=[python, flag, patient + script]) as server, ExitStack() as stack:
        idle = [stack.enter_context(connect(server)) for _ in range(300)]
        host = server.phone().open()
        host.tap("join", name="Ana")
        assert host.post("/print").content.startswith(b"%PDF")
        assert (all(map(is_open, idle)), is_open(idle[-1])) == (all_stay, True)


def test_more_connections_than_windows_can_select_from_stop_nobody(server):
    with ExitStack() as stack:
        for _ in range(600):
            stack.enter_context(connect(server))
        assert server.phone().get("/health").status_code == 204


def test_reset_connections_stop_nobody(server):
    linger = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
    for sent in [
        b"",
        b"GET / HT",
        f"GET /{server.key}/events HTTP/1.1\r\nHost: a\r\n\r\n".encode(),
    ] * 30:
        with connect(server) as connection:
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
            connection.sendall(sent)
    assert server.phone().get("/health").status_code == 204


def test_a_job_ends_when_its_asker_leaves_and_the_next_one_runs():
    started = Path("started").resolve()
    for_ever = f"open({str(started)!r}, 'w').close(); import time; time.sleep(600)"
    queue = Queue()

    async def leaves():
        while not started.exists():
            await asyncio.sleep(0.05)
        return {"type": "http.disconnect"}

    async def evening():
        asker.set(leaves)
        with pytest.raises(ClientDisconnect):
            await while_wanted(queue)(exec, for_ever)
        return await queue(os.getpid)

    # The loop closes only when the thread that waits for the first process has seen it end.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as loop:
        assert loop.run(asyncio.wait_for(evening(), 60)) != os.getpid()


def test_prints_whose_users_have_left_do_not_hold_up_the_next(tmp_path):
    """Twenty fill the line. The first never ends, so only their leaving can make room."""
    with Server(tmp_path, program=after(FIRST_JOB_HANGS)) as server:
        phone, order = server.phone(), "players=6"
        request = (
            f"POST /{server.key}/print HTTP/1.1\r\nHost: a\r\nCookie: phone=a\r\n"
            "Content-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(order)}\r\n\r\n{order}"
        )
        with ExitStack() as stack:
            askers = [stack.enter_context(connect(server)) for _ in range(21)]
            for connection in askers:
                connection.sendall(request.encode())
            [turned_away], _, _ = select.select(askers, [], [], 60)
            assert b" 503 " in turned_away.recv(20)
            assert "too much to do" in phone.post("/print").text
        deadline = time.monotonic() + 60
        while (answer := phone.post("/print")).status_code == 503:
            assert time.monotonic() < deadline
        assert answer.content.startswith(b"%PDF")
