"""The history as text: standings, the latest games, and what to type next."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from sheetgen.cli.terminal import console
from sheetgen.history.past_game import History, PastGame, events_of, last_evening, when
from sheetgen.history.standings import Standings
from sheetgen.locales import Translator, printable

LATEST = 10


def standings_text(
    t: Translator, standings: Standings, title: str | None = None, history: History | None = None
) -> str:
    """The standings as a table. An event's ``history`` adds its days and its unfinished tables."""
    rows = [["", t("score.player"), *standings.headings(t)]]
    rows += [[f"{rank}.", printable(name), *figures] for rank, name, figures in standings.lines(t)]
    first = 0 if standings.event else 1  # only an event shows ranks
    aligns = "><" + ">" * len(standings.columns)
    head, *lines = console.table([row[first:] for row in rows], aligns[first:])
    title = console.bold(title or standings.title(t))
    if history and history.events:
        title += f" ({history.days(t)})"
        lines += console.wrapped(history.unfinished_tables(t))
    return "\n".join([title, head, "-" * console.width_of(head), *lines])


def overview(t: Translator, history: History, every: bool, data: Path | None) -> str:
    games, evening = history.games, last_evening(history.games)
    if history.events:
        parts = [standings_text(t, Standings.of(games, history.name), history=history)]
    else:
        parts = [standings_text(t, Standings.of(evening), t("history.evening", count=len(evening)))]
        parts += [standings_text(t, Standings.of(games))] if len(evening) < len(games) else []
    if not games:
        return parts[0]
    listed, name_events = games if every else games[-LATEST:], len(history.events) != 1
    parts.append("\n".join([console.bold(t("history.past")), *_list(t, listed, name_events)]))
    tips = [t("history.more", count=len(games) - len(listed))] if listed != games else []
    tips.append(t("history.tip", command=history_call(data, games[-1].number)))
    if history.events:
        events = (word for event in history.events for word in ("--event", event.name))
        call = history_call(data, *events, "--pdf", t("history.file.standings") + ".pdf")
        tips.append(t("history.pdf_tip", command=call))
    elif names := list(events_of(games)):
        tips.append(t("history.event_tip", command=history_call(data, "--event", names[0])))
    return "\n\n".join([*parts, "\n".join(tips)])


def game_heading(t: Translator, game: PastGame) -> str:
    heading = t("history.game_of", number=game.number, time=when(t, game.time))
    return printable(", ".join([heading, *_labels(t, game, name_event=True)]))


def history_call(data: Path | None, *arguments: object) -> str:
    """A call of ``sheetgen history`` on the same store, to be typed as it stands."""
    words = ["sheetgen", "history", *map(str, [*arguments, *(["--data", data] if data else [])])]
    return printable(console.command_line(words))


def _labels(t: Translator, game: PastGame, name_event: bool) -> list[str]:
    labels = [
        game.event if name_event else "",
        t.say(game.where.title) if game.where.title else "",
        game.title,
        t("score.history.corrected") if game.corrected else "",
    ]
    return list(dict.fromkeys(filter(None, labels)))


def _list(t: Translator, games: Sequence[PastGame], name_events: bool) -> Iterator[str]:
    """The latest game first. In a terminal, scores that do not fit on its line go below it."""
    starts = console.table([[game.number, when(t, game.time)] for game in games], "><")
    for game, start in reversed(list(zip(games, starts, strict=True))):
        label = printable(", ".join(_labels(t, game, name_events)))
        scores = printable(", ".join(f"{player.name} {player.total}" for player in game.players))
        head = f"{start}  [{label}]" if label else f"{start} "
        if sys.stdout.isatty() and console.width_of(f"{head} {scores}") >= console.columns():
            yield from [head, *console.wrapped(scores, "    ")]
        else:
            yield f"{head} {scores}"
