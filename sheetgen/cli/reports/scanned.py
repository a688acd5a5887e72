"""What was read from photos: the sheets, the rankings, and what is left to check."""

import sys
from collections.abc import Iterator
from typing import Any

from sheetgen.cli.reports.ranking import TableGame, games_dict, show_games, tell, wrapped_for
from sheetgen.cli.terminal import console
from sheetgen.game.colours import colour_name
from sheetgen.game.reach import Turns
from sheetgen.game.rows import Place
from sheetgen.history.seating import Where
from sheetgen.locales import Message, Translator, msg
from sheetgen.scan.pile import Pile, ScannedGame, ScannedSheet
from sheetgen.tally.notation import format_row


def cell_name(scanned: ScannedSheet, place: Place) -> Message:
    """A cell by its row and position, and by its colour where that is known."""
    row, column = place
    if scanned.reading.own_colours:
        return msg("scan.cell", row=row + 1, cell=column + 1)
    colour = colour_name(scanned.sheet.colours[row][column])
    return msg("scan.cell_with_colour", row=row + 1, cell=column + 1, colour=colour)


def sheet_text(t: Translator, scanned: ScannedSheet, as_it_stands: bool = False) -> str:
    """The cells as they were read, with a question mark behind each doubtful one."""
    sheet, doubts = scanned.sheet, scanned.card.doubts
    key = "scan.sheet" if scanned.name == sheet.id else "scan.named_sheet"
    title = t(key, name=scanned.name, sheet=sheet.id, file=scanned.file)
    if sheet.round and (game := Where(sheet.round, sheet.table).title):
        title = f"{t.say(game)}: {title}"
    lines = [console.bold(title)]
    reading = scanned.reading.as_it_stands() if as_it_stands else scanned.reading
    for row, cells in enumerate(reading.sheet.cells):
        marks = ("?" if (row, column) in doubts else " " for column in range(len(cells)))
        shown = " ".join(map(str.__add__, format_row(cells, ""), marks))
        lines.append(f"  {t('score.row', number=row + 1)}   {shown}".rstrip())
    return "\n".join([*lines, ""])


def show_pile(t: Translator, pile: Pile, turns: Turns | None) -> None:
    """Each game's ranking, and what is left to check."""
    show_games(t, _ranked(pile, turns))
    if to_check := _to_check(pile):
        lines = (line for note in to_check for line in wrapped_for(sys.stdout, t.say(note)))
        console.say("\n".join(["", *lines]))


def warn_about(t: Translator, pile: Pile) -> None:
    """The notes on the pile as a whole, and the photos that could not be read."""
    for note in _notes(pile):
        tell(t("cli.note", text=note))
    for fault in pile.faults:
        console.warn(t.say(fault))


def pile_dict(t: Translator, pile: Pile, turns: Turns | None) -> dict[str, Any]:
    scores = games_dict(_ranked(pile, turns), t.language)
    sheets = {(one.sheet.round, one.name): one for one in pile.sheets}
    for player in scores["players"]:
        player.update(_details(sheets[player.get("round"), player["name"]]))
    scores["warnings"][:0] = map(t.say, (*_to_check(pile), *_notes(pile)))
    errors = [t.say(fault) for fault in pile.faults]
    return {**scores, "provisional": pile.is_provisional, "errors": errors}


def doubts_of(game: ScannedGame) -> Iterator[Message]:
    for one in game.sheets:
        if cells := [cell_name(one, place) for place in one.card.doubts]:
            yield msg("scan.provisional", count=len(cells), cells=cells).at(**_whose(one))


def _ranked(pile: Pile, turns: Turns | None) -> list[TableGame]:
    return [TableGame(game.result(turns), game.where) for game in pile.games]


def _to_check(pile: Pile) -> list[Message]:
    return [note for game in pile.games for note in (*doubts_of(game), *_slips(game))]


def _notes(pile: Pile) -> list[Message]:
    nameless = [msg("scan.nameless", sheets=pile.nameless)] if pile.nameless else []
    return [*pile.warnings, *nameless]


def _slips(game: ScannedGame) -> Iterator[Message]:
    """What sheets plainly show though the rules forbid it, and the way to count it."""
    slips = [
        slip.message.at(**_whose(one))
        for one in game.sheets
        for slip in one.reading.as_it_stands().card.uncounted
    ]
    yield from slips
    if slips:
        yield msg("tally.offer_slips")


def _whose(scanned: ScannedSheet) -> dict[str, str | None]:
    """A message's place. It names the sheet too where rounds give a player several."""
    return {"player": scanned.name, "sheet": scanned.sheet.id if scanned.sheet.round else None}


def _details(scanned: ScannedSheet) -> dict[str, Any]:
    return {
        "sheet": scanned.sheet.id,
        "cells": [format_row(row, "") for row in scanned.card.cells],
        "unsure": [[row + 1, column + 1] for row, column in scanned.card.doubts],
        "provisional": bool(scanned.card.doubts),
        "file": scanned.file,
    }
