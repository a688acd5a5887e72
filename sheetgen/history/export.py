"""The history for other programs."""

from collections.abc import Iterable, Sequence
from typing import Any

from sheetgen.files.spreadsheet import to_csv
from sheetgen.game import MAX_ROWS
from sheetgen.game.scoring import score_rows
from sheetgen.history.past_game import PastGame, last_evening
from sheetgen.history.standings import Standings


def history_dict(
    games: Sequence[PastGame], language: str = "en", event: str | None = None
) -> dict[str, Any]:
    """The shape that ``history --json`` prints."""
    return {
        "players": [p.as_dict() for p in Standings.of(games, event).players],
        "evening": [p.as_dict() for p in Standings.of(last_evening(games), event).players],
        "games": [game.as_dict(language) for game in games],
    }


def history_csv(games: Iterable[PastGame]) -> bytes:
    """A line for each player of each game."""
    rows = [f"row {number + 1}" for number in range(MAX_ROWS)]
    lines: list[Sequence[object]] = [["game", "played", "layout", "player", "rank", "total", *rows]]
    for game in games:
        about = [game.number, f"{game.time:%Y-%m-%d %H:%M}", game.layout.name]
        for name, rank, total, cells in game.players:
            shares = [row.total for row in score_rows(game.layout, cells)]
            lines.append([*about, name, rank, total, *shares, *[""] * (MAX_ROWS - len(shares))])
    return to_csv(lines)
