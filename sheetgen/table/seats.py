"""Who sits where, on which phone, and who is the host."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from sheetgen.errors import BadInput, IllegalMove, refuse
from sheetgen.files.names import clean_name, name_key, split_names
from sheetgen.game import Sheet
from sheetgen.history.table_log import Action
from sheetgen.locales import msg
from sheetgen.table import opponents, paperless
from sheetgen.table.fields import outdated
from sheetgen.table.state import Answer, Seat, Seats, Table
from sheetgen.table.taps import Appliers, Deciders, NotYours, RefusalWithChoices, Tap, act

_ASKS_SHOWN = 6


def _named_seats(table: Table) -> list[Seat]:
    """Those who are here, and those who have left but count in this game."""
    counting = table.tally.done.union(table.play.lineup)
    return [seat for seat in table.seats if not seat.left or seat.id in counting]


def _names_taken(table: Table) -> set[str]:
    return {name_key(seat.name) for seat in _named_seats(table)}


def _has_sheet(table: Table, seat: Seat) -> bool:
    return seat.id in table.play.lineup or table.tally.is_begun(seat)


# Coming and going


def sit_action(table: Table, names: Sequence[str], **more: object) -> Action:
    """Seat these names. One that had been removed gets its seat back."""
    back = {name: seat.id for name in names if (seat := table.named(name)) and seat.left}
    new = [name for name in names if name not in back]
    return _sitting(table, new, back=list(back.values()), **more)


def _sitting(table: Table, names: Sequence[str], **more: object) -> Action:
    taken = _names_taken(table)
    refuse(msg("web.no.name_taken", name=name) for name in names if name_key(name) in taken)
    return act("sit", names=names, **more)


def decide_join(tap: Tap) -> Action | None:
    """Take a new seat, or the one of this name. If another phone holds it, offer to ask for it."""
    name = clean_name(tap.form.text("name"))
    seat = tap.table.named(name)
    if seat is None or seat.opponent:
        return _sitting(tap.table, [name], phone=tap.phone)
    if seat.left:
        return _rejoining(tap, seat)
    if seat.phone in (None, tap.phone):
        return _claiming(tap, seat)
    mine = tap.choice(msg("web.seats.i_am", name=seat.name), do="claim", seat=seat.id)
    raise RefusalWithChoices(msg("web.no.name_taken", name=seat.name), choices=[mine])


def _rejoining(tap: Tap, seat: Seat) -> Action:
    """Somebody who was removed may come back, but only the host can put them back in this game."""
    table = tap.table
    if not _has_sheet(table, seat):
        return sit_action(table, [seat.name], phone=tap.phone)
    if not (table.paperless or seat in table.counted):  # their unfinished sheet stays behind
        return _sitting(tap.table, [seat.name], phone=tap.phone)
    still_counts = seat in table.counted or table.play.sheet(seat)
    if still_counts and seat.phone != tap.phone:
        raise BadInput(msg("web.no.name_taken", name=seat.name))
    return sit_action(table, [seat.name], phone=tap.phone, next_game=True)


def decide_add(tap: Tap) -> Action:
    tap.require_host()
    if not (names := split_names(tap.form.text("names"))):
        raise BadInput(msg("files.name_empty"))
    return sit_action(tap.table, names)


def decide_same_players(tap: Tap) -> Action | None:
    """Seat the players of the host's last game. Each name is a field, so none is split."""
    tap.require_host()
    taken = _names_taken(tap.table)
    offered = {name_key(name): name for name in map(clean_name, tap.form.texts("name"))}
    names = [name for key, name in offered.items() if key not in taken]
    return sit_action(tap.table, names) if names else None


def decide_bring_back(tap: Tap) -> Action | None:
    tap.require_host()
    seat = tap.seat_among(tap.table.seats.by_id)
    return sit_action(tap.table, [seat.name]) if seat.left else None


def decide_opponent(tap: Tap) -> Action:
    tap.require_host()
    if not tap.table.paperless:
        raise outdated()
    strength, taken = tap.form.choice("strength", opponents.NAMES), _names_taken(tap.table)
    names = (opponents.NAMES[strength] + (f" {n}" if n > 1 else "") for n in count(1))
    return act("sit", names=[next(n for n in names if name_key(n) not in taken)], opponent=strength)


def apply_sit(
    table: Table,
    names: Sequence[str],
    phone: str | None = None,
    opponent: str | None = None,
    back: Sequence[int] = (),
    next_game: bool = False,
) -> Table:
    """``back`` are seats that had been left. With ``next_game`` they sit this game out.

    It refuses more seats than the table can hold, and a name that is taken.
    """
    if len(table.seats.present) + len(names) + len(back) > table.most_seats:
        raise BadInput(msg("web.no.seat_free", most=table.most_seats))
    taken = {seat.name for seat in _named_seats(table)}  # exact, so that old actions replay
    refuse(msg("web.no.name_taken", name=name) for name in names if name in taken)
    for id in back:
        table = _returned(table, table.seats[id], phone, next_game)
    seats = _without_answers(table.seats, phone)
    came_in = table.dice.turn_number if seats.present else 0
    numbered = enumerate(names, len(seats))
    new = [Seat(id, name, phone, opponent, came_in=came_in) for id, name in numbered]
    order = (*seats.order, *(seat.id for seat in new))
    return replace(table, seats=replace(seats, by_id=(*seats, *new), order=order))


