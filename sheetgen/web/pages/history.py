"""Looking back: the list of games, standings and downloads, of all games or of one event's."""

from functools import partial
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from sheetgen.errors import BadInput
from sheetgen.files.names import clean_name
from sheetgen.history import PastGame, export, last_evening
from sheetgen.locales import msg
from sheetgen.paper.options import PrintOptions, default_paper
from sheetgen.table.events import rooms_of
from sheetgen.web import forms, render, responses
from sheetgen.web.visitor import visitor

_PER_PAGE = 30


async def _games(request: Request) -> tuple[list[PastGame], str | None]:
    """The games that the query asks for, and their event as the latest of them spells it."""
    tables, typed = visitor(request).site.tables, forms.query(request).text("event")
    event = clean_name(typed) if typed.strip() else None
    games = await tables.disk(partial(tables.store.games, event=event))
    return games, games[-1].event if event and games else event


def _listed(request: Request, games: list[PastGame]) -> dict[str, Any]:
    before = forms.query(request).maybe_number("before")
    older = [game for game in reversed(games) if before is None or game.number < before]
    return {"listed": older[:_PER_PAGE], "more": len(older) > _PER_PAGE, "before": before}


async def overview(request: Request) -> Response:
    tables = visitor(request).site.tables
    games, removed = [
        await tables.disk(of) for of in (tables.store.games, tables.store.removed_games)
    ]
    return render.page(
        request,
        "history",
        games=games,
        evening=[game for game in last_evening(games) if not game.event],
        removed=removed[::-1][:_PER_PAGE],
        **_listed(request, games),
    )


async def standings(request: Request) -> Response:
    return await _live(request, "standings")


async def screen(request: Request) -> Response:
    return await _live(request, "standings_screen")


async def _live(request: Request, template: str) -> Response:
    tables = visitor(request).site.tables
    revision = tables.changes.revision  # before the games, so that no change is missed
    games, event = await _games(request)
    seated, listed = bool(event and rooms_of(tables, event)), _listed(request, games)
    return render.page(
        request, template, games=games, event=event, seated=seated, revision=revision, **listed
    )


async def as_csv(request: Request) -> Response:
    games, _ = await _games(request)
    data = await visitor(request).site.tables.disk(export.history_csv, games)
    return responses.download("history.csv", data)


async def as_json(request: Request) -> Response:
    who, (games, event) = visitor(request), await _games(request)
    shape = await who.site.tables.disk(export.history_dict, games, who.t.language, event)
    return JSONResponse(shape)


async def as_xlsx(request: Request) -> Response:
    who, (games, event) = visitor(request), await _games(request)
    data = await who.site.printer(export.history_xlsx, games, who.t.language, event)
    return responses.download("history.xlsx", data)


async def as_pdf(request: Request) -> Response:
    who, (games, event) = visitor(request), await _games(request)
    if not games:
        raise BadInput(msg("history.page.none"))
    query = forms.query(request)
    paper, style = query.text("paper") or default_paper(), query.text("style") or "colour"
    options = PrintOptions(paper, 1, style, who.t.language, font=who.site.font)
    try:
        data = await who.site.printer(export.standings_pdf, games, options, event)
    except BadInput as error:  # only a name can be at fault, and here nobody can give --font
        raise BadInput(*(msg("history.page.glyph", **f.params) for f in error.faults)) from None
    return responses.download("standings.pdf", data)
