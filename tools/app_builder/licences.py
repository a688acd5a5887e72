"""The works of others that the site holds, each with its name, version, licence and text."""

import json
import re
import zipfile
from email import message_from_bytes
from pathlib import Path

_LICENCE_FILE = re.compile(r"(?i)\.dist-info/(licenses/.*[^/]|licen[cs]e.*)$|files/(OFL|LICENSE)")

# Built into Pyodide, whose package brings no texts: each one's licence, and where that stands.
_IN_PYODIDE = {
    "Emscripten and musl": ("MIT", "https://github.com/emscripten-core/emscripten"),
    "SQLite": ("Public domain", "https://www.sqlite.org/copyright.html"),
    "hiwire": ("MPL-2.0", "https://github.com/hoodmane/hiwire"),
    "libffi": ("MIT", "https://github.com/libffi/libffi"),
    "zstd": ("BSD-3-Clause", "https://github.com/facebook/zstd"),
    "bzip2": ("bzip2-1.0.6", "https://sourceware.org/bzip2/"),
    "lzma (XZ Utils)": ("Public domain", "https://tukaani.org/xz/"),
    "zlib": ("Zlib", "https://zlib.net/zlib_license.html"),
}


def _work(name: str, version: str, licence: str, text: str) -> dict[str, str]:
    return {"name": name, "version": version, "licence": licence, "text": text}


def of_runtime(pyodide: Path) -> list[dict[str, str]]:
    package = json.loads((pyodide / "package.json").read_text("utf-8"))
    python = json.loads((pyodide / "pyodide-lock.json").read_text("utf-8"))["info"]["python"]
    terms = f"Licence: https://www.mozilla.org/MPL/2.0/\nSource code: {package['homepage']}"
    within = "With the libraries built into it: https://docs.python.org/3/license.html"
    return [
        _work("Pyodide", package["version"], package["license"], terms),
        _work("Python", python, "PSF-2.0", f"Copyright Python Software Foundation.\n{within}"),
        *(_work(name, "", *terms) for name, terms in _IN_PYODIDE.items()),
    ]


def of_wheel(wheel: zipfile.ZipFile) -> dict[str, str]:
    names = wheel.namelist()
    about = message_from_bytes(wheel.read(next(n for n in names if n.endswith("-info/METADATA"))))
    classes = (c.rpartition(" :: ")[2] for c in about.get_all("Classifier", []) if "License" in c)
    licence = about["License-Expression"] or next(classes, None) or about["License"] or ""
    texts = (wheel.read(n).decode(errors="replace") for n in names if _LICENCE_FILE.search(n))
    return _work(about["Name"], about["Version"], licence, "\n\n".join(texts))
