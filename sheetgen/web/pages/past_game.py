"""One past game: its sheets, its earlier results, and what can be done with the game as a whole."""

from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from sheetgen.errors import BadInput
from sheetgen.files.dates import iso_date
from sheetgen.history import erasing, record
from sheetgen.history.past_game import PastGame
from sheetgen.history.store import Store
from sheetgen.locales import msg
from sheetgen.table.fields import Fields
from sheetgen.table.taps import NotYours
from sheetgen.tally.writing import dump_csv, dump_yaml
from sheetgen.web import forms, render, responses
from sheetgen.web.refusals import require_agreement
from sheetgen.web.visitor import Visitor, visitor


class ShownGame(NamedTuple):
    """A game, and what the visitor may do with it."""

    game: PastGame
    earlier: list[PastGame]  # its other results, the latest first
    may_correct: bool
    may_manage: bool
    may_erase: bool


async def shown_game(request: Request) -> ShownGame:
    who = visitor(request)
    tables, number = who.site.tables, request.path_params["game"]

    def read(store: Store) -> ShownGame:
        game, rights = store.game(number), tables.rights
        if not who.may_see(game.event):
            raise BadInput(msg("history.no_such_game", number=number))
        return ShownGame(
            game,
            store.versions(number)[1:],
            rights.may_correct(store, who.asker, game),
            rights.may_manage(who.asker, game),
            who.organises(game.event),
        )

    await tables.catch_up_if_changed()
    return await tables.disk(read, tables.store)


def refusal_for(game: PastGame) -> NotYours:
    return NotYours(msg("history.page.not_yours" if game.host else "history.page.organiser_only"))


async def show(request: Request) -> Response:
    who, shown = visitor(request), await shown_game(request)
    tables = who.site.tables
    events = await tables.disk(tables.store.events) if shown.may_manage else []
    return render.page(
        request,
        "past_game",
        past=shown.game,
        shown=shown,
        events=[event.name for event in events if _may_move_to(who, event.name)],
        room=tables.rooms.get(shown.game.live_table or 0),
    )


async def tally(request: Request) -> Response:
    game, kind = (await shown_game(request)).game, request.path_params["kind"]
    if kind not in ("yaml", "csv"):
        raise HTTPException(404)
    write = dump_yaml if kind == "yaml" else dump_csv
    data = await visitor(request).site.tables.disk(write, game.tally())
    name = "-".join(filter(None, [game.event, f"game-{game.number}"]))
    return responses.download(f"{name}.{kind}", data)


async def change(request: Request) -> Response:
    who, shown, form = visitor(request), await shown_game(request), await forms.posted(request)
    tables, game = who.site.tables, shown.game
    allowed = {
        "bring_back": shown.may_correct,
        "rename": shown.may_manage,
        "forget": shown.may_manage,
        "restore": shown.may_manage,
        "erase": shown.may_erase,
    }
    if not allowed[do := form.choice("do", allowed)]:
        raise refusal_for(game)
    match do:
        case "bring_back":
            version = form.number("version", [g.version for g in (game, *shown.earlier)])
            if version != game.version:
                await tables.change(lambda store: record.bring_back(store, game.number, version))
        case "rename":
            await tables.change(lambda store: _relabel(store, who, game, form))
        case "forget":
            await tables.change(lambda store: record.remove(store, game.number))
        case "restore":
            await tables.change(lambda store: record.restore(store, game.number))
        case "erase":
            require_agreement(form, msg("history.page.sure_erase"), msg("history.page.erase_yes"))
            await tables.disk(erasing.erase_game, tables.store, game.number)
            await tables.catch_up()
            return responses.redirect(request, "/history")
    return responses.redirect(request, f"/games/{game.number}")


def _relabel(store: Store, who: Visitor, game: PastGame, form: Fields) -> None:
    if not game.belongs_to(event := form.text("event")) and not _may_move_to(who, event):
        raise NotYours(msg("history.page.organiser_only"))
    record.set_title(store, game.number, form.text("title"))
    record.move(store, game.number, event)
    if typed := form.text("date"):
        if not (day := iso_date(typed)):
            raise BadInput(msg("history.correct.not_a_date"))
        record.set_day(store, game.number, day)


def _may_move_to(who: Visitor, event: str) -> bool:
    """Only its organiser can put a game into a lesson."""
    return who.organises(event) or not who.site.tables.rights.is_lesson(event)
