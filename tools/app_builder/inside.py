"""The steps that run in Pyodide, since compiled code fits one version of Python alone."""

import json
import marshal
import shutil
import site
import sys
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from tempfile import mkdtemp
from typing import Any, cast

OUT = Path("/out")
PACKAGES = Path(site.getsitepackages()[0])
# These modules read their own source when imported, so they are not replaced by compiled code.
_READ_THEIR_SOURCE = ("anyio/__init__.py", "anyio/abc/__init__.py")

# Large parts of the standard library that nothing imports in a browser, by their paths' start.
_UNUSED = (
    *("_pyrepl/", "bdb.", "pdb.", "pydoc.", "doctest.", "unittest/", "pstats.", "pickletools."),
    *("ftplib.", "imaplib.", "smtplib.", "mailbox.", "xmlrpc/", "wsgiref/", "http/server."),
    *("http/cookiejar.", "multiprocessing/", "optparse.", "_pyio.", "_pydatetime."),
)


def _compiled(source: bytes, name: str) -> bytes:
    """A .pyc file that stands without its source."""
    return (
        MAGIC_NUMBER + bytes(12) + marshal.dumps(compile(source, name, "exec", dont_inherit=True))
    )


def _compile_folder(folder: Path) -> None:
    for path in sorted(folder.rglob("*.py")):
        name = path.relative_to(folder).as_posix()
        if name not in _READ_THEIR_SOURCE:
            path.with_suffix(".pyc").write_bytes(_compiled(path.read_bytes(), name))
            path.unlink()


def compile_libraries(bundles: list[str]) -> None:
    for bundle in bundles:
        _compile_folder(OUT / bundle)
    stdlib = next(entry for entry in sys.path if entry.endswith(".zip"))
    with zipfile.ZipFile(stdlib) as sources, zipfile.ZipFile(OUT / "stdlib.zip", "w") as compiled:
        for name in sorted(sources.namelist()):
            if name.endswith(".py") and not name.startswith(_UNUSED):
                code = _compiled(sources.read(name), name)
                compiled.writestr(zipfile.ZipInfo(f"{name}c"), code, zipfile.ZIP_DEFLATED, 9)


async def compile_kit(static: str, build: str, works: list[dict[str, str]]) -> None:
    """Compile our code and templates, and render the pages that show before Python starts."""
    _compile_folder(OUT / "kit")
    for folder in ("/libraries", OUT / "kit"):
        shutil.copytree(folder, PACKAGES, dirs_exist_ok=True)
    from sheetgen.locales import LANGUAGES, Translator
    from sheetgen.offline_app import drawing
    from sheetgen.web import render

    drawing.COMPILED.mkdir()
    root, drawn = "/#", {}
    drawing.set_up(root, static, build)
    for language, home in (await _start_pages(root)).items():
        templates = render.templates(language, root)
        drawn[language] = {
            "home": home.replace(f'="{root}', '="#'),
            "shell": templates.get_template("shell.html").render(),
            "licences": templates.get_template("licences.html").render(works=works),
            "description": Translator(language)("app.about.description"),
        }
    templates = render.templates(LANGUAGES[0], root)
    for name in templates.list_templates():
        templates.get_template(name)
    shutil.copytree(drawing.COMPILED, OUT / "kit" / drawing.COMPILED.relative_to(PACKAGES))
    (OUT / "drawn.json").write_text(json.dumps({"pages": drawn, "packages": str(PACKAGES)}))


async def _start_pages(root: str) -> dict[str, str]:
    from sheetgen.locales import LANGUAGES
    from sheetgen.offline_app.device import Device
    from sheetgen.offline_app.games import Games

    class NoStorage:
        async def save(self) -> None:
            pass

    worker = cast(Any, NoStorage())
    games = Games(worker, Path(mkdtemp()))
    await games.open()
    device, pages = Device(worker, games, root), {}
    for language in LANGUAGES:
        sent: list[Any] = []

        async def send(message: Any, sent: list[Any] = sent) -> None:
            sent.append(message)

        scope = {"type": "http", "method": "GET", "path": f"{root}/home", "query_string": b""}
        headers = [(b"accept-language", language.encode())]
        await device({**scope, "headers": headers}, cast(Any, None), send)
        start, body = sent
        if start["status"] != 200:
            raise RuntimeError(body["body"].decode())
        pages[language] = body["body"].decode()
    return pages
