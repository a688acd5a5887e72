"""Running npm, pip and Pyodide."""

import hashlib
import json
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

from sheetgen.locales import Translator, user_language

HERE = Path(__file__).parent
ROOT = HERE.parents[1]

t = Translator(user_language())


class BuildFailed(Exception):
    """Says what went wrong, and what to do."""


def digest(contents: Iterable[bytes]) -> str:
    """A short name that changes with the contents."""
    return hashlib.sha256(b"".join(hashlib.sha256(c).digest() for c in contents)).hexdigest()[:12]


def files_in(folder: Path) -> dict[str, bytes]:
    paths = (path for path in folder.rglob("*") if path.is_file())
    return dict(sorted((path.relative_to(folder).as_posix(), path.read_bytes()) for path in paths))


def run(program: str, *words: object, cwd: Path) -> None:
    """Run a program. Its output is shown only if it fails."""
    if not (found := shutil.which(program)):
        raise BuildFailed(t("setup.no_npm"))
    done = subprocess.run([found, *map(str, words)], cwd=cwd, capture_output=True, check=False)
    if done.returncode:
        output = (done.stdout + done.stderr).decode(errors="replace")[-6000:]
        raise BuildFailed(f"{output}\n{t('site.failed', program=Path(program).stem)}")


def in_pyodide(npm_folder: Path, step: str, folders: dict[str, Path], *values: object) -> None:
    """Call a function of inside.py in the app's own Python, which sees these folders."""
    call = {
        "pyodide": (npm_folder / "node_modules" / "pyodide" / "pyodide.mjs").as_uri(),
        "folders": {
            inner: str(outer) for inner, outer in {"/app_builder": HERE, **folders}.items()
        },
        "step": step,
        "values": values,
    }
    (order := folders["/out"] / "call.json").write_text(json.dumps(call))
    run("node", HERE / "inside.mjs", order, cwd=npm_folder)
    order.unlink()