def _returned(table: Table, seat: Seat, phone: str | None, next_game: bool) -> Table:
    """Give a player their seat back. Without paper, one who missed a turn sits this game out."""
    game, lineup, turn = table.play.game, table.play.lineup, table.dice.turn_number
    if game and seat.id in lineup and seat.left_in == turn and not next_game:
        table = paperless.with_game(table, replace(game, gone=game.gone - {lineup.index(seat.id)}))
    came_in = seat.came_in if seat.left_in == turn else turn
    seats = table.seats.changed(seat.id, left=False, came_in=came_in, phone=phone or seat.phone)
    return replace(table, seats=seats)


def decide_remove(tap: Tap) -> Action:
    tap.require_host()
    table = tap.table
    seat = tap.seat_among(table.counted)
    playing = [person for person in table.seats.people if table.play.sheet(person)]
    if playing == [seat] and not table.result:
        raise IllegalMove(msg("web.no.last_person", name=seat.name))
    if seat.id in table.tally.done & table.tally.ranked and "played" not in tap.form:
        went_home = tap.choice(msg("web.seats.went_home"), played="yes")
        absent = tap.choice(msg("web.seats.did_not_play"), played="no")
        question = msg("web.seats.is_ranked", name=seat.name)
        raise RefusalWithChoices(question, choices=[went_home, absent])
    return act("remove", seat=seat.id, played=tap.form.text("played") != "no")


def apply_remove(table: Table, seat: int, played: bool = True) -> Table:
    """Somebody who ``played`` and leaves after the game stays in its ranking."""
    own, game, tally, dice = table.seats[seat], table.play.game, table.tally, table.dice
    left_in = own.left_in if game and not table.play.sheet(own) else dice.turn_number
    if game and table.play.sheet(own) and not game.over:
        table = paperless.with_game(table, game.remove(table.play.lineup.index(seat)))
    if not table.paperless and not (played and seat in tally.done & tally.ranked):
        tally = replace(tally, done=tally.done - {seat}, ranked=tally.ranked - {seat})
        table = replace(table, sheets=tally)
    return replace(
        table,
        seats=_without_asks(table.seats.changed(seat, left=True, left_in=left_in), seat),
        dice=dice.with_turn(dice.turn.left_by(seat)) if dice.turn else dice,
    )


# Names and order


def renaming(table: Table, seat: Seat, name: str) -> Action | None:
    """Two people must not become one, in this game or in an earlier one."""
    met = {other for names in table.earlier_players if seat.name in names for other in names}
    taken = _names_taken(table) | set(map(name_key, met))
    taken |= {name_key(other.name) for other in table.counted}
    if name_key(name) in taken - {name_key(seat.name)}:
        raise BadInput(msg("web.no.name_taken", name=name))
    return None if name == seat.name else act("rename", seat=seat.id, name=name)


def decide_rename(tap: Tap) -> Action | None:
    tap.require_right_to(tap.seat)
    return renaming(tap.table, tap.seat, clean_name(tap.form.text("name")))


def apply_rename(table: Table, seat: int, name: str) -> Table:
    """The name is corrected in the table's earlier games too."""
    old = table.seats[seat].name

    def renamed(sheets: tuple[Sheet, ...]) -> tuple[Sheet, ...]:
        return tuple(replace(s, player=name) if s.player == old else s for s in sheets)

    if game := table.play.game:
        game = replace(game, sheets=renamed(game.sheets), before=renamed(game.before))
        table = paperless.with_game(table, game)
    if table.tally.printed:
        table = replace(table, sheets=replace(table.tally, printed=renamed(table.tally.printed)))
    earlier = tuple((met - {old}) | {name} if old in met else met for met in table.earlier_players)
    return replace(table, earlier_players=earlier, seats=table.seats.changed(seat, name=name))


def decide_reorder(tap: Tap) -> Action | None:
    """The seat changes places with the one before it, or with the one behind."""
    tap.require_host()
    present, own = tap.table.seats.present, tap.seat
    at = present.index(own) + (-1 if tap.form.text("do") == "earlier" else 1)
    if at not in range(len(present)):
        return None
    swap = {own.id: present[at].id, present[at].id: own.id}
    return act("reorder", order=[swap.get(id, id) for id in tap.table.seats.order])


def apply_reorder(table: Table, order: Sequence[int]) -> Table:
    return replace(table, seats=replace(table.seats, order=tuple(order)))


# Which phone holds a seat


def decide_claim(tap: Tap) -> Action | None:
    return _claiming(tap, tap.seat)


