"""``sheetgen scan``"""

import sys
from pathlib import Path

import click

from sheetgen.cli import options
from sheetgen.cli.terminal import console
from sheetgen.errors import BadInput, needs_extra
from sheetgen.locales import Translator


@click.command("scan")
@click.argument("photos", metavar="PHOTO...", nargs=-1, required=True)
@options.names_option
@click.option(
    "--manifest", type=options.PATH, metavar="FILE", help="The sheets.yaml, for names and colours."
)
@click.option("--no-questions", is_flag=True, help="Ask nothing, and give provisional totals.")
@options.save_option
@click.option("--record", is_flag=True, help="Add the game to the history, if all is sure.")
@options.data_option
@options.force_option
@options.lang_option
@options.json_option
def command(
    photos: tuple[str, ...],
    names: list[str],
    manifest: Path | None,
    no_questions: bool,
    save: Path | None,
    record: bool,
    data: Path | None,
    force: bool,
    t: Translator,
    as_json: bool,
) -> None:
    """Total the scores from photos of the sheets.

    Takes JPEG, PNG, HEIC, TIFF and PDF, and asks about the cells that it doubts. --names go to
    the sheets that carry no name, in the order of the photos.
    """
    from sheetgen.files.manifest import read_manifest
    from sheetgen.tally.model import check_savable

    if save:
        check_savable(save, force)
    printed = read_manifest(manifest) if manifest else None
    with needs_extra("photo"), console.progress(t("scan.reading")) as progress:
        from sheetgen.cli.reports import scanned as scan_report
        from sheetgen.cli.tally_editor import doubts as scan_prompt
        from sheetgen.scan.pile import read_pile

        pile = read_pile(photos, names, printed, progress)
    if not pile.entries:
        raise BadInput(*pile.faults)
    asks = not (as_json or no_questions) and sys.stdin.isatty()
    if asks:
        pile = scan_prompt.settle(t, pile)
    kept = []
    try:  # write first, since whoever reads our output may stop at any line
        if save:
            kept.append(scan_report.save(t, pile, save, force))
        if record:
            kept.append(scan_report.record(t, pile, data))
    finally:
        if not (asks or as_json):
            console.say("\n".join(scan_report.sheet_text(t, entry) for entry in pile.entries))
        scan_report.show(t, pile, as_json)
        for line in (*map(t.say, pile.faults), *kept):
            console.warn(line)
    if pile.faults:
        raise click.exceptions.Exit(1)
