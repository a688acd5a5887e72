"""Turning an error into a response: a page, or plain text for scripts."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import (
    PlainTextResponse,
    Response,
)

from sheetgen.errors import IllegalMove, MissingExtra, SheetgenError
from sheetgen.history.database import StoreTrouble
from sheetgen.locales import Message, Translator, msg
from sheetgen.table.fields import Fields
from sheetgen.table.taps import NotYours, RefusalWithChoices
from sheetgen.web.render import page
from sheetgen.web.visitor import visitor

_FAULTS_SHOWN = 8


class TooLarge(SheetgenError):
    """A request past its limit."""


class Busy(SheetgenError):
    """A job that the computer cannot do now."""


_STATUS = {
    NotYours: 403,
    IllegalMove: 409,
    TooLarge: 413,
    MissingExtra: 501,
    Busy: 503,
    StoreTrouble: 507,
}


def require_agreement(form: Fields, question: Message, yes: Message) -> None:
    """Ask first. The button ``yes`` sends the same form again, marked as agreed."""
    if "agreed" not in form:
        raise RefusalWithChoices(question, choices=[(yes, form.with_values(agreed=1))])


def _sentences(t: Translator, error: SheetgenError) -> list[str]:
    faults = list(error.faults[:_FAULTS_SHOWN])
    if len(error.faults) > _FAULTS_SHOWN:
        faults.append(msg("files.more_faults", count=len(error.faults) - _FAULTS_SHOWN))
    return [t.say(fault) for fault in faults]


async def refusal(request: Request, error: Exception) -> Response:
    t = visitor(request).t
    if isinstance(error, SheetgenError):
        status, lines = _STATUS.get(type(error), 400), _sentences(t, error)
    else:
        status = error.status_code if isinstance(error, HTTPException) else 400
        lines = [t("web.no.page") if status == 404 else t("web.no.outdated")]
    choices = error.choices if isinstance(error, RefusalWithChoices) else ()
    if "text/html" in request.headers.get("accept", ""):
        return page(request, "refusal", status, lines=lines, choices=choices)
    return PlainTextResponse("\n".join(lines), status)
