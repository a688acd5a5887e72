"""Setting up Wine, two more browsers and other Pythons, on Debian. All but Debian's own packages
are kept in ``.venv/platforms``."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import run

ROOT = run.ROOT
CACHE = Path(os.environ.get("SHEETGEN_PLATFORMS", run.VENV / "platforms"))
OLDEST, NEWEST = "3.11", "3.15"


def call(*command, **options):
    """Run to the end through pipes, which are the only streams that Wine is sure to take."""
    pipes = {"input": b"", "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    done = subprocess.run([str(word) for word in command], **pipes | options)
    output = done.stdout.decode(errors="replace")
    if done.returncode:
        pytest.fail(f"{' '.join(done.args)} gave {done.returncode}:\n{output}", pytrace=False)
    return output


def debian(program, *packages):
    if not run.has_program((program,), *packages):
        pytest.fail(f"First run: sudo apt install {' '.join(packages)}", pytrace=False)
    return shutil.which(program)


def conda(name, *words):
    """The folder of an environment from conda-forge."""
    folder = CACHE / name
    if not (folder / "ready").exists():
        if not shutil.which("micromamba"):
            pytest.fail("First install micromamba: https://mamba.readthedocs.io", pytrace=False)
        shutil.rmtree(folder, ignore_errors=True)
        channel = ("--override-channels", "-c", "conda-forge")
        call("micromamba", "create", "-y", "-p", folder, *channel, *words)
        (folder / "ready").touch()
    return folder


def uv(*words):
    return call(sys.executable, "-m", "uv", "pip", *words, cwd=ROOT)


def python_with(version, resolution):
    """This Python with the kit and its extras at their lowest or highest allowed versions."""
    python = conda(f"{version}-{resolution}", f"python={version}") / "bin" / "python"
    pins = python.parents[1] / "pins.txt"
    pins.unlink(missing_ok=True)
    wheels = ("--python", python, "--only-binary", ":all:")
    uv("compile", *wheels, "--resolution", resolution, "--extra=all", "pyproject.toml", "-o", pins)
    uv("install", *wheels, "--no-binary", "sheetgen", "-c", pins, "-e", ".[dev]")
    return python


class Windows:
    """Python for Windows under Wine, with the kit and its extras."""

    def __init__(self):
        self.wine = debian("wine", "wine", "wine64")
        folder = conda("windows", "--platform", "win-64", f"python={OLDEST}")
        self.python = [self.wine, str(folder / "python.exe")]
        self.sheetgen = [*self.python, "-m", "sheetgen"]
        self.env = {
            "WINEPREFIX": str(CACHE / "wine"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=",  # else Wine offers to fetch .NET and a browser
        }
        call(self.wine, "winecfg", "-v", "win10", env=os.environ | self.env)
        packages = folder / "Lib" / "site-packages"
        target = ("--python-platform", "windows", "--python-version", OLDEST, "--target", packages)
        numpy = "numpy==2.0.2"  # later ones call functions that Wine lacks
        uv("install", *target, "-r", "pyproject.toml", "--extra=dev", numpy)
        (packages / "sheetgen.pth").write_text(f"Z:{ROOT}")

    def forget_games(self):
        """Wine sets LOCALAPPDATA itself, so all checks share one data folder."""
        for folder in CACHE.glob("wine/drive_c/users/*/AppData/Local/sheetgen"):
            shutil.rmtree(folder)

    def run(self, *words, env=None, **options):
        return call(*self.python, *words, env=os.environ | self.env | (env or {}), **options)
