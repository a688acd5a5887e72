"""One past game: its sheets, and putting it right."""

from collections.abc import Callable

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from sheetgen.game import COLUMNS, OPEN, STRUCK, Layout
from sheetgen.game.layout import FACES
from sheetgen.game.rows import sheet_slips
from sheetgen.game.scoring import HandedIn
from sheetgen.history import PastGame, Store, corrections, events_of
from sheetgen.locales import msg
from sheetgen.table.actions import replayed
from sheetgen.table.fields import Fields
from sheetgen.table.keypad import wording
from sheetgen.table.taps import NotYours
from sheetgen.tally.notation import parse_total
from sheetgen.tally.writing import dump_csv, dump_yaml
from sheetgen.web import forms, render, responses
from sheetgen.web.visitor import visitor

_CELLS = {"": OPEN, "x": STRUCK, **{str(face): face for face in FACES}}


async def _game(request: Request) -> PastGame:
    tables = visitor(request).site.tables
    return await tables.disk(tables.store.game, request.path_params["game"])


async def _may_change(request: Request, game: PastGame) -> bool:
    """The computer that keeps the games may, and so may the host of the game's table."""
    who = visitor(request)
    if who.local or game.table is None:
        return who.local
    tables = who.site.tables
    if room := tables.rooms.get(game.table):
        return who.phone == room.table.seats.host
    return who.phone == await tables.disk(_last_host, tables.store, game.table)


def _last_host(store: Store, table: int) -> str:
    with store.decoding():
        return replayed(store.actions(table)).seats.host


async def _own_game(request: Request) -> PastGame:
    if not await _may_change(request, game := await _game(request)):
        raise NotYours(msg("history.page.not_yours"))
    return game


async def _changed(request: Request, change: Callable[[Store], None]) -> Response:
    tables = visitor(request).site.tables
    await tables.disk(change, tables.store)
    tables.announce()
    return responses.redirect(request, f"/games/{request.path_params['game']}")


async def show(request: Request) -> Response:
    tables, game = visitor(request).site.tables, await _game(request)
    may_change = await _may_change(request, game)
    events = events_of(await tables.disk(tables.store.games)) if may_change else {}
    table = tables.rooms.get(game.table or 0)
    return render.page(
        request, "past_game", past=game, may_change=may_change, events=events, room=table
    )


async def tally(request: Request) -> Response:
    game, kind = await _game(request), request.path_params["kind"]
    if kind not in ("yaml", "csv"):
        raise HTTPException(404)
    write = dump_yaml if kind == "yaml" else dump_csv
    data = await visitor(request).site.tables.disk(write, game.tally())
    return responses.download(f"game-{game.number}.{kind}", data)


async def change(request: Request) -> Response:
    number, form = (await _own_game(request)).number, await forms.posted(request)
    changes: dict[str, Callable[[Store], None]] = {
        "rename": lambda store: store.rename(number, form.text("title"), form.text("event")),
        "forget": lambda store: store.forget(number),
        "restore": lambda store: store.restore(number),
        "leave_out": lambda store: store.correct(
            number, lambda game: corrections.without_player(game, form.text("player"))
        ),
    }
    return await _changed(request, changes[form.choice("do", changes)])


async def sheet_form(request: Request) -> Response:
    """For the player whom the query names, or else for one who is to be added."""
    game, was = await _own_game(request), forms.query(request).text("player")
    sheet = game.player(was).handed_in if was else None
    return render.page(request, "past_sheet", past=game, was=was, name=was, sheet=sheet, slips=())


async def correct_sheet(request: Request) -> Response:
    game, form = await _own_game(request), await forms.posted(request)
    was, name = forms.query(request).text("player"), form.text("name")
    sheet = _typed_sheet(game.layout, form)
    counted = game.player(was).cells if was else ()
    known = list(sheet_slips(game.layout, counted))
    slips = [] if isinstance(sheet, int) else list(sheet_slips(game.layout, sheet))
    if "anyway" not in form and any(slip not in known for slip in slips):
        typed = {"was": was, "name": name, "sheet": sheet, "slips": list(map(wording, slips))}
        return render.page(request, "past_sheet", 200, past=game, **typed)
    return await _changed(
        request,
        lambda store: store.correct(
            game.number, lambda now: corrections.with_player(now, was or None, name, sheet)
        ),
    )


def _typed_sheet(layout: Layout, form: Fields) -> HandedIn:
    if form.choice("kind", ("cells", "total")) == "total":
        return parse_total(layout, form.text("total"))
    return tuple(
        tuple(_CELLS[form.choice(f"cell{row}-{column}", _CELLS)] for column in range(COLUMNS))
        for row in range(len(layout.rows))
    )
