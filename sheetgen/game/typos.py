"""Checking a game's sheets against its dice, to lead the players to a typo.

A sheet fits if legal play leads to it, allowing for one unplayed turn and for throws after the
end. Any other sheet gets a note, with the cell if changing one cell makes it fit. If one sheet
is beyond such a change and at most half of the sheets fit, the throws are blamed instead.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from sheetgen.game.layout import COLUMNS
from sheetgen.game.reach import ANYTHING, Turns, fitting_values, have_colours_of, reach
from sheetgen.game.rows import OPEN, OPEN_ROW, STRUCK, Cell
from sheetgen.game.scoring import Fit, Result, Standing
from sheetgen.game.sheet import Sheet
from sheetgen.game.shortlist import Shortlist
from sheetgen.locales import Message, msg

_MOST_SEARCHED = 30  # printed sheets on which one player's typo is looked for


class _Mend(NamedTuple):
    """A change of one cell that makes the sheet fit."""

    sheet: Sheet
    row: int
    column: int
    value: Cell


def check_throws(
    result: Result, turns: Turns, printed: Sequence[Sheet], late: Collection[str] = ()
) -> Result:
    """The result with a ``fit`` for every player, and their notes as warnings. No total changes.

    Everybody is taken to have played on one of the ``printed`` sheets, most likely one with their
    name. Nothing is said of a total alone, an empty sheet, or one whose slips are known, nor of
    those who came ``late`` and missed turns.
    """
    present = (player for player in result.players if player.name not in late)
    judged = [p for p in present if set(p.cells) - {OPEN_ROW} and not p.slips]
    same_dice = have_colours_of(turns, result.layout) and all(
        (sheet.layout.rows, sheet.layout.colour_ids)
        == (result.layout.rows, result.layout.colour_ids)
        for sheet in printed
    )
    fits = _fits(judged, turns, Shortlist(printed, turns)) if same_dice else {}
    notes = [fit.note.at(player=name) for name, fit in fits.items() if fit.note]
    if judged and not fits:
        notes = [msg("throws.other_game")]
    players = tuple(replace(p, fit=fits.get(p.name, Fit())) for p in result.players)
    return replace(result, players=players, warnings=(*result.warnings, *notes))


def _fits(judged: Sequence[Standing], turns: Turns, shortlist: Shortlist) -> dict[str, Fit]:
    """Each player's ``Fit`` by name. Empty if the throws are blamed."""
    fitting = {p.name: sheets for p in judged if (sheets := _fitting(p, turns, shortlist))}
    fits = {name: Fit(True, _only_id(sheets)) for name, sheets in fitting.items()}
    taken = {fit.sheet for fit in fits.values()}
    free = [sheet for sheet in shortlist.printed if sheet.id not in taken] or shortlist.printed
    most_fit = 2 * len(fitting) > len(judged)
    for player in (player for player in judged if player.name not in fitting):
        near = {sheet.id for sheet in shortlist.of(player.cells, but_one=True)}
        likely = _likely(player, turns, free, near)
        hopeful = [sheet for sheet in likely if sheet.id in near]
        mends = [*_mends(hopeful, turns, lenient=False)] or [*_mends(hopeful, turns, lenient=True)]
        if not mends and not most_fit:
            return {}
        sheets = [mend.sheet for mend in mends] or likely
        note = _note(mends, last_row=reach(sheets[0], turns, lenient=True).row)
        fits[player.name] = Fit(False, _only_id(sheets), note)
    return fits


def _named_for(player: Standing, printed: Sequence[Sheet]) -> list[Sheet]:
    return [sheet for sheet in printed if sheet.name.casefold() == player.name.casefold()]


def _filled(player: Standing, printed: Sequence[Sheet]) -> list[Sheet]:
    return [
        Sheet(sheet.layout, sheet.id, sheet.colours, sheet.player, cells=player.cells)
        for sheet in printed
    ]


def _fitting(player: Standing, turns: Turns, shortlist: Shortlist) -> list[Sheet]:
    """The sheet with the player's name if it fits, else all that do: sheets get swapped."""
    sheets = _filled(player, shortlist.of(player.cells))
    fitting = [sheet for sheet in sheets if reach(sheet, turns).fits]
    fitting = fitting or [sheet for sheet in sheets if reach(sheet, turns, lenient=True).fits]
    return _named_for(player, fitting) or fitting


def _only_id(sheets: Sequence[Sheet]) -> str | None:
    """The sheets' letter, if they all have the same."""
    ids = {sheet.id for sheet in sheets}
    return ids.pop() if len(ids) == 1 else None


def _likely(
    player: Standing, turns: Turns, free: Sequence[Sheet], near: Collection[str]
) -> list[Sheet]:
    """The sheets that a player who fits none may have had. The further play gets, the likelier."""
    likely = _named_for(player, free) or [sheet for sheet in free if sheet.id in near] or free
    return sorted(_filled(player, likely), key=lambda s: -reach(s, turns).row)[:_MOST_SEARCHED]


def _mends(sheets: Sequence[Sheet], turns: Turns, *, lenient: bool) -> Iterator[_Mend]:
    for sheet in sheets:
        rows = range(reach(sheet, turns, lenient=lenient).row + 1)
        for place in product(rows, range(COLUMNS)):
            for value in fitting_values(sheet, turns, {place: ANYTHING}, lenient=lenient)[place]:
                yield _Mend(sheet, *place, value)


def _note(mends: Sequence[_Mend], last_row: int) -> Message:
    """Name as much as all mends agree on. Legal play gets no further than ``last_row``."""
    rows, cells = ({mend.row + 1 for mend in mends}, sorted({mend.column + 1 for mend in mends}))
    if len(rows) != 1:
        return msg("throws.look_at_row").at(row=max(rows, default=last_row + 1))
    [row], [value, *other_values] = rows, {mend.value for mend in mends}
    if len(cells) > 1:
        note = msg("throws.look_at_cells", row=row, cells=cells)
    elif other_values:
        note = msg("throws.look_at_cell", row=row, cell=cells[0])
    else:
        kind = {OPEN: "open", STRUCK: "struck"}.get(value, "number")
        note = msg(f"throws.would_fit.{kind}", row=row, cell=cells[0], value=value)
    return note.at(row=row)
