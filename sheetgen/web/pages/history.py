"""Looking back: the list of games, standings and downloads, of all games or of some events'."""

from collections.abc import Sequence
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from sheetgen.errors import BadInput
from sheetgen.files.names import clean_name, name_key
from sheetgen.history import erasing, export, players
from sheetgen.history.past_game import Event, History, PastGame, events_of, last_evening
from sheetgen.history.store import Store
from sheetgen.locales import msg
from sheetgen.paper.options import PrintOptions, default_paper
from sheetgen.table.taps import NotYours
from sheetgen.web import forms, render, responses
from sheetgen.web.refusals import require_agreement
from sheetgen.web.visitor import Visitor, visitor

_PER_PAGE = 30
_MOST_EVENTS = 100  # in one address


def _visible(who: Visitor, games: Sequence[PastGame]) -> list[PastGame]:
    shown = {event for event in {game.event for game in games} if who.may_see(event)}
    return [game for game in games if game.event in shown]


def _read(store: Store, who: Visitor, names: Sequence[str]) -> History:
    """An event that this phone may not see looks like one without games."""
    if not names:
        return History(_visible(who, store.games()))
    known = [name for name in names if who.may_see(name) and store.find_event(name)]
    return store.history(known) if known else History((), (Event(0, names[0], 0),))


async def _history(request: Request) -> History:
    who, typed = visitor(request), forms.query(request).texts("event")[:_MOST_EVENTS]
    tables = who.site.tables
    await tables.catch_up_if_changed()
    return await tables.disk(_read, tables.store, who, [clean_name(n) for n in typed if n.strip()])


def _listed(request: Request, games: Sequence[PastGame]) -> dict[str, Any]:
    """One page of games, the latest first. ``before`` is the last game of the page before."""
    before, latest = forms.query(request).maybe_number("before"), games[::-1]
    start = next((index for index, game in enumerate(latest, 1) if game.number == before), 0)
    more = len(latest) > start + _PER_PAGE
    return {"listed": latest[start : start + _PER_PAGE], "more": more, "before": start and before}


async def overview(request: Request) -> Response:
    who, games = visitor(request), (await _history(request)).games
    removed = await who.site.tables.disk(who.site.tables.store.games, "removed")
    return render.page(
        request,
        "history",
        games=games,
        events=events_of(games),
        evening=[game for game in last_evening(games) if not game.event],
        removed=_visible(who, removed)[::-1][:_PER_PAGE],
        **_listed(request, games),
    )


async def standings(request: Request) -> Response:
    who = visitor(request)
    tables = who.site.tables
    revision = tables.changes.revision  # before the games, so that no change is missed
    past = await _history(request)
    event = past.events[0] if len(past.events) == 1 and past.events[0].id else None
    organises = who.organises(event.name) if event else who.local and not past.events
    names, joins = await tables.disk(_players, tables.store, past, event) if organises else ([], [])
    return render.page(
        request,
        "standings",
        past=past,
        event=event,
        organises=organises,
        names=names,
        joins=joins,
        revision=revision,
        **_listed(request, past.games),
    )


def _players(
    store: Store, past: History, event: Event | None
) -> tuple[list[str], list[players.Join]]:
    """The names that can be renamed on a page of standings, and the joins that can be undone."""
    seating = store.seating(event)
    names = {name for game in past.games if event or not game.event for name in game.sheets}
    names |= set(seating.pupils if seating else ())
    return sorted(names, key=name_key), players.joins(store, event)


async def screen(request: Request) -> Response:
    revision = visitor(request).site.tables.changes.revision
    return render.page(request, "standings_screen", past=await _history(request), revision=revision)


async def change(request: Request) -> Response:
    """Rename a player, undo a join, or erase the event."""
    who, form = visitor(request), await forms.posted(request)
    tables, name = who.site.tables, form.text("event")
    if not who.organises(name):
        raise NotYours(msg("history.page.organiser_only"))
    event = await tables.disk(tables.store.event, name) if name else None
    old, new = form.text("old"), form.text("new")
    match form.choice("do", ("rename", "separate", "erase")):
        case "rename":
            if other := await tables.disk(players.would_join, tables.store, event, old, new):
                question = msg("history.page.sure_join", old=old, new=other)
                require_agreement(form, question, msg("history.page.join"))
            await tables.change(lambda store: players.rename(store, event, old, new))
        case "separate":
            join = form.maybe_number("join") or 0
            await tables.change(lambda store: players.separate(store, event, join))
        case "erase" if event:
            question = msg("history.page.sure_erase_event", event=event.name)
            require_agreement(form, question, msg("history.page.erase_yes"))
            await tables.disk(erasing.erase_event, tables.store, event)
            await tables.catch_up()
            return responses.redirect(request, "/history")
    return responses.redirect(request, "/standings", event=name or None)


async def as_csv(request: Request) -> Response:
    past = await _history(request)
    data = await visitor(request).site.tables.disk(export.history_csv, past)
    return responses.download(f"{past.name or 'history'}.csv", data)


async def as_json(request: Request) -> Response:
    who, past = visitor(request), await _history(request)
    return JSONResponse(await who.site.tables.disk(export.history_dict, past, who.t.language))


async def as_xlsx(request: Request) -> Response:
    who, past = visitor(request), await _history(request)
    data = await who.site.printer(export.history_xlsx, past, who.t.language)
    return responses.download(f"{past.name or 'history'}.xlsx", data)


async def as_pdf(request: Request) -> Response:
    who, past = visitor(request), await _history(request)
    if not past.games:
        raise BadInput(msg("history.page.none"))
    query = forms.query(request)
    paper, style = query.text("paper") or default_paper(), query.text("style") or "colour"
    options = PrintOptions(paper, 1, style, who.t.language, font=who.site.font)
    try:
        data = await who.site.printer(export.standings_pdf, past, options)
    except BadInput as error:  # only a name can be at fault, and here nobody can give --font
        raise BadInput(*(msg("history.page.glyph", **f.params) for f in error.faults)) from None
    return responses.download(f"{past.name or 'standings'}.pdf", data)
