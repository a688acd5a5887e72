"""The ranked table at the end of a game."""

import sys
from collections.abc import Sequence
from typing import Any, NamedTuple, TextIO

from sheetgen.cli.terminal import console
from sheetgen.files.skipped import left_out
from sheetgen.game import OPEN_ROW, Result, Standing
from sheetgen.locales import Message, Translator
from sheetgen.tally.model import TallyResult
from sheetgen.tally.seats import game_title

_NAME_WIDTH = 24  # in 80 columns, beside six rows
_SIGNS = {"misfit": "?", "slip": "!"}


class TableGame(NamedTuple):
    result: Result
    round: int | None = None
    table: int | None = None

    @property
    def title(self) -> Message | None:
        return game_title(self.round, self.table)


def ranking_lines(t: Translator, result: Result, out: TextIO) -> list[str]:
    """The table, and below it what its marks mean."""
    count = max(len(player.rows) for player in result.players)  # none where all are totals alone
    header = ["", t("score.player"), *(t("score.row", number=n + 1) for n in range(count))]
    rows: list[list[object]] = [[*header, t("score.total")]]
    room = max(_NAME_WIDTH, console.columns() - 18 - count * (len(header[-1]) + 2))
    for player in result.players:
        shares = [
            "-" if cells == OPEN_ROW else row.total
            for row, cells in zip(player.rows, player.cells, strict=True)
        ]
        name = console.fitted(player.name, room).rstrip() if out.isatty() else player.name
        rows.append([f"{player.rank}.", name, *(shares or [""] * count), player.total])
    head, *lines = console.table(rows, "><" + ">" * (count + 1))
    marks = [_mark(player) for player in result.players]
    lines = [
        (console.bold(line, out) if player.rank == 1 else line) + (mark and f" {_SIGNS[mark]}")
        for line, player, mark in zip(lines, result.players, marks, strict=True)
    ]
    legend = "   ".join(
        f"{_SIGNS[mark]} {t(f'tally.mark.{mark}')}" for mark in _SIGNS if mark in marks
    )
    return [head, "-" * console.width_of(head), *lines, *console.wrapped(legend, "    ")]


def note_lines(t: Translator, result: Result, out: TextIO) -> list[str]:
    """What was left out of the file, and the warnings. Only a terminal gets them wrapped."""
    skipped = left_out(result.skipped) if isinstance(result, TallyResult) else []
    notes = [*map(t.say, skipped), *(t("cli.note", text=warning) for warning in result.warnings)]
    return [line for note in notes for line in (console.wrapped(note) if out.isatty() else [note])]


def show_result(t: Translator, result: Result, as_json: bool = False) -> None:
    if as_json:
        console.print_json(result.as_dict(t.language))
        return
    console.say("\n".join(ranking_lines(t, result, sys.stdout)))
    winners, total = result.winners, result.players[0].total
    if len(result.players) > 1:
        console.say("\n" + t("score.wins", count=len(winners), names=winners, total=total))
    for line in note_lines(t, result, sys.stderr):
        console.warn(line)


def show_games(t: Translator, games: Sequence[TableGame], as_json: bool = False) -> None:
    """Each table's ranking under its title."""
    if as_json:
        console.print_json(games_dict(games, t.language))
        return
    for game in games:
        if game.title:
            console.say(("" if game is games[0] else "\n") + console.bold(t.say(game.title)))
        show_result(t, game.result)


def _mark(player: Standing) -> str:
    if player.slips:
        return "slip"
    return "misfit" if player.fit and player.fit.fits is False else ""


def games_dict(games: Sequence[TableGame], language: str = "en") -> dict[str, Any]:
    """The shape of one game's JSON, with the players table by table."""
    joined: dict[str, list[Any]] = {}
    for game in games:
        shape = game.result.as_dict(language)
        for player in shape["players"] if game.title else ():
            player |= {"round": game.round, "table": game.table}
        for key, values in shape.items():
            joined.setdefault(key, []).extend(values)
    return joined
