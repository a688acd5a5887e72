"""``sheetgen history``"""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from sheetgen.cli import options
from sheetgen.cli.options.tallying import event_option
from sheetgen.cli.reports.history import LATEST, game_heading, history_call, overview
from sheetgen.cli.reports.ranking import show_result
from sheetgen.cli.terminal import console
from sheetgen.errors import BadInput
from sheetgen.files.writing import check_free, write_files
from sheetgen.history import PastGame, Store, events_of, export, past_games
from sheetgen.history.store import has_store
from sheetgen.locales import Message, Translator, msg
from sheetgen.paper.options import PAPERS, STYLES, PrintOptions, default_paper
from sheetgen.tally.writing import check_savable, save_tally


class _GameOrBackup(click.IntRange):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if not str(value).isdigit() and Path(value).is_file():
            return Path(value)
        return super().convert(value, param, ctx)


@click.command("history")
@click.argument("game", type=_GameOrBackup(1), required=False)
@event_option
@click.option("--all", "every", is_flag=True, help=f"List every game, not the last {LATEST}.")
@click.option("--csv", type=options.PATH, metavar="FILE", help="Also write the scores as CSV.")
@click.option("--xlsx", type=options.PATH, metavar="FILE", help="Also write a workbook.")
@click.option("--pdf", type=options.PATH, metavar="FILE", help="Also write standings to pin up.")
@click.option("--paper", type=click.Choice(list(PAPERS), False), help="The paper for --pdf.")
@click.option("--style", type=click.Choice(STYLES, False), help="The inks for --pdf.")
@click.option("--font", type=options.PATH, metavar="FILE", help="A TrueType font for --pdf.")
@options.save_option
@click.option("--set-event", metavar="NAME", help='Move GAME to this event, or with "" to none.')
@click.option("--forget", is_flag=True, help="Take GAME out of the history.")
@click.option("--restore", is_flag=True, help="Bring a forgotten GAME back.")
@options.data_option
@options.force_option
@options.lang_option
@options.json_option
def command(
    game: int | Path | None,
    event: str | None,
    every: bool,
    csv: Path | None,
    xlsx: Path | None,
    pdf: Path | None,
    paper: str | None,
    style: str | None,
    font: Path | None,
    save: Path | None,
    set_event: str | None,
    forget: bool,
    restore: bool,
    data: Path | None,
    force: bool,
    t: Translator,
    as_json: bool,
) -> None:
    """Show past games, standings and each player's record.

    With the number of a GAME, shows its ranking, and --save writes its tally.
    With the name of a backup file in its place, shows the games in that.
    """
    if isinstance(game, Path):
        game, data = None, game
    asked = {"--save": save, "--forget": forget, "--restore": restore, "--set-event": set_event}
    if game is None and (flags := [flag for flag, on in asked.items() if on not in (None, False)]):
        raise click.UsageError(t("history.which_game", option=flags[0]))
    if save:
        check_savable(save, force)
    for path in filter(None, (csv, xlsx, pdf)):
        check_free(path, force)

    games = [_game(data, game, event, restore, set_event)] if game else past_games(data, event)
    if event and games:
        event = games[-1].event
    if not games and (pdf or event):
        raise BadInput(_nothing_in(event, data))

    files = {csv: export.history_csv(games)} if csv else {}
    if xlsx:
        files[xlsx] = export.history_xlsx(games, t.language, event)
    if pdf:
        inks = style or "colour"
        printing = PrintOptions(paper or default_paper(), 1, inks, t.language, font=font)
        files[pdf] = export.standings_pdf(games, printing, event)
    write_files(files)
    if save:
        save_tally(games[0].tally(), save, force)
    said = [t("history.restored", number=game)] if restore else []
    said += [t("score.saved", file=path) for path in (*files, save) if path]
    if forget:
        with closing(Store(data)) as store:
            store.forget(games[0].number)
        said += [t("history.forgotten", number=game), f"  {history_call(data, game, '--restore')}"]

    if game:
        _show_game(t, games[0], as_json)
    else:
        _show_games(t, games, event, every, data, as_json)
    for line in said:
        console.warn(line)


def _game(
    data: Path | None, number: int, event: str | None, restore: bool, set_event: str | None
) -> PastGame:
    """The game, restored or moved to another event where that is asked for."""
    if not has_store(data):
        raise BadInput(msg("history.no_such_game", number=number))
    with closing(Store(data)) as store:
        game = store.game(number)
        if game.removed and not restore:
            call = history_call(data, number, "--restore")
            raise BadInput(msg("history.was_forgotten", number=number, command=call))
        if event and not game.belongs_to(event):
            call = history_call(data, number, "--set-event", event)
            raise BadInput(msg("history.not_in_event", number=number, event=event, command=call))
        if set_event is not None:
            store.rename(number, game.title, set_event)
        if game.removed:
            store.restore(number)
        return store.game(number)


def _nothing_in(event: str | None, data: Path | None) -> Message:
    if not event:
        return msg("history.none")
    if known := list(events_of(past_games(data))):
        return msg("history.no_such_event", event=event, known=known[:LATEST])
    return msg("history.no_events", event=event)


def _show_game(t: Translator, game: PastGame, as_json: bool) -> None:
    if as_json:
        console.print_json(game.as_dict(t.language))
    else:
        console.say(game_heading(t, game) + "\n")
        show_result(t, game.result())


def _show_games(
    t: Translator,
    games: Sequence[PastGame],
    event: str | None,
    every: bool,
    data: Path | None,
    as_json: bool,
) -> None:
    if as_json:
        console.print_json(export.history_dict(games, t.language, event))
    else:
        console.say(overview(t, games, event, every, data) if games else t("history.none"))
