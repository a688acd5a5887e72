"""A tally of several tables, where each table's game is ranked on its own."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sheetgen.game import Result
from sheetgen.locales import Message, msg


class TableGame(NamedTuple):
    result: Result
    round: int | None = None
    table: int | None = None

    @property
    def title(self) -> Message | None:
        return game_title(self.round, self.table)


def game_title(round_: int | None, table: int | None) -> Message | None:
    if round_ and table:
        return msg("tally.title.both", round=round_, table=table)
    if round_ or table:
        return msg("tally.title.round" if round_ else "tally.title.table", number=round_ or table)
    return None


def games_dict(games: Sequence[TableGame], language: str = "en") -> dict[str, Any]:
    """The shape of one game's JSON, with the players table by table."""
    joined: dict[str, list[Any]] = {}
    for game in games:
        shape = game.result.as_dict(language)
        for player in shape["players"] if game.title else ():
            player |= {"round": game.round, "table": game.table}
        for key, values in shape.items():
            joined.setdefault(key, []).extend(values)
    return joined
