"""The gate that every request passes: the key, the sending site, the size, and who is asking."""

import hashlib
import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sheetgen.locales import Translator, msg
from sheetgen.server.leaving import asker
from sheetgen.web import limits
from sheetgen.web.refusals import TooLarge
from sheetgen.web.site import Site
from sheetgen.web.visitor import admit, cookie, translator

PHONE_COOKIE = "phone"

_LONGEST_PATH = 200
_POLICY = (
    "default-src 'self'; img-src 'self' blob:; style-src 'self' 'unsafe-inline';"
    " base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = {
    "content-security-policy": _POLICY,
    "referrer-policy": "same-origin",  # the address holds the key
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
}


class Gate:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, site = Request(scope), self._site
        t, token = translator(request, site), request.cookies.get(PHONE_COOKIE)
        if refusal := self._refusal(request, t, known=bool(token)):
            return await refusal(scope, receive, send)
        new_token = None if token else secrets.token_urlsafe(24)
        # Only a digest of the cookie is stored, so a copy of the store cannot pose as a phone.
        phone = hashlib.sha256(str(token or new_token).encode()).hexdigest()[:32]
        client = request.client  # None if the connection was reset at once
        admit(request, site, phone, local=client is not None and client.host == scope["server"][0])

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                if new_token:
                    headers.append("set-cookie", cookie(site, PHONE_COOKIE, new_token))
            await send(message)

        asker.set(receive)
        await self._app(scope, _limited(request, receive), send_with_headers)

    def _refusal(self, request: Request, t: Translator, known: bool) -> PlainTextResponse | None:
        root = "/".join(request.scope["path"].split("/")[:2])
        if not secrets.compare_digest(root.encode(errors="replace"), self._site.root.encode()):
            return PlainTextResponse(t("web.no.key"), 404, _HEADERS)
        if len(request.scope["path"]) > _LONGEST_PATH:
            return PlainTextResponse(t("web.no.page"), 404, _HEADERS)
        if request.method in ("GET", "HEAD"):
            return None
        if _from_elsewhere(request.headers):
            return PlainTextResponse(t("web.no.other_site"), 403, _HEADERS)
        return None if known else PlainTextResponse(t("web.no.cookies"), 403, _HEADERS)


def _from_elsewhere(headers: Headers) -> bool:
    """Browsers name the sending site in Origin. Over plain HTTP they leave out Sec-Fetch-Site."""
    own = f"://{headers.get('host')}"
    foreign = headers.get("origin", f"http{own}") not in (f"http{own}", f"https{own}")
    return foreign or headers.get("sec-fetch-site", "none") not in ("same-origin", "none")


def _limit_for(path: str) -> int:
    if path.endswith("/photo"):
        return limits.PHOTO_BYTES
    return limits.PRINT_BYTES if "/print" in path else limits.FORM_BYTES


def _too_large(limit: int) -> TooLarge:
    size = f"{limit // 10**6} MB" if limit >= 10**6 else f"{limit // 1000} kB"
    return TooLarge(msg("web.no.too_large", size=size))


def _limited(request: Request, receive: Receive) -> Receive:
    """A ``receive`` that raises ``TooLarge`` by the stated length, or else by counting bytes."""
    limit, received = _limit_for(request.scope["path"]), 0
    stated = int(request.headers.get("content-length", 0))

    async def counting() -> Message:
        nonlocal received
        if stated <= limit:
            message = await receive()
            received += len(message.get("body", b""))
            if received <= limit:
                return message
        raise _too_large(limit)

    return counting
