"""The history for other programs, and for the wall. Libraries are loaded when they are needed."""

from collections.abc import Iterable, Sequence
from typing import Any

from sheetgen.files.spreadsheet import to_csv
from sheetgen.game import MAX_ROWS
from sheetgen.game.scoring import score_rows
from sheetgen.history.past_game import PastGame, days, last_evening
from sheetgen.history.standings import Standings
from sheetgen.locales import Translator
from sheetgen.paper.options import PrintOptions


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


def history_xlsx(games: Sequence[PastGame], language: str, event: str | None = None) -> bytes:
    from sheetgen.history.workbook import history_workbook

    return history_workbook(games, Translator(language), event)


def standings_pdf(
    games: Sequence[PastGame], options: PrintOptions, event: str | None = None
) -> bytes:
    from sheetgen.history.poster import draw_poster

    played = days(Translator(options.language), games)
    return draw_poster(Standings.of(games, event), played, options)
