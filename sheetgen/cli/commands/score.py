"""``sheetgen score``"""

import sys
from dataclasses import replace
from io import BufferedReader
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sheetgen.cli import options
from sheetgen.cli.evening.scoring import Scoring
from sheetgen.cli.options import tallying
from sheetgen.cli.options.tallying import event_option
from sheetgen.errors import BadInput
from sheetgen.files.names import NameList
from sheetgen.files.text import STDIN
from sheetgen.game import CLASSIC, Layout
from sheetgen.game.reach import Turns
from sheetgen.game.rows import is_slip
from sheetgen.locales import Translator, msg
from sheetgen.tally.model import Tally
from sheetgen.tally.reading import begins_a_tally, read_tally
from sheetgen.tally.seats import Seats
from sheetgen.tally.writing import check_savable

if TYPE_CHECKING:
    from sheetgen.sets import SheetSet


@click.command("score")
@click.argument("file", required=False)
@options.name_list_options
@tallying.manifest_option
@tallying.round_option
@tallying.table_option
@tallying.layout_option
@tallying.throws_option
@tallying.allow_slips_option
@click.option("--edit", is_flag=True, help="Correct FILE's rows at the prompt; needs --save.")
@options.save_option
@click.option("--record", is_flag=True, help="Add the game to the history.")
@event_option
@options.data_option
@options.force_option
@options.lang_option
@options.json_option
def command(
    file: str | None,
    listed: NameList,
    printed: "SheetSet | None",
    round_: int | None,
    table: int | None,
    source: str | None,
    turns: Turns | None,
    allow_slips: bool,
    edit: bool,
    save: Path | None,
    record: bool,
    event: str | None,
    data: Path | None,
    force: bool,
    t: Translator,
    as_json: bool,
) -> None:
    """Total the scores and rank the players.

    Asks row by row, or reads FILE: a tally in YAML, CSV or xlsx. - is standard input.
    """
    if edit and not (file and save):
        raise click.UsageError(t("score.edit_needs"))
    if save:
        check_savable(save, force)
    layout, sheets = tallying.played_on(source, printed)
    scoring = Scoring(t, as_json, turns, sheets, save, force, record or bool(event), data, event)
    if file is None and _tally_is_piped_in():
        file = STDIN
    everybody = (
        Seats.of(NameList(), printed, letters=True)
        if file and printed
        else Seats.of(listed, printed)
    )
    seats = everybody.only(round_, table)
    tally = None if file is None else _read(file, layout, allow_slips)
    if tally and table:
        everybody.check_one_table(seats, tally.players)
    if tally and not edit:
        return scoring.finish(tally, seats)

    from sheetgen.cli.evening.editor import TallyEditor
    from sheetgen.cli.evening.prompt import Prompt
    from sheetgen.cli.evening.scoring import TableByTable
    from sheetgen.cli.terminal.keys import keyboard

    with keyboard() as keys:
        out = sys.stderr if as_json else sys.stdout
        prompt = Prompt(t, keys, out, layout or CLASSIC, allow_slips)
        if not tally and len(seats.tables) > 1:
            return TableByTable(prompt, scoring).run(seats)
        editor = TallyEditor(prompt, turns, sheets)
        with editor.drafted():
            editor.edit(tally) if tally else editor.type_in(*seats.tables.values())
            typed = replace(editor.draft.tally, skipped=listed.skipped if as_json else ())
            scoring.finish(typed, seats if tally else seats.without_names(), editor.draft.late)


def _read(file: str, layout: Layout | None, allow_slips: bool) -> Tally:
    try:
        return read_tally(file, layout, allow_slips)
    except BadInput as error:
        if any(map(is_slip, error.faults)):
            raise BadInput(*error.faults, msg("tally.offer_slips")) from None
        raise


def _tally_is_piped_in() -> bool:
    """Whether a file comes on standard input, though the - was left out."""
    stream = sys.stdin and sys.stdin.buffer
    return (
        isinstance(stream, BufferedReader) and not stream.isatty() and begins_a_tally(stream.peek())
    )
