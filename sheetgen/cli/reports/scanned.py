"""Showing and keeping what was read, and the ranking that follows from it."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from sheetgen.cli.recording import record_game
from sheetgen.cli.reports.ranking import show_result
from sheetgen.cli.terminal import console
from sheetgen.errors import BadInput
from sheetgen.game.colours import colour_name
from sheetgen.game.reach import Turns
from sheetgen.game.rows import sheet_faults
from sheetgen.locales import Message, Translator, msg
from sheetgen.scan.games import Entry, ScannedGame
from sheetgen.scan.pile import Pile
from sheetgen.tally.notation import format_row


def cell_name(entry: Entry, row: int, column: int) -> Message:
    """A cell by its row and position, and by its colour where that is known."""
    if entry.reading.own_colours:
        return msg("scan.cell", row=row + 1, cell=column + 1)
    colour = colour_name(entry.sheet.colours[row][column])
    return msg("scan.cell_with_colour", row=row + 1, cell=column + 1, colour=colour)


def sheet_text(t: Translator, entry: Entry, as_it_stands: bool = False) -> str:
    """The cells as they were read, with a question mark behind each doubtful one."""
    doubted = {doubt.place for doubt in entry.reading.unsure}
    key = "scan.sheet" if entry.name == entry.sheet.id else "scan.named_sheet"
    lines = [console.bold(t(key, name=entry.name, sheet=entry.sheet.id, file=entry.file))]
    reading = entry.reading.as_it_stands() if as_it_stands else entry.reading
    for row, cells in enumerate(reading.sheet.cells):
        marks = ("?" if (row, column) in doubted else " " for column in range(len(cells)))
        shown = " ".join(map(str.__add__, format_row(cells, ""), marks))
        lines.append(f"  {t('score.row', number=row + 1)}   {shown}".rstrip())
    return "\n".join([*lines, ""])


def show(t: Translator, pile: Pile, turns: Turns | None, as_json: bool) -> None:
    (game,) = pile.games
    result, doubts = game.result(turns), (*_doubts(game), *_slips(game))
    result = replace(result, warnings=pile.warnings + result.warnings)
    if as_json:
        scores = replace(result, warnings=doubts + result.warnings).as_dict(t.language)
        entries = {entry.name: entry for entry in pile.entries}
        for player in scores["players"]:
            player.update(_details(entries[player["name"]]))
        errors = [t.say(fault) for fault in pile.faults]
        console.print_json({**scores, "provisional": pile.provisional, "errors": errors})
        return
    show_result(t, result)
    if doubts:
        console.say("\n" + "\n".join(map(t.say, doubts)))


def save(t: Translator, pile: Pile, path: Path, force: bool) -> str:
    (game,) = pile.games
    replace(game.tally(), remarks=tuple(map(t.say, _doubts(game)))).save(path, force)
    return t("scan.saved_guesses" if game.provisional else "score.saved", file=path)


def record(t: Translator, pile: Pile, folder: Path | None) -> str:
    """The history takes no guesses, and no game from which a player may be missing."""
    (game,) = pile.games
    if pile.provisional or pile.faults:
        raise BadInput(msg("scan.not_recorded"))
    if game.strays:
        raise BadInput(msg("scan.strays_not_recorded"))
    return record_game(t, game.result(), folder)


def _doubts(game: ScannedGame) -> tuple[Message, ...]:
    return tuple(_cells_to_check(entry) for entry in game.entries if entry.reading.unsure)


def _slips(game: ScannedGame) -> Iterator[Message]:
    """What sheets plainly show though the rules forbid it, and the way to count it."""
    slips = [
        slip.at(player=entry.name)
        for entry in game.entries
        if not entry.allow_slips
        for slip in sheet_faults(entry.sheet.layout, entry.reading.as_it_stands().sheet.cells)
    ]
    yield from slips
    if slips:
        yield msg("tally.offer_slips")


def _cells_to_check(entry: Entry) -> Message:
    names = [cell_name(entry, doubt.row, doubt.column) for doubt in entry.reading.unsure]
    return msg("scan.provisional", count=len(names), cells=names).at(player=entry.name)


def _details(entry: Entry) -> dict[str, Any]:
    return {
        "sheet": entry.sheet.id,
        "cells": [format_row(row, "") for row in entry.sheet.cells],
        "unsure": [[doubt.row + 1, doubt.column + 1] for doubt in entry.reading.unsure],
        "provisional": bool(entry.reading.unsure),
        "file": entry.file,
    }
