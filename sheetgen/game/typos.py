"""Holding a game's sheets against its dice, to lead the players to a typo."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import product

from sheetgen.game.layout import COLUMNS
from sheetgen.game.reach import ANYTHING, UNSEEN, Turns, fitting_values, have_colours_of, reach
from sheetgen.game.rows import OPEN, OPEN_ROW, STRUCK, Cell, is_complete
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
    same_dice = have_colours_of(turns, result.layout) and all(
        (sheet.layout.rows, sheet.layout.colour_ids)
        == (result.layout.rows, result.layout.colour_ids)
        for sheet in printed
    )
    shortlist = Shortlist(printed if same_dice else (), turns)
    fits = _fits(judged, turns, shortlist)
    notes = [fit.note.at(player=name) for name, fit in fits.items() if fit.note]
    if judged and not fits:
        notes = [msg("throws.other_game")]
    players = tuple(replace(p, fit=fits.get(p.name, Fit())) for p in result.players)
    return replace(result, players=players, warnings=(*result.warnings, *notes))


def _fits(judged: Sequence[Standing], turns: Turns, shortlist: Shortlist) -> dict[str, Fit]:
    """How each sheet fits, or nothing where the fault is rather in the throws.

    Beside a turn too many or too few, many sheets still fit by luck. Of two players, the one who
    fits is too weak a witness to tell a stray turn from a typo, so the note names both.
    """
    fitting = {player.name: _fitting(player, turns, shortlist) for player in judged}
    misfits = [player for player in judged if not fitting[player.name]]
    if len(misfits) == len(judged):
        return {}

    def all_fit(fewer: Turns) -> bool:
        return bool(misfits) and all(_fitting(p, fewer, shortlist) for p in [*misfits, *judged])

    ended = any(is_complete(player.cells[-1]) for player in judged)
    if ended and any(all_fit(turns[:at]) for at in range(len(turns) - 1)):  # somebody rolled on
        return {}
    stray = any(all_fit([*turns[:at], *turns[at + 1 :]]) for at in range(len(turns)))
    if stray and len(judged) > 2:
        return {}
    fits = {name: Fit(True, _only_id(sheets)) for name, sheets in fitting.items() if sheets}
    taken = {fit.sheet for fit in fits.values()}
    free = [sheet for sheet in shortlist.printed if sheet.id not in taken] or shortlist.printed
    likely = {p.name: _likely(p, turns, free, shortlist) for p in misfits}
    mends = {name: list(_mends(sheets, turns)) for name, sheets in likely.items()}
    beyond_typos = len(misfits) > 1 and not all(mends.values())
    if beyond_typos and _lacks_a_turn([*likely.values(), *filter(None, fitting.values())], turns):
        return {}
    for name, found in mends.items():
        sheets = [sheet for sheet, *_ in found] or likely[name]
        note = msg("throws.stray_or_typo") if stray else _note(found)
        fits[name] = Fit(False, _only_id(sheets), note.at(row=reach(sheets[0], turns).row + 1))
    return fits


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


def _lacks_a_turn(likely: Sequence[Sequence[Sheet]], turns: Turns) -> bool:
    """Whether everybody has a sheet that fits if one more turn was played with other dice."""
    tries = ([*turns[:at], UNSEEN, *turns[at:]] for at in range(len(turns) + 1))
    return any(all(any(reach(s, more).fits for s in own) for own in likely) for more in tries)


def _likely(
    player: Standing, turns: Turns, free: Sequence[Sheet], shortlist: Shortlist
) -> list[Sheet]:
    """The sheets that a player who fits none may have had, those that play gets far on first."""
    near = {sheet.id for sheet in shortlist.of(player.cells, but_one=True)}
    likely = _own(player, free) or [sheet for sheet in free if sheet.id in near] or free
    return sorted(_filled(player, likely), key=lambda s: -reach(s, turns).row)[:_MOST_MENDED]


def _mends(sheets: Sequence[Sheet], turns: Turns) -> Iterator[_Mend]:
    """Every change of one cell that makes one of the sheets fit."""
    for sheet in sheets:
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
