"""Throwing the dice, throwing them again, and keeping them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from sheetgen.errors import IllegalMove
from sheetgen.game import COLUMNS, Reroll, Turn, chance, falling
from sheetgen.game.layout import FACES
from sheetgen.game.turn import begun
from sheetgen.history.table_log import Action
from sheetgen.locales import msg
from sheetgen.table import paperless
from sheetgen.table.state import Dice, Table
from sheetgen.table.taps import Appliers, Deciders, Tap, act

_THROWS_KEPT = 300  # more than any game has


def throwing(table: Table, again: bool) -> Action:
    """A throw, or a reroll, with fresh faces for the dice that are not locked."""
    turn = table.dice.turn
    count = len(turn.throw.unlocked) if again and turn else COLUMNS
    return act("reroll" if again else "throw", faces=list(islice(falling(chance()), count)))


def decide_throw(tap: Tap) -> Action | None:
    table = tap.table
    if tap.late:
        return None
    if table.paperless and not table.play.game:
        tap.require_host()
        if not table.seats.people:
            raise IllegalMove(msg("web.no.players"))
    else:
        tap.require_right_to(table.next_active)
    if not table.dice.standing and table.active and not table.seats.may(tap.phone, table.active):
        raise IllegalMove(msg("game.dice_not_standing", name=table.active.name))
    return throwing(table, again=False)


def apply_throw(table: Table, faces: Sequence[int]) -> Table:
    """The first throw of a turn."""
    seat = table.next_active
    turn = Turn.after(table.dice.turn, seat.id if seat else None, table.layout, faces)
    if table.paperless:
        table = paperless.rolled(table, faces)
    return _thrown(table, turn, faces)


def decide_reroll(tap: Tap) -> Action | None:
    if tap.late:
        return None
    tap.require_right_to(tap.table.active)
    return throwing(tap.table, again=True)


def apply_reroll(table: Table, faces: Sequence[int]) -> Table:
    """``faces`` are those of the dice that were not locked."""
    if game := table.play.game:
        table = paperless.decided(table, game.active, Reroll(), game.reroll(faces))
    return _thrown(table, begun(table.dice.turn).reroll(faces), faces)


def decide_keep(tap: Tap) -> Action | None:
    if tap.late or tap.table.dice.standing:
        return None
    tap.require_right_to(tap.table.active)
    return act("keep")


def apply_keep(table: Table) -> Table:
    if table.play.game:
        return paperless.kept(table)
    return replace(table, dice=table.dice.with_turn(begun(table.dice.turn).stay()))


def _thrown(table: Table, turn: Turn, faces: Sequence[int]) -> Table:
    """Add the throw, and drop the notes that tell phones that their seat request was allowed."""
    before, new = table.dice, Counter(faces)
    counts = tuple(n + new[face] for face, n in zip(FACES, before.face_counts, strict=True))
    dice = Dice((*before.throws, turn)[-_THROWS_KEPT:], before.moment + 1, counts)
    refusals = tuple(answer for answer in table.seats.answers if not answer.allowed)
    return replace(table, dice=dice, seats=replace(table.seats, answers=refusals))


TAPS: Deciders = {"throw": decide_throw, "reroll": decide_reroll, "keep": decide_keep}
ACTIONS: Appliers = {"throw": apply_throw, "reroll": apply_reroll, "keep": apply_keep}
