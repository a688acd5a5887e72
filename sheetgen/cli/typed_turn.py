"""A turn as somebody types it from a paper sheet: the sheet's letter, its rows, and the dice."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, product

from sheetgen.errors import BadInput, placed, refuse
from sheetgen.files.layouts import known_colour
from sheetgen.files.text import excerpt, folded
from sheetgen.game import COLUMNS, OPEN, Game, Layout, Row, Sheet, Throw, Turn, score_row
from sheetgen.game.colours import colour_name
from sheetgen.game.layout import FACES
from sheetgen.game.rows import sheet_faults
from sheetgen.locales import LANGUAGES, Translator, msg
from sheetgen.tally.notation import parse_row

_ROW_TOTAL = re.compile(r"\+([0-9]{1,3})")
_UNSEEN_FACE = FACES[-1]  # for a die that was not typed; any face but 1, which cannot be rerolled


def read_turn(
    sheets: Sequence[Sheet], players: Sequence[Sequence[str]], dice: str, left: int, language: str
) -> Game:
    """A game in which the first of the players has thrown. Each is a letter and then rows."""
    filled = [read_sheet(sheets, words) for words in players]
    letters = [sheet.id for sheet in filled]
    refuse(
        msg("coach.typed.sheet_twice", sheet=id)
        for id in sorted(set(letters))
        if letters.count(id) > 1
    )
    game = Game.start(filled)
    faces = read_dice(game.layout, dice, language)
    needed = {colour for sheet in filled for colour in _open_colours(sheet)} - set(faces)
    if needed:
        missing = [colour.name for colour in game.layout.colours if colour.id in needed]
        raise BadInput(msg("coach.typed.dice_missing", colours=missing))
    throw = Throw({c: faces.get(c, _UNSEEN_FACE) for c in game.layout.colour_ids}, left)
    return replace(game, turn=Turn(1, 0, throw))


def read_sheet(sheets: Sequence[Sheet], words: Sequence[str]) -> Sheet:
    letter, *rest = words or [""]
    sheet, rows = _find(sheets, letter), _rows(rest)
    layout = sheet.layout
    with placed(sheet=sheet.id):
        if len(rows) > len(layout.rows):
            raise BadInput(msg("coach.typed.too_many_rows", count=len(rows), most=len(layout.rows)))
        cells = tuple(_row(layout, index, text) for index, text in enumerate(rows))
        if faults := list(sheet_faults(layout, cells)):
            raise BadInput(*faults, msg("coach.typed.one_word"))
        sheet = replace(sheet, cells=cells)
        if sheet.finished:
            raise BadInput(msg("coach.typed.full"))
    return sheet


def read_dice(layout: Layout, text: str, language: str) -> dict[str, int]:
    """``364125`` in the layout's order, or ``yellow 3, blue 6``, or ``3 gelb 6 blau``."""
    parts = [part for piece in re.split("([0-9])", text) if (part := folded(piece))]
    faces = [int(part) for part in parts if re.fullmatch("[0-9]", part)]
    words = [part for part in parts if not re.fullmatch("[0-9]", part)]
    alternating = len(words) == len(faces) and words in (parts[::2], parts[1::2])
    if not (alternating if words else len(faces) == COLUMNS):
        order = [colour.name for colour in layout.colours]
        raise BadInput(
            msg(
                "coach.typed.dice", text=excerpt(text), order=order, first=order[0], second=order[1]
            )
        )
    refuse(msg("coach.typed.face", face=face) for face in sorted(set(faces) - set(FACES)))
    colours = [_colour(layout, word, language) for word in words] or list(layout.colour_ids)
    twice = (colour for colour in layout.colours if colours.count(colour.id) > 1)
    refuse(msg("coach.typed.colour_twice", colour=colour.name) for colour in twice)
    return dict(zip(colours, faces, strict=True))


def _find(sheets: Sequence[Sheet], word: str) -> Sheet:
    by_name = {sheet.name.casefold(): sheet for sheet in sheets}
    by_letter = {sheet.id.casefold(): sheet for sheet in sheets}
    if sheet := (by_name | by_letter).get(word.strip().casefold()):
        return sheet
    span = {"first": sheets[0].id, "last": sheets[-1].id}
    raise BadInput(msg("coach.typed.no_sheet", word=excerpt(word), **span))


def _rows(words: Sequence[str]) -> list[str]:
    """Each word is a row. Single characters are cells, and every six of them make a row."""
    rows: list[str] = []
    for apart, group in groupby(words, lambda word: len(word) == 1):
        run = list(group)
        rows += re.findall(f"(?s).{{1,{COLUMNS}}}", "".join(run)) if apart else run
    return rows


def _row(layout: Layout, index: int, text: str) -> Row:
    """A row in the tally's notation. ``+17`` stands for any complete row of that total."""
    with placed(row=index + 1):
        if not (total := _ROW_TOTAL.fullmatch(text.strip())):
            return parse_row(layout.rows[index], text)
        for row in product(*(range(printed + 1) for printed in layout.rows[index])):
            if score_row(layout, index, row).total == int(total[1]):
                return row
        raise BadInput(msg("coach.typed.no_such_total", total=total[1]))


def _colour(layout: Layout, word: str, language: str) -> str:
    """The colour of this name, or the only one that begins so, first in the user's language."""
    word = re.sub("^(and|und|y) | (and|und|y)$", "", word)
    own, any_language = _names(layout, [language]), _names(layout, LANGUAGES)
    for found in (
        [colour for colour in layout.colour_ids if folded(colour) == word],
        [colour for name, colour in any_language if name == word],
        [colour for name, colour in own if name.startswith(word)],
        [colour for name, colour in any_language if name.startswith(word)],
    ):
        if len(set(found)) == 1:
            return found[0]
    known = [colour.name for colour in layout.colours]
    raise BadInput(msg("coach.typed.colour", word=excerpt(word), known=known))


def _names(layout: Layout, languages: Sequence[str]) -> list[tuple[str, str]]:
    """Each name that a die goes by, with its colour's id."""
    return [
        (folded(Translator(language).say(colour_name(name))), colour)
        for colour in layout.colour_ids
        for name in (colour, known_colour(colour) or colour)
        for language in languages
    ]


def _open_colours(sheet: Sheet) -> list[str]:
    cells = zip(sheet.colours[sheet.current_row], sheet.cells[sheet.current_row], strict=True)
    return [colour for colour, cell in cells if cell is OPEN]
