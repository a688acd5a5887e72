"""The print form: its names, its preview, its PDF, and starting a lesson from it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import zip_longest
from typing import Any
from urllib.parse import quote

from starlette.datastructures import UploadFile
from starlette.requests import Request
from starlette.responses import Response

from sheetgen.errors import BadInput
from sheetgen.files.layouts import MAX_COLOUR_NAME, typed_colours
from sheetgen.files.manifest import dump_manifest
from sheetgen.files.names import join_names, split_names, tell_apart
from sheetgen.files.text import excerpt, whole_number
from sheetgen.game import Colour
from sheetgen.game.colours import NAMED
from sheetgen.locales import Message, msg
from sheetgen.paper.options import PAPERS, PER_PAGE, STYLES, PrintOptions
from sheetgen.paper.order import PrintOrder
from sheetgen.sets import MAX_SHEETS
from sheetgen.sets.seating import as_listed
from sheetgen.table import lesson_tables
from sheetgen.table.fields import Fields
from sheetgen.web import render, responses
from sheetgen.web.jobs import printing as job
from sheetgen.web.visitor import Visitor, visitor

_FILES = ("class_list", "layout_file", "manifest")

# The messages whose advice is a flag or a command, and what the form says in their place.
_FORM_WORDS = {
    "sets.too_many": "print.no.many_sheets",
    "sets.tables": "print.no.seating",
    "sets.more_names": "print.no.more_names",
    "sets.no_such_sheet": "print.no.such_sheet",
    "sets.long_seed": "print.no.long_number",
    "sets.tables_unused": "print.tables_unused",
    "paper.missing_glyph": "print.no.glyph",
    "paper.own_font_lacks": "print.no.glyph",
    "files.not_a_layout": "print.no.such_file",
    "files.tally_for_layout": "print.no.such_file",
    "files.no_sheets": "print.no.such_file",
    "sets.equal_sheets": "print.no.equal_sheets",
    "lists.which_columns": "print.no.which_columns",
    "lists.no_names": "print.no.names",
}


async def form(request: Request) -> Response:
    return render.page(
        request,
        "print",
        defaults=PrintOptions(),
        shows_pdf=_cannot_download(request),
        NAMED=NAMED,
        MAX_COLOUR_NAME=MAX_COLOUR_NAME,
        MAX_SHEETS=MAX_SHEETS,
        PAPERS=PAPERS,
        PER_PAGE=PER_PAGE,
        STYLES=STYLES,
    )


async def names(request: Request) -> Response:
    """Tidy the box of names, and add those of a class list or of a line that it had left out.

    A class list replaces the one before, with all that was corrected in it or added to it. Only the
    names that were typed before the first list stay: the field ``own`` holds them.
    """
    site, (fields, files) = visitor(request).site, await _posted(request)
    typed, file, reading = split_names(fields.text("names")), files.get("class_list"), None
    if file:
        if fields.text("listed"):
            typed = [name for name in typed if name in fields.text("own").splitlines()]
        reading = await (site.previewer or site.printer)(job.reading, file, fields.texts("column"))
        reading = reading._replace(faults=_reworded(reading.faults))
    everybody = tell_apart(
        [*(reading.listed.names if reading else ()), *typed, *fields.texts("add")]
    )
    return render.page(
        request,
        "print_names",
        count=len(everybody),
        box=join_names(everybody),
        own=typed,
        file=file,
        reading=reading,
    )


async def printout(request: Request) -> Response:
    who, (fields, files) = visitor(request), await _posted(request)
    site, want = who.site, fields.text("want")
    with _in_the_forms_words():
        order = await _order(who, fields, files)
        if want not in ("manifest", "tables"):
            answer = responses.download("sheets.pdf", await site.printer(job.pdf, order))
            if _cannot_download(request):
                answer.headers["content-disposition"] = 'inline; filename="sheets.pdf"'
            return answer
        sheet_set = await site.printer(PrintOrder.sheet_set, order)
    if want == "manifest":
        return responses.download("sheets.yaml", dump_manifest(sheet_set))
    event, goes_on = await lesson_tables.start(site.tables, sheet_set, site.event, who.asker)
    return responses.redirect(request, "/event", name=event.name, goes_on=1 if goes_on else None)


async def preview(request: Request) -> Response:
    """The picture, with its caption and notes as headers. Without a previewer the body is empty."""
    who = visitor(request)
    run = who.site.previewer or who.site.printer
    with _in_the_forms_words():
        order = await _order(who, *await _posted(request))
        picture = await run(job.preview, order, who.site.previewer is not None)
    caption = who.t(
        "print.caption",
        sheets=msg("cli.generate.sheets", count=picture.sheets),
        pages=msg("cli.generate.pages", count=picture.pages, paper=order.options.paper.title()),
    )
    notes = " ".join(map(who.t.say, _reworded(picture.notes)))
    headers = {"x-caption": quote(caption), "x-notes": quote(notes)}
    headers["x-marks"] = "on" if picture.marks else "off"
    return Response(picture.png, headers=headers, media_type="image/png")


def _cannot_download(request: Request) -> bool:
    """Chrome blocks downloads over plain HTTP, except from the computer's own loopback address."""
    served = visitor(request).site.link is not None
    return served and request.url.hostname not in ("127.0.0.1", "::1", "localhost")


