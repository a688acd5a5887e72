"""``sheetgen layouts``"""

from pathlib import Path

import click

from sheetgen.cli import options
from sheetgen.cli.terminal import console
from sheetgen.errors import BadInput
from sheetgen.files.layouts import built_in, layout_to_edit, load_layout, unknown_layout
from sheetgen.files.writing import write_new
from sheetgen.locales import Translator


@click.command("layouts")
@click.argument("name", required=False)
@click.option("--out", type=options.PATH, metavar="FILE", help="Write the variant to this file.")
@options.force_option
@options.lang_option
@options.json_option
def command(name: str | None, out: Path | None, force: bool, t: Translator, as_json: bool) -> None:
    """List the built-in variants, or write one to a layout file that you can edit."""
    known = built_in()
    if name is not None and name.lower() not in known:
        raise BadInput(unknown_layout(name))
    layouts = [load_layout(each) for each in ([name or "classic"] if name or out else known)]
    if out:
        write_new(out, layout_to_edit(layouts[0], t).encode(), force)
    if as_json:
        keys = ("name", "rows", "bonus", "rerolls")
        console.print_json({"layouts": [{k: getattr(one, k) for k in keys} for one in layouts]})
    elif out:
        console.say(t("cli.layouts.written", file=out))
    elif name:
        console.say(layout_to_edit(layouts[0], t).rstrip())
    else:
        rows = [
            [one.name, len(one.rows), one.rerolls, t(f"cli.layouts.about.{one.name}")]
            for one in layouts
        ]
        header = [t("cli.layouts.name"), t("cli.layouts.rows"), t("cli.layouts.rerolls"), ""]
        console.say("\n".join([*console.table([header, *rows], "<>><"), "", t("cli.layouts.tip")]))
