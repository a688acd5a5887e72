"""The slow parts of the print form: its files, its PDF and its picture."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import NamedTuple

from sheetgen.errors import BadInput, needs_extra, placed
from sheetgen.files.layouts import parse_layout
from sheetgen.files.manifest import parse_manifest
from sheetgen.files.names import NameList, tell_apart
from sheetgen.files.spreadsheet import FileLine
from sheetgen.locales import Message, msg
from sheetgen.paper.order import PrintOrder
from sheetgen.web.limits import MAX_PRINTED

_PREVIEW_PIXELS = 900


class Upload(NamedTuple):
    name: str
    data: bytes


class Reading(NamedTuple):
    """What a class list gave, and what is needed to pick other columns."""

    listed: NameList
    first_lines: Sequence[FileLine]
    columns: Sequence[int]
    faults: Sequence[Message] = ()


class Preview(NamedTuple):
    png: bytes
    sheets: int
    pages: int
    notes: Sequence[Message]
    marks: bool


def reading(file: Upload, columns: Sequence[str]) -> Reading:
    from sheetgen.files.class_list import ClassList

    with placed(file=file.name):
        found = ClassList(file.data)
    try:
        return Reading(found.names(columns), found.first_lines(), found.columns(columns))
    except BadInput as error:
        return Reading(NameList(), found.first_lines(), (), error.faults)


def with_files(order: PrintOrder, files: Mapping[str, Upload]) -> PrintOrder:
    """The order with the uploaded files. A manifest or layout file overrides the form's choices.

    The names of a class list come before the typed ones.
    """
    from sheetgen.files.class_list import ClassList

    if file := files.get("manifest"):
        with placed(file=file.name):
            return replace(order, reprint=parse_manifest(file.data))
    if file := files.get("layout_file"):
        with placed(file=file.name):
            order = replace(order, layout=parse_layout(file.data, PurePath(file.name).stem))
    if file := files.get("class_list"):
        with placed(file=file.name):
            listed = ClassList(file.data).names()
        names = tell_apart([*listed.names, *order.names])
        order = replace(order, names=names, first_tables=listed.tables, class_list=True)
    return order


def pdf(order: PrintOrder) -> bytes:
    from sheetgen.paper.document import render_order

    return render_order(_within_limit(order)).pdf


def preview(order: PrintOrder, with_picture: bool) -> Preview:
    """The first page and the PDF's figures. It raises whatever making the whole PDF would."""
    from sheetgen.paper.document import render_order

    first = render_order(_within_limit(order), first_page=True)
    notes = [*order.notes, *([first.sheet_set.seating] if first.sheet_set.rounds else [])]
    png = _picture(first.pdf) if with_picture else b""
    return Preview(png, first.sheet_count, first.pages, notes, first.marks)


def _picture(pdf: bytes) -> bytes:
    with needs_extra("web"):
        import pypdfium2

    page = pypdfium2.PdfDocument(pdf)[0]
    picture, png = page.render(_PREVIEW_PIXELS / max(page.get_size())).to_pil(), io.BytesIO()
    picture.quantize(96, method=2).save(png, "png")
    return png.getvalue()


def _within_limit(order: PrintOrder) -> PrintOrder:
    sheet_set = order.sheet_set()
    if not 1 <= (total := len(order.chosen(sheet_set)) * order.options.copies) <= MAX_PRINTED:
        raise BadInput(msg("paper.too_many", count=total, most=MAX_PRINTED))
    return replace(order, reprint=sheet_set)
