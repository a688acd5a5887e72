"""``sheetgen scan``"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from sheetgen.cli import options
from sheetgen.cli.options import tallying
from sheetgen.cli.options.tallying import event_option
from sheetgen.cli.terminal import console, keys
from sheetgen.errors import needs_extra
from sheetgen.locales import Translator

if TYPE_CHECKING:
    from sheetgen.game.reach import Turns
    from sheetgen.sets import SheetSet


@click.command("scan")
@click.argument("photos", metavar="PHOTO...", nargs=-1, required=True)
@options.names_option
@tallying.manifest_option
@tallying.throws_option
@tallying.allow_slips_option
@click.option("--no-questions", is_flag=True, help="Ask nothing, and give provisional totals.")
@options.save_option
@click.option("--record", is_flag=True, help="Add the game to the history, if all is sure.")
@event_option
@options.data_option
@options.force_option
@options.lang_option
@options.json_option
def command(
    photos: tuple[str, ...],
    names: list[str],
    printed: "SheetSet | None",
    turns: "Turns | None",
    allow_slips: bool,
    no_questions: bool,
    save: Path | None,
    record: bool,
    event: str | None,
    data: Path | None,
    force: bool,
    t: Translator,
    as_json: bool,
) -> None:
    """Total the scores from photos of the sheets.

    Takes JPEG, PNG, HEIC, TIFF and PDF, and asks about the cells that it doubts. --names go to
    the sheets that carry no name, in the order of the photos.
    """
    from sheetgen.cli.evening.recording import Evening
    from sheetgen.tally.writing import check_savable

    if save:
        check_savable(save, force)
    with needs_extra("photo"), console.progress(t("scan.reading")) as progress:
        from sheetgen.cli.evening import photos as scan_prompt
        from sheetgen.cli.reports import scanned as scan_report
        from sheetgen.scan.pile import read_pile

        pile = read_pile(photos, names, printed, bool(event), progress)
    pile = (pile.with_slips_allowed() if allow_slips else pile).with_throws(turns)
    files = scan_report.files_for(pile, save, force) if save else {}
    asks = not (as_json or no_questions) and keys.is_typed()
    if asks:
        for fault in pile.faults:
            console.warn(t.say(fault))
        pile = scan_prompt.settle(t, pile, turns)
    evening, kept = Evening(t, data, event), list[str]()
    try:  # write first, since whoever reads our output may stop at any line
        kept += scan_report.save(t, pile, files, force)
        if record or event:
            kept += scan_report.record(pile, evening)
    finally:
        if not (asks or as_json):
            console.say("\n".join(scan_report.sheet_text(t, entry) for entry in pile.entries))
        scan_report.show(t, pile, turns, as_json)
        for line in kept if asks else (*map(t.say, pile.faults), *kept):
            console.warn(line)
    if event and not as_json:
        console.say(f"\n{evening.standings()}")
    if pile.faults:
        raise click.exceptions.Exit(1)
