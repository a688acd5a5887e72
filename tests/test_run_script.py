"""run.py with the real pip, on a small project whose packages lie in a folder."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
import tomllib
import zipfile

import pytest

import run
from tests.helpers import ROOT

BACKEND = """
import os, shutil, time
def build_editable(folder, *_, **__):
    if os.environ.get("STALL"):
        open("stalled", "w").close()
        time.sleep(60)
    return os.path.basename(shutil.copy("kit-1-py3-none-any.whl", folder))
"""
PROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'


def wheel(folder, name, metadata="", tag="py3-none-any", **modules):
    with zipfile.ZipFile(folder / f"{name}-1-{tag}.whl", "w") as file:
        info = f"{name}-1.dist-info"
        file.writestr(
            f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n{metadata}"
        )
        file.writestr(f"{info}/WHEEL", f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n")
        file.writestr(f"{info}/RECORD", "")
        for module, text in modules.items():
            file.writestr(f"{module}.py", text)


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """Each extra needs one package. That of ``heic`` has a wheel for another machine alone."""
    clone, wheels = tmp_path / "clone", tmp_path / "wheels"
    shutil.copytree(ROOT / "sheetgen", clone / "sheetgen")
    shutil.copy(ROOT / "run.py", clone)
    (clone / "backend.py").write_text(BACKEND)
    (clone / "pyproject.toml").write_text(PROJECT)
    wheels.mkdir()
    needs = ""
    for extra in run.EXTRAS:
        needs += f"Provides-Extra: {extra}\nRequires-Dist: for_{extra}; extra == '{extra}'\n"
        tag = "py3-none-aix_7_1" if extra == "heic" else "py3-none-any"
        wheel(wheels, f"for_{extra}", tag=tag, **{f"for_{extra}": ""})
    lister = "import pkgutil\nprint(*(m.name for m in pkgutil.iter_modules() if 'for_' in m.name))"
    wheel(clone, "kit", needs, sheetgen=lister)
    for name in [name for name in os.environ if name.startswith(("PIP_", "PYTHONPATH"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_DISABLE_PIP_VERSION_CHECK", "1")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", wheels.as_uri())
    return clone


def start(clone, *words, **options):
    """With -S, so that run.py finds nothing but the standard library, as on a new machine."""
    call = [sys.executable, "-S", "-X", "utf8", clone / "run.py", *words]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(call, encoding="utf-8", **pipes, **options)


def finished(process, code=0):
    out, errors = process.communicate(timeout=600)
    assert (process.returncode, "Traceback" in errors) == (code, False), errors
    return out.split(), errors


@pytest.mark.slow
def test_a_part_without_a_wheel_is_named_and_stops_nothing_else(clone):
    installed, errors = finished(start(clone, "serve"))
    assert installed == ["for_coach", "for_photo", "for_scripts", "for_web", "for_xlsx"]
    assert "Going on without HEIC photos. The package for" in errors
    assert "internet" not in errors
    _, again = finished(start(clone, "scan"))
    assert ("Setting up" in again, "without HEIC photos" in again) == (False, True)


@pytest.mark.slow
def test_a_needed_part_fails_with_its_real_cause(clone, tmp_path, monkeypatch):
    next((tmp_path / "wheels").glob("for_coach*")).unlink()
    _, errors = finished(start(clone, "solve"), code=1)
    assert "coach is not available ready-made for Python 3." in errors
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.delenv("PIP_NO_INDEX")
        monkeypatch.setenv("PIP_INDEX_URL", f"http://127.0.0.1:{deaf.getsockname()[1]}/")
        monkeypatch.setenv("PIP_RETRIES", "0")
        monkeypatch.setenv("NO_PROXY", "*")
        monkeypatch.setenv("LANG", "de_DE.UTF-8")
        assert "Prüfe die Internetverbindung" in finished(start(clone, "solve"), code=1)[1]
        assert finished(start(clone, "roll")) == ([], "")


@pytest.mark.slow
@pytest.mark.posix
def test_ctrl_c_stops_the_set_up_quietly_and_the_next_run_finishes_it(clone):
    process = start(
        clone,
        "solve",
        env={**os.environ, "STALL": "1"},
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while not (clone / "stalled").exists():
        assert process.poll() is None
        time.sleep(0.05)
    os.killpg(process.pid, signal.SIGINT)
    assert "Run the same command again" in finished(process, code=130)[1]
    assert finished(start(clone, "solve"))[0] == ["for_coach"]


def test_the_script_knows_every_extra():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    known = {*run.EXTRAS, *(needed for needed, _ in run.PARTS.values()), "all", "dev"}
    assert known == set(project["optional-dependencies"])
    assert all(run.worded(f"part.{extra}") for extra in run.EXTRAS)
