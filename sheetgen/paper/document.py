"""A whole PDF of sheets."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

from sheetgen.errors import BadInput, refuse
from sheetgen.game import Layout, Sheet
from sheetgen.locales import Translator, msg
from sheetgen.paper.fonts import TEXT, Fonts
from sheetgen.paper.geometry import Geometry
from sheetgen.paper.options import MAX_PRINTED, PrintOptions
from sheetgen.paper.pages import PagePlan, Slot, page_for
from sheetgen.paper.pen import Pen
from sheetgen.paper.rule_card import RuleCard
from sheetgen.paper.sheet import TITLE, SheetPainter

_CREATOR = "sheetgen"
_ONE_AT_A_TIME = threading.Lock()  # reportlab's settings and font files are shared


@dataclass(frozen=True)
class Placed:
    """Where one printed sheet lies. Pages count from 1."""

    sheet: Sheet
    page: int
    slot: Slot
    boxes: Geometry

    def as_dict(self) -> dict[str, Any]:
        """One entry of ``generate --json``."""
        on_page = self.slot.on_page
        cells = [
            {"die": on_page(cell.die), "write": on_page(cell.write), "tick": on_page(cell.tick)}
            for row in self.boxes.rows
            for cell in row.cells
        ]
        frame = on_page(self.boxes.frame)
        return {"id": self.sheet.id, "page": self.page, "frame": frame, "cells": cells}


@dataclass(frozen=True)
class Document:
    pdf: bytes
    pages: int
    placed: tuple[Placed, ...]


def is_our_pdf(data: bytes) -> bool:
    """Whether we wrote this PDF and no other program has saved it since."""
    ours = f"/Creator ({_CREATOR})".encode() in data and b"ReportLab" in data[:100]
    return ours and data.count(b"%%EOF") == 1


def render(
    sheets: Sequence[Sheet],
    options: PrintOptions,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Document:
    """Print sheets of one layout. Copies come as whole sets, and the rule card last."""
    if not 1 <= (total := len(sheets) * options.copies) <= MAX_PRINTED:
        raise BadInput(msg("paper.too_many", count=total, most=MAX_PRINTED))
    names = [sheet.player for sheet in sheets if sheet.player]
    with _painter(sheets[0].layout, options, names) as painter:
        canvas = painter.pen.canvas
        painter.prepare()
        page = page_for(options.paper, options.per_page, painter.boxes.frame.h)
        canvas.setPageSize(page.size)
        placed: list[Placed] = []
        for index, sheet in enumerate([*sheets] * options.copies):
            number, place = divmod(index, options.per_page)
            with painter.pen.in_slot(page.slots[place]):
                painter.draw(sheet)
            placed.append(Placed(sheet, number + 1, page.slots[place], painter.boxes))
            if place == options.per_page - 1 or index == total - 1:
                _cut_marks(canvas, page, painter)
                canvas.showPage()
            progress(index + 1, total)
        if options.rules:
            _rule_card(canvas, painter)
        pdf = canvas.getpdfdata()  # type: ignore[no-untyped-call]
        return Document(pdf, placed[-1].page + options.rules, tuple(placed))


def render_card(layout: Layout, options: PrintOptions) -> bytes:
    """The rule card alone."""
    with _painter(layout, options) as painter:
        _rule_card(painter.pen.canvas, painter)
        return bytes(painter.pen.canvas.getpdfdata())  # type: ignore[no-untyped-call]


@contextmanager
def _painter(
    layout: Layout, options: PrintOptions, words: Sequence[str] = ()
) -> Iterator[SheetPainter]:
    """A painter on a new canvas, whose fonts can print the colours' names and these words."""
    with _reportlab():
        fonts, t = Fonts(options.font), Translator(options.language)
        colours = [t.say(colour.name) for colour in layout.colours]
        refuse(fault for word in dict.fromkeys([*colours, *words]) for fault in fonts.faults(word))
        yield SheetPainter(Pen(_canvas(options.language), fonts), layout, options)


@contextmanager
def _reportlab() -> Iterator[None]:
    """Our turn with reportlab, without ASCII85: it makes streams larger, and slowly."""
    with _ONE_AT_A_TIME:
        before, rl_config.useA85 = rl_config.useA85, 0
        try:
            yield
        finally:
            rl_config.useA85 = before


def _canvas(language: str) -> Canvas:
    # Without a first font of ours, the file would refer to Helvetica and not embed it.
    canvas = Canvas("", invariant=True, initialFontName=TEXT, lang=language)  # type: ignore[arg-type]
    canvas.setTitle(TITLE)
    canvas.setCreator(_CREATOR)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setViewerPreference("PrintScaling", "None")
    return canvas


def _cut_marks(canvas: Canvas, page: PagePlan, painter: SheetPainter) -> None:
    if page.cuts:
        canvas.setStrokeColorRGB(*painter.style.line)
        canvas.setLineWidth(0.35)
        canvas.setDash(3, 4)
        canvas.lines(list(page.cuts))


def _rule_card(canvas: Canvas, painter: SheetPainter) -> None:
    page = page_for(painter.options.paper, 1)
    canvas.setPageSize(page.size)
    with painter.pen.in_slot(page.slots[0]):
        RuleCard(painter).draw()
    canvas.showPage()
