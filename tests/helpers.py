"""Running the command line: inside the test's process, in a process of its own, in a terminal."""

import json
import os
import select
import signal
import struct
import subprocess
import sys
import tempfile
import threading
import time
import warnings
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import pyte

from sheetgen import cli
from sheetgen.cli.terminal import console

ROOT = Path(__file__).parents[1]
SAMPLES = ROOT / "tests" / "samples"
SHEETGEN = [sys.executable, "-m", "sheetgen"]


def sheetgen(*arguments, input=b"", code=0, env=None):
    """Run a command inside this process, and check its exit code and that it shows no traceback.

    Two kinds of call get a process of their own: one that sets a variable such as PYTHONPATH,
    which Python reads only when it starts, and one from a thread, since threads share the streams.
    """
    env = env or {}
    in_thread = threading.current_thread() is not threading.main_thread()
    if in_thread or any(name.startswith("PYTHON") for name in env):
        return sheetgen_process(*arguments, input=input, code=code, env=env)
    words = [str(word) for word in arguments]
    with (
        patch.dict(os.environ, env),
        _redirected("stdin", _as_bytes(input)),
        _redirected("stdout") as stdout,
        _redirected("stderr") as stderr,
        _warnings_on_stderr(),
    ):
        console.prepare()
        exit_code = cli.run(words)
        done = subprocess.CompletedProcess(words, exit_code, _written(stdout), _written(stderr))
    return _checked(done, code)


def sheetgen_process(*arguments, input=b"", code=0, env=None):
    """The same in a real process, for tests of streams, encodings, signals and imports."""
    done = subprocess.run(
        [*SHEETGEN, *map(str, arguments)],
        input=_as_bytes(input),
        capture_output=True,
        env={**os.environ, **(env or {})},
        timeout=300,
    )
    return _checked(done, code)


def _as_bytes(text):
    return text.encode() if isinstance(text, str) else text


def _checked(done, code):
    done.stdout, done.stderr = (
        data.decode(errors="replace") for data in (done.stdout, done.stderr)
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == code, done.stdout + done.stderr
    return done


@contextmanager
def _redirected(name, content=b""):
    """Put a file in place of a standard stream, also for C libraries and child processes."""
    descriptor = ["stdin", "stdout", "stderr"].index(name)
    original = os.dup(descriptor)
    with tempfile.TemporaryFile() as file:
        file.write(content)
        file.seek(0)
        os.dup2(file.fileno(), descriptor)
        mode = "r" if name == "stdin" else "w"
        try:
            with (
                open(descriptor, mode, encoding="utf-8", closefd=False) as stream,
                patch.object(sys, name, stream),
            ):
                yield stream, file
        finally:
            os.dup2(original, descriptor)
            os.close(original)


def _written(redirected):
    stream, file = redirected
    stream.flush()
    file.seek(0)
    return file.read()


@contextmanager
def _warnings_on_stderr():
    """Show the warnings that Python shows to a user, which pytest would keep to itself."""
    with warnings.catch_warnings():
        for hidden in (DeprecationWarning, PendingDeprecationWarning, ResourceWarning):
            warnings.simplefilter("ignore", hidden)
        warnings.showwarning = lambda text, *_: print(text, file=sys.stderr)
        yield


def sheetgen_json(*arguments, **options):
    return json.loads(sheetgen(*arguments, "--json", **options).stdout)


class Terminal:
    """The program on a pseudo-terminal, with an emulator that keeps its screen."""

    def __init__(self, *arguments, columns=80, lines=24, env=None, program=SHEETGEN):
        import fcntl
        import pty
        import termios

        def take_the_terminal():
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)
            signal.signal(signal.SIGINT, signal.SIG_DFL)  # tests run in the background ignore it

        self.screen = pyte.Screen(columns, lines)
        self.stream = pyte.ByteStream(self.screen)
        self.raw = b""
        self.fd, child = pty.openpty()
        fcntl.ioctl(child, termios.TIOCSWINSZ, struct.pack("HHHH", lines, columns, 0, 0))
        self.process = subprocess.Popen(
            [*program, *map(str, arguments)],
            stdin=child,
            stdout=child,
            stderr=child,
            env={**os.environ, "TERM": "xterm-256color", **(env or {})},
            start_new_session=True,
            preexec_fn=take_the_terminal,
        )
        os.close(child)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()
        os.close(self.fd)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    def type(self, keys, then=None):
        os.write(self.fd, keys.encode())
        return self.wait_for(then) if then else self.text

    def wait_for(self, text):
        deadline = time.monotonic() + 60
        while text not in self.text:
            assert self._read() and time.monotonic() < deadline, f"no {text!r} in\n{self.text}"
        while select.select([self.fd], [], [], 0.05)[0] and self._read():
            pass
        return self.text

    def exit_code(self):
        deadline = time.monotonic() + 60
        while self._read():
            assert time.monotonic() < deadline, f"still running:\n{self.text}"
        assert b"Traceback" not in self.raw, self.raw.decode(errors="replace")
        return self.process.wait()

    def _read(self):
        if not select.select([self.fd], [], [], 0.2)[0]:
            return True
        try:
            data = os.read(self.fd, 65536)
        except OSError:
            return False
        self.raw += data
        self.stream.feed(data)
        return bool(data)
