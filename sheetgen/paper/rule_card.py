"""The one-page rule card, true to the layout, with a drawn example."""

from sheetgen.game import COLUMNS, OPEN, STRUCK, Cell, score_row
from sheetgen.game.rows import fits, is_hit
from sheetgen.game.rulebook import Rulebook, Section
from sheetgen.paper.fonts import DISPLAY
from sheetgen.paper.geometry import FULL_HEIGHT, WIDTH, Box, CellBoxes, RowBoxes, geometry
from sheetgen.paper.pen import WHITE, Ink
from sheetgen.paper.sheet import SheetPainter

_BODY = 2.95
_LEADING = 3.6
_BALLPOINT: Ink = (0.1, 0.25, 0.65)


class RuleCard:
    """Drawn top to bottom in the units of a sheet."""

    def __init__(self, painter: SheetPainter) -> None:
        self.painter, self.pen, self.t = painter, painter.pen, painter.t
        self.layout, self.style = painter.layout, painter.style
        self.book = Rulebook(painter.t, painter.layout)
        self.pencil = self.style.text if self.style.name == "mono" else _BALLPOINT
        self.y = 0.0

    def draw(self) -> None:
        book, banner = self.book, Box(0, 0, WIDTH, 12.6)
        self.painter.title(banner)
        corner = Box(banner.right - 44, 0, 40, banner.h)
        self.pen.text(corner, book.title, 4.8, self.style.on_panel, DISPLAY, "right")
        self.y = banner.bottom + 0.6
        for section in book.sections:
            self._section(section)
        self.painter.bonus_table(Box((WIDTH - 84) / 2, self.y + 0.2, 84, 11.6))
        self.y += 11.4
        self._heading(book.example.heading)
        self._example()
        self._symbols()
        credit = Box(0, FULL_HEIGHT - 3, WIDTH, 3)
        self.pen.text(credit, book.credit, 2.3, self.style.soft)

    def _section(self, section: Section) -> None:
        self._heading(section.heading)
        for number, text in enumerate(section.paragraphs, 1):
            self._paragraph(text, str(number) if section.numbered else "")

    def _heading(self, text: str) -> None:
        box = Box(0, self.y + 1.6, WIDTH, 5)
        width = self.pen.text(box, text, 4.2, self.style.text, DISPLAY, "left")
        y = box.centre[1]
        self.pen.lines([[(width + 2.5, y), (WIDTH - 0.3, y)]], self.style.line, 0.15)
        self.y = box.bottom + 0.6

    def _paragraph(self, text: str, step: str = "") -> None:
        indent = 6 if step else 0
        if step:
            disc, style = Box(0, self.y - 0.3, 4.2, 4.2), self.style
            self.pen.box(disc, 2.1, style.panel, style.panel_line)
            self.pen.text(disc, step, 3.0, style.on_panel, DISPLAY)
        for line in self.pen.wrap(text, _BODY, WIDTH - indent):
            box = Box(indent, self.y, WIDTH - indent, _LEADING)
            self.pen.text(box, line, _BODY, self.style.text, align="left")
            self.y += _LEADING
        self.y += 1.1

    def _example(self) -> None:
        numbers = self.layout.rows[0]
        cells = self.book.example_row
        score = score_row(self.layout, 0, cells)
        boxes = geometry(5, False).rows[0]
        self._throw(boxes, cells)
        with self.pen.turned(0, self.y - boxes.band.y + 0.4, 0):
            self.painter.row(boxes, 1)
            for column in range(COLUMNS):
                self.painter.cell(
                    boxes.cells[column], self.layout.colour_ids[column], numbers[column]
                )
                self._fill_in(boxes.cells[column], cells[column], numbers[column])
            self._sums(boxes, (score.points, score.bonus, score.total))
        self.y += boxes.band.h + 2.4
        self._paragraph(*self.book.example.paragraphs)

    def _symbols(self) -> None:
        """What stands on a sheet, side by side: each drawn, with its name and its meaning."""
        _, symbols = self.book.symbols("paper")
        pen, style, width = self.pen, self.style, WIDTH / len(symbols)
        pen.box(Box(0, self.y, WIDTH, 11.6), 3.0, style.band, style.band_line, 0.22)
        for index, symbol in enumerate(symbols):
            sign = Box(index * width + 2.2, self.y + 2.3, 7, 7)
            if symbol.id == "die":
                self.painter.die(sign, self.layout.colour_ids[0], self.layout.rows[0][0])
            elif symbol.id == "small_x":
                pen.box(sign.inset(1.25), 0.9, WHITE, style.line, 0.22)
                self._cross(sign.inset(2.35), 0.5)
            else:
                self._cross(sign.inset(0.6), 0.7)
            words = Box(sign.right + 1.8, self.y + 1, width - 11.6, 9.6)
            pen.block(words, symbol.meaning, 2.7, style.text)

    def _throw(self, boxes: RowBoxes, cells: tuple[Cell, ...]) -> None:
        """Dice above their cells, each with what the rules make of it."""
        self._paragraph(self.t("rules.dice"))
        numbers = self.layout.rows[0]
        for column, colour in enumerate(self.layout.colour_ids):
            card, printed = boxes.cells[column].card, numbers[column]
            face = cells[column] or (printed + 2 if printed < 5 else 6 if printed == 5 else 2)
            verdict = "hit" if is_hit(face, printed) else "fits" if fits(face, printed) else "high"
            with self.pen.turned(card.centre[0], self.y + 4.4, (7, -5, 3)[column % 3]):
                self.painter.die(Box(-4, -4, 8, 8), colour, face)
            caption = Box(card.x, self.y + 9.2, card.w, 3.4)
            self.pen.text(caption, self.t(f"rules.{verdict}"), 3.0, self.style.text)
        self.y += 13.2

    def _fill_in(self, boxes: CellBoxes, cell: Cell, printed: int) -> None:
        if cell == STRUCK:
            x, y = boxes.write.centre
            self._cross(Box(x - 3.4, y - 3, 6.8, 6), 0.7)
        elif cell is not OPEN:
            self.pen.text(boxes.write, str(cell), 8.5, self.pencil, DISPLAY)
        if is_hit(cell, printed):
            self._cross(boxes.tick.inset(1.1), 0.5)

    def _sums(self, boxes: RowBoxes, values: tuple[int, ...]) -> None:
        for box, value in zip(boxes.scores, values, strict=True):
            field = Box(box.x, box.y + 2.2, box.w - 1.6, box.h - 2.2)
            self.pen.text(field, str(value), 4.8, self.pencil, DISPLAY, "right")

    def _cross(self, box: Box, width: float) -> None:
        strokes = [
            [(box.x, box.y), (box.right, box.bottom)],
            [(box.right, box.y), (box.x, box.bottom)],
        ]
        self.pen.lines(strokes, self.pencil, width)
