"""The dice of a game, from the lines that ``roll --json`` printed."""

import json
from os import PathLike
from typing import Any

from sheetgen.errors import BadInput, placed
from sheetgen.files.text import decode, read_bytes, source_name
from sheetgen.game import COLUMNS, MAX_PLAYERS, Layout, Sheet
from sheetgen.game.layout import FACES
from sheetgen.game.reach import Turns
from sheetgen.locales import msg
from sheetgen.sets import MAX_SHEETS, arrange
from sheetgen.sets.orders import FAMILY_SIZES


def read_throws(path: str | PathLike[str]) -> Turns:
    """The dice that were kept in every turn, which are those of its last throw."""
    turns: dict[int, dict[str, int]] = {}
    with placed(file=source_name(path)):
        for number, line in enumerate(decode(read_bytes(path)).split("\n"), 1):
            with placed(line=number):
                match _parsed(line):
                    case {"turn": int(turn), "dice": dict(dice)} if _are_dice(dice):
                        if turn not in (max(len(turns), 1), len(turns) + 1):
                            raise BadInput(msg("throws.out_of_order", turn=turn))
                        turns[turn] = dice
                    case {"players": _}:  # the ranking, where the tally followed the dice
                        pass
                    case _ if line.strip():
                        raise BadInput(msg("throws.not_a_throw"))
        if not turns:
            raise BadInput(msg("throws.not_a_throw").at(line=1))
    return list(turns.values())


def standard_sheets(layout: Layout, players: int) -> tuple[Sheet, ...]:
    """What ``generate`` prints for so many players, unless it is given a seed or tables.

    It includes a few more sheets than players, since absent players may have had some.
    """
    family = next((size for size in FAMILY_SIZES if players <= size), MAX_SHEETS)
    return arrange(layout, min(family, players + MAX_PLAYERS)).sheets


def _parsed(line: str) -> object:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def _are_dice(dice: dict[str, Any]) -> bool:
    return len(dice) == COLUMNS and all(face in FACES for face in dice.values())
