"""Drawing one sheet, and the parts that other pages borrow from it."""

from dataclasses import replace
from functools import partial

from sheetgen.game import CLASSIC, Layout, Sheet
from sheetgen.locales import Translator
from sheetgen.paper.dice import die_look, draw_blank_die, draw_card, draw_marked_card, draw_pips
from sheetgen.paper.fonts import DISPLAY
from sheetgen.paper.geometry import Box, CellBoxes, RowBoxes, clean_geometry, geometry
from sheetgen.paper.marks import mark_ids, mark_modules
from sheetgen.paper.options import PrintOptions
from sheetgen.paper.pen import WHITE, Ink, Pen
from sheetgen.paper.styles import STYLE_INKS

TITLE = "Twenty One"
SMALLEST = 3.5  # the smallest font size. On Letter it is 6 pt on a page of four.
_BANNER = 13.4
_NAME_SIZE = 5.6
_SCORE_WORDS = ("paper.sum", "paper.plus_bonus", "paper.row_total")


class SheetPainter:
    """Draws the sheets of one layout. What they have in common is stored in the PDF once."""

    def __init__(self, pen: Pen, layout: Layout, options: PrintOptions) -> None:
        self.pen, self.layout, self.options = pen, layout, options
        self.style = STYLE_INKS[options.style]
        self.t = Translator(options.language)
        self.looks = {colour.id: die_look(self.style, colour) for colour in layout.colours}
        rows = len(layout.rows)
        self.boxes = geometry(rows, options.small) if options.marks else clean_geometry(rows)
        header = self.boxes.header
        self.banner = header._replace(h=_BANNER)
        self.badge = Box(self.banner.right - _BANNER, 0, _BANNER, _BANNER).inset(1.4)
        self.name_line = Box(header.x, _BANNER + 0.8, header.w, header.h - _BANNER - 0.8)

    @property
    def variant(self) -> str:
        """What a layout is called on paper. It is empty for the classic game, with any dice."""
        layout, t = self.layout, self.t
        if replace(layout, colours=CLASSIC.colours) == CLASSIC:
            return ""
        if layout.name in ("one-reroll", "short"):
            return t(f"web.layouts.{layout.name}")
        if layout.name in (CLASSIC.name, Layout.name) or any(self.pen.fonts.faults(layout.name)):
            return t("paper.house_rules")
        return t("paper.variant", name=layout.name)

    def prepare(self, title: str = "") -> None:
        """Store the common drawings. This comes before the first page."""
        self.pen.define("blank", partial(self._blank, title))
        model = self.boxes.rows[0].cells[0]
        at_origin = CellBoxes(
            *(box._replace(x=box.x - model.card.x, y=box.y - model.card.y) for box in model)
        )
        for colour, look in self.looks.items():
            self.pen.define(("cell", colour), partial(self._cell, at_origin, colour))
            for face in sorted({number for row in self.layout.rows for number in row}):
                draw = partial(draw_pips, self.pen, at_origin.die, face, look.pips)
                self.pen.define((face, look.pips), draw)

    def draw(self, sheet: Sheet) -> None:
        pen = self.pen
        pen.stamp("blank")
        for boxes, colours, numbers in zip(
            self.boxes.rows, sheet.colours, self.layout.rows, strict=True
        ):
            for cell, colour, number in zip(boxes.cells, colours, numbers, strict=True):
                pen.stamp(("cell", colour), (number, self.looks[colour].pips), at=cell.card[:2])
        pen.text(self.badge.inset(1.1), sheet.id, 8, self.style.text, DISPLAY)
        self._who(sheet)
        if self.options.marks:
            from sheetgen.paper.qr import sheet_modules  # its library is slow to import

            for box, mark in zip(self.boxes.marks, mark_ids(sheet.id), strict=True):
                pen.modules(box, mark_modules(mark))
            pen.modules(self.boxes.code, sheet_modules(sheet, self.options.small))

    def die(self, box: Box, colour_id: str, face: int) -> None:
        draw_blank_die(self.pen, box, self.looks[colour_id])
        draw_pips(self.pen, box, face, self.looks[colour_id].pips)

    def colour_name(self, box: Box, colour_id: str, size: float = SMALLEST) -> None:
        self.pen.text(box, self.t.say(self.layout.colour(colour_id).name), size, self.style.text)

    def title(self, banner: Box, below: str = "", right: str = "") -> None:
        """The game's name beside two dice that show 2 and 1, with words below and to its right."""
        pen, style = self.pen, self.style
        if style.panel:
            pen.box(banner, 3.2, style.panel)
        else:
            banner = banner._replace(x=banner.x - 2, w=banner.w + 2)
        colours = self.layout.colour_ids
        for x, turn, colour, face in ((7, 12, colours[3], 2), (15.8, -10, colours[0], 1)):
            with pen.turned(banner.x + x, banner.centre[1], turn):
                box = Box(-3.9, -3.9, 7.8, 7.8)
                pen.box(box.inset(-0.4), 1.9, WHITE)
                self.die(box, colour, face)
        words = Box(banner.x + 22.6, banner.y, banner.w - 37, banner.h)
        if right:
            corner = banner._replace(w=banner.w - 4 * bool(style.panel))
            taken = pen.text(corner, right, 5.4, style.on_panel, DISPLAY, "right")
            words = words._replace(w=corner.right - taken - 3 - words.x)
        size = 9.4 if style.panel else 8.6
        if len(pen.wrap(below, 2.7, words.w)) > 2:  # so long a title needs all of the room
            pen.block(words._replace(y=words.y + 1, h=words.h - 2), below, 4.6, style.on_panel)
            return
        if below:
            pen.block(words._replace(y=words.y + 7, h=5.7), below, 4.4, style.on_panel)
            words, size = words._replace(y=words.y + 1.2, h=5.4), 6.2
        pen.text(words, TITLE, size, style.on_panel, DISPLAY, "left")

    def bonus_table(self, box: Box, size: float = SMALLEST, ticked: bool = False) -> None:
        """The counts of hits over their bonuses. ``ticked`` shows in front how a hit is marked."""
        pen, style = self.pen, self.style
        pen.box(box, 2.4, style.band, style.band_line, 0.18)
        half = box.h / 2 - 0.7
        words = Box(box.x + 1.8, box.y + 0.7, size * 3.7, half)
        if ticked:
            tick = Box(words.x - 0.2, words.y, 3.8, half).middle(3.8)
            pen.box(tick, 1.0, WHITE, style.band_line, 0.18)
            self.cross(tick.inset(1.05), style.text, 0.42)
            words = words._replace(x=tick.right + 1.1)
        for line, word in enumerate(("rules.hits", "rules.bonus")):
            place = words._replace(y=words.y + line * half)
            pen.text(place, self.t(word), size, style.text, align="left")
        step = (box.right - 0.8 - words.right) / len(self.layout.bonus)
        for index, points in enumerate(self.layout.bonus):
            place = words._replace(x=words.right + index * step, w=step)
            pen.text(place, f"{index + 1}×", size, style.text)
            below = place._replace(y=place.bottom).inset(0.6)
            pen.text(below, str(points), size * 1.3, style.text, DISPLAY)

    def cross(self, box: Box, ink: Ink, width: float) -> None:
        falling = [(box.x, box.y), (box.right, box.bottom)]
        self.pen.lines([falling, [(box.right, box.y), (box.x, box.bottom)]], ink, width)

    def _cell(self, boxes: CellBoxes, colour_id: str) -> None:
        """A cell of this colour, without its pips."""
        draw = draw_marked_card if self.options.marks else draw_card
        draw(self.pen, self.style, boxes, self.layout.colour(colour_id))
        draw_blank_die(self.pen, boxes.die, self.looks[colour_id])
        self.colour_name(boxes.label, colour_id)

    def _blank(self, title: str) -> None:
        pen, style, footer = self.pen, self.style, self.boxes.footer
        self.title(self.banner, title or self.variant)
        pen.box(
            self.badge, self.badge.w / 2, style.accent, None if style.accent else style.text, 0.4
        )
        for number, boxes in enumerate(self.boxes.rows, 1):
            self._row(boxes, number)
        if title and self.variant:  # the banner has room for only one of them
            pen.text(self.boxes.hint, self.variant, 3.8, style.text, DISPLAY)
        else:
            pen.text(self.boxes.hint, self.t("paper.hint"), SMALLEST, style.soft)
        field = Box(footer.right - 23.2, footer.y, 23.2, footer.h)
        total = Box(field.x - 20, footer.y, field.w + 20, footer.h)
        self.bonus_table(footer._replace(w=footer.w - total.w - 1.8), ticked=True)
        if style.panel:
            pen.box(total, 2.4, style.panel)
        pen.box(field, 2.4, WHITE, style.text, 0.6 if style.panel else 0.4)
        label = total._replace(x=total.x + 1.5, w=17)
        pen.text(label, self.t("paper.total"), 4.8, style.on_panel, DISPLAY)

    def _row(self, boxes: RowBoxes, number: int) -> None:
        """A row's number and its three scores, without its cells."""
        pen, style = self.pen, self.style
        pen.text(boxes.tab, str(number), 6, style.text, DISPLAY)
        panel = boxes.scores
        pen.box(panel, 2.4, style.band, style.band_line, 0.18)
        step = (panel.h - 0.8) / 3
        for line, word in enumerate(_SCORE_WORDS):
            box = Box(panel.x + 0.8, panel.y + 0.8 + line * step, panel.w - 1.6, step - 0.8)
            if style.band:
                pen.box(box, 1.6, WHITE)
            elif line:
                y = box.y - 0.4
                pen.lines([[(panel.x + 0.1, y), (panel.right - 0.1, y)]], style.line, 0.14)
            # On a sheet with marks the box is narrow, and the figure goes below the word.
            place = Box(box.x + 0.7, box.y, box.w - 1, 4.0 if self.options.marks else box.h)
            pen.text(place, self.t(word), SMALLEST, style.soft, align="left")

    def _who(self, sheet: Sheet) -> None:
        """The name line, with the player, the round and the table where they are known."""
        pen, style, line = self.pen, self.style, self.name_line
        if sheet.table is not None:
            where = [self.t("paper.table", number=sheet.table)]
            if sheet.round is not None:
                where.insert(0, self.t("paper.round", number=sheet.round))
            size = 4.4 if sheet.round is None else SMALLEST
            tag = Box(line.right - 22, line.bottom - 7.8, 22, 8.4)
            pen.box(tag, 2.4, style.band, style.band_line, 0.18)
            step = (tag.h - 1.2) / len(where)
            for index, text in enumerate(where):
                box = Box(tag.x + 1, tag.y + 0.6 + index * step, tag.w - 2, step)
                pen.text(box, text, size, style.text, DISPLAY)
            line = line._replace(w=line.w - 24)
        label = Box(line.x + 0.6, line.bottom - 3.4, line.w, 3)
        left = label.x + pen.text(label, self.t("paper.name"), 3.8, style.soft, align="left") + 1.6
        pen.lines([[(left, line.bottom), (line.right - 0.2, line.bottom)]], style.line, 0.18)
        if sheet.player:
            room = Box(left + 1, line.y, line.right - left - 1, line.h - 0.6)
            pen.block(room, sheet.player, _NAME_SIZE, style.text, down=1)
