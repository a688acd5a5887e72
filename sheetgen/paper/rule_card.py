"""The one-page rule card for a layout. The game's own rules work out its example moves."""

from sheetgen.game import OPEN, STRUCK, Row
from sheetgen.game.rows import fits, is_hit
from sheetgen.game.rulebook import ExampleTurn, Rulebook, Section
from sheetgen.paper.dice import draw_card
from sheetgen.paper.fonts import BODY, DISPLAY, load_packaged
from sheetgen.paper.geometry import FULL_HEIGHT, WIDTH, Box, CellBoxes, clean_cells
from sheetgen.paper.pen import Ink
from sheetgen.paper.sheet import SheetPainter

_PAGE = Box((WIDTH - 144) / 2, 0, 144, FULL_HEIGHT)  # wider than a sheet, as the paper has room
_SMALL = 3.1  # 11 pt on Letter
_TEXT = 3.35
_LEADING = 4.15
_PICTURE = Box(_PAGE.right - 90, 0, 90, 0)  # its left edge and its width
_BESIDE = _PICTURE.x - 3.5 - _PAGE.x  # the width of the text beside it
_CELL_WIDTH, _CELL_HEIGHT = 14.08, 21
_BALLPOINT: Ink = (0.1, 0.25, 0.65)


class RuleCard:
    """Drawn from top to bottom. ``y`` is where the next part begins."""

    def __init__(self, painter: SheetPainter) -> None:
        load_packaged(BODY)
        self.painter, self.pen, self.t = painter, painter.pen, painter.t
        self.layout, self.style = painter.layout, painter.style
        self.book = Rulebook(painter.t, painter.layout)
        self.pencil = self.style.text if self.style.name == "mono" else _BALLPOINT
        self.y = 0.0

    def draw(self) -> None:
        book, banner = self.book, _PAGE._replace(h=13.4)
        self.painter.title(banner, self.painter.variant, book.title)
        self.y = banner.bottom + 2.4
        start, turn, write, strike, end, scoring = book.sections
        self._paragraph(" ".join(start.paragraphs), _PAGE)
        self._section(turn)
        writing, striking = book.example_turns
        self._turn(writing, "rules.writing", self._section(write, _BESIDE))
        self._turn(striking, "rules.striking", self._section(strike, _BESIDE))
        self._section(end)
        self._scoring(self._section(scoring, _BESIDE))
        credit = _PAGE._replace(y=FULL_HEIGHT - 3.4, h=3)
        self.pen.text(credit, book.credit, _SMALL, self.style.soft, BODY)

    def _section(self, section: Section, width: float = _PAGE.w) -> float:
        """A heading and its text, below a line. Gives the top of the room beside them."""
        pen, style, top = self.pen, self.style, self.y + 1.3
        pen.lines([[(_PAGE.x + 0.2, top), (_PAGE.right - 0.2, top)]], style.line, 0.12)
        column = Box(_PAGE.x, top + 1.6, width, 4.8)
        pen.text(column, section.heading, 4.4, style.text, DISPLAY, "left")
        self.y = column.bottom + 0.5
        for number, text in enumerate(section.paragraphs, 1):
            if section.numbered:
                disc = Box(column.x, self.y, _LEADING, _LEADING)
                pen.box(disc, disc.w / 2, style.accent, style.band_line, 0.18)
                pen.text(disc, str(number), _SMALL, style.text, DISPLAY)
            indent = 5.8 * section.numbered
            self._paragraph(text, column._replace(x=column.x + indent, w=width - indent))
        return top + 1.6

    def _paragraph(self, text: str, column: Box) -> None:
        for line in self.pen.wrap(text, _TEXT, column.w, BODY):
            box = column._replace(y=self.y, h=_LEADING)
            self.pen.text(box, line, _TEXT, self.style.text, BODY, "left")
            self.y += _LEADING
        self.y += 0.6

    def _turn(self, turn: ExampleTurn, caption: str, top: float) -> None:
        """The thrown dice, what the player does with each, and the row after that move."""
        pen, before, after = self.pen, turn.before.cells[0], turn.after.cells[0]
        above = _PICTURE._replace(x=_PICTURE.x + 1, y=top, h=3.4)
        pen.text(above, self.t(caption), _SMALL, self.style.soft, align="left")
        top += 4.2
        cells = self._row(after, top + 11.4)
        for column, colour in enumerate(turn.after.colours[0]):
            card, face, printed = (
                cells[column].card,
                turn.faces[colour],
                self.layout.rows[0][column],
            )
            with pen.turned(card.centre[0], top + 3.7, (11, -9, 5, -13)[column % 4]):
                self.painter.die(Box(-3.2, -3.2, 6.4, 6.4), colour, face)
            between = Box(card.x - 0.4, top + 7.6, card.w + 0.8, 3.4)
            if before[column] is not OPEN:
                verdict = "rules.filled"
            elif after[column] == face:
                self._arrow(between)
                continue
            else:
                verdict = "rules.skipped" if fits(face, printed) else "rules.high"
            pen.text(between, self.t(verdict), _SMALL, self.style.text, BODY)
        self.y = max(self.y, cells[0].card.bottom + 0.8)

    def _scoring(self, top: float) -> None:
        """The bonus table under the text, and beside both the full row with what it scores."""
        table = Box(_PAGE.x, self.y + 0.4, _BESIDE, 10)
        self.painter.bonus_table(table, _SMALL)
        self.y = self._row(self.book.example_row, top + 0.4)[0].card.bottom + 1.2
        self._paragraph(self.book.example.paragraphs[0], _PICTURE)

    def _row(self, row: Row, top: float) -> tuple[CellBoxes, ...]:
        """The first row of a sheet, filled in."""
        cells = clean_cells(_PICTURE._replace(y=top, h=_CELL_HEIGHT), _PICTURE.x, _CELL_WIDTH)
        layout = self.layout
        for boxes, colour, printed, cell in zip(
            cells, layout.colour_ids, layout.rows[0], row, strict=True
        ):
            draw_card(self.pen, self.style, boxes, layout.colour(colour))
            self.painter.die(boxes.die, colour, printed)
            self.painter.colour_name(boxes.label, colour, _SMALL)
            place = boxes.write._replace(x=boxes.write.x + 0.6)
            if cell == STRUCK:
                self.painter.cross(place.middle(4.4), self.pencil, 0.7)
            elif cell is not OPEN:
                self.pen.text(place, str(cell), 6.8, self.pencil, DISPLAY)
            if is_hit(cell, printed):
                self.painter.cross(boxes.tick.inset(0.85), self.pencil, 0.45)
        return cells

    def _arrow(self, box: Box) -> None:
        x, top, tip = box.centre[0], box.y + 0.4, box.bottom - 0.3
        head = [(x - 1.3, tip - 1.3), (x, tip), (x + 1.3, tip - 1.3)]
        self.pen.lines([[(x, top), (x, tip)], head], self.pencil, 0.55)