def _reworded(messages: Iterable[Message]) -> list[Message]:
    return [replace(m, key=_FORM_WORDS.get(m.key, m.key)) for m in messages]


@contextmanager
def _in_the_forms_words() -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(*_reworded(error.faults)) from None


async def _posted(request: Request) -> tuple[Fields, dict[str, job.Upload]]:
    async with request.form(max_files=len(_FILES)) as values:
        return Fields(values.multi_items()), {
            name: job.Upload(excerpt(file.filename), await file.read())
            for name in _FILES
            if isinstance(file := values.get(name), UploadFile) and file.filename
        }


async def _order(who: Visitor, fields: Fields, files: dict[str, job.Upload]) -> PrintOrder:
    site, names = who.site, split_names(fields.text("names"))
    chosen = "layout" in fields and site.layouts[fields.choice("layout", site.layouts)]
    order = PrintOrder(
        _options(who, fields),
        players=_number(fields, "players"),
        names=names,
        tables=_number(fields, "tables"),
        layout=chosen or site.default_layout,
        seed=_number(fields, "seed"),
        only=[fields.text("only")],
        rounds=_number(fields, "rounds"),
        title=fields.text("title"),
        first_tables=_listed_tables(fields, names),
        class_list=bool(fields.text("listed")),
        colours=_colours(fields),
    )
    if "layout_file" in files and order.colours == site.default_layout.colours:
        order = replace(order, colours=())  # nobody has touched the pickers, so the file decides
    return await (site.previewer or site.printer)(job.with_files, order, files) if files else order


def _colours(fields: Fields) -> tuple[Colour, ...]:
    """Each picker gives a known colour or, left empty, has a name and a code of its own."""
    if "colour" not in fields:
        return ()
    pickers = zip_longest(*map(fields.texts, ("colour", "colour_name", "shade")), fillvalue="")
    words = [known or f"{name}={code}" for known, name, code in pickers]
    if any(word.lstrip().startswith("=") for word in words):
        raise BadInput(msg("print.no.colour_name"))
    return typed_colours(words)


def _listed_tables(fields: Fields, names: Sequence[str]) -> list[int]:
    """The class list's table for each name in the box. Any other name joins the emptiest."""
    tables = filter(None, map(whole_number, fields.text("listed_tables").split()))
    table_of = dict(zip(fields.text("listed").splitlines(), tables, strict=False))
    known = [name for name in names if name in table_of]
    if not known or len(names) > MAX_SHEETS:
        return []
    everybody = known + [name for name in names if name not in table_of]
    seated = as_listed([table_of[name] for name in known], len(everybody))
    table_of = {everybody[player]: table for table, players in seated.items() for player in players}
    return [table_of[name] for name in names]


def _options(who: Visitor, fields: Fields) -> PrintOptions:
    """The print options. Those that the form leaves out have the defaults of ``generate``."""
    given: dict[str, Any] = {
        **{name: excerpt(fields.text(name)) or None for name in ("paper", "style")},
        **{name: _number(fields, name) for name in ("per_page", "copies")},
        **{name: {"on": True, "off": False}.get(fields.text(name)) for name in ("marks", "rules")},
        "language": excerpt(fields.text("language")) or who.t.language,
        "font": who.site.font,
    }
    return PrintOptions(**{name: value for name, value in given.items() if value is not None})


def _number(fields: Fields, name: str) -> int | None:
    number, text = fields.maybe_number(name), fields.text(name).strip()
    if number is None and text:
        label = msg(f"print.{name}")
        raise BadInput(msg("files.whole_number", key=label, value=excerpt(text)))
    return number
