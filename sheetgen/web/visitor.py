"""Who is making a request. The server or the offline app says so by calling ``admit``."""

import re
from dataclasses import dataclass

from starlette.requests import Request

from sheetgen.history.rights import Asker
from sheetgen.locales import LANGUAGES, Translator
from sheetgen.web.site import Site

LANGUAGE_COOKIE = "lang"
_YEAR = 365 * 24 * 3600


@dataclass(frozen=True)
class Visitor:
    site: Site
    phone: str  # stays the same for one browser
    t: Translator
    local: bool  # on the very computer that keeps the games

    @property
    def asker(self) -> Asker:
        return Asker(self.phone, self.local)

    def organises(self, event: str) -> bool:
        return self.site.tables.rights.organises(self.asker, event)

    def may_enter(self, event: str) -> bool:
        return self.site.tables.rights.may_enter(self.asker, event)

    def may_see(self, event: str) -> bool:
        return self.site.tables.rights.may_see(self.asker, event)


def admit(request: Request, site: Site, phone: str, *, local: bool) -> None:
    request.scope["visitor"] = Visitor(site, phone, translator(request, site), local)


def visitor(request: Request) -> Visitor:
    known: Visitor = request.scope["visitor"]
    return known


def cookie(site: Site, name: str, value: str) -> str:
    return f"{name}={value}; Path={site.root}; Max-Age={_YEAR}; HttpOnly; SameSite=Lax"


def translator(request: Request, site: Site) -> Translator:
    if (chosen := request.cookies.get(LANGUAGE_COOKIE, "")) in LANGUAGES:
        return Translator(chosen)
    accepted = request.headers.get("accept-language", "")[:200]
    return Translator(preferred_language(accepted, site.language))


def preferred_language(accepted: str, default: str) -> str:
    """The language of ours that an Accept-Language header likes best."""
    wishes = re.findall(r"(?:^|,)\s*([a-z]+)[^,;]*(?:;\s*q=([01](?:\.\d+)?))?", accepted.lower())
    ranked = sorted(wishes, key=lambda wish: -float(wish[1] or 1))
    return next((code for code, q in ranked if code in LANGUAGES and float(q or 1)), default)
