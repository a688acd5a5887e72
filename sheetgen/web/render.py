"""Drawing a page from its template."""

from collections.abc import Callable, Hashable
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from starlette.requests import Request
from starlette.responses import (
    HTMLResponse,
)

from sheetgen.files.names import MAX_NAME
from sheetgen.game import MAX_REROLLS, OPEN_ROW, PALETTE, STRUCK, score_row
from sheetgen.game.dice import PIPS
from sheetgen.game.rows import is_hit
from sheetgen.history.past_game import day, days, when
from sheetgen.history.standings import Standings
from sheetgen.locales import LANGUAGES, Translator
from sheetgen.table import opponents
from sheetgen.table.presence import AWAY_MINUTES
from sheetgen.web import limits
from sheetgen.web.responses import with_query
from sheetgen.web.short_names import short_names
from sheetgen.web.static_files import edition
from sheetgen.web.views import entrance, mark_for
from sheetgen.web.visitor import visitor

_LONGEST_QUERY = 1500
_FRAGMENTS_KEPT = 3000


class _Fragments:
    """``{% call once(key...) %}`` draws its body once for all phones that share the key.

    That more than halves the processor time of a throw at a table of six. The key must hold
    everything that the body depends on, except the language.
    """

    def __init__(self) -> None:
        self._drawn: dict[Hashable, str] = {}

    def once(self, *key: Hashable, caller: Callable[[], str]) -> str:
        drawn = self._drawn[key] = self._drawn.pop(key, "") or caller()
        if len(self._drawn) > _FRAGMENTS_KEPT:
            del self._drawn[next(iter(self._drawn))]
        return drawn


@cache
def templates(language: str, root: str) -> jinja2.Environment:
    """One environment for each language, so that macros have the translator at hand."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {
        "t": Translator(language),
        "root": root,
        "static": f"{root}/static/{edition()}",
        "limits": limits,
        "Standings": Standings,
        "day": day,
        "days": days,
        "when": when,
        "once": _Fragments().once,
        "url": with_query,
        "score_row": score_row,
        "is_hit": is_hit,
        "entrance": entrance,
        "mark_for": mark_for,
        "short_names": short_names,
        "AWAY_MINUTES": AWAY_MINUTES,
        "OPPONENT_NAMES": opponents.NAMES,
        "LANGUAGES": LANGUAGES,
        "MAX_NAME": MAX_NAME,
        "MAX_REROLLS": MAX_REROLLS,
        "OPEN_ROW": OPEN_ROW,
        "PALETTE": PALETTE,
        "PIPS": PIPS,
        "STRUCK": STRUCK,
    }
    return environment


def page(request: Request, template: str, status: int = 200, **values: Any) -> HTMLResponse:
    who = visitor(request)
    found = templates(who.t.language, who.site.root).get_template(f"{template}.html")
    query = request.scope["query_string"][:_LONGEST_QUERY].decode(errors="replace")
    here = request.scope["path"] + (f"?{query}" if query else "")
    visiting = {"phone": who.phone, "local": who.local, "asker": who.asker, "site": who.site}
    return HTMLResponse(found.render(values, here=here, **visiting), status)
