"""From a file's bytes to the sheets that it shows."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import cv2
import numpy as np

from sheetgen.errors import BadInput
from sheetgen.game import COLUMNS, OPEN, Cell, Layout, Sheet
from sheetgen.game.rows import Slip
from sheetgen.locales import Message, msg
from sheetgen.scan import portraits
from sheetgen.scan.blank import doubtfully_open, is_blank_page
from sheetgen.scan.evidence import VALUES
from sheetgen.scan.flatten import flatten
from sheetgen.scan.judge import THRESHOLD, BestGuess, judge
from sheetgen.scan.locate import Found, locate
from sheetgen.scan.network import classify
from sheetgen.scan.pictures import pages
from sheetgen.scan.views import Array, cells_of, views_of
from sheetgen.tally.scorecard import Scorecard

_PLAINLY_WRITTEN = 0.95  # confidence at which writing counts though its cell's print was not found


@dataclass(frozen=True)
class Doubt:
    """A cell to ask about. Its row and column count from 0.

    ``odds`` has a probability for each of ``VALUES``, and a last one for a cell that was written
    over. It is empty if the cell is hidden. ``clear`` says that the ink plainly ``shows`` one
    value, so that the doubt comes from elsewhere, such as a rule that the value breaks.
    """

    row: int
    column: int
    odds: tuple[float, ...] = ()
    shows: Cell = OPEN
    clear: bool = False

    @property
    def place(self) -> tuple[int, int]:
        return self.row, self.column


@dataclass(frozen=True)
class Reading:
    """One sheet of a photo. As it is read, its cells are the best guess that breaks no rule.

    With ``own_colours``, the code does not tell the sheet's colours and its colour ids are only
    stand-ins, so a cell is to be named by its position.
    """

    sheet: Sheet
    unsure: tuple[Doubt, ...]
    own_colours: bool
    confidence: tuple[tuple[float, ...], ...]
    picture: bytes = b""  # a JPEG of all cells, straightened
    warnings: tuple[Message, ...] = ()
    counted: frozenset[Slip] = frozenset()

    @property
    def card(self) -> Scorecard:
        doubts = tuple(doubt.place for doubt in self.unsure)
        return Scorecard(self.sheet.layout, self.sheet.cells, doubts=doubts, counted=self.counted)

    def with_card(self, card: Scorecard) -> "Reading":
        """The reading after these edits of its card."""
        unsure = tuple(doubt for doubt in self.unsure if doubt.place in card.doubts)
        sheet = replace(self.sheet, cells=card.cells)
        return replace(self, sheet=sheet, unsure=unsure, counted=card.counted)

    def answered(self, answers: Mapping[tuple[int, int], Cell]) -> "Reading":
        """The reading with these cells settled. The answers are not checked here."""
        card = self.card
        for place, cell in answers.items():
            card = card.fill(place, cell)
        return self.with_card(card)

    def in_colours_of(self, layout: Layout) -> "Reading":
        """The reading with this layout's colours for its stand-ins, if the numbers agree."""
        own = self.sheet.layout
        if not self.own_colours or own.scoring != layout.scoring:
            return self
        real = dict(zip(own.colour_ids, layout.colour_ids, strict=True))
        colours = tuple(tuple(real[colour] for colour in row) for row in self.sheet.colours)
        sheet = replace(self.sheet, layout=layout, colours=colours)
        return replace(self, sheet=sheet, own_colours=False)

    def as_it_stands(self) -> "Reading":
        """The reading with what is plainly written, where that breaks a rule, for the guesses."""
        guess = self.sheet.cells
        clear = [d for d in self.unsure if d.clear and d.shows != guess[d.row][d.column]]
        stands = self.answered({doubt.place: doubt.shows for doubt in clear})
        return stands if stands.card.slips else self

    def with_slips_counted(self) -> "Reading":
        stands = self.as_it_stands()
        return stands.with_card(stands.card.count())


@dataclass(frozen=True)
class BlankPage:
    number: int


def read_photo(data: bytes) -> list[Reading]:
    """Every sheet in a photo or a scan. Safe to call from several threads.

    Raises ``BadInput``, which says how to retake the photo, unless all of it can be read.
    """
    readings = []
    for outcome in every_page(data):
        if isinstance(outcome, BadInput):
            raise outcome
        if isinstance(outcome, Reading):
            readings.append(outcome)
    if not readings:
        raise BadInput(msg("scan.no_sheet"))
    return readings


def every_page(data: bytes) -> Iterator[Reading | BadInput | BlankPage]:
    """What each page comes to: its sheets, why it cannot be read, or that it is blank."""
    found = pages(data)
    for number, page in enumerate(found, 1):
        try:
            picture = page()
            yield from [BlankPage(number)] if is_blank_page(picture) else _read_picture(picture)
        except BadInput as error:
            on_page = (msg("scan.on_page", page=number, fault=fault) for fault in error.faults)
            yield BadInput(*on_page) if len(found) > 1 else error


def _read_picture(picture: Array) -> list[Reading]:
    try:
        sheets, more = locate(picture)
    except BadInput as error:
        picture = cv2.flip(picture, 1)  # as a front camera may save it
        try:
            sheets, more = locate(picture)
        except BadInput:
            raise error from None
    warnings = (msg("scan.part_of_another"),) if more else ()
    readings = (replace(_read_sheet(picture, sheet), warnings=warnings) for sheet in sheets)
    return sorted(readings, key=lambda reading: (len(reading.sheet.id), reading.sheet.id))


def _read_sheet(picture: Array, found: Found) -> Reading:
    flat = flatten(picture, found)
    cells = cells_of(found.boxes)
    writing, heads, clear = views_of(flat.image, cells)
    if clear.mean() < 0.5:
        raise BadInput(msg("scan.dark"))
    (first, shapes), (second, _) = classify("writing", writing), classify("second", writing)
    layout, (ticks, _) = found.code.sheet.layout, classify("head", heads)
    verdict = judge(layout, (first + second) / 2, ticks, shapes)
    read_open = np.array([cell is OPEN for row in verdict.cells for cell in row])
    read_open |= verdict.clear.ravel() == VALUES.index(OPEN)
    in_place = flat.visible | (~read_open & (verdict.confidence.ravel() > _PLAINLY_WRITTEN))
    seen = (in_place & clear & ~doubtfully_open(flat.image, cells, read_open)).reshape(-1, COLUMNS)
    confidence = verdict.confidence * seen
    unsure = tuple(
        _doubt(row, column, verdict) if seen[row, column] else Doubt(row, column)
        for row, column in np.argwhere(confidence < THRESHOLD).tolist()
    )
    sheet = replace(found.code.sheet, cells=verdict.cells)
    sureness = tuple(map(tuple, confidence.tolist()))
    shown = portraits.all_cells(flat.image, cells)
    return Reading(sheet, unsure, found.code.own_colours, sureness, shown)


def _doubt(row: int, column: int, verdict: BestGuess) -> Doubt:
    odds, value = tuple(verdict.odds[row, column].tolist()), int(verdict.clear[row, column])
    return Doubt(row, column, odds, VALUES[value], clear=value >= 0)
