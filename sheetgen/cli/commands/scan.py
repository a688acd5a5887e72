"""``sheetgen scan``"""

import sys
from contextlib import ExitStack
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sheetgen.cli import options
from sheetgen.cli.options import tallying
from sheetgen.cli.terminal import console
from sheetgen.errors import needs_extra
from sheetgen.locales import Translator

if TYPE_CHECKING:
    from sheetgen.game.reach import Turns
    from sheetgen.sets import SheetSet


@click.command("scan")
@click.argument("photos", metavar="PHOTO...", nargs=-1, required=True)
@options.names_option
@tallying.manifest_option
@tallying.round_option
@tallying.table_option
@tallying.throws_option
@tallying.allow_slips_option
@click.option(
    "--no-questions", is_flag=True, help="Ask nothing, and take the cells as they are read."
)
@options.save_option
@click.option("--record", is_flag=True, help="Add the game to the history, once it is confirmed.")
@tallying.event_option
@tallying.recording_options
@options.data_option
@options.force_option
@options.lang_option
@options.json_option
def command(
    photos: tuple[str, ...],
    names: list[str],
    printed: "SheetSet | None",
    round_: int | None,
    table: int | None,
    turns: "Turns | None",
    allow_slips: bool,
    no_questions: bool,
    save: Path | None,
    record: bool,
    event: str | None,
    replaces: bool,
    new: bool,
    late: list[str],
    day: date | None,
    data: Path | None,
    force: bool,
    t: Translator,
    as_json: bool,
) -> None:
    """Total the scores from photos of the sheets.

    Takes JPEG, PNG, HEIC, TIFF and PDF. It asks about unclear cells, and shows each sheet for
    you to confirm. --names go to the sheets that carry no name, in the order of the photos.
    """
    from sheetgen.cli.evening.placing import given_seating
    from sheetgen.cli.evening.recording import Recorder
    from sheetgen.files.names import NameList
    from sheetgen.history.seating import Where
    from sheetgen.tally.writing import check_savable

    if save:
        check_savable(save, force)
    with ExitStack() as stack:
        asks = tallying.can_ask() and not (as_json or no_questions)
        ask = tallying.prompt_opener(stack, t, data, sys.stderr) if asks else None
        recorder = None
        if record or event or replaces or new:
            seating = given_seating(NameList(), printed)
            recorder = Recorder(t, data, event, seating, ask, late, day, replaces, new)
            recorder.placing().tables((), round_, table)  # refuse now what would be refused later
        with needs_extra("photo"), console.progress(t("scan.reading")) as progress:
            from sheetgen.cli.evening.scanning import Scanning
            from sheetgen.scan.pile import read_pile

            pile = read_pile(photos, names, printed, turns, allow_slips, progress)
        scanning = Scanning(t, pile, turns, recorder, Where(round_, table), save, force)
        if ask:
            ask().allow_slips = allow_slips
            scanning.with_questions(ask())
        else:
            scanning.without_questions(as_json, may_record=no_questions)
    if pile.faults:
        raise click.exceptions.Exit(1)
