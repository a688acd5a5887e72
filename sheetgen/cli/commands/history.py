"""``sheetgen history``"""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import click

from sheetgen.cli import options
from sheetgen.cli.reports.ranking import show_result
from sheetgen.cli.reports.standings import evening_text, standings_text
from sheetgen.cli.terminal import console
from sheetgen.errors import BadInput
from sheetgen.files.writing import write_new
from sheetgen.history import PastGame, Standings, Store, export, last_evening, past_games, when
from sheetgen.locales import Translator, msg, printable

_LATEST = 10


@click.command("history")
@click.argument("game", type=click.IntRange(1), required=False)
@click.option("--all", "every", is_flag=True, help=f"List every game, not the last {_LATEST}.")
@click.option("--csv", type=options.PATH, metavar="FILE", help="Also write the scores as CSV.")
@options.save_option
@click.option("--forget", is_flag=True, help="Take GAME out of the history.")
@options.data_option
@options.force_option
@options.lang_option
@options.json_option
def command(
    game: int | None,
    every: bool,
    csv: Path | None,
    save: Path | None,
    forget: bool,
    data: Path | None,
    force: bool,
    t: Translator,
    as_json: bool,
) -> None:
    """Show past games, standings and each player's record.

    With the number of a GAME, shows its ranking, and --save writes its tally.
    """
    if game is None and (save or forget):
        raise click.UsageError(t("history.which_game", option="--save" if save else "--forget"))
    games = past_games(data)
    if game is not None and not (games := [past for past in games if past.number == game]):
        raise BadInput(msg("history.no_such_game", number=game))
    if as_json:
        console.print_json(
            games[0].as_dict(t.language) if game else export.history_dict(games, t.language)
        )
    elif game:
        console.say(t("history.game_of", number=game, time=when(t, games[0].time)) + "\n")
        show_result(t, games[0].tally().result())
    else:
        console.say(_overview(t, games, every) if games else t("history.none"))
    if csv:
        write_new(csv, export.history_csv(games), force)
        console.warn(t("score.saved", file=csv))
    if save:
        games[0].tally().save(save, force)
        console.warn(t("score.saved", file=save))
    if forget:
        with closing(Store(data)) as store:
            store.forget(games[0].number)
        console.warn(t("history.forgotten", number=game))


def _overview(t: Translator, games: Sequence[PastGame], every: bool) -> str:
    parts = [evening_text(t, games)]
    if len(last_evening(games)) < len(games):
        parts.append(standings_text(t, Standings.of(games)))
    listed = games if every else games[-_LATEST:]
    rows = [[game.number, when(t, game.time), _scores(game)] for game in reversed(listed)]
    parts.append("\n".join([console.bold(t("history.past")), *console.table(rows, "><<")]))
    more = [t("history.more", count=len(games) - len(listed))] if listed != games else []
    parts.append("\n".join([*more, t("history.tip", number=games[-1].number)]))
    return "\n\n".join(parts)


def _scores(game: PastGame) -> str:
    return printable(", ".join(f"{player.name} {player.total}" for player in game.players))
