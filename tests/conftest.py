import os
import sys
from contextlib import closing

import pytest
from hypothesis import settings

from sheetgen.history.store import Store
from tests.web.serving import Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# Where this is set, as in many containers, every process that a test starts compiles the kit anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_collection_modifyitems(config, items):
    if os.name != "posix":
        config.hook.pytest_deselected(items=[t for t in items if t.get_closest_marker("posix")])
        items[:] = [test for test in items if not test.get_closest_marker("posix")]


@pytest.fixture(autouse=True)
def a_new_user(tmp_path, monkeypatch):
    """Every test runs in an empty folder, with an empty data folder and a plain English locale."""
    monkeypatch.chdir(tmp_path)
    for name in ("XDG_DATA_HOME", "LOCALAPPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "user-data"))
    if sys.platform == "darwin":  # where no variable but HOME moves the data folder
        monkeypatch.setenv("HOME", str(tmp_path / "user-data"))
    monkeypatch.setenv("LANG", "C.UTF-8")
    if sys.platform == "win32":  # where a pipe has the system's code page, whatever LANG says
        monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LC_PAPER", "NO_COLOR", "COLORTERM"):
        monkeypatch.delenv(name, raising=False)
    for name in ("COLUMNS", "LINES"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(autouse=True)
def no_terminal_unless_marked(request, monkeypatch):
    """As on Windows, so that a test which lacks the mark ``posix`` fails everywhere."""
    if not request.node.get_closest_marker("posix"):
        monkeypatch.setitem(sys.modules, "pty", None)


@pytest.fixture
def server(tmp_path):
    """A server of the test's own, on an empty store."""
    with Server(tmp_path / "data") as running:
        yield running


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """One server for the tests of a file, which each open their own table."""
    with Server(tmp_path_factory.mktemp("data"), "--lang", "en") as running:
        yield running


@pytest.fixture
def store():
    """The store of the test's user."""
    with closing(Store()) as opened:
        yield opened
