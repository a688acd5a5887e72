"""The ranked table at the end of a game."""

import sys
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TextIO

from sheetgen.cli.terminal import console
from sheetgen.files.skipped import left_out
from sheetgen.game import OPEN_ROW, Result, Standing
from sheetgen.history.seating import Where
from sheetgen.locales import Translator
from sheetgen.tally.model import TallyResult
from sheetgen.tally.notation import format_row
from sheetgen.tally.scorecard import Scorecard

_NAME_WIDTH = 24  # in 80 columns, beside six rows
_BLOCK_WIDTH = 15  # of one player's cells: four players fit in 80 columns
_SIGNS = {"misfit": "?", "slip": "!"}


class TableGame(NamedTuple):
    result: Result
    where: Where


def ranking_lines(t: Translator, result: Result, out: TextIO) -> list[str]:
    """The table, and below it what its marks mean."""
    count = max(len(player.rows) for player in result.players)  # 0 if all gave only a total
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


def cell_lines(t: Translator, cards: Mapping[str, Scorecard]) -> list[str]:
    """Every cell of these players' cards, with as many side by side as the window holds."""
    if not cards:
        return []
    rows = range(len(next(iter(cards.values())).cells))
    labels = ["", *(t("score.row", number=row + 1) for row in rows), t("score.total")]
    blocks = [
        [
            console.fitted(name, _BLOCK_WIDTH),
            *(format_row(row) if card.total is None else "" for row in card.cells),
            str(card.points),
        ]
        for name, card in cards.items()
    ]
    abreast = max(1, (console.columns() - 3 - max(map(len, labels))) // (_BLOCK_WIDTH + 2))
    lines = []
    for start in range(0, len(blocks), abreast):
        columns = [[""] * len(labels), labels, *blocks[start : start + abreast]]
        lines += ["", *console.table(list(zip(*columns, strict=True)), "<" * len(columns))]
    return lines


def note_lines(t: Translator, result: Result, out: TextIO) -> list[str]:
    """What was left out of the file, and the warnings."""
    skipped = left_out(result.skipped) if isinstance(result, TallyResult) else []
    notes = [*map(t.say, skipped), *(t("cli.note", text=warning) for warning in result.warnings)]
    return [line for note in notes for line in wrapped_for(out, note)]


def wrapped_for(out: TextIO, text: str) -> list[str]:
    """The text wrapped for a terminal. A pipe gets it on one line, so that it can be searched."""
    return console.wrapped(text) if out.isatty() else [text]


def tell(text: str) -> None:
    """Say what was done, wrapped for a terminal. An indented line is a command, and stays whole."""
    for line in text.split("\n"):
        console.warn(line if line.startswith(" ") else "\n".join(wrapped_for(sys.stderr, line)))


def show_result(t: Translator, result: Result) -> None:
    console.say("\n".join(ranking_lines(t, result, sys.stdout)))
    winners, total = result.winners, result.players[0].total
    if len(result.players) > 1:
        console.say("\n" + t("score.wins", count=len(winners), names=winners, total=total))
    for line in note_lines(t, result, sys.stderr):
        console.warn(line)


def show_games(t: Translator, games: Sequence[TableGame], titled: bool = True) -> None:
    """Each table's ranking, under its title unless that has been shown."""
    for game in games:
        if titled and game.where.title:
            console.say(("" if game is games[0] else "\n") + console.bold(t.say(game.where.title)))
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
        for player in shape["players"] if game.where.title else ():
            player |= game.where._asdict()
        for key, values in shape.items():
            joined.setdefault(key, []).extend(values)
    return joined
