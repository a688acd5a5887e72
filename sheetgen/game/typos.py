"""Holding a game's sheets against its dice, to lead the players to a typo."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import product

from sheetgen.game.layout import COLUMNS
from sheetgen.game.reach import ANYTHING, Turns, fitting_values, reach
from sheetgen.game.rows import OPEN, OPEN_ROW, STRUCK, Cell
from sheetgen.game.scoring import Fit, Result, Standing
from sheetgen.game.sheet import Sheet
from sheetgen.game.shortlist import Shortlist
from sheetgen.locales import Message, msg

_MOST_MENDED = 30  # printed sheets on which a player's typo is looked for

_Mend = tuple[Sheet, int, int, Cell]  # with this value in this row and column, the sheet fits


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
    same_dice = all(faces.keys() == set(result.layout.colour_ids) for faces in turns) and all(
        (sheet.layout.rows, sheet.layout.colour_ids)
        == (result.layout.rows, result.layout.colour_ids)
        for sheet in printed
    )
    shortlist = Shortlist(printed if same_dice else (), turns)
    fitting = {player.name: _fitting(player, turns, shortlist) for player in judged}
    misfits = [player for player in judged if not fitting[player.name]]
    if len(misfits) == len(judged) or _has_stray_turn(judged, misfits, turns, shortlist):
        fits, notes = {}, [msg("throws.other_game")] if judged else []
    else:
        fits = {name: Fit(True, _only_id(sheets)) for name, sheets in fitting.items()}
        taken = {fit.sheet for fit in fits.values()}
        free = [sheet for sheet in printed if sheet.id not in taken] or printed
        fits |= {player.name: _misfit(player, turns, free, shortlist) for player in misfits}
        notes = [fit.note.at(player=name) for name, fit in fits.items() if fit.note]
    players = tuple(replace(p, fit=fits.get(p.name, Fit())) for p in result.players)
    return replace(result, players=players, warnings=(*result.warnings, *notes))


def _own(player: Standing, printed: Sequence[Sheet]) -> list[Sheet]:
    return [sheet for sheet in printed if sheet.name.casefold() == player.name.casefold()]


def _filled(player: Standing, printed: Sequence[Sheet]) -> Iterator[Sheet]:
    return (
        Sheet(sheet.layout, sheet.id, sheet.colours, sheet.player, cells=player.cells)
        for sheet in printed
    )


def _fitting(player: Standing, turns: Turns, shortlist: Shortlist) -> list[Sheet]:
    """The player's own sheet if it fits, else all that do: sheets get swapped."""
    fitting = [s for s in _filled(player, shortlist.of(player.cells)) if reach(s, turns).fits]
    return _own(player, fitting) or fitting


def _only_id(sheets: Sequence[Sheet]) -> str | None:
    ids = {sheet.id for sheet in sheets}
    return ids.pop() if len(ids) == 1 else None


def _has_stray_turn(
    judged: Sequence[Standing], misfits: Sequence[Standing], turns: Turns, shortlist: Shortlist
) -> bool:
    """Whether one turn that nobody played explains all misfits, as it hardly ever does a typo.

    Beside a stray turn, many sheets still fit by luck.
    """
    return bool(misfits) and any(
        all(_fitting(p, [*turns[:at], *turns[at + 1 :]], shortlist) for p in [*misfits, *judged])
        for at in range(len(turns))
    )


def _misfit(player: Standing, turns: Turns, free: Sequence[Sheet], shortlist: Shortlist) -> Fit:
    near = {sheet.id for sheet in shortlist.of(player.cells, but_one=True)}
    likely = _own(player, free) or [sheet for sheet in free if sheet.id in near] or free
    sheets = sorted(_filled(player, likely), key=lambda sheet: -reach(sheet, turns).row)
    mends = [mend for sheet in sheets[:_MOST_MENDED] for mend in _mends(sheet, turns)]
    likely = [sheet for sheet, *_ in mends] or sheets
    row = reach(likely[0], turns).row
    return Fit(False, _only_id(likely), _note(mends).at(row=row + 1))


def _mends(sheet: Sheet, turns: Turns) -> Iterator[_Mend]:
    """Every change of one cell that makes the sheet fit."""
    for place in product(range(reach(sheet, turns).row + 1), range(COLUMNS)):
        for value in fitting_values(sheet, turns, {place: ANYTHING})[place]:
            yield sheet, *place, value


def _note(mends: Sequence[_Mend]) -> Message:
    places = {(row + 1, column + 1) for _, row, column, _ in mends}
    if len(places) != 1:
        return msg("throws.look_at_row")
    [(row, cell)], [value, *others] = places, {value for *_, value in mends}
    if others:
        return msg("throws.look_at_cell", row=row, cell=cell)
    kind = {OPEN: "open", STRUCK: "struck"}.get(value, "number")
    return msg(f"throws.would_fit.{kind}", row=row, cell=cell, value=value)
