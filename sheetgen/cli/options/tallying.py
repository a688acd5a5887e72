"""The options of the commands that end in a ranking."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sheetgen.cli.options import PATH
from sheetgen.errors import BadInput
from sheetgen.game import Layout, Sheet

if TYPE_CHECKING:
    from sheetgen.game.reach import Turns
    from sheetgen.sets import SheetSet


def _turns(_: click.Context, __: click.Parameter, file: Path | None) -> "Turns | None":
    if file is None:
        return None
    from sheetgen.tally.throws import read_throws

    return read_throws(file)


def _printed(_: click.Context, __: click.Parameter, file: Path | None) -> "SheetSet | None":
    return None if file is None else _manifest(file)


def _manifest(file: Path | str) -> "SheetSet":
    from sheetgen.files.manifest import read_manifest

    return read_manifest(file)


def _event(_: click.Context, __: click.Parameter, typed: str | None) -> str | None:
    if typed is None:
        return None
    from sheetgen.files.names import clean_name

    return clean_name(typed)


event_option = click.option(
    "--event",
    metavar="NAME",
    callback=_event,
    help="The lesson or club night that the games belong to.",
)
throws_option = click.option(
    "--throws",
    "turns",
    type=PATH,
    metavar="FILE",
    callback=_turns,
    help="Check the sheets against the lines of roll --json.",
)
manifest_option = click.option(
    "--manifest",
    "printed",
    type=PATH,
    metavar="FILE",
    callback=_printed,
    help="The sheets.yaml of the printed sheets: their names, colours and tables.",
)
allow_slips_option = click.option(
    "--allow-slips", is_flag=True, help="Count a sheet that breaks a rule as it stands."
)
round_option = click.option(
    "--round", "round_", type=click.IntRange(1), metavar="N", help="Which of its rounds is played."
)
table_option = click.option(
    "--table", type=click.IntRange(1), metavar="N", help="Only this one of its tables."
)
layout_option = click.option(
    "--layout",
    "source",
    metavar="NAME|FILE",
    help="A built-in layout, a layout file or a manifest.  [default: classic]",
)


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
