"""The history as a workbook, which every spreadsheet opens alike, whatever its language."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from io import BytesIO
from typing import Any

from sheetgen.errors import needs_extra
from sheetgen.history.past_game import History, PastGame
from sheetgen.history.standings import Standings
from sheetgen.locales import Translator, printable

with needs_extra("xlsx"):
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font, PatternFill

FORMAT = 2  # version 2 added the columns of the round and the table
_WIDEST = 40  # characters


def history_workbook(history: History, t: Translator) -> bytes:
    """One worksheet of standings, and one with a line for each player of each game."""
    book, file, games, event = Workbook(), BytesIO(), history.games, history.name
    book.remove(book.worksheets[0])
    book.properties.creator, book.properties.version = "sheetgen", str(FORMAT)
    _fill(book.create_sheet(t("history.standings")), _standings(Standings.of(games, event), t))
    _fill(book.create_sheet(t("history.games")), _scores(games, t))
    book.save(file)
    return file.getvalue()


def _standings(standings: Standings, t: Translator) -> Iterable[Sequence[object]]:
    columns = ["rank", "name", "games", "wins", "total", "best", "average"]
    yield [t("score.player" if key == "name" else f"history.{key}") for key in columns]
    for player in standings.players:
        record = player.as_dict()
        yield [record[key] for key in columns]


def _scores(games: Sequence[PastGame], t: Translator) -> Iterable[Sequence[object]]:
    most = max((len(game.layout.rows) for game in games), default=0)
    about = [t(f"history.column.{key}") for key in ("game", "played", "event", "title", "layout")]
    rows = [t("score.row", number=number + 1) for number in range(most)]
    player = [t("score.player"), t("history.rank"), t("history.total")]
    yield [
        *about,
        *player,
        *rows,
        *(t(f"history.column.{key}") for key in ("slips", "round", "table")),
    ]
    for game in games:
        played = game.time.replace(tzinfo=None, microsecond=0)
        for score in game.result().players:
            totals = [row.total for row in score.rows] + [None] * (most - len(score.rows))
            yield [
                *(game.number, played, game.event or None, game.title or None),
                *(printable(game.layout.name), score.name, score.rank, score.total, *totals),
                *(len(score.slips) or None, *game.where),
            ]


def _fill(sheet: Any, lines: Iterable[Sequence[object]]) -> None:
    for line in lines:
        sheet.append(line)
    for head, *cells in sheet.columns:
        for cell in cells:
            if isinstance(cell.value, str):  # never a formula, an error or a number
                cell.data_type, cell.number_format = "s", "@"
            elif isinstance(cell.value, datetime):
                cell.number_format = "m/d/yy h:mm"  # built in: shown in the reader's own way
        head.font = Font(bold=True, color="FFFFFF")
        head.fill = PatternFill("solid", fgColor="1C2645")
        head.alignment = Alignment("left")
        longest = max(len(str(cell.value or "")) for cell in (head, *cells))
        sheet.column_dimensions[head.column_letter].width = min(longest + 4, _WIDEST)
    sheet.freeze_panes, sheet.auto_filter.ref = "A2", sheet.dimensions
