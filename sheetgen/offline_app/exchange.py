"""The page's requests as calls of an ASGI app. This stands where a server has its socket."""

import asyncio
import json
from typing import Any

from starlette.types import ASGIApp, Message

from sheetgen.offline_app.worker import Buffer, Worker


class Exchange:
    def __init__(self, app: ASGIApp, worker: Worker) -> None:
        self._app, self._worker = app, worker
        self._open: dict[int, asyncio.Task[None]] = {}

    def ask(self, id: int, head: str, body: Buffer) -> None:
        """``head`` is JSON, with the method, path, query and headers."""
        answering = self._answer(id, json.loads(head), body.to_bytes())
        task = self._open[id] = asyncio.create_task(answering)
        task.add_done_callback(lambda _: self._open.pop(id))

    def hang_up(self, id: int) -> None:
        if task := self._open.get(id):
            task.cancel()

    async def _answer(self, id: int, head: dict[str, Any], body: bytes) -> None:
        scope = {
            "type": "http",
            "asgi": {"spec_version": "2.4"},
            "method": head["method"],
            "path": head["path"],
            "query_string": head["query"].encode(),
            "headers": [(name.encode(), value.encode()) for name, value in head["headers"].items()],
        }
        incoming: asyncio.Queue[Message] = asyncio.Queue()
        incoming.put_nowait({"type": "http.request", "body": body})
        start = ""

        async def send(message: Message) -> None:
            nonlocal start
            if message["type"] == "http.response.start":
                headers = {name.decode(): value.decode() for name, value in message["headers"]}
                start = json.dumps({"status": message["status"], "headers": headers})
            else:
                self._worker.answer(id, start, message["body"], message.get("more_body", False))

        await self._app(scope, incoming.get, send)
