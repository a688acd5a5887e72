"""The history at a glance: standings, the latest games, and what to type next."""

from collections.abc import Sequence
from pathlib import Path

from sheetgen.cli.reports.standings import evening_text, standings_text
from sheetgen.cli.terminal import console
from sheetgen.history import PastGame, Standings, events_of, last_evening, when
from sheetgen.locales import Translator, printable

LATEST = 10


def overview(
    t: Translator, games: Sequence[PastGame], event: str | None, every: bool, data: Path | None
) -> str:
    parts = [evening_text(t, games, event)]
    if not event and len(last_evening(games)) < len(games):
        parts.append(standings_text(t, Standings.of(games)))
    listed = games if every else games[-LATEST:]
    rows = [[game.number, when(t, game.time), _scores(game, event)] for game in reversed(listed)]
    parts.append("\n".join([console.bold(t("history.past")), *console.table(rows, "><<")]))
    tips = [t("history.more", count=len(games) - len(listed))] if listed != games else []
    tips.append(t("history.tip", command=history_call(data, games[-1].number)))
    if event:
        call = history_call(data, "--event", event, "--pdf", t("history.file.standings") + ".pdf")
        tips.append(t("history.pdf_tip", command=call))
    elif events := list(events_of(games)):
        tips.append(t("history.event_tip", command=history_call(data, "--event", events[0])))
    return "\n\n".join([*parts, "\n".join(tips)])


def history_call(data: Path | None, *arguments: object) -> str:
    """A call of ``sheetgen history`` on the same store, to be typed as it stands."""
    words = ["sheetgen", "history", *map(str, [*arguments, *(["--data", data] if data else [])])]
    return printable(console.command_line(words))


def game_heading(t: Translator, game: PastGame) -> str:
    heading = t("history.game_of", number=game.number, time=when(t, game.time))
    return printable(", ".join(filter(None, [heading, game.event, game.title])))


def _scores(game: PastGame, event: str | None) -> str:
    label = ", ".join(filter(None, ["" if event else game.event, game.title]))
    scores = ", ".join(f"{player.name} {player.total}" for player in game.players)
    return printable(f"[{label}] {scores}" if label else scores)
