"""``sheetgen score``"""

import sys
from io import BufferedReader
from pathlib import Path

import click

from sheetgen.cli import options
from sheetgen.cli.recording import record_game
from sheetgen.cli.reports.ranking import show_result
from sheetgen.cli.terminal import console
from sheetgen.files.text import STDIN
from sheetgen.game import CLASSIC, Layout
from sheetgen.locales import Translator
from sheetgen.tally.model import Tally, check_savable
from sheetgen.tally.reading import begins_a_tally, read_tally


@click.command("score")
@click.argument("file", required=False)
@options.names_option
@options.layout_option
@click.option("--edit", is_flag=True, help="Correct FILE's rows at the prompt; needs --save.")
@options.save_option
@click.option("--record", is_flag=True, help="Add the game to the history.")
@options.data_option
@options.force_option
@options.lang_option
@options.json_option
def command(
    file: str | None,
    names: list[str],
    layout: Layout | None,
    edit: bool,
    save: Path | None,
    record: bool,
    data: Path | None,
    force: bool,
    t: Translator,
    as_json: bool,
) -> None:
    """Total the scores and rank the players.

    Asks row by row, or reads FILE: a tally in YAML, CSV or xlsx. - is standard input.
    """

    def finish(tally: Tally) -> None:
        result = tally.result()
        show_result(t, result, as_json)
        if save:
            tally.save(save, force)
            console.warn(t("score.saved", file=save))
        if record:
            console.warn(record_game(t, result, data))

    if edit and not (file and save):
        raise click.UsageError(t("score.edit_needs"))
    if save:
        check_savable(save, force)
    if file is None and _tally_is_piped_in():
        file = STDIN
    tally = None if file is None else read_tally(file, layout)
    if tally and not edit:
        return finish(tally)

    from sheetgen.cli.tally_editor.whole_tally import ask_tally
    from sheetgen.cli.terminal.keys import keyboard

    with (
        keyboard() as keys,
        ask_tally(t, keys, layout or CLASSIC, names, as_json, start=tally) as typed,
    ):
        finish(typed)


def _tally_is_piped_in() -> bool:
    """Whether a file comes on standard input, though the - was left out."""
    stream = sys.stdin and sys.stdin.buffer
    return (
        isinstance(stream, BufferedReader) and not stream.isatty() and begins_a_tally(stream.peek())
    )
