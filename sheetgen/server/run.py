"""Starting and stopping the server."""

import asyncio
import logging
import secrets
import socket
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

import uvicorn
from filelock import FileLock, Timeout

from sheetgen.game import CLASSIC, Layout
from sheetgen.history.database import StoreTrouble
from sheetgen.history.lessons import Started
from sheetgen.history.store import Store, reading
from sheetgen.locales import msg
from sheetgen.server import connections, network
from sheetgen.server.gate import Gate
from sheetgen.server.leaving import while_wanted
from sheetgen.server.processes import Queue
from sheetgen.sets import SheetSet
from sheetgen.table import lesson_tables
from sheetgen.table.open_tables import OpenTables
from sheetgen.table.runner import Runner
from sheetgen.web.app import application
from sheetgen.web.site import Site, layouts_on_offer

_T = TypeVar("_T")
_KEY_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"  # none that can be misread
_KEY_LENGTH = 26  # 130 bits


@dataclass(frozen=True)
class Listening:
    link: str
    host: network.Address
    addresses: list[network.Address]  # the first is the link's
    other_links: tuple[str, ...] = ()
    lesson: Started | None = None

    @property
    def link_for_this_computer(self) -> str:
        """By the loopback address where that is served: Chrome blocks downloads from any other."""
        if not self.host.is_unspecified:
            return self.link
        link, loopback = urlsplit(self.link), "127.0.0.1" if self.host.version == 4 else "[::1]"
        return link._replace(netloc=f"{loopback}:{link.port}").geturl()


def serve(
    host: network.Address,
    port: int,
    folder: Path | None,
    *,
    layout: Layout | None,
    font: Path | None,
    language: str,
    ready: Callable[[Listening], None],
    event: str | None = None,
    players: SheetSet | None = None,
) -> None:
    """Run until interrupted. ``ready`` is called when the link answers."""
    with reading(folder) as found:
        if found.is_migrated_copy:
            OpenTables(found)  # an old store whose tables are damaged is refused, not migrated
    with closing(Store(folder)) as store, _alone(store):
        tables = OpenTables(store, disk=asyncio.to_thread, coach=_on_one_thread())
        with store.decoding():
            last_port = int(store.setting("port") or 0)
        # Windows' usual loop stops accepting for good when one connection is reset.
        runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
        with network.listen(host, port, last_port) as listener, runner as loop:
            lesson = loop.run(_open_lesson(tables, players, event, layout or CLASSIC))
            port = listener.getsockname()[1]
            key = _key(store)
            store.remember("port", str(port))
            addresses = network.addresses(host)
            link, *others = (f"{network.origin(address, port)}/{key}" for address in addresses)
            queues = printer, previewer, reader = Queue(), Queue(), Queue()
            site = Site(
                tables,
                f"/{key}",
                layouts_on_offer(layout),
                link=link,
                other_links=tuple(others),
                printer=while_wanted(printer),
                previewer=while_wanted(previewer),
                reader=reader,  # a photo is entered even if its phone falls asleep
                language=language,
                font=font,
                event=lesson.event.name if event and lesson else event,
            )
            listening = Listening(link, host, addresses, site.other_links, lesson)
            loop.run(_Server(site, queues, lambda: ready(listening)).serve([listener]))


async def _open_lesson(
    tables: OpenTables, players: SheetSet | None, name: str | None, layout: Layout
) -> Started | None:
    """Seat these players, or else let phones into the lesson of this name, unless it was ended."""
    if players:
        return await lesson_tables.start(tables, players, name)
    event = tables.store.find_event(name)
    if not (event and event.is_lesson) or event.ended:
        return None
    await lesson_tables.go_on(tables, event, layout, None)
    return Started(event, goes_on=not tables.store.is_finished(event))


def _on_one_thread() -> Runner:
    thread = ThreadPoolExecutor(1)

    async def run(job: Callable[..., _T], /, *arguments: Any) -> _T:
        return await asyncio.wrap_future(thread.submit(job, *arguments))

    return run


def _key(store: Store) -> str:
    """The key at the end of the link, which is made once for a store."""
    if not (key := store.link_key):
        key = "".join(secrets.choice(_KEY_LETTERS) for _ in range(_KEY_LENGTH))
        store.keep_link_key(key)
    return key


@contextmanager
def _alone(store: Store) -> Iterator[None]:
    """Refuse a second server on this store, since the open tables live in one server's memory."""
    with store.reporting():
        try:
            held = FileLock(store.path.with_name("serve.lock")).acquire(blocking=False)
        except Timeout:
            folder, port = store.path.parent, store.setting("port") or "?"
            raise StoreTrouble(msg("web.serve.running", folder=folder, port=port)) from None
    with held:
        yield


class _Server(uvicorn.Server):
    def __init__(self, site: Site, queues: Iterable[Queue], ready: Callable[[], None]) -> None:
        config = uvicorn.Config(
            Gate(application(site), site),
            log_config=None,
            log_level=logging.ERROR,
            access_log=False,  # it would show the key
            proxy_headers=False,
            server_header=False,
            lifespan="off",
            ws="none",
            http=connections.protocol(connections.make_room()),
            backlog=connections.ACCEPTED_AT_ONCE,
            timeout_keep_alive=connections.SILENCE,
        )
        super().__init__(config)
        logging.getLogger("python_multipart").setLevel(logging.CRITICAL)  # the phone is told
        self._tables, self._queues, self._ready = site.tables, queues, ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        self._tables.start()
        await super().startup(sockets)
        for listener in sockets or ():
            connections.let_all_queue(listener)
        self._ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Neither an event stream nor a slow phone is waited for."""
        self._tables.stop()
        for queue in self._queues:
            queue.stop()
        asyncio.get_running_loop().call_later(0.5, self._hang_up)
        await super().shutdown(sockets)

    def _hang_up(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()
