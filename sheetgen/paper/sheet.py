"""Drawing one sheet."""

from functools import partial

from sheetgen.game import Layout, Sheet
from sheetgen.locales import Translator
from sheetgen.paper.dice import draw_cell, draw_die, hatches
from sheetgen.paper.fonts import DISPLAY, TEXT
from sheetgen.paper.geometry import Box, CellBoxes, RowBoxes, geometry
from sheetgen.paper.marks import mark_ids, mark_modules
from sheetgen.paper.options import PrintOptions
from sheetgen.paper.pen import WHITE, Pen
from sheetgen.paper.qr import sheet_modules
from sheetgen.paper.styles import STYLE_INKS

TITLE = "Twenty One"
_BANNER = 12.6
_NAME_SIZE = 5.6


class SheetPainter:
    """Draws the sheets of one layout. What they have in common is stored in the PDF once."""

    def __init__(self, pen: Pen, layout: Layout, options: PrintOptions) -> None:
        self.pen, self.layout, self.options = pen, layout, options
        self.style = STYLE_INKS[options.style]
        self.t = Translator(options.language)
        self.boxes = geometry(len(layout.rows), options.small)
        self.hatches = hatches(layout)
        header, footer = self.boxes.header, self.boxes.footer
        if not options.marks:
            header = header._replace(x=0, w=self.boxes.frame.w)
            footer = footer._replace(x=0, w=self.boxes.frame.w)
        self.footer = footer
        self.banner = header._replace(h=_BANNER)
        self.badge = Box(self.banner.right - 16.4, 1.3, 15.1, _BANNER - 2.6)
        self.name_line = Box(header.x, _BANNER + 1, header.w, header.h - _BANNER - 1)
        self.name_label = pen.fonts.width(self.t("paper.name"), TEXT, 3.6) + 2

    def prepare(self, title: str = "") -> None:
        """Store the common drawings. This comes before the first page."""
        self.pen.define("blank", partial(self._blank, title))
        model = self.boxes.rows[0].cells[0]
        at_origin = CellBoxes(
            *(box._replace(x=box.x - model.card.x, y=box.y - model.card.y) for box in model)
        )
        for colour in self.layout.colour_ids:
            for face in sorted({number for row in self.layout.rows for number in row}):
                self.pen.define((colour, face), partial(self.cell, at_origin, colour, face))

    def draw(self, sheet: Sheet) -> None:
        pen = self.pen
        pen.stamp("blank")
        for boxes, colours, numbers in zip(
            self.boxes.rows, sheet.colours, self.layout.rows, strict=True
        ):
            for cell, colour, number in zip(boxes.cells, colours, numbers, strict=True):
                pen.stamp((colour, number), cell.card.x, cell.card.y)
        pen.text(self.badge.inset(1.4), sheet.id, 9.2, self.style.text, DISPLAY)
        self._who(sheet)
        if self.options.marks:
            for box, mark in zip(self.boxes.marks, mark_ids(sheet.id), strict=True):
                pen.modules(box, mark_modules(mark))
            pen.modules(self.boxes.code, sheet_modules(sheet, self.options.small))

    def die(self, box: Box, colour_id: str, face: int) -> None:
        colour = self.layout.colour(colour_id)
        draw_die(self.pen, self.style, box, colour, face, self.hatches[colour_id])

    def cell(self, boxes: CellBoxes, colour_id: str, face: int) -> None:
        colour = self.layout.colour(colour_id)
        label = self.t.say(colour.name)
        draw_cell(self.pen, self.style, boxes, colour, face, self.hatches[colour_id], label)

    def title(self, banner: Box, below: str = "") -> None:
        """The game's name, beside two tumbling dice that show 2 and 1, over a set's title."""
        pen, style = self.pen, self.style
        pen.box(banner, 3.2, style.panel, style.panel_line, 0.3)
        colours = self.layout.colour_ids
        for x, turn, colour, face in ((6.8, 12, colours[3], 2), (15.4, -10, colours[0], 1)):
            with pen.turned(banner.x + x, banner.centre[1], turn):
                box = Box(-3.7, -3.7, 7.4, 7.4)
                if style.panel:
                    pen.box(box.inset(-0.4), 1.9, WHITE)
                self.die(box, colour, face)
        words = Box(banner.x + 22, banner.y, banner.w - 41, banner.h)
        size = 8.8 if style.panel else 7.4
        if len(pen.wrap(below, 2.7, words.w)) > 2:  # so long a title needs all of the room
            pen.block(words._replace(y=words.y + 1, h=words.h - 2), below, 4.6, style.on_panel)
            return
        if below:
            pen.block(words._replace(y=words.y + 6.4, h=5.7), below, 4.6, style.on_panel)
            words, size = words._replace(y=words.y + 1, h=5), 5.4
        pen.text(words, TITLE, size, style.on_panel, DISPLAY, "left")

    def row(self, boxes: RowBoxes, number: int) -> None:
        """A row's band with its number and its score boxes, but without its cells."""
        pen, style = self.pen, self.style
        pen.box(boxes.band, 3.0, style.band, style.band_line, 0.4 if style.panel else 0.22)
        with pen.clipped(boxes.band, 3.0):
            pen.box(boxes.tab, 0, style.panel)
        shift = 0 if style.panel else 0.7
        pen.text(boxes.tab._replace(x=boxes.tab.x + shift), str(number), 5, style.on_panel, DISPLAY)
        labels = (self.t("paper.sum"), self.t("paper.plus_bonus"), self.t("paper.row_total"))
        for box, label in zip(boxes.scores, labels, strict=True):
            last = box is boxes.scores[-1]
            edge = style.text if last and style.panel else style.line
            pen.box(box, 1.5, WHITE, edge, 0.4 if last else 0.18)
            corner = Box(box.x + 1, box.y + 0.8, box.w - 2, 2.2)
            pen.text(corner, label, 2.7 if self.options.small else 2.4, style.soft, align="left")

    def bonus_table(self, box: Box) -> None:
        pen, style = self.pen, self.style
        pen.box(box, 3.0, style.band, style.band_line, 0.22)
        half, label = box.h / 2, 15.5
        step = (box.w - label - 1.2) / 6
        for y, word in ((box.y, "rules.hits"), (box.y + half - 0.8, "rules.bonus")):
            heading = Box(box.x + 2.2, y, label - 3, half)
            pen.text(heading, self.t(word), 3.5, style.text, align="left")
        for index, points in enumerate(self.layout.bonus):
            x = box.x + label + index * step
            pen.text(Box(x, box.y + 0.5, step, half - 1), f"{index + 1}×", 3.5, style.text)
            chip = Box(x + 0.5, box.y + half - 0.8, step - 1, half - 0.3)
            if style.band:
                pen.box(chip, 1.8, WHITE)
            pen.text(chip, str(points), 4.6, style.text, DISPLAY)

    def _blank(self, title: str) -> None:
        pen, style, footer = self.pen, self.style, self.footer
        self.title(self.banner, title)
        pen.box(self.badge, 2.2, WHITE, style.panel_line, 0.3)
        for number, boxes in enumerate(self.boxes.rows, 1):
            self.row(boxes, number)
        pen.text(self.boxes.hint, self.t("paper.hint"), 3.0, style.soft)
        total = Box(footer.right - 38, footer.y, 38, footer.h)
        self.bonus_table(footer._replace(w=footer.w - total.w - 2))
        pen.box(total, 3.0, style.panel)
        label = Box(total.x + 1.6, total.y, 14.4, total.h)
        pen.text(label, self.t("paper.total"), 4.8, style.on_panel, DISPLAY)
        field = Box(label.right + 1.2, total.y, total.right - label.right - 1.2, total.h)
        if style.panel:
            pen.box(field.inset(0.9), 2.2, WHITE)
        else:
            pen.box(field, 3.0, None, style.text, 0.4)

    def _who(self, sheet: Sheet) -> None:
        """The name line, with the player, the round and the table where they are known."""
        pen, style, line = self.pen, self.style, self.name_line
        if sheet.table is not None:
            where = [self.t("paper.table", number=sheet.table)]
            if sheet.round is not None:
                where.insert(0, self.t("paper.round", number=sheet.round))
            height, size = (7, 4.2) if sheet.round is None else (8.6, 3.5)
            tag = Box(line.right - 21, line.bottom - height, 21, height)
            pen.box(tag, 2.2, style.band, style.band_line, 0.3)
            step = (height - 1.2) / len(where)
            for index, text in enumerate(where):
                box = Box(tag.x + 1.4, tag.y + 0.6 + index * step, tag.w - 2.8, step)
                pen.text(box, text, size, style.text, DISPLAY)
            line = line._replace(w=line.w - 23)
        label = Box(line.x + 0.6, line.bottom - 3.4, self.name_label, 3)
        pen.text(label, self.t("paper.name"), 3.6, style.soft, align="left")
        room = Box(label.right, line.y, line.right - label.right, line.h - 0.6)
        pen.lines([[(room.x, line.bottom), (room.right, line.bottom)]], style.line, 0.22)
        if sheet.player:
            room = room._replace(x=room.x + 1, w=room.w - 1)
            pen.block(room, sheet.player, _NAME_SIZE, style.text, down=1)
