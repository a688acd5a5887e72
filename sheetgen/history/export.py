"""The history as JSON, CSV, a workbook or a poster. Libraries load only when they are needed."""

from collections.abc import Sequence
from typing import Any

from sheetgen.files.spreadsheet import to_csv
from sheetgen.game import MAX_ROWS
from sheetgen.game.scoring import score_rows
from sheetgen.history.past_game import History, last_evening
from sheetgen.history.standings import Standings
from sheetgen.locales import Translator
from sheetgen.paper.options import PrintOptions


def history_dict(history: History, language: str = "en") -> dict[str, Any]:
    """The shape that ``history --json`` prints."""
    games, event = history.games, history.name
    return {
        "players": [p.as_dict() for p in Standings.of(games, event).players],
        "evening": [p.as_dict() for p in Standings.of(last_evening(games), event).players],
        "games": [game.as_dict(language) for game in games],
    }


def history_csv(history: History) -> bytes:
    """A line for each player of each game."""
    rows = [f"row {number + 1}" for number in range(MAX_ROWS)]
    head = ["game", "played", "layout", "player", "rank", "total", *rows, "event", "round", "table"]
    lines: list[Sequence[object]] = [head]
    for game in history.games:
        about = [game.number, f"{game.time:%Y-%m-%d %H:%M}", game.layout.name]
        place = [game.event, *(number or "" for number in game.where)]
        for name, rank, total, cells in game.players:
            row_totals = [row.total for row in score_rows(game.layout, cells)]
            blanks = [""] * (MAX_ROWS - len(row_totals))
            lines.append([*about, name, rank, total, *row_totals, *blanks, *place])
    return to_csv(lines)


def history_xlsx(history: History, language: str) -> bytes:
    from sheetgen.history.workbook import history_workbook

    return history_workbook(history, Translator(language))


def standings_pdf(history: History, options: PrintOptions) -> bytes:
    from sheetgen.history.poster import draw_poster

    return draw_poster(history, options)
