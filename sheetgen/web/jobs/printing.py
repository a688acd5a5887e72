"""From the print form to a PDF, its manifest and its picture."""

import io
from dataclasses import dataclass, replace
from typing import NamedTuple

from sheetgen.errors import BadInput, needs_extra, placed, refuse
from sheetgen.files.class_list import ClassList
from sheetgen.files.layouts import parse_document, parse_layout
from sheetgen.files.manifest import dump_manifest, manifest_from
from sheetgen.files.names import tell_apart
from sheetgen.files.text import decode
from sheetgen.game import Layout, Sheet
from sheetgen.locales import msg
from sheetgen.paper.options import PrintOptions
from sheetgen.paper.order import PrintOrder
from sheetgen.sets import SheetSet
from sheetgen.web.limits import MAX_PRINTED

_PREVIEW_PIXELS = 900


class Upload(NamedTuple):
    name: str
    data: bytes


@dataclass(frozen=True)
class PrintForm:
    """The print form. A class list comes before the typed names; other files replace choices."""

    options: PrintOptions
    layout: Layout
    players: int | None = None
    names: tuple[str, ...] = ()
    tables: int | None = None
    seed: int = 0
    only: str = ""
    class_list: Upload | None = None
    layout_file: Upload | None = None
    manifest: Upload | None = None


class Preview(NamedTuple):
    png: bytes
    sheets: int
    pages: int


def pdf(order: PrintForm) -> bytes:
    from sheetgen.paper.document import render

    return render(_sheets(order), order.options).pdf


def manifest(order: PrintForm) -> bytes:
    return dump_manifest(_set(order))


def preview(order: PrintForm) -> Preview:
    """The first page, and every refusal that the whole job would meet."""
    with needs_extra("web"):
        import pypdfium2

    from sheetgen.paper.document import render
    from sheetgen.paper.fonts import Fonts

    options, sheets = order.options, _sheets(order)
    fonts = Fonts(options.font)
    refuse(fault for sheet in sheets for fault in fonts.faults(sheet.player or ""))
    printed = sheets * options.copies
    first = render(printed[: options.per_page], replace(options, copies=1, rules=False))
    page = pypdfium2.PdfDocument(first.pdf)[0]
    picture, png = page.render(_PREVIEW_PIXELS / max(page.get_size())).to_pil(), io.BytesIO()
    picture.quantize(48, method=2).save(png, "png")
    pages = -(-len(printed) // options.per_page) + options.rules
    return Preview(png.getvalue(), len(printed), pages)


def _sheets(order: PrintForm) -> tuple[Sheet, ...]:
    sheets = PrintOrder(only=[order.only]).chosen(_set(order))
    if not 1 <= (total := len(sheets) * order.options.copies) <= MAX_PRINTED:
        raise BadInput(msg("paper.too_many", count=total, most=MAX_PRINTED))
    return sheets


def _set(order: PrintForm) -> SheetSet:
    layout, names = order.layout, list(order.names)
    if file := order.manifest:
        with placed(file=file.name):
            return manifest_from(parse_document(decode(file.data)))
    if file := order.layout_file:
        with placed(file=file.name):
            layout = parse_layout(file.data)
    if file := order.class_list:
        with placed(file=file.name):
            names = tell_apart([*ClassList(file.data).names().names, *names])
    return PrintOrder(
        order.options, order.players, names, order.tables, layout, order.seed
    ).sheet_set()
