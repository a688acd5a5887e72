"""Visitors without a socket: on loopback, every visitor would be on the serving computer."""

import asyncio
import html
import re
from types import SimpleNamespace

import httpx
from starlette.requests import Request

from sheetgen.table.open_tables import OpenTables
from sheetgen.web.app import application
from sheetgen.web.site import Site, layouts_on_offer
from sheetgen.web.visitor import admit
from tests.web.serving import Phone


def site_on(store):
    return Site(OpenTables(store), "/key", layouts_on_offer())


class Visiting(Phone):
    def __init__(self, site, name, local=False):
        app = application(site)

        async def admitted(scope, receive, send):
            admit(Request(scope), site, name, local=local)
            await app(scope, receive, send)

        async def answer(request):
            response = await httpx.ASGITransport(admitted).handle_async_request(request)
            return httpx.Response(
                response.status_code, headers=response.headers, content=await response.aread()
            )

        direct = httpx.MockTransport(lambda request: asyncio.run(answer(request)))
        self.http = httpx.Client(
            transport=direct, base_url="http://table.test", follow_redirects=True, trust_env=False
        )
        self.server, self.table = SimpleNamespace(link=site.root), None

    def read(self, path, **query):
        return words(self.get(path, **query))

    def change(self, do, game=1, **fields):
        return self.post(f"/games/{game}", data={"do": do, **fields})

    def correct(self, was, name, sheet, game=1, **more):
        """``sheet`` is a total, or the cells of the first row."""
        cells = {f"cell{row}-{column}": "" for row in range(5) for column in range(6)}
        if isinstance(sheet, list):
            form = {"kind": "cells", **cells, **{f"cell0-{n}": c for n, c in enumerate(sheet)}}
        else:
            form = {"kind": "total", "total": sheet}
        data = {"name": name, **form, **more}
        return self.post(f"/games/{game}/sheet", params={"player": was}, data=data)


def words(response):
    assert response.status_code == 200, response.text
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", response.text)).split())
