"""The options of the commands that end in a ranking."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from sheetgen.cli.options import PATH

if TYPE_CHECKING:
    from sheetgen.game.reach import Turns
    from sheetgen.sets import SheetSet


def _turns(_: click.Context, __: click.Parameter, file: Path | None) -> "Turns | None":
    if file is None:
        return None
    from sheetgen.tally.throws import read_throws

    return read_throws(file)


def _printed(_: click.Context, __: click.Parameter, file: Path | None) -> "SheetSet | None":
    if file is None:
        return None
    from sheetgen.files.manifest import read_manifest

    return read_manifest(file)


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
