"""Pyodide and the wheels: fetched by hash, trimmed and compiled, once for each set of pins."""

import json
import shutil
import sys
import zipfile
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.app_builder import licences
from tools.app_builder.tools import HERE, ROOT, digest, in_pyodide, run, t

# The bundles that are loaded when first needed, with their packages. All others are in "core".
HEAVY = {
    "paper": ("reportlab", "PIL", "font_source_sans_pro", "segno"),
    "workbook": ("openpyxl", "et_xmlfile"),
    "numpy": ("numpy",),
}
BUNDLES = ("core", *HEAVY)

_PYTHON = ("--python-version", "3.14", "--only-binary", ":all:")
_PLATFORMS = ("--platform", "pyemscripten_2026_0_wasm32", "--platform", "manylinux2014_x86_64")
_UNUSED = (
    *("*.dist-info/*", "*.data/*", "*/tests/*", "*-linux-gnu.so", "*.py[ix]", "*.pxd", "*.[ach]"),
    "anyio/_backends/*",
    *("numpy/f2py/*", "numpy/testing/*", "numpy/random/_examples/*"),
    *("reportlab/fonts/*", "reportlab/graphics/*", "reportlab/platypus/*"),
    "font_source_sans_pro/files/*",
)
_USED = ("*/SourceSansPro-Semibold.ttf", "*/SourceSansPro-Regular.ttf")
# Modules that a library imports, but needs only for what the app never asks of it
_STAND_INS = {
    "PIL": "Image = None",  # reportlab, for pictures
    "wcwidth": "wcswidth = wcwidth = None",  # ftfy, for aligning text in a terminal
}
_RECIPE = ("package-lock.json", "wheels.txt", "libraries.py", "licences.py", "inside.py")


@dataclass(frozen=True)
class Libraries:
    """The folder holds node_modules, stdlib.zip, works.json, and a folder for each bundle."""

    folder: Path

    @property
    def pyodide(self) -> Path:
        return self.folder / "node_modules" / "pyodide"

    @property
    def works(self) -> list[dict[str, str]]:
        return list(json.loads((self.folder / "works.json").read_text()))


def libraries() -> Libraries:
    kept = ROOT / "build" / "site" / digest((HERE / name).read_bytes() for name in _RECIPE)
    if not kept.exists():
        print(t("site.once"), file=sys.stderr, flush=True)
        shutil.rmtree(kept.parent, ignore_errors=True)
        kept.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=kept.parent) as work:
            _prepare(Libraries(Path(work) / "libraries"), Path(work) / "wheels").folder.rename(kept)
    return Libraries(kept)


def _prepare(new: Libraries, wheels: Path) -> Libraries:
    new.folder.mkdir()
    for name in ("package.json", "package-lock.json"):
        shutil.copy(HERE / name, new.folder)
    npm = ("ci", "--ignore-scripts", "--no-audit", "--no-fund")
    run("npm", *npm, cwd=new.folder)
    pip = ("-m", "pip", "download", "--no-deps", "--require-hashes", "-r", HERE / "wheels.txt")
    wanted = (*_PYTHON, *_PLATFORMS, "-d", wheels)
    run(sys.executable, *pip, *wanted, cwd=HERE)
    works = licences.of_runtime(new.pyodide)
    for path in sorted(wheels.iterdir(), key=lambda path: path.name.lower()):
        with zipfile.ZipFile(path) as wheel:
            works.append(licences.of_wheel(wheel))
            for name in filter(_is_used, wheel.namelist()):
                wheel.extract(name, new.folder / _bundle_of(name.partition("/")[0]))
    for module, source in _STAND_INS.items():
        (new.folder / _bundle_of(module) / f"{module}.py").write_text(source)
    (new.folder / "works.json").write_text(json.dumps(works))
    in_pyodide(new.folder, "compile_libraries", {"/out": new.folder}, BUNDLES)
    return new


def _is_used(name: str) -> bool:
    used, unused = (any(fnmatch(name, one) for one in kind) for kind in (_USED, _UNUSED))
    return used or not unused


def _bundle_of(package: str) -> str:
    return next((bundle for bundle, packages in HEAVY.items() if package in packages), "core")
