"""Simulated photos of filled-in sheets, for the tests of the reader and of the web tally."""

import io
from dataclasses import replace

import cv2
import numpy as np
from PIL import Image

from sheetgen.game import CLASSIC
from sheetgen.paper.options import PrintOptions
from sheetgen.sets import arrange
from sheetgen.tally.notation import format_row, parse_row
from tools.training.camera import Shot, photograph
from tools.training.hand import Hand
from tools.training.paper import printed

# 42 + (11 + 6) + (15 + 3) + (9 + 1) + (8 + 3)
ROWS = ("654321", "x523x1", "44232x", "2133xx", "x5.3..")
TOTAL = 98


def filled(rows=ROWS, letter="A", player=None, layout=CLASSIC):
    """A sheet of the standard set with these typed rows."""
    sheet = next(sheet for sheet in arrange(layout, 26).sheets if sheet.id == letter)
    cells = tuple(parse_row(numbers, row) for numbers, row in zip(layout.rows, rows, strict=False))
    return replace(sheet, player=player, cells=cells)


def written(sheets, doubtful=(), hand=None, seed=0, overwritten=(), **print_options):
    """The sheets on one uncut page, written by hand: a ``Paper`` for each."""
    rng, hand = np.random.default_rng(seed), hand or Hand()
    papers = printed(sheets, PrintOptions(**print_options), 8)
    for paper, sheet in zip(papers, sheets, strict=True):
        hand.fill(paper, sheet, rng, overwritten)
        for row, column in doubtful:  # a second digit on top of the first
            box = paper.boxes.rows[row].cells[column].write
            for digit in {3, 4, 5} - {sheet.cells[row][column]}:
                hand.digit(paper, box, digit, rng)
    return papers


def snap(paper, seed=0, **shot):
    return photograph(paper, Shot(**shot), np.random.default_rng(seed))


def photo_of(sheet=None, doubtful=(), **print_options):
    """A JPEG of one sheet. The cells in ``doubtful``, as (row, column) from 0, are overwritten."""
    return snap(written([sheet or filled()], doubtful, **print_options)[0].cut_out(6))


def rows_of(reading):
    return tuple(format_row(row, "") for row in reading.sheet.cells)


def image_of(photo):
    return Image.open(io.BytesIO(photo))


def as_file(pixels, kind, mode=None):
    file, image = io.BytesIO(), Image.fromarray(pixels)
    (image.convert(mode) if mode else image).save(file, kind)
    return file.getvalue()


def document_of(images, kind, **options):
    """A PDF or a TIFF with a page for each image."""
    file = io.BytesIO()
    images[0].save(file, kind, save_all=True, append_images=images[1:], **options)
    return file.getvalue()


def back_of(front):
    """As a feeder scans it: grey, with the front shining through, specks, holes and a dark edge."""
    rng = np.random.default_rng(0)
    back = 238 - 0.15 * (255 - front[:, ::-1]) + rng.normal(0, 3, front.shape)
    back[:, :12] = 30
    for y, x in rng.integers(50, 1000, (30, 2)):
        back[y : y + 3, x : x + 3] = 60
    for y in (500, 1000):
        cv2.circle(back, (70, y), 24, (20, 20, 20), -1)
    return back.clip(0, 255).astype(np.uint8)
