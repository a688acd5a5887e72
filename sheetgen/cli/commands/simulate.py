"""``sheetgen simulate``"""

import re
from pathlib import Path

import click

from sheetgen.cli import options
from sheetgen.cli.terminal import console
from sheetgen.errors import needs_extra
from sheetgen.game import MAX_PLAYERS, Layout
from sheetgen.locales import Translator

USUAL_PLAYERS = 4
PICTURES = ("png", "svg", "pdf")


@click.command("simulate")
@click.option("--seats", "--strategies", metavar="racer,greedy", help="A strategy for each seat.")
@click.option(
    "--players",
    type=click.IntRange(1, MAX_PLAYERS),
    metavar="N",
    help=f"How many seats. Any extra seats play the last strategy.  [default: {USUAL_PLAYERS}]",
)
@click.option(
    "--games", type=int, default=10_000, metavar="N", show_default=True, help="How many games."
)
@click.option(
    "--seed",
    type=int,
    default=0,
    metavar="S",
    help="Another number gives other throws.  [default: 0]",
)
@click.option(
    "--plot", "picture", type=options.PATH, metavar="FILE", help="Draw charts as PNG, SVG or PDF."
)
@options.layout_option
@options.rerolls_option
@options.force_option
@options.lang_option
@options.json_option
def command(
    seats: str | None,
    players: int | None,
    games: int,
    seed: int,
    picture: Path | None,
    layout: Layout | None,
    rerolls: int | None,
    force: bool,
    t: Translator,
    as_json: bool,
) -> None:
    """Play many games, and count scores, turns and wins.

    \b
    The strategies:
      greedy    writes every die that fits; rerolls only when none does
      patient   plays perfectly for a solo game (the default for one player)
      priced    hurries, by charging itself points for each turn (the default)
      priced:4  the same with a charge of 4 points
      racer     watches the others and plays to win

    The opponents easy, medium and hard are greedy, priced and racer.
    """
    with needs_extra("coach"):
        from sheetgen.cli.reports.simulation import report, title
        from sheetgen.coach import simulate

        if picture:
            from sheetgen.coach.simulation.plot import plot
    from sheetgen.files.writing import check_free, write_new

    strategies = _strategies(t, seats, players)
    if picture:
        if _kind(picture) not in PICTURES:
            raise click.UsageError(t("coach.simulate.picture", kinds=PICTURES))
        check_free(picture, force)
    layout = options.with_rerolls(layout, rerolls)
    with console.progress(t("coach.simulate.playing")) as progress:
        simulation = simulate(layout, strategies, games, seed=seed, progress=progress)

    if as_json:
        console.print_json(simulation.as_dict())
    else:
        console.say("\n".join(report(t, simulation)))
    if picture:
        write_new(picture, plot(simulation, title(t, simulation), t, _kind(picture)), force)
        console.warn(t("coach.simulate.drawn", file=picture))


def _strategies(t: Translator, seats: str | None, players: int | None) -> list[str]:
    named = re.findall(r"[^\s,;]+", (seats or "").lower())
    players = players or len(named) or USUAL_PLAYERS
    if len(named) > players:
        raise click.UsageError(t("coach.simulate.too_many", count=len(named), players=players))
    named = named or ["patient" if players == 1 else "priced"]
    return named + named[-1:] * (players - len(named))


def _kind(picture: Path) -> str:
    return picture.suffix[1:].lower()
