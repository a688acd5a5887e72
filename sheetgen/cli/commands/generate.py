"""``sheetgen generate``"""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sheetgen.cli import options
from sheetgen.cli.options import printing
from sheetgen.cli.reports.printed import printed_lines, reprint_command
from sheetgen.cli.terminal import console
from sheetgen.game import Layout
from sheetgen.locales import Translator
from sheetgen.paper import DEFAULT_FOLDER
from sheetgen.paper.options import PrintOptions

if TYPE_CHECKING:
    from sheetgen.files.names import NameList

_AT_LEAST_ONE = click.IntRange(1)


@click.command("generate")
@click.option("--players", type=_AT_LEAST_ONE, metavar="N", help="How many sheets.  [default: 6]")
@options.name_list_options
@click.option("--tables", type=_AT_LEAST_ONE, metavar="N", help="Seat the players at N tables.")
@click.option(
    "--rounds",
    type=_AT_LEAST_ONE,
    metavar="R",
    help="Play R rounds at changing tables, with seating plans.",
)
@click.option(
    "--title",
    default="",
    metavar="TEXT",
    help="Printed on every sheet, such as the name of the class.",
)
@options.layout_option
@click.option(
    "--colours",
    "--colors",
    metavar="A,B,...",
    help="The six colours of your dice, by name or as mint=#B5F0D2.",
)
@click.option(
    "--seed",
    type=int,
    metavar="S",
    help="Another number gives other sheets.  [default: 0, the standard set]",
)
@click.option(
    "--from",
    "source",
    type=options.PATH,
    metavar="MANIFEST",
    help="Reprint the set in a sheets.yaml.",
)
@click.option("--only", metavar="C,E", help="Reprint just these sheets, by letter or by name.")
@printing.print_options
@click.option(
    "--out",
    type=options.PATH,
    default=DEFAULT_FOLDER,
    metavar="DIR",
    show_default=True,
    help="The folder for the files.",
)
@click.option("--open", "show", is_flag=True, help="Show the PDF.")
@options.force_option
@options.lang_option
@options.json_option
def command(
    players: int | None,
    listed: "NameList",
    tables: int | None,
    rounds: int | None,
    title: str,
    layout: Layout | None,
    colours: str | None,
    seed: int | None,
    source: Path | None,
    only: str | None,
    choices: PrintOptions,
    out: Path,
    show: bool,
    force: bool,
    t: Translator,
    as_json: bool,
) -> None:
    """Print a set of sheets, all different, as a PDF.

    Writes DIR/sheets.pdf, and the manifest DIR/sheets.yaml, which says what is on each sheet.
    --only by itself reprints from the manifest that is already in DIR.
    """
    from sheetgen.files.layouts import typed_colours
    from sheetgen.paper.order import PrintOrder
    from sheetgen.printing import print_set

    if out.suffix.lower() == ".pdf" and not out.is_dir():
        raise click.UsageError(t("cli.generate.out_is_folder"))
    order = PrintOrder(
        choices,
        players=players,
        names=listed.names,
        tables=tables,
        layout=layout,
        seed=seed,
        only=[only] if only else [],
        rounds=rounds,
        title=title,
        first_tables=listed.tables,
        class_list=click.get_current_context().params["names_file"] is not None,
        colours=() if colours is None else typed_colours(colours),
    )
    if source and order.describes_a_set:
        raise click.UsageError(t("cli.generate.from_alone"))
    with console.progress(t("cli.generate.drawing")) as progress:
        printout = print_set(order, out, source, force, progress)
    if as_json:
        read = listed.as_dict(t.language) if listed.names else {}
        console.print_json(printout.as_dict() | read)
    else:
        console.say("\n".join(printed_lines(t, printout, choices)))
    if printout.kept:
        console.warn(t("paper.manifest_kept", file=printout.kept))
    for note in order.notes:
        console.warn(t("cli.note", text=note))
    if len({placed.sheet.id for placed in printout.placed}) < len(printout.sheet_set.sheets):
        console.warn(t("sets.only_these", file=printout.pdf))
        console.warn(f"  {reprint_command(printout, choices)}")
    if show:
        _open(t, printout.pdf)


def _open(t: Translator, pdf: Path) -> None:
    """Start the system's viewer. Whatever it prints stays out of standard output."""
    import subprocess

    try:
        if sys.platform == "win32":
            os.startfile(pdf.resolve())
        else:
            opener = "open" if sys.platform == "darwin" else "xdg-open"
            quiet = subprocess.DEVNULL
            viewer = subprocess.Popen(
                [opener, pdf.resolve()],
                stdin=quiet,
                stdout=quiet,
                stderr=quiet,
                start_new_session=True,
            )
            if viewer.wait(timeout=1):
                raise OSError
    except subprocess.TimeoutExpired:
        pass  # xdg-open may run until the viewer is closed
    except OSError:
        console.warn(t("cli.generate.cannot_open", file=pdf))
