"""Standings over several games, as a table of text."""

from collections.abc import Sequence

from sheetgen.cli.terminal import console
from sheetgen.history import PastGame, Standings, last_evening
from sheetgen.locales import Translator, printable


def standings_text(t: Translator, standings: Standings, title: str | None = None) -> str:
    rows = [["", t("score.player"), *standings.headings(t)]]
    rows += [[f"{rank}.", printable(name), *figures] for rank, name, figures in standings.lines(t)]
    first = 0 if standings.event else 1  # only an event shows ranks
    aligns = "><" + ">" * len(standings.columns)
    head, *lines = console.table([row[first:] for row in rows], aligns[first:])
    rule = "-" * console.width_of(head)
    return "\n".join([console.bold(title or standings.title(t)), head, rule, *lines])


def evening_text(t: Translator, games: Sequence[PastGame], event: str | None = None) -> str:
    """How things stand, given ``past_games(data, event)``: in the event, or else this evening."""
    if event:
        return standings_text(t, Standings.of(games, event))
    evening = last_evening(games)
    return standings_text(t, Standings.of(evening), t("history.evening", count=len(evening)))
