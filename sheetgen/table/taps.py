"""From a tap to an action: who may do what, and which taps come too late to count."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import count

from sheetgen.errors import BadInput, IllegalMove, SheetgenError
from sheetgen.files.names import clean_name, name_key, split_names
from sheetgen.game import COLUMNS, MAX_REROLLS, Layout
from sheetgen.game.layout import FACES
from sheetgen.history.store import Action, pack_layout
from sheetgen.locales import msg
from sheetgen.table import opponents
from sheetgen.table.actions import act, names_taken, throwing
from sheetgen.table.fields import Fields, outdated
from sheetgen.table.presence import Presence
from sheetgen.table.state import Seat, Table
from sheetgen.tally.notation import parse_row


class NotYours(SheetgenError):
    """An action that this phone has no right to."""


@dataclass(frozen=True)
class Tap:
    table: Table
    phone: str
    form: Fields
    presence: Presence
    layouts: Mapping[str, Layout]

    def action(self) -> Action | None:
        """What the tap asks for, or None where that has happened already."""
        if self.table.closed:
            raise IllegalMove(msg("web.no.table"))
        return _TAPS[self.form.choice("do", _TAPS)](self)

    @property
    def late(self) -> bool:
        """Whether the dice have been thrown since the page was drawn."""
        return self.form.number("moment", range(self.table.moment + 1)) < self.table.moment

    @property
    def seat(self) -> Seat:
        return self.table.seats[self.form.number("seat", [s.id for s in self.table.present])]

    def as_host(self) -> None:
        if self.phone != self.table.host:
            raise NotYours(msg("web.no.host_only"))

    def acting_for(self, seat: Seat | None) -> None:
        if seat and not self.table.may(self.phone, seat):
            raise NotYours(msg("web.no.not_yours", name=seat.name))

    def tallying(self) -> Seat:
        """The seat whose paper sheet this phone is entering."""
        if self.table.paperless:
            raise outdated()
        self.form.number("round", [self.table.round])
        self.acting_for(self.seat)
        return self.seat


def _throw(tap: Tap) -> Action | None:
    table = tap.table
    if tap.late:
        return None
    if table.paperless and not table.game:
        tap.as_host()
    else:
        tap.acting_for(table.next_active)
    if not table.standing and table.active and not table.may(tap.phone, table.active):
        raise IllegalMove(msg("game.dice_not_standing", name=table.active.name))
    return throwing(table, again=False)


def _reroll(tap: Tap) -> Action | None:
    if tap.late:
        return None
    tap.acting_for(tap.table.active)
    return throwing(tap.table, again=True)


def _keep(tap: Tap) -> Action | None:
    if tap.late or tap.table.standing:
        return None
    tap.acting_for(tap.table.active)
    return act("keep")


def _move(tap: Tap) -> Action:
    tap.acting_for(tap.seat)
    if tap.late:
        raise IllegalMove(msg("web.no.dice_changed"))
    do = tap.form.text("do")
    chosen = {"colours": tap.form.texts("colour")[: COLUMNS + 1]} if do == "write" else {}
    return act(do, seat=tap.seat.id, **chosen)


def _join(tap: Tap) -> Action | None:
    """A name that the host has already put down is claimed."""
    name = clean_name(tap.form.text("name"))
    for seat in tap.table.present:
        if name_key(seat.name) == name_key(name) and tap.phone == (seat.phone or tap.phone):
            return _claimed(tap, seat)
    return act("sit", names=[name], phone=tap.phone)


def _add(tap: Tap) -> Action:
    tap.as_host()
    if not (names := split_names(tap.form.text("names"))):
        raise BadInput(msg("files.name_empty"))
    return act("sit", names=names)


def _opponent(tap: Tap) -> Action:
    tap.as_host()
    if not tap.table.paperless:
        raise outdated()
    strength, taken = tap.form.choice("strength", opponents.NAMES), names_taken(tap.table)
    names = (opponents.NAMES[strength] + (f" {n}" if n > 1 else "") for n in count(1))
    return act("sit", names=[next(n for n in names if name_key(n) not in taken)], opponent=strength)


def _claimed(tap: Tap, seat: Seat) -> Action | None:
    """A seat that is taken, a sheet that is begun and a second seat must be asked for."""
    if seat.opponent:
        raise NotYours(msg("web.no.not_yours", name=seat.name))
    if seat.phone == tap.phone or (tap.phone, seat.id) in tap.table.asks:
        return None
    begun = seat.id in tap.table.lineup or bool(seat.cells)
    free = tap.phone == tap.table.host or not (seat.phone or begun or tap.table.seats_of(tap.phone))
    return act("assign" if free else "ask", seat=seat.id, phone=tap.phone)


def _release(tap: Tap) -> Action:
    tap.acting_for(tap.seat)
    return act("assign", seat=tap.seat.id, phone=None)


def _answer(tap: Tap) -> Action | None:
    table, seat = tap.table, tap.seat
    if not tap.presence.may_answer(table, tap.phone, seat):
        raise NotYours(msg("web.no.host_only"))
    if not (asker := next((phone for phone, wish in table.asks if wish == seat.id), None)):
        return None
    if tap.form.text("do") == "refuse":
        return act("dismiss", seat=seat.id)
    lost_host = seat.phone == table.host and tap.phone != table.host
    return act("assign", seat=seat.id, phone=asker, host=lost_host)


def _remove(tap: Tap) -> Action:
    tap.as_host()
    return act("remove", seat=tap.seat.id)


def _hand_over(tap: Tap) -> Action:
    tap.as_host()
    if tap.seat.phone is None:
        raise outdated()
    return act("host", phone=tap.seat.phone)


def _take_over(tap: Tap) -> Action | None:
    if tap.phone == tap.table.host:
        return None
    if not tap.presence.may_take_over(tap.table, tap.phone):
        raise NotYours(msg("web.no.host_is_here"))
    return act("host", phone=tap.phone)


def _settings(tap: Tap) -> Action:
    """What the form leaves out stays as it is. Another layout brings its own rerolls."""
    tap.as_host()
    table, form, layout = tap.table, tap.form, tap.table.layout
    if "layout" in form and form.text("layout") != layout.name:
        layout = tap.layouts[form.choice("layout", tap.layouts)]
    elif "rerolls" in form:
        layout = replace(layout, rerolls=form.number("rerolls", range(MAX_REROLLS + 1)))
    hints = form.text("hints") == "on" if "hints" in form else table.hints
    quick = form.text("quick") == "on" if "quick" in form else table.quick
    return act("settings", layout=pack_layout(layout), hints=hints, quick=quick)


def _rematch(tap: Tap) -> Action | None:
    tap.as_host()
    repeated = tap.form.number("round", range(tap.table.round + 1)) < tap.table.round
    return None if repeated else act("rematch")


def _close(tap: Tap) -> Action:
    tap.as_host()
    return act("close")


def _cell(tap: Tap) -> Action:
    seat, rows = tap.tallying(), tap.table.layout.rows
    row, column = (
        tap.form.number("row", range(len(rows))),
        tap.form.number("column", range(COLUMNS)),
    )
    typed = tap.form.choice("value", list("123456x."))
    value = parse_row([max(FACES)] * COLUMNS, typed)[0]
    return act("cell", seat=seat.id, row=row, column=column, value=value)


_TAPS: dict[str, Callable[[Tap], Action | None]] = {
    "throw": _throw,
    "reroll": _reroll,
    "keep": _keep,
    "write": _move,
    "strike": _move,
    "take_back": _move,
    "join": _join,
    "add": _add,
    "opponent": _opponent,
    "claim": lambda tap: _claimed(tap, tap.seat),
    "release": _release,
    "allow": _answer,
    "refuse": _answer,
    "remove": _remove,
    "hand_over": _hand_over,
    "take_over": _take_over,
    "settings": _settings,
    "rematch": _rematch,
    "close": _close,
    "cell": _cell,
    "clear": lambda tap: act("clear", seat=tap.tallying().id),
    "done": lambda tap: act("done", seat=tap.tallying().id),
}
