import ctypes
import plistlib
import re
import sys
import tomllib
from string import Formatter
from types import SimpleNamespace

import pytest

from sheetgen.cli.commands import COMMANDS
from sheetgen.locales import Translator, user_language
from sheetgen.paper.options import default_paper
from tests.helpers import ROOT

PACKAGE = ROOT / "sheetgen"


def flattened(table, prefix):
    for key, value in table.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{prefix}.{key}")
        else:
            yield f"{prefix}.{key}", value


def placeholders(language):
    return {
        key: {name for _, name, _, _ in Formatter().parse(text) if name}
        for path in (PACKAGE / "locales" / language).glob("*.toml")
        for key, text in flattened(tomllib.loads(path.read_text("utf-8")), path.stem)
    }


def source():
    programs = [
        *PACKAGE.rglob("*.py"),
        *(ROOT / "tools" / "app_builder").glob("*.py"),
        ROOT / "run.py",
    ]
    return "".join(path.read_text("utf-8") for path in [*programs, *PACKAGE.rglob("*.html")])


@pytest.mark.parametrize("language", ["de", "es"])
def test_the_catalogues_have_equal_keys_and_placeholders(language):
    """The English of a command's help stands in its code: tests/cli/test_help.py covers that."""
    in_code = tuple(f"help.{part}." for part in ("shared", "sheetgen", *COMMANDS))
    found = {
        key: names for key, names in placeholders(language).items() if not key.startswith(in_code)
    }
    assert found == placeholders("en")


def test_every_key_in_the_source_is_in_the_catalogues():
    keys = set(placeholders("en"))
    known = keys | {key.removesuffix(".other") for key in keys}
    known |= {key.rpartition(".")[0] + "." for key in keys}  # a key's start, completed by the code
    used = set(re.findall(r"""\b(?:t|msg)\(\s*["']([a-z]+\.[a-z_.0-9]+)["']""", source()))
    assert len(used) > 100
    assert used - known == set()


def test_every_key_in_the_catalogues_is_in_the_source():
    """In full, or as a start that the code completes, as in ``f"roll.key.{name}"``."""
    code = source()
    quoted = set(re.findall(r"""["']([\w.-]+)(?=["'])""", code))
    starts = re.findall(r"""["']([a-z]+\.[a-z_.]*)(?:\{|["'] ~)""", code)
    # The start of a whole catalogue would vouch for all its keys, so their ends must be quoted.
    whole = {start for start in starts if start.partition(".")[2] == ""}
    quoted |= {start + end for start in whole for end in quoted}
    completed = (*set(starts) - whole, "help.words.", "setup.part.")
    keys = {re.sub(r"\.(one|other)$", "", key): key for key in placeholders("en")}
    unused = [key for stem, key in keys.items() if not {stem, key} & quoted]
    assert [key for key in unused if not key.startswith(completed)] == []


@pytest.mark.parametrize(
    ("language", "names", "phrase"),
    [
        ("en", ["Mum"], "Mum"),
        ("en", ["Mum", "Ida"], "Mum and Ida"),
        ("de", ["Ana", "Ben", "{Cy}"], "Ana, Ben und {Cy}"),
        ("es", ["Inés", "Jürgen"], "Inés y Jürgen"),
        *(("es", ["Ana", name], f"Ana e {name}") for name in ("Inés", "Íñigo", "Hilda", "Yvonne")),
        *(("es", ["Ana", name], f"Ana y {name}") for name in ("Yolanda", "Hierro", "Hugo")),
    ],
)
def test_a_list_of_names_has_its_and(language, names, phrase):
    assert Translator(language)("game.still_to_move", names=names).endswith(f": {phrase}.")


def test_other_lists_keep_their_commas():
    assert Translator()("history.unfinished.tables", count=2, tables=[3, 5]) == "tables 3, 5"


@pytest.mark.parametrize(
    ("env", "language"),
    [
        ({"LANG": "de_CH.UTF-8"}, "de"),
        ({"LANG": "de_DE", "LC_ALL": "es_AR"}, "es"),
        ({"LANG": "ca_ES.UTF-8", "LANGUAGE": "ca:es:en"}, "es"),
        ({"LANG": "fr_FR"}, "en"),
    ],
)
def test_the_language_follows_the_locale(env, language, monkeypatch):
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    assert user_language() == language


@pytest.mark.parametrize(
    ("menus", "formats", "language", "paper"),
    [
        (0x0407, "en-US", "de", "letter"),
        (0x0409, "de-DE", "en", "a4"),
        (0x580A, "es-419", "es", "a4"),
        (0x0C0A, "es-MX", "es", "letter"),
        (0x0807, "de-CH", "de", "a4"),
        (0x040C, "iu-Latn-CA", "en", "letter"),
    ],
)
def test_on_windows_the_menus_give_the_language_and_the_region_the_paper(
    menus, formats, language, paper, monkeypatch
):
    kernel = SimpleNamespace(
        GetUserDefaultUILanguage=lambda: menus,
        GetUserDefaultLocaleName=lambda name, _: setattr(name, "value", formats),
    )
    monkeypatch.delenv("LANG")
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    assert (user_language(), default_paper()) == (language, paper)


@pytest.mark.parametrize(
    ("settings", "language", "paper"),
    [
        ({"AppleLanguages": ["de-US", "en-US"], "AppleLocale": "de_US"}, "de", "letter"),
        ({"AppleLanguages": ["ca-ES", "es-419"], "AppleLocale": "en_US@rg=eszzzz"}, "es", "a4"),
        ({}, "en", "a4"),
        (None, "en", "a4"),
    ],
)
def test_a_mac_without_lang_is_asked_for_its_settings(
    settings, language, paper, tmp_path, monkeypatch
):
    path = tmp_path / "Library/Preferences/.GlobalPreferences.plist"
    path.parent.mkdir(parents=True)
    if settings is not None:
        path.write_bytes(plistlib.dumps(settings, fmt=plistlib.FMT_BINARY))
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.delenv("LANG")
    monkeypatch.setattr(sys, "platform", "darwin")
    assert (user_language(), default_paper()) == (language, paper)
    monkeypatch.setenv("LANG", "en_GB.UTF-8")
    assert (user_language(), default_paper()) == ("en", "a4")