def _claiming(tap: Tap, seat: Seat) -> Action | None:
    """A guest must ask for a seat that is taken, for one with a sheet, and for a second seat."""
    seats = tap.table.seats
    if seat.opponent:
        raise NotYours(msg("web.no.not_yours", name=seat.name))
    if seat.phone == tap.phone:
        return None
    free = not (seat.phone or _has_sheet(tap.table, seat) or seats.claimed_by(tap.phone))
    if free or seats.hosted_by(tap.phone):
        return act("assign", seat=seat.id, phone=tap.phone)
    return None if (tap.phone, seat.id) in seats.asks else act("ask", seat=seat.id, phone=tap.phone)


def decide_release(tap: Tap) -> Action:
    tap.require_right_to(tap.seat)
    return act("assign", seat=tap.seat.id, phone=None)


def apply_assign(table: Table, seat: int, phone: str | None, host: bool = False) -> Table:
    """Give a seat to a phone, or free it. With ``host``, that phone also becomes the host."""
    seats = replace(table.seats, host=phone) if host and phone else table.seats
    seats = _without_answers(seats, phone, seats[seat].phone)
    return replace(table, seats=_without_asks(seats.changed(seat, phone=phone), seat))


def apply_ask(table: Table, seat: int, phone: str) -> Table:
    """A phone's request replaces its earlier one, and any other request for that seat."""
    seats = _without_asks(apply_withdraw(table, phone).seats, seat)
    return replace(table, seats=replace(seats, asks=(*seats.asks, (phone, seat))[-_ASKS_SHOWN:]))


def decide_answer(tap: Tap) -> Action | None:
    """A host who moves to another phone stays the host."""
    seats, seat = tap.table.seats, tap.seat
    if not tap.presence.may_answer(seats, tap.phone, seat):
        raise NotYours(msg("web.no.host_only"))
    if not (asker := next((phone for phone, wish in seats.asks if wish == seat.id), None)):
        return None
    allowed = tap.form.text("do") == "allow"
    return act("answer", seat=seat.id, phone=asker, allowed=allowed, host=seats.is_hosts_own(seat))


def apply_answer(table: Table, seat: int, phone: str, allowed: bool, host: bool = False) -> Table:
    table = apply_assign(table, seat, phone, host) if allowed else apply_dismiss(table, seat)
    answers = (*table.seats.answers, Answer(phone, seat, allowed))[-_ASKS_SHOWN:]
    return replace(table, seats=replace(table.seats, answers=answers))


def apply_dismiss(table: Table, seat: int) -> Table:
    return replace(table, seats=_without_asks(table.seats, seat))


def decide_withdraw(tap: Tap) -> Action | None:
    seats = tap.table.seats
    asking = tap.phone in (wish[0] for wish in (*seats.asks, *seats.answers))
    return act("withdraw", phone=tap.phone) if asking else None


def apply_withdraw(table: Table, phone: str) -> Table:
    """The phone no longer asks for a seat, or has read its answer."""
    asks = tuple(wish for wish in table.seats.asks if wish[0] != phone)
    return replace(table, seats=_without_answers(replace(table.seats, asks=asks), phone))


def _without_asks(seats: Seats, seat: int) -> Seats:
    return replace(seats, asks=tuple(wish for wish in seats.asks if wish[1] != seat))


def _without_answers(seats: Seats, *phones: str | None) -> Seats:
    """Drop the answers to these phones. An answer is outdated once a phone gets or loses a seat."""
    return replace(seats, answers=tuple(a for a in seats.answers if a.phone not in phones))


# Who is the host


def decide_hand_over(tap: Tap) -> Action:
    tap.require_host()
    if tap.seat.phone is None or tap.table.seats.shared:
        raise outdated()
    return act("host", phone=tap.seat.phone)


def decide_take_over(tap: Tap) -> Action | None:
    if tap.table.seats.hosted_by(tap.phone):
        return None
    if not tap.presence.may_take_over(tap.table.seats, tap.phone):
        raise NotYours(msg("web.no.host_is_here"))
    return act("host", phone=tap.phone)


def apply_host(table: Table, phone: str) -> Table:
    return replace(table, seats=replace(table.seats, host=phone))


TAPS: Deciders = {
    "join": decide_join,
    "add": decide_add,
    "same_players": decide_same_players,
    "bring_back": decide_bring_back,
    "opponent": decide_opponent,
    "remove": decide_remove,
    "rename": decide_rename,
    "earlier": decide_reorder,
    "later": decide_reorder,
    "claim": decide_claim,
    "release": decide_release,
    "allow": decide_answer,
    "refuse": decide_answer,
    "withdraw": decide_withdraw,
    "hand_over": decide_hand_over,
    "take_over": decide_take_over,
}
ACTIONS: Appliers = {
    "sit": apply_sit,
    "remove": apply_remove,
    "rename": apply_rename,
    "reorder": apply_reorder,
    "assign": apply_assign,
    "ask": apply_ask,
    "answer": apply_answer,
    "dismiss": apply_dismiss,  # only stores of version 1 hold it
    "withdraw": apply_withdraw,
    "host": apply_host,
}
