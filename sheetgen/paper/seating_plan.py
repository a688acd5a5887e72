"""The pages that say who sits where: a plan of each round for the wall, and a list by name."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from math import ceil
from typing import TypeVar

from sheetgen.files.text import folded
from sheetgen.game import Sheet
from sheetgen.paper.fonts import DISPLAY, TEXT
from sheetgen.paper.geometry import FULL_HEIGHT, WIDTH, Box
from sheetgen.paper.sheet import SMALLEST, SheetPainter
from sheetgen.sets import SheetSet

T = TypeVar("T")

_BANNER = 19.0
_GAP = 3.0
_BODY = Box(0, _BANNER + _GAP, WIDTH, FULL_HEIGHT - _BANNER - _GAP)
_TABLES_A_PAGE = 8
_NAMES_A_PAGE = 36
_ROUNDS_A_PAGE = 6


def seating_pages(painter: SheetPainter, sheet_set: SheetSet) -> list[Callable[[], None]]:
    """A function for each page that draws it: the rounds' plans, then the list by name."""
    draw, pages = _Pages(painter, sheet_set), []
    for number, games in groupby(sheet_set.games.values(), lambda game: game[0].round):
        parts = _even_parts(list(games), _TABLES_A_PAGE)
        heading = painter.t("paper.round", number=number)
        pages += [
            partial(draw.wall_plan, heading, (part, len(parts)), tables, len(parts[0]))
            for part, tables in enumerate(parts, 1)
        ]
    rounds = sorted({sheet.round or 0 for sheet in sheet_set.sheets})
    lists = [
        (names, some_rounds)
        for some_rounds in _even_parts(rounds, _ROUNDS_A_PAGE)
        for names in _even_parts(sorted(sheet_set.players, key=_alphabetical), _NAMES_A_PAGE)
    ]
    by_name = (partial(draw.by_name, (part, len(lists)), *one) for part, one in enumerate(lists, 1))
    return [*pages, *by_name]


def _even_parts(items: Sequence[T], most: int) -> list[Sequence[T]]:
    """The items in as few parts of at most this size as possible, all about equally long."""
    size = ceil(len(items) / ceil(len(items) / most))
    return [items[start : start + size] for start in range(0, len(items), size)]


def _alphabetical(name: str) -> str:
    """A sort key that puts Ö beside O, and 9 before 10."""
    return re.sub("[0-9]+", lambda number: number[0].zfill(9), folded(name))


class _Pages:
    def __init__(self, painter: SheetPainter, sheet_set: SheetSet) -> None:
        self.pen, self.style, self.t = painter.pen, painter.style, painter.t
        self.title = sheet_set.title
        self.sheet_of = {(sheet.name, sheet.round): sheet for sheet in sheet_set.sheets}

    def wall_plan(
        self, heading: str, part: tuple[int, int], tables: Sequence[Sequence[Sheet]], places: int
    ) -> None:
        """A card for each table, with the names as large as the page allows."""
        self._banner(heading, 13, self.title or self.t("paper.seating"), part)
        across = 1 if places <= 3 else 2
        down = ceil(places / across)
        width, height = (_BODY.w + _GAP) / across - _GAP, (_BODY.h + _GAP) / down - _GAP
        head = min(14, height * 0.2)
        step = min(22, (height - head - 3) / max(map(len, tables)))
        room = width - 12
        widest = max(self.pen.fonts.width(s.name, TEXT, 1) for table in tables for s in table)
        size = min(step * 0.8, max(room / widest, room / 7.8))  # only long names get smaller
        for index, sheets in enumerate(tables):
            line, column = divmod(index, across)
            card = Box(column * (width + _GAP), _BODY.y + line * (height + _GAP), width, height)
            self._table_head(card, head, sheets[0].table)
            for chair, sheet in enumerate(sheets):
                name = Box(card.x + 3, card.y + head + 1.5 + chair * step, room, step)
                self._name(name, sheet.name, size)
                letter = Box(name.right + 0.4, name.y, 7.4, step)
                self.pen.text(letter, sheet.id, 3.6, self.style.soft, DISPLAY, "right")

    def by_name(self, part: tuple[int, int], names: Sequence[str], rounds: Sequence[int]) -> None:
        """A line for each player, with their table in each round."""
        pen, style, t = self.pen, self.style, self.t
        self._banner(t("paper.by_name"), 9, self.title, part)
        width = min(22, 90 / len(rounds))
        left = WIDTH - width * len(rounds)
        step = min(9.5, (_BODY.h - 12) / len(names))
        size = min(5, step * 0.74)
        for column, number in enumerate(rounds):
            heading = Box(left + column * width, _BODY.y, width, 6).inset(0.5)
            pen.text(heading, t("paper.round", number=number), 4.2, style.text, DISPLAY)
        for line, name in enumerate(names):
            row = Box(0, _BODY.y + 6.5 + line * step, WIDTH, step)
            if not style.band:
                pen.lines([[(0.2, row.y), (WIDTH - 0.2, row.y)]], style.line, 0.12)
            elif line % 2 == 0:
                pen.box(row, 1.5, style.band)
            self._name(row._replace(x=2, w=left - 3), name, size)
            for column, number in enumerate(rounds):
                if sheet := self.sheet_of.get((name, number)):
                    table = row._replace(x=left + column * width, w=width)
                    pen.text(table, str(sheet.table), size * 1.1, style.text, DISPLAY)
        key = Box(0, _BODY.y + 8 + len(names) * step, WIDTH, 4)
        pen.text(key, t("paper.by_name_key"), SMALLEST, style.soft)

    def _banner(self, heading: str, size: float, title: str, part: tuple[int, int]) -> None:
        pen, style = self.pen, self.style
        pen.box(Box(0, 0, WIDTH, _BANNER), 3.2, style.panel, style.panel_line, 0.18)
        left = 11 + pen.text(Box(5, 0, 72, _BANNER), heading, size, style.on_panel, DISPLAY, "left")
        room = Box(left, 1.5, WIDTH - 5 - left, _BANNER - 3)
        if part[1] > 1:
            room = room._replace(h=room.h - 4)
            words = self.t("paper.part", number=part[0], count=part[1])
            foot = room._replace(y=room.bottom, h=4)
            pen.text(foot, words, 3.6, style.on_panel, align="right")
        pen.block(room, title, 8, style.on_panel, align="right")

    def _table_head(self, card: Box, height: float, number: int | None) -> None:
        pen, style, head = self.pen, self.style, card._replace(h=height)
        with pen.clipped(card, 3.2):
            pen.box(head, 0, style.band)
        edge = style.text if style.panel else style.line
        if not style.band:
            pen.lines([[(head.x + 0.3, head.bottom), (head.right - 0.3, head.bottom)]], edge, 0.2)
        pen.box(card, 3.2, None, edge, 0.25)
        words = self.t("paper.table", number=number)
        box = head._replace(x=head.x + 3, w=head.w - 6)
        pen.text(box, words, height * 0.72, style.text, DISPLAY, "left")

    def _name(self, room: Box, name: str, size: float) -> None:
        """Draw a name on one line, or wrapped if its letters can be larger that way."""
        if room.w / self.pen.fonts.width(name, TEXT, 1) >= min(size, room.h / 2.3):
            self.pen.text(room, name, size, self.style.text, align="left")
        else:
            self.pen.block(room, name, min(size, room.h / 2.3), self.style.text)
