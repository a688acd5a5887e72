"""All files of the site. Paths under static/, runtime/ and bundles/ hold a content hash."""

import base64
import hashlib
import json
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import font_fredoka_one

from tools.app_builder import index
from tools.app_builder.bundles import pack
from tools.app_builder.icons import icon
from tools.app_builder.libraries import BUNDLES, HEAVY, Libraries, libraries
from tools.app_builder.tools import ROOT, BuildFailed, digest, files_in, in_pyodide, t

Files = dict[str, bytes]

_PACKAGE = ROOT / "sheetgen"
_SERVICE_WORKER = "service_worker.js"
_PAGE_SCRIPTS = (  # in this order
    *("shell", "requests", "back", "visits"),
    *("start_page", "offline", "install", "restart"),
)
_VERSION_TO_COME = "VERSION-TO-COME"  # stands in index.html until the hash of all files is known
_NOT_IN_THE_APP = ("__pycache__", "cli", "server", "scan")


def build(out: Path) -> None:
    """Write the site. It replaces an earlier site, but a folder with other files is refused."""
    if out.exists() and any(out.iterdir()) and not (out / _SERVICE_WORKER).exists():
        raise BuildFailed(t("site.occupied", folder=out))
    files = site_files()
    shutil.rmtree(out, ignore_errors=True)
    for name, data in files.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(data)


def site_files() -> Files:
    third_party = libraries()
    static, static_files = _named("static", _static())
    runtime, runtime_files = _named("runtime", _runtime(third_party))
    kit, drawn = _kit(third_party, static)
    bundles = {"kit": kit, **{name: pack(third_party.folder / name) for name in BUNDLES}}
    pages, at_once = drawn["pages"], [bundles["core"], kit]
    files = {
        **static_files,
        **runtime_files,
        **dict(bundles.values()),
        **{f"ready-made/{p.name}": p.read_bytes() for p in sorted(ROOT.glob("ready-made/*.pdf"))},
        **{f"licences-{code}.html": page["licences"].encode() for code, page in pages.items()},
        **{name: icon(size) for size, name in index.ICONS.items()},
        "manifest.json": index.web_manifest(pages),
    }
    lock = json.loads((third_party.pyodide / "pyodide-lock.json").read_text("utf-8"))
    counted = [data for name, data in runtime_files.items() if not name.endswith(".js")]
    known = {
        "static": static,
        "runtime": runtime,
        "lock": {**lock, "packages": {}},
        "packages": drawn["packages"],
        "bundles": [path for path, _ in at_once],
        "heavy": {package: bundles[name][0] for name in HEAVY for package in HEAVY[name]},
        "bytes": sum(map(len, [*counted, *(data for _, data in at_once)])),
    }
    page = index.index_page(pages, static, {**known, "version": _VERSION_TO_COME})
    version = digest([page, *files.values()])
    files["index.html"] = page.replace(_VERSION_TO_COME.encode(), version.encode())
    return {**files, _SERVICE_WORKER: service_worker(version, files)}


def service_worker(version: str, files: Files) -> bytes:
    listed = {
        name: {
            "integrity": "sha256-" + base64.b64encode(hashlib.sha256(data).digest()).decode(),
            "size": len(data),
        }
        for name, data in files.items()
    }
    head = f'const VERSION = "{version}";\nconst FILES = {json.dumps(listed, indent=2)};\n\n'
    return head.encode() + (_PACKAGE / "offline_app" / "static" / _SERVICE_WORKER).read_bytes()


def _named(kind: str, files: Files) -> tuple[str, Files]:
    folder = f"{kind}/{digest([*map(str.encode, files), *files.values()])}"
    return folder, {f"{folder}/{name}": data for name, data in files.items()}


def _static() -> Files:
    own = files_in(_PACKAGE / "offline_app" / "static")
    del own[_SERVICE_WORKER]
    page = b"\n".join(own.pop(f"page/{name}.js") for name in _PAGE_SCRIPTS)
    font = Path(font_fredoka_one.font_directory) / "FredokaOne-Regular.ttf"
    return {
        **files_in(_PACKAGE / "web" / "static"),
        **own,
        "app.js": b'(() => {\n"use strict";\n' + page + b"})();\n",
        "display.ttf": font.read_bytes(),
    }


def _runtime(third_party: Libraries) -> Files:
    """Pyodide's files. Its modules are renamed to .js, since not every host serves .mjs."""
    return {
        "pyodide.js": (third_party.pyodide / "pyodide.mjs").read_bytes(),
        "pyodide.asm.js": (third_party.pyodide / "pyodide.asm.mjs").read_bytes(),
        "pyodide.asm.wasm": (third_party.pyodide / "pyodide.asm.wasm").read_bytes(),
        "python_stdlib.zip": (third_party.folder / "stdlib.zip").read_bytes(),
    }


def _kit(third_party: Libraries, static: str) -> tuple[tuple[str, bytes], Any]:
    """The bundle of our own code, and the pages that it rendered during the build."""
    with TemporaryDirectory() as work:
        out = Path(work)
        package = out / "kit" / "sheetgen"
        shutil.copytree(_PACKAGE, package, ignore=shutil.ignore_patterns(*_NOT_IN_THE_APP))
        shutil.copytree(ROOT / "layouts", package / "layouts")
        shutil.rmtree(package / "offline_app" / "static")
        folders = {"/out": out, "/libraries": third_party.folder / "core"}
        values = (static, _VERSION_TO_COME, third_party.works)
        in_pyodide(third_party.folder, "compile_kit", folders, *values)
        return pack(out / "kit"), json.loads((out / "drawn.json").read_text())
