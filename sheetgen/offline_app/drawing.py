"""The served templates, with the app's own laid over them and all compiled beforehand."""

from pathlib import Path

import jinja2

from sheetgen import __version__
from sheetgen.locales import LANGUAGES
from sheetgen.web import render

_OWN = Path(__file__).with_name("templates")
COMPILED = Path(__file__).with_name("compiled")  # filled when the site is built


def set_up(root: str, static: str, build: str, compiled: Path = COMPILED) -> None:
    """A template of ours adds to the served one of its name by extending ``served/NAME``."""
    for language in LANGUAGES:
        templates = render.templates(language, root)
        served = templates.loader or jinja2.BaseLoader()
        templates.loader = jinja2.ChoiceLoader(
            [jinja2.FileSystemLoader(_OWN), jinja2.PrefixLoader({"served": served}), served]
        )
        templates.bytecode_cache = jinja2.FileSystemBytecodeCache(str(compiled))
        templates.globals |= {"static": static, "version": __version__, "build": build}
