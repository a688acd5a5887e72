"""The ranked table at the end of a game."""

import sys
from typing import TextIO

from sheetgen.cli.terminal import console
from sheetgen.game import OPEN_ROW, Result
from sheetgen.locales import Translator

_NAME_WIDTH = 24  # in 80 columns, beside six rows


def ranking_lines(t: Translator, result: Result, out: TextIO) -> list[str]:
    count = len(result.layout.rows)
    header = ["", t("score.player"), *(t("score.row", number=n + 1) for n in range(count))]
    rows: list[list[object]] = [[*header, t("score.total")]]
    room = max(_NAME_WIDTH, console.columns() - 15 - count * (len(header[-1]) + 2))
    for player in result.players:
        shares = [
            "-" if cells == OPEN_ROW else row.total
            for row, cells in zip(player.rows, player.cells, strict=True)
        ]
        name = console.fitted(player.name, room).rstrip() if out.isatty() else player.name
        rows.append([f"{player.rank}.", name, *shares, player.total])
    head, *lines = console.table(rows, "><" + ">" * (count + 1))
    rule = "-" * console.width_of(head)
    lines = [
        console.bold(line, out) if player.rank == 1 else line
        for line, player in zip(lines, result.players, strict=True)
    ]
    return [head, rule, *lines]


def show_result(t: Translator, result: Result, as_json: bool = False) -> None:
    if as_json:
        console.print_json(result.as_dict(t.language))
        return
    console.say("\n".join(ranking_lines(t, result, sys.stdout)))
    winners, total = result.winners, result.players[0].total
    if len(result.players) > 1:
        console.say("\n" + t("score.wins", count=len(winners), names=winners, total=total))
    for warning in result.warnings:
        console.warn(t("cli.note", text=warning))
