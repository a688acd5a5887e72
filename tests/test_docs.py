import doctest
import re
import shlex
from pathlib import Path

import click
import pytest

import sheetgen
from sheetgen.cli import program
from sheetgen.files.manifest import read_manifest
from tests.helpers import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def block(page, language):
    text = (ROOT / "docs" / page).read_text("utf-8")
    Path(language).write_text(re.search(f"```{language}\n(.*?)```", text, re.DOTALL)[1], "utf-8")
    return Path(language)


def test_the_python_examples_run():
    page = str(ROOT / "docs" / "scripting.md")
    failed, tried = doctest.testfile(page, module_relative=False, encoding="utf-8")
    assert failed == 0
    assert tried > 10


def test_the_example_files_are_read():
    for language in ("yaml", "csv"):
        assert sheetgen.score(block("tally-files.md", language)).players[0].total == 68
    assert sheetgen.load_layout(block("layouts.md", "yaml")).colour_ids[-1] == "mint"
    assert read_manifest(block("scripting.md", "yaml")).sheets[0].player == "Ana"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_commands_have_the_flags_shown(page):
    text = page.read_text("utf-8")
    for target, _, anchor in (
        link.partition("#") for link in re.findall(r"\]\((?!http)(.*?)\)", text)
    ):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
    for name, rest in re.findall(
        r"(?:^|`)(?:sheetgen|python3 run.py) ([a-z]+)([^`#\n\\]*)", text, re.M
    ):
        if name not in ("test", "check", "site", "platforms"):
            command = program.get_command(click.Context(program), name)
            flags = {flag for param in command.params for flag in param.opts}
            assert {word for word in shlex.split(rest) if word.startswith("--")} <= flags
