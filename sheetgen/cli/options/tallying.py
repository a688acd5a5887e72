"""The options of the commands that end in a ranking."""

import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from datetime import date
from functools import cache, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

import click

from sheetgen.cli.terminal.keys import is_typed, keyboard
from sheetgen.errors import BadInput
from sheetgen.files.names import clean_name, split_names
from sheetgen.game import Layout, Sheet
from sheetgen.locales import Translator

if TYPE_CHECKING:
    from sheetgen.cli.evening.prompt import OpenPrompt, Prompt
    from sheetgen.game.reach import Turns
    from sheetgen.sets import SheetSet


def _turns(file: str) -> "Turns":
    from sheetgen.tally.throws import read_throws

    return read_throws(file)


def _manifest(file: str) -> "SheetSet":
    from sheetgen.files.manifest import read_manifest

    return read_manifest(file)


def _late(_: click.Context, __: click.Parameter, typed: Sequence[str]) -> list[str]:
    """A comma may part two names, or stand in one, as in "Quast, Ida". Both are admitted."""
    return [name for text in typed for name in (text, *split_names(text))]


def _day(ctx: click.Context, _: click.Parameter, typed: str | None) -> date | None:
    if typed is None:
        return None
    from sheetgen.files.dates import iso_date

    if day := iso_date(typed):
        return day
    raise click.UsageError(ctx.obj("score.not_a_date", value=typed))


event_option = click.option(
    "--event",
    metavar="NAME",
    type=clean_name,
    help="The lesson or club night that the games belong to.",
)
throws_option = click.option(
    "--throws",
    "turns",
    type=_turns,
    metavar="FILE",
    help="Check the sheets against the throws saved from roll --json.",
)
manifest_option = click.option(
    "--manifest",
    "printed",
    type=_manifest,
    metavar="FILE",
    help="The sheets.yaml of the printed sheets: their names, colours and tables.",
)
allow_slips_option = click.option(
    "--allow-slips", is_flag=True, help="Count a sheet even if it breaks a rule."
)
round_option = click.option(
    "--round", "round_", type=click.IntRange(1), metavar="N", help="Which round is played."
)
table_option = click.option(
    "--table", type=click.IntRange(1), metavar="N", help="Which table is played."
)
layout_option = click.option(
    "--layout",
    "source",
    metavar="NAME|FILE",
    help="A variant's name, a layout file or a sheets.yaml.  [default: classic]",
)


def recording_options(command: Callable[..., None]) -> Callable[..., None]:
    """The options that reach a command as ``replaces``, ``new``, ``late`` and ``day``."""

    @click.option(
        "--replace", "replaces", is_flag=True, help="Correct games that are already recorded."
    )
    @click.option("--new", is_flag=True, help="Add the game, even if it resembles a recorded one.")
    @click.option(
        "--late",
        metavar="NAME",
        multiple=True,
        callback=_late,
        help="Add a player who is not in the seating plan.",
    )
    @click.option(
        "--date", "day", metavar="DATE", callback=_day, help="The day of the game, as 2026-05-17."
    )
    @wraps(command)
    def checked(**given: Any) -> None:
        if given["replaces"] and given["new"]:
            t = given["t"]
            raise click.UsageError(t("cli.usage.either", first="--replace", second="--new"))
        command(**given)

    return checked


def can_ask() -> bool:
    """Whether somebody would see a question, and could answer it."""
    return is_typed() and sys.stderr.isatty()


def prompt_opener(
    stack: ExitStack, t: Translator, data: Path | None, out: TextIO, piped: bytes | None = None
) -> "OpenPrompt":
    """A function that opens the prompt on first use. It keeps the keyboard until the stack ends."""

    @cache
    def opened() -> "Prompt":
        from sheetgen.cli.evening.prompt import Prompt

        return Prompt(t, stack.enter_context(keyboard(piped)), out, data=data)

    return opened


def played_on(
    source: str | None, printed: "SheetSet | None"
) -> tuple[Layout | None, Sequence[Sheet]]:
    """The layout and the sheets, as far as ``--layout`` and ``--manifest`` tell them."""
    if source is None:
        return (printed.layout, printed.sheets) if printed else (None, ())
    from sheetgen.files.layouts import built_in, load_layout

    layout = load_layout(source)
    if not printed and source not in built_in():
        with suppress(BadInput):  # only a manifest has sheets
            printed = _manifest(source)
    return layout, printed.sheets if printed else ()
