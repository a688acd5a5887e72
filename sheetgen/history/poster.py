"""Standings as a PDF to pin up, drawn in the units and inks of a sheet."""

from collections.abc import Sequence

from sheetgen.game import CLASSIC
from sheetgen.history.past_game import History
from sheetgen.history.standings import RankedLine, Standings
from sheetgen.paper.document import open_painter
from sheetgen.paper.fonts import DISPLAY, TEXT
from sheetgen.paper.geometry import FULL_HEIGHT, WIDTH, Box
from sheetgen.paper.options import PrintOptions
from sheetgen.paper.pages import page_for
from sheetgen.paper.pen import WHITE
from sheetgen.paper.sheet import SheetPainter

_PODIUM_HEIGHT = 38.0
_MOST_ON_PODIUM = 5
_STEPS = {1: (25.0, "yellow"), 2: (20.5, "blue"), 3: (16.0, "red")}  # by rank: height and die
_FIRST_PAGE, _LATER_PAGES = 36, 42  # lines
_FEW = 10  # up to so many lines leave room for a taller podium
_TALLEST_LINE = 12.0
_COLUMN_WIDTH = 15.0


def draw_poster(history: History, options: PrintOptions) -> bytes:
    """The standings under a podium. A class fits on the first page."""
    standings = Standings.of(history.games, history.name)
    words = [standings.event or "", *(player.name for player in standings.players)]
    with open_painter(CLASSIC, options, words) as painter:
        poster, canvas = _Poster(painter, standings), painter.pen.canvas
        lines, page = standings.lines(painter.t), page_for(options.paper, 1)
        later = range(_FIRST_PAGE, len(lines), _LATER_PAGES)
        parts = [lines[:_FIRST_PAGE], *(lines[start : start + _LATER_PAGES] for start in later)]
        canvas.setPageSize(page.size)
        for number, part in enumerate(parts, 1):
            with painter.pen.in_slot(page.slots[0]):
                top = poster.head(history.days(painter.t), history.unfinished_tables(painter.t))
                if number == 1:
                    top = poster.podium(top, on_the_podium(lines), 1.8 if len(lines) <= _FEW else 1)
                poster.table(top, part, len(part) if number == 1 else _LATER_PAGES)
                poster.foot(f"{number} / {len(parts)}" if later else "")
            canvas.showPage()
        return bytes(canvas.getpdfdata())  # type: ignore[no-untyped-call]


def on_the_podium(lines: Sequence[RankedLine]) -> list[RankedLine]:
    """The first three ranks. A shared rank is left out if its players do not all fit."""
    crowded = lines[_MOST_ON_PODIUM].rank if len(lines) > _MOST_ON_PODIUM else None
    return [line for line in lines if line.rank in _STEPS and line.rank != crowded]


