"""A simulation as a picture: scores and lengths above, win rates below."""

import warnings
from collections.abc import Mapping, Sequence
from io import BytesIO
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from sheetgen.coach.simulation.counting import Simulation
from sheetgen.coach.simulation.figures import Counts, Wins
from sheetgen.coach.words import percent
from sheetgen.locales import Translator

INK = "#33363D"
SEAT_COLOURS = ("#0931A8", "#D9730D", "#2E8B57", "#BF0B14", "#7433A3", "#5C6470")
SEAT_DASHES = ("-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1)), (0, (8, 2)))
SCORE_BARS = 30
ROUND_STEPS = (1, 2, 5, 10)
STYLE: dict[Any, object] = {
    "figure.constrained_layout.h_pad": 0.12,
    "figure.constrained_layout.w_pad": 0.1,
    "font.size": 10,
    "axes.titlesize": 11,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.axisbelow": True,
    "grid.color": "#E4E6EA",
    "text.parse_math": False,  # a layout's name may hold dollar signs
    "svg.hashsalt": "sheetgen",
}
# Metadata that leaves the date out, so that the same games give the same file.
UNDATED: dict[str, dict[str, None]] = {
    "png": {},
    "svg": {"Date": None},
    "pdf": {"CreationDate": None},
}


def plot(simulation: Simulation, title: str, t: Translator, kind: str = "png") -> bytes:
    """The picture as a file of this kind: png, svg or pdf."""
    figure, file = draw(simulation, title, t), BytesIO()
    with mpl.rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(file, format=kind, dpi=110, metadata=UNDATED[kind])
    return file.getvalue()


@mpl.rc_context(STYLE)
def draw(simulation: Simulation, title: str, t: Translator) -> Figure:
    seats = len(simulation.strategies)
    grid = "SSSTTT" if seats == 1 else "SSSTTT;aabbcc"
    figure = Figure(figsize=(10, 3.8 if seats == 1 else 7), layout="constrained")
    figure.suptitle(title, fontsize=13)
    axes = figure.subplot_mosaic(grid)
    _scores(axes["S"], simulation, t)
    _turns(axes["T"], simulation.turns, t)
    if seats > 1:
        panels = {
            "a": (t("coach.simulate.by_seat"), _numbered(simulation.by_seat), SEAT_COLOURS),
            "b": (t("coach.simulate.by_order"), _numbered(simulation.by_order), (INK,) * seats),
            "c": (t("coach.simulate.by_sheet"), simulation.by_sheet, (INK,) * 6),
        }
        axes["c"].sharey(axes["b"])
        for name, (heading, wins, colours) in panels.items():
            axes[name].set_title(heading)
            _win_rates(axes[name], wins, colours, 1 / seats, t)
        figure.supxlabel(t("coach.simulate.plot_key"), fontsize=9, color=INK)
    return figure


def _numbered(wins: Sequence[Wins]) -> dict[str, Wins]:
    return {str(number): item for number, item in enumerate(wins, 1)}


def _scores(axes: Axes, simulation: Simulation, t: Translator) -> None:
    least = min(min(scores.of) for scores in simulation.scores)
    most = max(max(scores.of) for scores in simulation.scores)
    width = (most - least) // SCORE_BARS + 1
    starts = range(least - width, most + 2 * width, width)
    for seat, scores in enumerate(simulation.scores):
        games = [sum(scores.of[start + step] for step in range(width)) for start in starts]
        axes.plot(
            [start + (width - 1) / 2 for start in starts],
            [count / width / simulation.games for count in games],
            color=SEAT_COLOURS[seat],
            linestyle=SEAT_DASHES[seat],
            label=f"{seat + 1}  {simulation.strategies[seat]}",
        )
    axes.legend(frameon=False, title=t("coach.simulate.seat"), alignment="left")
    _shares(axes, t("coach.simulate.scores"), t("coach.simulate.points"), t)


def _turns(axes: Axes, turns: Counts, t: Translator) -> None:
    axes.bar(list(turns.of), [count / turns.of.total() for count in turns.of.values()], color=INK)
    _shares(axes, t("coach.simulate.length"), t("coach.simulate.turns"), t)


def _shares(axes: Axes, heading: str, unit: str, t: Translator) -> None:
    axes.set(title=heading, xlabel=unit, ylabel=t("coach.simulate.of_games"), ylim=(0, None))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=ROUND_STEPS))
    _percent_axis(axes, t)


def _win_rates(
    axes: Axes, wins: Mapping[str, Wins], colours: Sequence[str], fair: float, t: Translator
) -> None:
    axes.axhline(fair, color=INK, linestyle="--", linewidth=1)
    for place, (item, colour) in enumerate(zip(wins.values(), colours, strict=False)):
        rate = item.interval
        error_bar = [[rate.mean - rate.low], [rate.high - rate.mean]]
        axes.errorbar(place, rate.mean, error_bar, fmt="o", color=colour, capsize=4)
    axes.set_xticks(range(len(wins)), list(wins))
    axes.set_xlim(-0.6, len(wins) - 0.4)
    _percent_axis(axes, t)


def _percent_axis(axes: Axes, t: Translator) -> None:
    axes.yaxis.set_major_locator(MaxNLocator(6, steps=ROUND_STEPS))
    axes.yaxis.set_major_formatter(FuncFormatter(lambda share, _: t.say(percent(share, None))))
