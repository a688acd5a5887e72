"""Run sheetgen or its tests from a checkout. All set-up happens here, in the folder .venv.

python3 run.py generate     any sheetgen command
python3 run.py site         the app, in output/site
python3 run.py test         the tests, on all cores; further words go to pytest
python3 run.py check        the linter, the formatter's check and the type checker
python3 run.py platforms    the checks under Wine, in other browsers and with other versions
"""

import hashlib
import os
import re
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LOG = VENV / "set-up.log"

CORE = "core"
EXTRAS = ["web", "xlsx", "scripts", "photo", "heic", "coach"]
# For each command: the extra that it needs, and optional extras that are installed if possible.
PARTS = {
    "test": ("tools", EXTRAS),
    "check": ("tools", EXTRAS),
    "platforms": ("platforms", EXTRAS),
    "serve": ("web", EXTRAS),
    "scan": ("photo", ["heic"]),
    "solve": ("coach", []),
    "advise": ("coach", []),
    "simulate": ("coach", []),
}
# What pip's log says, for each cause in the catalogue ``setup``. The first that matches counts.
CAUSES = {
    "disk": r"No space left|Errno 28|WinError 112",
    "rights": r"Permission denied|Read-only file system|WinError (?:5|32)\]",
    "network": r"Could not fetch URL http(?!.*: 404 )|Max retries exceeded|Read timed out",
    "no_wheel": r"(?:No matching distribution found|Failed building wheel) for ([\w.-]+)"
    r"|no matching distributions available.*\s+([\w.-]+)",
}
CHECKS = ("ruff check .", "ruff format --check .", "mypy --strict")
# A worker for each core. A file's tests stay together, since they share a server or a browser.
PARALLEL = ("-n", "auto", "--dist", "loadfile")
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
INTERRUPTED = 130


class Failure(Exception):
    """A step of the set-up failed. ``cause`` is a key of the catalogue."""

    def __init__(self, cause: str, package: str = "") -> None:
        self.cause, self.package = cause, package

    def __str__(self) -> str:
        python = "{}.{}".format(*sys.version_info)
        return worded(self.cause, package=self.package, python=python, log=LOG, folder=VENV)


def worded(key: str, **params: object) -> str:
    from sheetgen.locales import Translator, user_language  # these need nothing installed

    return Translator(user_language())(f"setup.{key}", **params)


def say(key: str, **params: object) -> None:
    print(worded(key, **params), file=sys.stderr, flush=True)


def succeeds(*command: object, **env: str) -> bool:
    """One step of the set-up. Its output goes to the log."""
    with LOG.open("ab") as log:
        words, env = [str(word) for word in command], {**os.environ, **env}
        return subprocess.run(words, stdout=log, stderr=log, env=env).returncode == 0


def stamp(part: str) -> Path:
    """The file that says a part was set up for this pyproject.toml.

    It is empty if the part is installed, and otherwise names the package that has no wheel.
    """
    digest = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    return VENV / f"{part}.{digest[:12]}"


def pip_install(*parts: str) -> None:
    """Install extras only from wheels: without a compiler, building one fails, and slowly."""
    extras = ",".join(part for part in parts if part != CORE)
    target = ["--only-binary=:all:", "-e", f"{ROOT}[{extras}]"] if extras else ["-e", ROOT]
    begun = LOG.stat().st_size if LOG.exists() else 0
    if not succeeds(PYTHON, "-m", "pip", "install", "-vv", "--prefer-binary", *target):
        log = LOG.read_bytes()[begun:].decode(errors="replace")
        for cause, sign in CAUSES.items():
            if found := re.search(sign, log):
                raise Failure(cause, "".join(filter(None, found.groups())))
        raise Failure("unknown")
    for part in parts:
        stamp(part).write_text("")