class _Poster:
    """Each part is drawn below ``top``, and gives the height at which the next begins."""

    def __init__(self, painter: SheetPainter, standings: Standings) -> None:
        self.painter, self.standings = painter, standings
        self.pen, self.style, self.t = painter.pen, painter.style, painter.t

    def head(self, days: str, unfinished: str) -> float:
        pen, style, t, standings = self.pen, self.style, self.t, self.standings
        banner = Box(0, 0, WIDTH, 12.6)
        self.painter.title(banner, right=t("history.standings"))
        title = standings.event or t("history.all_games")
        pen.text(Box(0, 15.5, WIDTH, 10), title, 9, style.text, DISPLAY)
        players = t("history.poster.players", count=len(standings.players))
        about = [days, t("history.game_count", count=standings.games), players]
        pen.text(Box(0, 25.5, WIDTH, 4), "  ·  ".join(about), 3.3, style.soft)
        if not unfinished:
            return 32
        pen.text(Box(0, 30, WIDTH, 4), unfinished, 3.3, style.text)
        return 35

    def podium(self, top: float, lines: Sequence[RankedLine], stretch: float) -> float:
        if not lines:
            return top
        width, floor = min(45, WIDTH / len(lines)), top + _PODIUM_HEIGHT * stretch
        winner_in_the_middle = [*lines[1::2][::-1], *lines[::2]]
        for index, line in enumerate(winner_in_the_middle):
            left = (WIDTH - width * len(lines)) / 2 + index * width
            height, colour = _STEPS[line.rank]
            height *= stretch
            self._step(Box(left + 0.7, floor - height, width - 1.4, height), line, colour)
        return floor + 2 * stretch**2

    def _step(self, step: Box, line: RankedLine, colour: str) -> None:
        """The name above, and on the step a die that shows the rank."""
        pen, style = self.pen, self.style
        dark = line.rank == 1 and style.panel
        pen.box(step, 3, style.panel if dark else style.band, None if dark else style.band_line)
        self._name_above(step, line.name)
        side, ink = min(10, step.w / 3), style.on_panel if dark else style.text
        x, y = step.centre
        with pen.turned(x - step.w / 4 + 0.5, y, (9, -7, 5)[line.rank - 1]):
            die = Box(-side / 2, -side / 2, side, side)
            pen.box(die.inset(-0.4), side / 4, WHITE)
            self.painter.die(die, colour, line.rank)
        figure, deciding = Box(x, y - 5.4, step.w / 2 - 2, 8), self.standings.deciding
        pen.text(figure, line.figures[deciding], 8, ink, DISPLAY)
        unit = self.standings.headings(self.t)[deciding]
        pen.text(figure._replace(y=figure.bottom, h=3.1), unit, 3.1, ink)

    def _name_above(self, step: Box, name: str) -> None:
        size, font = 5.2, DISPLAY
        # ``wrap`` measures the text font, which is narrower than this one, hence the 0.9.
        while len(lines := self.pen.wrap(name, size, step.w * 0.9)) * size > 11:
            size *= 0.94
        for index, text in enumerate(reversed(lines), 1):
            box = Box(step.x, step.y - 1.2 - index * size, step.w, size)
            self.pen.text(box, text, size, self.style.text, font)

    def table(self, top: float, lines: Sequence[RankedLine], room_for: int) -> None:
        pen, style, t = self.pen, self.style, self.t
        head = Box(0, top, WIDTH, 4.6)
        rank, name, *figures = self._columns(head)
        pen.text(rank, t("history.rank"), 3.1, style.soft)
        pen.text(name, t("score.player"), 3.1, style.soft, align="left")
        for box, heading in zip(figures, self.standings.headings(t), strict=True):
            pen.text(box, heading, 3.1, style.soft, align="right")
        height = min(_TALLEST_LINE, (FULL_HEIGHT - 5 - head.bottom) / room_for)
        for index, line in enumerate(lines):
            box = Box(0, head.bottom + index * height, WIDTH, height)
            if not style.band:
                pen.lines([[(0, box.y), (WIDTH, box.y)]], style.line, 0.1)
            elif index % 2 == 0:
                pen.box(box, min(3, height / 3), style.band)
            self._line(box, line)

    def _line(self, box: Box, line: RankedLine) -> None:
        pen, ink, size = self.pen, self.style.text, min(5.6, box.h * 0.5 + 1.2)
        rank, name, *figures = self._columns(box)
        pen.text(rank, str(line.rank), size, ink, DISPLAY)
        pen.block(name, line.name, size, ink)
        for index, (cell, figure) in enumerate(zip(figures, line.figures, strict=True)):
            font = DISPLAY if index == self.standings.deciding else TEXT
            pen.text(cell, figure, size, ink, font, "right")

    def _columns(self, line: Box) -> list[Box]:
        """The places of the rank, the name and each figure."""
        count = len(self.standings.columns)
        first = line.right - 3 - count * _COLUMN_WIDTH
        lefts = (first + n * _COLUMN_WIDTH for n in range(count))
        figures = [line._replace(x=left + 1, w=_COLUMN_WIDTH - 1) for left in lefts]
        return [line._replace(x=1, w=10), line._replace(x=13, w=first - 13), *figures]

    def foot(self, page: str) -> None:
        box = Box(0, FULL_HEIGHT - 3.4, WIDTH, 3.4)
        self.pen.text(box, self.standings.rule(self.t), 3.1, self.style.soft)
        self.pen.text(box, page, 3.1, self.style.soft, align="right")
