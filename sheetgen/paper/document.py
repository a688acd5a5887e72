"""A whole PDF of sheets."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import groupby, islice
from typing import Any

from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

from sheetgen.errors import BadInput, refuse
from sheetgen.game import Layout, Sheet
from sheetgen.locales import Translator, msg
from sheetgen.paper.fonts import TEXT, Fonts
from sheetgen.paper.geometry import Geometry
from sheetgen.paper.options import MAX_PRINTED, PrintOptions
from sheetgen.paper.order import PrintOrder
from sheetgen.paper.pages import PagePlan, Slot, pad_pages, page_for
from sheetgen.paper.pen import Pen
from sheetgen.paper.rule_card import RuleCard
from sheetgen.paper.seating_plan import seating_pages
from sheetgen.paper.sheet import TITLE, SheetPainter
from sheetgen.sets import SheetSet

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
        sheet = self.sheet
        seat = {"player": sheet.player, "round": sheet.round, "table": sheet.table}
        return {"id": sheet.id, "page": self.page, "frame": frame, "cells": cells, **seat}


@dataclass(frozen=True)
class Document:
    pdf: bytes
    pages: int
    placed: tuple[Placed, ...]
    sheet_set: SheetSet
    marks: bool

    @property
    def sheet_count(self) -> int:
        return len(self.placed)


def is_our_pdf(data: bytes) -> bool:
    """Whether we wrote this PDF and no other program has saved it since."""
    ours = f"/Creator ({_CREATOR})".encode() in data and b"ReportLab" in data[:100]
    return ours and data.count(b"%%EOF") == 1


def render(sheets: Sequence[Sheet], options: PrintOptions) -> Document:
    """Print these sheets, which are of one layout, with no seating plans."""
    sheet_set = SheetSet(sheets[0].layout, 0, tuple(sheets))
    return render_order(PrintOrder(options, reprint=sheet_set), with_plans=False)


def render_order(
    order: PrintOrder,
    progress: Callable[[int, int], None] = lambda done, total: None,
    first_page: bool = False,
    with_plans: bool = True,
) -> Document:
    """The seating plans of a whole set with rounds, then the sheets, then the rule cards.

    With ``first_page``, the PDF holds just the first page of sheets. All else is as without it.
    """
    options, sheet_set = order.options, order.sheet_set()
    if options.marks is None:
        options = replace(options, marks=sheet_set.has_marks)
    sheets = order.chosen(sheet_set)
    cards = len({sheet.table for sheet in sheets}) if options.rules else 0
    if not 1 <= (total := len(sheets) * options.copies) <= MAX_PRINTED:
        raise BadInput(msg("paper.too_many", count=total, most=MAX_PRINTED))
    seated = with_plans and bool(sheet_set.rounds) and sheets == sheet_set.sheets
    if seated:
        sheets = tuple(sheet for game in sheet_set.games.values() for sheet in game)
    words = [sheet_set.title, *(sheet.player or "" for sheet in sheets)]
    with open_painter(sheet_set.layout, options, words) as painter:
        painter.prepare(sheet_set.title)
        if cards and not first_page:
            painter.pen.define("card", RuleCard(painter).draw)
        plans = seating_pages(painter, sheet_set) if seated else []
        plan = page_for(options.paper, options.per_page, painter.boxes.frame.h)
        pages = [
            [
                Placed(sheet, number, slot, painter.boxes)
                for sheet, slot in zip(page, plan.slots, strict=False)
            ]
            for number, page in enumerate(_paged(sheets, options, seated), len(plans) + 1)
        ]
        for draw in [] if first_page else plans:
            _whole_page(painter, draw)
        for number, page in enumerate(pages[:1] if first_page else pages, 1):
            _page_of_sheets(painter, plan, page)
            progress(total * number // len(pages), total)
        for _ in range(0 if first_page else cards):
            _whole_page(painter, lambda: painter.pen.stamp("card"))
        pdf = painter.pen.canvas.getpdfdata()  # type: ignore[no-untyped-call]
    placed = tuple(one for page in pages for one in page)
    return Document(pdf, placed[-1].page + cards, placed, sheet_set, bool(options.marks))


def render_card(layout: Layout, options: PrintOptions) -> bytes:
    """The rule card alone."""
    with open_painter(layout, options) as painter:
        _whole_page(painter, RuleCard(painter).draw)
        return bytes(painter.pen.canvas.getpdfdata())  # type: ignore[no-untyped-call]


@contextmanager
def open_painter(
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
    """Lock reportlab for this thread, and turn off ASCII85, which is slow and enlarges the file."""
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
    canvas.setViewerPreference("Duplex", "Simplex")  # or two players would share a piece of paper
    return canvas


def _paged(sheets: Sequence[Sheet], options: PrintOptions, seated: bool) -> Iterator[list[Sheet]]:
    """The sheets of each page. A single copy keeps its order, with each round on new pages."""
    if options.copies > 1:
        yield from pad_pages(sheets, options.copies, options.per_page)
        return
    for _, together in groupby(sheets, lambda sheet: seated and sheet.round):
        while page := list(islice(together, options.per_page)):
            yield page


def _page_of_sheets(painter: SheetPainter, plan: PagePlan, page: Sequence[Placed]) -> None:
    canvas = painter.pen.canvas
    canvas.setPageSize(plan.size)
    for placed in page:
        with painter.pen.in_slot(placed.slot):
            painter.draw(placed.sheet)
    if plan.cuts:
        canvas.setStrokeColorRGB(*painter.style.line)
        canvas.setLineWidth(0.35)
        canvas.setDash(3, 4)
        canvas.lines(list(plan.cuts))
    canvas.showPage()


def _whole_page(painter: SheetPainter, draw: Callable[[], None]) -> None:
    """An upright page, drawn in the units of one large sheet."""
    plan = page_for(painter.options.paper, 1)
    painter.pen.canvas.setPageSize(plan.size)
    with painter.pen.in_slot(plan.slots[0]):
        draw()
    painter.pen.canvas.showPage()
