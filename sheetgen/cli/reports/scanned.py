"""Showing and keeping what was read, and the ranking that follows from it."""

import sys
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, TextIO

from sheetgen.cli.evening.recording import Evening
from sheetgen.cli.reports.ranking import TableGame, games_dict, show_games
from sheetgen.cli.terminal import console
from sheetgen.errors import BadInput
from sheetgen.game.colours import colour_name
from sheetgen.game.reach import Turns
from sheetgen.game.rows import sheet_faults
from sheetgen.locales import Message, Translator, msg
from sheetgen.scan.pile import Entry, Pile, ScannedGame, tally_of
from sheetgen.tally.notation import format_row
from sheetgen.tally.seats import game_title
from sheetgen.tally.writing import check_savable, save_tally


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
    title = t(key, name=entry.name, sheet=entry.sheet.id, file=entry.file)
    if entry.sheet.round and (game := game_title(entry.sheet.round, entry.sheet.table)):
        title = f"{t.say(game)}: {title}"
    lines = [console.bold(title)]
    reading = entry.reading.as_it_stands() if as_it_stands else entry.reading
    for row, cells in enumerate(reading.sheet.cells):
        marks = ("?" if (row, column) in doubted else " " for column in range(len(cells)))
        shown = " ".join(map(str.__add__, format_row(cells, ""), marks))
        lines.append(f"  {t('score.row', number=row + 1)}   {shown}".rstrip())
    return "\n".join([*lines, ""])


def show(t: Translator, pile: Pile, turns: Turns | None, as_json: bool) -> None:
    """Each game's ranking, with what is left to check. Notes on the whole pile come last."""
    doubts = tuple(note for game in pile.games for note in (*_doubts(game), *_slips(game)))
    games = [TableGame(game.result(turns), *game.where) for game in pile.games]
    notes = [*pile.warnings, *_nameless(pile)]
    if as_json:
        scores = games_dict(games, t.language)
        entries = {(e.sheet.round, e.name): e for e in pile.entries}
        for player in scores["players"]:
            player.update(_details(entries[player.get("round"), player["name"]]))
        scores["warnings"][:0] = map(t.say, (*doubts, *notes))
        errors = [t.say(fault) for fault in pile.faults]
        console.print_json({**scores, "provisional": pile.provisional, "errors": errors})
        return
    show_games(t, games)
    for note in notes:
        console.warn(_wrapped(t("cli.note", text=note), sys.stderr))
    if doubts:
        console.say("\n" + "\n".join(_wrapped(t.say(doubt), sys.stdout) for doubt in doubts))


def _wrapped(text: str, out: TextIO) -> str:
    return "\n".join(console.wrapped(text)) if out.isatty() else text


def files_for(pile: Pile, path: Path, force: bool) -> dict[int | None, Path]:
    """A tally holds one round, so several rounds get a numbered file each."""
    rounds = dict.fromkeys(game.where.round for game in pile.games)
    files = {
        n: path.with_stem(f"{path.stem}-{n}") if n and len(rounds) > 1 else path for n in rounds
    }
    for file in files.values():
        check_savable(file, force)
    return files


def save(t: Translator, pile: Pile, files: Mapping[int | None, Path], force: bool) -> Iterator[str]:
    for round_, path in files.items():
        games = [game for game in pile.games if game.where.round == round_]
        tally = tally_of([entry for game in games for entry in game.entries])
        doubts = tuple(t.say(doubt) for game in games for doubt in _doubts(game))
        save_tally(replace(tally, remarks=doubts), path, force)
        yield t("scan.saved_guesses" if doubts else "score.saved", file=path)


def record(pile: Pile, evening: Evening) -> Iterator[str]:
    """The history takes no guesses, and no game from which a player may be missing.

    It takes all games or none, so that the same pile can be scanned again.
    """
    if pile.provisional or pile.faults:
        raise BadInput(msg("scan.not_recorded"))
    if any(game.strays for game in pile.games):
        raise BadInput(msg("scan.strays_not_recorded"))
    if pile.nameless:
        raise BadInput(msg("scan.nameless_not_recorded"))
    for game in pile.games:
        yield from evening.count(game.where, game.result(), record=True)


def _nameless(pile: Pile) -> Iterator[Message]:
    if sheets := pile.nameless:
        yield msg("scan.nameless", sheets=sheets)


def _doubts(game: ScannedGame) -> tuple[Message, ...]:
    return tuple(_cells_to_check(entry) for entry in game.entries if entry.reading.unsure)


def _slips(game: ScannedGame) -> Iterator[Message]:
    """What sheets plainly show though the rules forbid it, and the way to count it."""
    slips = [
        slip.at(**_whose(entry))
        for entry in game.entries
        if not entry.allow_slips
        for slip in sheet_faults(entry.sheet.layout, entry.reading.as_it_stands().sheet.cells)
    ]
    yield from slips
    if slips:
        yield msg("tally.offer_slips")


def _cells_to_check(entry: Entry) -> Message:
    names = [cell_name(entry, doubt.row, doubt.column) for doubt in entry.reading.unsure]
    return msg("scan.provisional", count=len(names), cells=names).at(**_whose(entry))


def _whose(entry: Entry) -> dict[str, str | None]:
    """In a pile of rounds a player has several sheets."""
    return {"player": entry.name, "sheet": entry.sheet.id if entry.sheet.round else None}


def _details(entry: Entry) -> dict[str, Any]:
    return {
        "sheet": entry.sheet.id,
        "cells": [format_row(row, "") for row in entry.sheet.cells],
        "unsure": [[doubt.row + 1, doubt.column + 1] for doubt in entry.reading.unsure],
        "provisional": bool(entry.reading.unsure),
        "file": entry.file,
    }
