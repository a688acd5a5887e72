"""The print form, its picture and its PDF."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from urllib.parse import quote

from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from sheetgen.errors import BadInput
from sheetgen.files.names import split_names
from sheetgen.files.text import excerpt
from sheetgen.locales import msg
from sheetgen.paper.options import PAPERS, PER_PAGE, STYLES, PrintOptions, default_paper
from sheetgen.sets import MAX_SHEETS
from sheetgen.table.fields import Fields
from sheetgen.web import render, responses
from sheetgen.web.jobs import printing as job
from sheetgen.web.jobs.printing import PrintForm, Upload
from sheetgen.web.visitor import Visitor, visitor

_FILES = ("class_list", "layout_file", "manifest")

# The faults whose advice is a flag of ``generate``, and what the form says in their place.
_FORM_WORDS = {
    "sets.too_many": "web.no.many_sheets",
    "sets.tables": "web.no.seating",
    "sets.more_names": "web.no.more_names",
    "sets.no_such_sheet": "web.no.such_sheet",
    "paper.missing_glyph": "web.no.glyph",
    "paper.own_font_lacks": "web.no.glyph",
}


async def form(request: Request) -> Response:
    defaults = PrintOptions(default_paper())
    return render.page(
        request,
        "print",
        defaults=defaults,
        MAX_SHEETS=MAX_SHEETS,
        PAPERS=PAPERS,
        PER_PAGE=PER_PAGE,
        STYLES=STYLES,
    )


async def printout(request: Request) -> Response:
    order, fields = await _ordered(request)
    site = visitor(request).site
    with _in_the_forms_words():
        if fields.text("want") == "manifest":
            return responses.download("sheets.yaml", await site.printer(job.manifest, order))
        return responses.download("sheets.pdf", await site.printer(job.pdf, order))


async def preview(request: Request) -> Response:
    who, (order, _) = visitor(request), await _ordered(request)
    if who.site.previewer is None:
        raise HTTPException(404)
    with _in_the_forms_words():
        picture = await who.site.previewer(job.preview, order)
    caption = who.t(
        "web.print.caption",
        sheets=msg("cli.generate.sheets", count=picture.sheets),
        pages=msg("cli.generate.pages", count=picture.pages, paper=order.options.paper.title()),
    )
    return Response(picture.png, headers={"x-caption": quote(caption)}, media_type="image/png")


@contextmanager
def _in_the_forms_words() -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        faults = (replace(f, key=_FORM_WORDS.get(f.key, f.key)) for f in error.faults)
        raise BadInput(*faults) from None


async def _ordered(request: Request) -> tuple[PrintForm, Fields]:
    async with request.form(max_files=len(_FILES)) as values:
        fields = Fields(values.multi_items())
        files = [await _uploaded(values.get(name)) for name in _FILES]
    who = visitor(request)
    layouts = who.site.layouts
    order = PrintForm(
        _options(who, fields),
        layouts[fields.choice("layout", layouts)]
        if "layout" in fields
        else who.site.default_layout,
        _number(fields, "players"),
        tuple(split_names(fields.text("names"))),
        _number(fields, "tables"),
        _number(fields, "seed") or 0,
        fields.text("only"),
        *files,
    )
    return order, fields


def _options(who: Visitor, fields: Fields) -> PrintOptions:
    """What the form leaves out is as in ``generate``."""
    per_page, copies = _number(fields, "per_page"), _number(fields, "copies")
    return PrintOptions(
        paper=excerpt(fields.text("paper")) or default_paper(),
        per_page=PrintOptions.per_page if per_page is None else per_page,
        style=excerpt(fields.text("style")) or PrintOptions.style,
        language=excerpt(fields.text("language")) or who.t.language,
        copies=PrintOptions.copies if copies is None else copies,
        marks=fields.text("marks") != "off",
        rules=fields.text("rules") == "on",
        font=who.site.font,
    )


def _number(fields: Fields, name: str) -> int | None:
    number, text = fields.maybe_number(name), fields.text(name).strip()
    if number is None and text:
        label = msg(f"web.print.{name}")
        raise BadInput(msg("files.whole_number", key=label, value=excerpt(text)))
    return number


async def _uploaded(file: UploadFile | str | None) -> Upload | None:
    if isinstance(file, UploadFile) and file.filename:
        return Upload(excerpt(file.filename), await file.read())
    return None
