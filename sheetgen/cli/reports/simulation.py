"""A simulation as tables for the terminal."""

from collections.abc import Iterable, Iterator

from sheetgen.cli.terminal import console
from sheetgen.coach.simulation.counting import Simulation
from sheetgen.coach.simulation.figures import Counts, Wins
from sheetgen.coach.words import decimal, percent
from sheetgen.locales import Translator


def title(t: Translator, simulation: Simulation) -> str:
    layout = t("coach.layout", name=simulation.layout.name, count=simulation.layout.rerolls)
    return t("coach.simulate.title", layout=layout, games=simulation.games, seed=simulation.seed)


def report(t: Translator, simulation: Simulation) -> Iterator[str]:
    turns, alone = simulation.turns, len(simulation.strategies) == 1
    yield from console.wrapped(title(t, simulation))
    yield t("coach.simulate.lasts", mean=_mean(t, turns), least=min(turns.of), most=max(turns.of))
    yield from _seats(t, simulation, alone)
    if not alone:
        yield from _wins(t, t("coach.simulate.order"), enumerate(simulation.by_order, 1))
        yield from _wins(t, t("coach.simulate.sheet"), simulation.by_sheet.items())
    yield ""
    yield from console.wrapped(t("coach.simulate.intervals"))
    if not alone:
        yield from console.wrapped(t("coach.simulate.method"))


def _seats(t: Translator, simulation: Simulation, alone: bool) -> Iterator[str]:
    header = [t("coach.simulate.seat"), t("coach.simulate.strategy"), t("coach.simulate.points")]
    rows = [[*header, t("coach.simulate.range"), t("coach.simulate.wins")]]
    seats = zip(simulation.strategies, simulation.scores, simulation.by_seat, strict=True)
    for seat, (name, scores, wins) in enumerate(seats, 1):
        span = t("coach.simulate.span", low=min(scores.of), high=max(scores.of))
        rows.append([str(seat), name, _mean(t, scores), span, _rate(t, wins)])
    yield from _table([row[:-1] for row in rows] if alone else rows, "<<>>>")


def _wins(t: Translator, heading: str, groups: Iterable[tuple[object, Wins]]) -> Iterator[str]:
    rows = [[str(name), str(wins.games), _rate(t, wins)] for name, wins in groups]
    yield from _table(
        [[heading, t("coach.simulate.games"), t("coach.simulate.wins")], *rows], "<>>"
    )


def _table(rows: list[list[str]], aligns: str) -> Iterator[str]:
    head, *lines = console.table(rows, aligns)
    yield from ("", console.bold(head), *lines)


def _mean(t: Translator, counts: Counts) -> str:
    mean, low, high = (decimal(value, 2) for value in vars(counts.interval).values())
    return t("coach.simulate.interval", mean=mean, low=low, high=high)


def _rate(t: Translator, wins: Wins) -> str:
    rate = wins.interval
    low, high = decimal(100 * rate.low), decimal(100 * rate.high)
    return t("coach.simulate.interval", mean=percent(rate.mean), low=low, high=high)
