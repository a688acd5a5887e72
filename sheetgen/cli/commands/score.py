"""``sheetgen score``"""

import sys
from contextlib import ExitStack
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sheetgen.cli import options
from sheetgen.cli.evening.placing import Placing, given_seating
from sheetgen.cli.evening.scoring import Scoring
from sheetgen.cli.options import tallying
from sheetgen.cli.terminal.keys import is_typed
from sheetgen.errors import BadInput, placed
from sheetgen.files.names import NameList
from sheetgen.files.text import STDIN, read_bytes, source_name
from sheetgen.game import CLASSIC, Layout
from sheetgen.game.reach import Turns
from sheetgen.game.rows import is_slip
from sheetgen.history.seating import Where
from sheetgen.locales import Translator, msg
from sheetgen.tally.model import FileGame, TallyFile
from sheetgen.tally.reading import begins_a_tally, parse_games
from sheetgen.tally.writing import check_savable

if TYPE_CHECKING:
    from sheetgen.cli.evening.prompt import Prompt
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
@tallying.event_option
@tallying.recording_options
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
    replaces: bool,
    new: bool,
    late: list[str],
    day: date | None,
    data: Path | None,
    force: bool,
    t: Translator,
    as_json: bool,
) -> None:
    """Total the scores and rank the players.

    Asks row by row, or reads FILE: a tally in YAML, CSV or xlsx. Give - for standard input.
    """
    if edit and not (file and save):
        raise click.UsageError(t("score.edit_needs"))
    if save:
        check_savable(save, force)
    layout, sheets = tallying.played_on(source, printed)
    piped = None
    if file is None and not is_typed():  # all of it is read, so that its speed cannot matter
        with placed(file=source_name(STDIN)):
            piped = read_bytes(STDIN)
        file = STDIN if begins_a_tally(piped) else None

    with ExitStack() as stack:
        is_file_only = file and not edit  # then questions go to stderr, not into the ranking
        out = sys.stderr if as_json or is_file_only else sys.stdout
        prompt = tallying.prompt_opener(stack, t, data, out, piped)
        ask = prompt if tallying.can_ask() else None
        placing, recorder = Placing(t, given_seating(listed, printed), late, ask=ask), None
        if record or event or replaces or new:
            from sheetgen.cli.evening.recording import Recorder

            recorder = Recorder(t, data, event, placing.seating, ask, late, day, replaces, new)
            placing = recorder.placing()
        layout = layout or placing.seating.layout
        scoring = Scoring(t, as_json, placing, recorder, turns, sheets, save, force)

        def set_up_prompt() -> "Prompt":
            prompt().layout, prompt().allow_slips = layout or CLASSIC, allow_slips
            return prompt()

        if file is None:
            return _score_typed(scoring, set_up_prompt(), listed, round_, table)
        found = _read(file, piped, layout, allow_slips)
        if recorder:
            recorder.day = day or found.date
        games = _picked(found, scoring.placing, round_, table)
        if save and len(games) > 1:
            raise BadInput(msg("score.save_one_game", count=len(games)))
        if edit:
            return _score_edited(scoring, set_up_prompt(), games[0])
        _score(scoring, games)


def _read(file: str, piped: bytes | None, layout: Layout | None, allow_slips: bool) -> TallyFile:
    try:
        with placed(file=source_name(file)):
            return parse_games(read_bytes(file) if piped is None else piped, layout, allow_slips)
    except BadInput as error:
        if any(map(is_slip, error.faults)):
            raise BadInput(*error.faults, msg("tally.offer_slips")) from None
        raise


def _picked(
    found: TallyFile, placing: Placing, round_: int | None, table: int | None
) -> list[FileGame]:
    """The games of this round and table. Where the file does not tell those, it is all of them."""
    games = list(found.games)
    if not any(game.round or game.table for game in games):
        placing.tables((), round_, table)  # refuses a round or table that no seating has
    picked = [
        FileGame(game.tally, game.round or round_, game.table or table)
        for game in games
        if round_ in (None, game.round or round_) and table in (None, game.table or table)
    ]
    if not picked:
        raise BadInput(msg("score.not_in_file", where=Where(round_, table).title))
    return picked


def _score(scoring: Scoring, games: list[FileGame]) -> None:
    tallies = scoring.placing.place(games)
    scoring.finish(games[0].tally, tallies, lambda recorder: recorder.record(tallies))


def _score_edited(scoring: Scoring, prompt: "Prompt", game: FileGame) -> None:
    from sheetgen.cli.evening.editor import TallyEditor

    editor = TallyEditor(prompt, scoring.turns, scoring.sheets_of(Where(game.round)))
    with editor.drafted():
        editor.edit(game.tally)
        _score(scoring, [game._replace(tally=editor.draft.tally)])


def _score_typed(
    scoring: Scoring, prompt: "Prompt", listed: NameList, round_: int | None, table: int | None
) -> None:
    from sheetgen.cli.evening.editor import TallyEditor
    from sheetgen.cli.evening.lesson import LessonPrompt

    if scoring.placing.seating.has_tables:
        return LessonPrompt(prompt, scoring).run(listed.names, round_, table)
    [names] = scoring.placing.tables(listed.names, round_, table).values()
    editor = TallyEditor(prompt, scoring.turns, scoring.printed)
    with editor.drafted():
        editor.type_in(names)
        tally = replace(editor.draft.tally, skipped=listed.skipped if scoring.as_json else ())
        game = {Where(): tally}
        scoring.finish(tally, game, lambda one: one.record(game, typed=True), editor.draft.late)
