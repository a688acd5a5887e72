"""The routes. docs/table.md says which of them other programs can rely on."""

from python_multipart.exceptions import FormParserError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.routing import Route
from starlette.types import ASGIApp

from sheetgen.errors import SheetgenError
from sheetgen.web import refusals, static_files
from sheetgen.web.pages import (
    correction,
    event,
    history,
    home,
    past_game,
    printing,
    table,
    tally,
    taps,
)
from sheetgen.web.site import Site

_TABLE = "/tables/{table:int}"
_ROUTES = (
    ("GET", _TABLE, table.play),
    ("POST", _TABLE, taps.tap),
    ("GET", _TABLE + "/events", table.events),
    ("GET", _TABLE + "/tally", tally.tally),
    ("GET", _TABLE + "/players", table.players),
    ("GET", _TABLE + "/review", table.last_game),
    ("GET", _TABLE + "/rules", table.rules),
    ("GET", _TABLE + "/screen", table.screen),
    ("GET", _TABLE + "/state.json", table.state),
    ("POST", _TABLE + "/photo", tally.photo),
    ("GET", _TABLE + "/photo/{seat:int}", tally.picture),
    ("GET", "", home.arrive),
    ("GET", "/", home.arrive),
    ("GET", "/home", home.home),
    ("GET", "/events", home.events),
    ("GET", "/rules", home.rules),
    ("GET", "/event", event.overview),
    ("POST", "/event", event.tap),
    ("GET", "/health", home.health),
    ("GET", "/qr.svg", home.qr_code),
    ("POST", "/tables", home.open_table),
    ("POST", "/language", home.choose_language),
    ("GET", "/print", printing.form),
    ("POST", "/print", printing.printout),
    ("POST", "/print/names", printing.names),
    ("GET", "/print/preview.png", printing.preview),
    ("POST", "/print/preview.png", printing.preview),
    ("GET", "/history", history.overview),
    ("GET", "/history.csv", history.as_csv),
    ("GET", "/history.json", history.as_json),
    ("GET", "/history.xlsx", history.as_xlsx),
    ("GET", "/standings", history.standings),
    ("POST", "/standings", history.change),
    ("GET", "/standings/screen", history.screen),
    ("GET", "/standings.pdf", history.as_pdf),
    ("GET", "/games/{game:int}", past_game.show),
    ("POST", "/games/{game:int}", past_game.change),
    ("GET", "/games/{game:int}/sheet", correction.form),
    ("POST", "/games/{game:int}/sheet", correction.save),
    ("GET", "/games/{game:int}/tally.{kind}", past_game.tally),
    ("GET", "/static/{edition}/{name}", static_files.static),
)


def application(site: Site) -> ASGIApp:
    """The caller must pass each request through ``visitor.admit`` first."""
    routes = [Route(site.root + path, answer, methods=[method]) for method, path, answer in _ROUTES]
    app = Starlette(routes=routes)
    for error in (SheetgenError, HTTPException, ClientDisconnect, FormParserError):
        app.add_exception_handler(error, refusals.refusal)
    return app
