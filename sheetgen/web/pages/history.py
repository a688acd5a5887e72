"""Looking back."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from sheetgen.history import PastGame, export, last_evening
from sheetgen.web import forms, render, responses
from sheetgen.web.visitor import visitor

_PER_PAGE = 30


async def _games(request: Request) -> list[PastGame]:
    house = visitor(request).site.house
    return await house.disk(house.store.games)


async def _game(request: Request) -> PastGame:
    house = visitor(request).site.house
    return await house.disk(house.store.game, request.path_params["game"])


async def overview(request: Request) -> Response:
    games, before = await _games(request), forms.query(request).maybe_number("before")
    older = [game for game in reversed(games) if before is None or game.number < before]
    return render.page(
        request,
        "history",
        games=games,
        evening=last_evening(games),
        listed=older[:_PER_PAGE],
        more=len(older) > _PER_PAGE,
    )


async def as_csv(request: Request) -> Response:
    table = await visitor(request).site.house.disk(export.history_csv, await _games(request))
    return responses.download("history.csv", table)


async def as_json(request: Request) -> Response:
    games, language = await _games(request), visitor(request).t.language
    return JSONResponse(
        await visitor(request).site.house.disk(export.history_dict, games, language)
    )


async def game(request: Request) -> Response:
    past = await _game(request)
    return render.page(request, "past_game", past=past, result=past.tally().result())


async def tally(request: Request) -> Response:
    past, kind = await _game(request), request.path_params["kind"]
    if kind not in ("yaml", "csv"):
        raise HTTPException(404)
    data = past.tally().as_yaml() if kind == "yaml" else past.tally().as_csv()
    return responses.download(f"game-{past.number}.{kind}", data)
