"""The options that several commands share."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import wraps
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sheetgen.cli.terminal import console
from sheetgen.game import CLASSIC, MAX_REROLLS, Layout
from sheetgen.locales import LANGUAGES, Translator, user_language

if TYPE_CHECKING:
    from sheetgen.files.names import NameList

PATH = click.Path(path_type=Path, readable=False)  # our readers say what is wrong with a file


def language_in(arguments: Sequence[str]) -> str:
    """The language of a call. It is needed before parsing, to word a wrong call."""
    words = [part.lower() for word in arguments for part in word.split("=", 1)]
    asked = [value for flag, value in pairwise(words) if flag == "--lang"]
    return asked[-1] if asked and asked[-1] in LANGUAGES else user_language()


def with_rerolls(layout: Layout | None, rerolls: int | None) -> Layout:
    """The layout of ``--layout``, or the classic one, with the rerolls of ``--rerolls``."""
    layout = layout or CLASSIC
    return layout if rerolls is None else replace(layout, rerolls=rerolls)


def _translator(ctx: click.Context, _: click.Parameter, language: str | None) -> Any:
    return Translator(language) if language else ctx.obj or Translator(user_language())


def _layout(source: str) -> Layout:
    from sheetgen.files.layouts import load_layout

    return load_layout(source)


def _names(_: click.Context, __: click.Parameter, typed: Sequence[str]) -> list[str]:
    if not typed:
        return []
    from sheetgen.files.names import split_names, tell_apart

    return tell_apart(name for text in typed for name in split_names(text))


lang_option = click.option(
    "--lang",
    "t",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    callback=_translator,
    help="The language.  [default: your system's, or en]",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
layout_option = click.option(
    "--layout",
    metavar="NAME|FILE",
    type=_layout,
    help="A variant's name, a layout file or a sheets.yaml.  [default: classic]",
)
rerolls_option = click.option(
    "--rerolls",
    type=click.IntRange(0, MAX_REROLLS),
    metavar="N",
    help="Rerolls in a turn.  [default: as in the variant]",
)
names_option = click.option(
    "--names", metavar='"Ana,Ben"', multiple=True, callback=_names, help="The players' names."
)
data_option = click.option(
    "--data", type=PATH, metavar="DIR", help="Where games are kept.  [default: your data folder]"
)
force_option = click.option("--force", is_flag=True, help="Replace an existing file.")
save_option = click.option(
    "--save", type=PATH, metavar="FILE", help="Also write the tally, as YAML or as FILE.csv."
)


def name_list_options(command: Callable[..., None]) -> Callable[..., None]:
    """``--names``, ``--names-file`` and ``--name-columns``, which reach a command as ``listed``.

    The lines that were left out of a class list are reported here, on standard error.
    """

    @names_option
    @click.option("--names-file", metavar="FILE", help="A class list as text, CSV or xlsx.")
    @click.option("--name-columns", metavar='"First,Last"', help="Which columns hold the names.")
    @wraps(command)
    def with_list(
        names: list[str], names_file: str | None, name_columns: str | None, **others: Any
    ) -> None:
        command(listed=_listed(others["t"], names, names_file, name_columns), **others)

    return with_list


def _listed(t: Translator, names: list[str], file: str | None, columns: str | None) -> "NameList":
    from sheetgen.files.names import NameList

    if names and file:
        raise click.UsageError(t("cli.usage.either", first="--names", second="--names-file"))
    if not file:
        if columns:
            raise click.UsageError(t("lists.columns_alone"))
        return NameList(tuple(names))
    from sheetgen.files.class_list import read_class_list
    from sheetgen.files.skipped import left_out

    listed = read_class_list(file, [word.strip() for word in columns.split(",")] if columns else ())
    for line in left_out(listed.skipped):
        console.warn(t.say(line))
    return listed