def install(needed: str, wished: "list[str]") -> bool:
    """Install what is not there yet. Says whether all that was wished for could be had."""
    if not PYTHON.exists():
        venv.create(VENV, clear=True, symlinks=os.name != "nt")
    new = [part for part in dict.fromkeys([CORE, needed, *wished]) if not stamp(part).exists()]
    if new:
        say("working")
        LOG.write_bytes(b"")
        if not (succeeds(PYTHON, "-m", "pip", "-V") or succeeds(PYTHON, "-m", "ensurepip")):
            raise Failure("no_pip")
    for part in (CORE, needed):
        if not stamp(part).exists() or stamp(part).read_text():
            pip_install(part)
    lacking = install_optional([part for part in wished if not stamp(part).exists()])
    for part in wished:
        if stamp(part).exists() and (package := stamp(part).read_text()):
            lacking[part] = Failure("no_wheel", package)
    for part, failure in lacking.items():
        say("without", part=worded(f"part.{part}"), why=str(failure))
    return not lacking


def install_optional(parts: "list[str]") -> "dict[str, Failure]":
    """Install these together or, if that fails, one by one. Gives the failure of each part."""
    try:
        if parts:
            pip_install(*parts)
    except Failure as failure:
        if len(parts) > 1 and failure.cause != "network":
            return {name: why for part in parts for name, why in install_optional([part]).items()}
        if failure.cause == "no_wheel":
            stamp(parts[0]).write_text(failure.package)
        return dict.fromkeys(parts, failure)
    return {}


def has_program(names: "tuple[str, ...]", *packages: str) -> bool:
    """Whether one of these is on the PATH. As root on Debian, its packages are installed."""
    if not any(map(shutil.which, names)) and shutil.which("apt-get") and os.geteuid() == 0:
        say("program", name=names[0])
        for words in (["update"], ["install", "-y", "--no-install-recommends", *packages]):
            succeeds("apt-get", *words, DEBIAN_FRONTEND="noninteractive")
    return any(map(shutil.which, names))


def set_up(command: str, words: "list[str]") -> bool:
    wished = ["xlsx"] * any("xlsx" in word.lower() for word in words)
    wished += ["scripts"] * any(word.startswith("--font") for word in words)
    needed, usual = PARTS.get(command, (CORE, []))
    complete = install(needed, [*dict.fromkeys(usual + wished)])
    if command in ("test", "site", "platforms") and not has_program(("npm",), "nodejs", "npm"):
        raise Failure("no_npm")
    if command == "test" and not (
        has_program(BROWSERS, "chromium")
        or succeeds(PYTHON, "-m", "playwright", "install", "chromium")
    ):
        raise Failure("no_browser")
    return complete


def module(*words: str, cwd: "Path | None" = None) -> int:
    """Run a module of the environment. Ctrl-C is left for it to handle."""
    process = subprocess.Popen([str(PYTHON), "-m", *words], cwd=cwd)
    signal.signal(signal.SIGINT, lambda *_: None)
    signal.signal(signal.SIGTERM, lambda *_: process.terminate())
    code = process.wait()
    return code if code >= 0 else 128 - code  # as a shell reports a signal


def main(words: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036  (this script is what an older Python meets)
        sys.exit("sheetgen needs Python 3.11 or later, from https://www.python.org/downloads/")
    command, *rest = (words[2:] if words[:1] == ["--lang"] else words) or [""]
    try:
        complete = set_up(command, words)
    except (Failure, OSError) as failure:
        say("failed", why=str(failure))
        return 1
    except KeyboardInterrupt:
        say("stopped")
        return INTERRUPTED
    if command == "test":
        # Each core already has a worker, so numpy's and OpenCV's own threads would only compete.
        os.environ.update(OPENBLAS_NUM_THREADS="1", OPENCV_FOR_THREADS_NUM="1")
        lenient = [] if complete else ["--continue-on-collection-errors"]
        return module("pytest", *PARALLEL, *lenient, *rest, cwd=ROOT)
    if command == "check":
        return max(module(*check.split(), cwd=ROOT) for check in CHECKS)
    if command == "site":
        return module("tools.app_builder", *rest, cwd=ROOT)
    if command == "platforms":
        return module("pytest", "tests/platforms", *rest, cwd=ROOT)
    return module("sheetgen", *words)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
