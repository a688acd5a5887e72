"""The files that are built."""

import json
import re
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from PIL import Image

from tests.helpers import ROOT
from tools.app_builder import tools

PINS = re.findall(
    r"(?m)^([^#=\n]+)==(\S+)(.*)", (ROOT / "tools" / "app_builder" / "wheels.txt").read_text()
)


def test_all_that_is_fetched_is_pinned_by_its_hash_and_names_no_host():
    assert all(re.fullmatch(r" --hash=sha256:[0-9a-f]{64}", rest) for _, _, rest in PINS)
    lock = json.loads((ROOT / "tools" / "app_builder" / "package-lock.json").read_text())
    fetched = [package for path, package in lock["packages"].items() if path]
    assert "node_modules/pyodide" in lock["packages"]
    assert all("integrity" in package and "resolved" not in package for package in fetched)


def test_the_app_has_every_core_package_in_a_version_that_the_project_allows():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    core = [Requirement(line) for line in project["dependencies"]]
    extras = [Requirement(r) for lines in project["optional-dependencies"].values() for r in lines]
    pinned = {name: version for name, version, _ in PINS}
    assert {canonicalize_name(wanted.name) for wanted in core} - set(pinned) == {"click"}
    for wanted in (*core, *extras):
        if version := pinned.get(canonicalize_name(wanted.name)):
            assert wanted.specifier.contains(version, prereleases=True), wanted


def test_without_npm_the_builder_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(tools.BuildFailed, match=r"Install Node\.js"):
        tools.run("npm", "ci", cwd=tmp_path)


def test_a_folder_with_other_files_is_not_replaced(tmp_path):
    (tmp_path / "thesis.txt").write_text("years of work")
    command = [sys.executable, "-m", "tools.app_builder", "--out", tmp_path]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 1
    assert "holds other files" in done.stderr and "Traceback" not in done.stderr
    assert (tmp_path / "thesis.txt").read_text() == "years of work"


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "de", "es"])
def test_a_page_gives_the_licence_of_every_bundled_work(site, language):
    page = (site / f"licences-{language}.html").read_text("utf-8")
    works = re.findall(r"(?s)<b>(.*?)</b><small>(.*?)</small>.*?<pre>(.*?)</pre>", page)
    listed = {canonicalize_name(title.split()[0]): title.split()[-1] for title, _, _ in works}
    assert listed.items() >= {(name, version) for name, version, _ in PINS}
    in_pyodide = {"python", "sqlite", "hiwire", "libffi", "zstd", "bzip2", "lzma", "zlib"}
    assert {"pyodide", *in_pyodide} <= set(listed)
    assert all(licence and text for _, licence, text in works)


@pytest.mark.slow
def test_every_address_is_relative_and_every_file_is_there(site):
    manifest = json.loads((site / "manifest.json").read_text())
    for icon in manifest["icons"]:
        with Image.open(site / icon["src"]) as picture:
            assert f"{picture.width}x{picture.height}" == icon["sizes"]
    named = re.findall(r'(?:href|src|action)="([^"#]+)"', (site / "index.html").read_text("utf-8"))
    assert [name for name in named if name[0] == "/" or not (site / name).is_file()] == []
    sheets = {name: (site / name).read_bytes() for name in named if name.endswith(".pdf")}
    assert len(sheets) == 12
    assert all(data == (ROOT / name).read_bytes() for name, data in sheets.items())
