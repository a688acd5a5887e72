"""Heavy work runs in a process of its own, so that the dice never wait and its memory is freed."""

import asyncio
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

from sheetgen.errors import SheetgenError
from sheetgen.locales import msg
from sheetgen.web.refusals import Busy

_T = TypeVar("_T")
_MOST_SECONDS = 180
_MOST_JOBS = 20  # running or waiting


class Queue:
    """Runs one job at a time. Functions, arguments and results travel as pickles."""

    def __init__(self) -> None:
        self._one_at_a_time = asyncio.Lock()
        self._jobs = 0
        self._process: subprocess.Popen[bytes] | None = None
        self._stopped = False

    async def __call__(self, job: Callable[..., _T], /, *arguments: Any) -> _T:
        if self._jobs >= _MOST_JOBS:
            raise Busy(msg("web.no.busy"))
        self._jobs += 1
        try:
            async with self._one_at_a_time:
                outcome = await self._run_in_worker(pickle.dumps((job, arguments)))
        finally:
            self._jobs -= 1
        if isinstance(outcome, SheetgenError):
            raise outcome
        return cast(_T, outcome)

    def stop(self) -> None:
        self._stopped = True
        self._kill()

    def _kill(self) -> None:
        if self._process:
            self._process.kill()

    async def _run_in_worker(self, order: bytes) -> object:
        with suppress(TimeoutError, OSError):
            if not self._stopped:
                process = self._process = _start()
                try:
                    async with asyncio.timeout(_MOST_SECONDS):
                        answer, _ = await asyncio.to_thread(process.communicate, order)
                finally:
                    self._kill()
                if process.returncode == 0:
                    return pickle.loads(answer)
        raise Busy(msg("web.no.job_failed"))


def _start() -> "subprocess.Popen[bytes]":
    """Start a worker in its own process group, so that Ctrl-C reaches the server alone.

    Not through asyncio, whose selector loop starts no processes on Windows.
    """
    apart: dict[str, Any] = {"process_group": 0}
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS
        apart = {"creationflags": flags}
    return subprocess.Popen(
        [sys.executable, "-m", __name__],
        cwd=Path(__file__).parents[2],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        **apart,
    )


def _work() -> None:
    """The worker: read one job from standard input, and write its outcome to standard output."""
    if sys.platform != "win32":
        os.nice(10)
    out, sys.stdout = sys.stdout.buffer, sys.stderr
    job, arguments = pickle.load(sys.stdin.buffer)
    try:
        outcome = job(*arguments)
    except SheetgenError as error:
        outcome = error
    with suppress(BrokenPipeError), out:  # the server may be gone
        pickle.dump(outcome, out)


if __name__ == "__main__":
    _work()
