"""Entering the sheets of a paper game: cell by cell, as a total, or from a photo."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from sheetgen.errors import BadInput, IllegalMove
from sheetgen.files.names import name_key
from sheetgen.game import COLUMNS, Cell, Layout
from sheetgen.game.rows import Place, Slip
from sheetgen.history.packing import pack_layout, pack_sheet, unpack_layout, unpack_sheet
from sheetgen.history.table_log import Action
from sheetgen.locales import Message, msg
from sheetgen.table import keypad
from sheetgen.table.fields import outdated
from sheetgen.table.photos import Photo
from sheetgen.table.state import Seat, Table
from sheetgen.table.taps import Appliers, Deciders, RefusalWithChoices, Tap, act
from sheetgen.tally.scorecard import Scorecard

_MOST_CORRECTED = 3  # cells in which two readings of one sheet may differ


def seat_of(tap: Tap) -> Seat:
    """The seat whose sheet the tap enters. The phone must have the right to it."""
    if tap.table.paperless:
        raise outdated()
    tap.form.number("game", [tap.table.game_number])
    seat = tap.seat_among(tap.table.counted)
    tap.require_right_to(seat)
    return seat


def place_of(tap: Tap) -> Place:
    """The cell that the tap names. Since it names one, sending it twice does no harm."""
    rows = range(len(tap.table.layout.rows))
    return tap.form.number("row", rows), tap.form.number("column", range(COLUMNS))


def _require_agreement(tap: Tap, slips: Sequence[Slip]) -> None:
    if slips and "anyway" not in tap.form:
        anyway = tap.choice(msg("web.tally.anyway"), anyway=1)
        raise RefusalWithChoices(*map(keypad.wording, slips), choices=[anyway])


def decide_cell(tap: Tap) -> Action:
    seat, place = seat_of(tap), place_of(tap)
    card, value = tap.table.card(seat), keypad.KEYS[tap.form.choice("value", keypad.KEYS)]
    _require_agreement(tap, card.fill(place, value).slips_since(card))
    return act("cell", seat=seat.id, row=place[0], column=place[1], value=value)


def apply_cell(table: Table, seat: int, row: int, column: int, value: Cell) -> Table:
    """Any slip that this makes is counted: ``decide_cell`` has asked. A done sheet stays done."""
    before = table.card(table.seats[seat])
    card = before.fill((row, column), value)
    card = card.count(card.slips_since(before))
    done = seat in table.tally.done and bool(before.begun_rows and card.begun_rows)
    return replace(table, sheets=table.tally.with_card(seat, card, done))


def decide_erase(tap: Tap) -> Action:
    seat, (row, column) = seat_of(tap), place_of(tap)
    return act("erase", seat=seat.id, row=row, column=column)


def apply_erase(table: Table, seat: int, row: int, column: int) -> Table:
    """The sheet is no longer done. A slip that the gap makes is not counted."""
    card = table.card(table.seats[seat]).erase((row, column))
    return replace(table, sheets=table.tally.with_card(seat, card))


def decide_total(tap: Tap) -> Action:
    seat, value = seat_of(tap), tap.form.maybe_number("total")
    if value is None:
        raise BadInput(msg("web.no.total", most=tap.table.layout.maximum))
    return act("total", seat=seat.id, value=tap.table.card(seat).with_total(value).total)


def apply_total(table: Table, seat: int, value: int) -> Table:
    card = Scorecard(table.layout, total=value)
    return replace(table, sheets=table.tally.cleared(seat).with_card(seat, card, done=True))


def decide_photo(tap: Tap, photo: Photo) -> Action:
    """Enter a sheet as it was read. It counts only once somebody confirms it with "done"."""
    seat, table, sheet, doubts = seat_of(tap), tap.table, photo.sheet, photo.doubts
    if sheet.layout.scoring != table.layout.scoring and apply_clear(table, seat.id).layout_fixed:
        raise BadInput(msg("web.no.other_layout"))
    if Scorecard(sheet.layout, sheet.cells, doubts=doubts).is_blank:
        raise BadInput(msg("web.no.empty_sheet"))
    # A sheet's code holds its numbers, but not the name of its layout.
    known = (layout for layout in tap.layouts.values() if layout.scoring == sheet.layout.scoring)
    questions = list(_questions_about(photo, table, seat))
    if questions and "anyway" not in tap.form:
        no = tap.choice(msg("web.tally.drop_photo"), drop=1)
        yes = tap.choice(msg("web.tally.use_photo"), anyway=1)
        raise RefusalWithChoices(*questions, choices=[no, yes])
    return act(
        "photo",
        seat=seat.id,
        layout=pack_layout(next(known, sheet.layout)),
        cells=sheet.cells,
        doubts=sorted(doubts),
        sheet=pack_sheet(sheet),
    )


def _questions_about(photo: Photo, table: Table, seat: Seat) -> Iterator[Message]:
    """Every sign that this is not the seat's sheet of this game."""
    if photo.sheet.layout.scoring != table.layout.scoring:
        yield msg("web.tally.other_variant")
    if (player := photo.sheet.player) and name_key(player) != name_key(seat.name):
        yield msg("web.tally.other_name", name=player)
    if table.round and photo.sheet.round not in (None, table.round):
        yield msg("web.tally.other_round", round=photo.sheet.round)
    for other in table.counted:
        if other != seat and _is_sheet_of(other, photo, table):
            yield msg("web.tally.same_as", name=other.name)


def _is_sheet_of(seat: Seat, photo: Photo, table: Table) -> bool:
    """Whether the photo shows this seat's sheet, allowing for a few cells corrected since."""
    card, earlier = table.card(seat), table.tally.photographed.get(seat.id)
    if not card.begun_rows or photo.sheet.layout.scoring != table.layout.scoring:
        return False
    differing = sum(
        card.cell((row, column)) != cell and (row, column) not in photo.doubts
        for row, cells in enumerate(photo.sheet.cells)
        for column, cell in enumerate(cells)
    )
    same_print = earlier is not None and earlier.colours == photo.sheet.colours
    return differing <= (_MOST_CORRECTED if same_print else 0)


def apply_photo(
    table: Table,
    seat: int,
    layout: dict[str, Any],
    cells: Sequence[Sequence[Cell]],
    doubts: Sequence[Sequence[int]],
    sheet: dict[str, Any] | None = None,
) -> Table:
    """The table takes on the numbers that are printed on the sheet."""
    table, read = apply_clear(table, seat), unpack_layout(layout)
    if read.scoring != table.layout.scoring:
        ours = replace(table.layout, name=read.name, rows=read.rows, bonus=read.bonus)
        table = with_layout(table, ours)
    places = tuple((row, column) for row, column in doubts)
    card = Scorecard(table.layout, tuple(map(tuple, cells)), doubts=places)
    tally = table.tally.with_card(seat, card)
    known = {seat: unpack_sheet(table.layout, sheet)} if sheet else {}
    return replace(table, sheets=replace(tally, photographed={**tally.photographed, **known}))


def decide_clear(tap: Tap) -> Action:
    return act("clear", seat=seat_of(tap).id)


def apply_clear(table: Table, seat: int) -> Table:
    return replace(table, sheets=table.tally.cleared(seat))


def decide_done(tap: Tap) -> Action:
    seat = seat_of(tap)
    card = tap.table.card(seat)
    if card.doubts:
        raise IllegalMove(msg("web.tally.doubts", count=len(card.doubts)))
    if card.is_blank:
        raise IllegalMove(msg("web.no.empty_sheet"))
    _require_agreement(tap, card.uncounted)
    return act("done", seat=seat.id, anyway="anyway" in tap.form)


def apply_done(table: Table, seat: int, anyway: bool = False) -> Table:
    """Every slip counts from here on. ``anyway`` only records that somebody was asked."""
    card = table.card(table.seats[seat]).count()
    return replace(table, sheets=table.tally.with_card(seat, card, done=True))


def with_ranked_seats(table: Table) -> Table:
    """A ranking begins when everybody present is done. A sheet that is done later joins it."""
    tally, present = table.tally, {seat.id for seat in table.seats.present}
    joining = (present & tally.done) - tally.ranked
    if joining and (tally.ranked or present <= tally.done):
        return replace(table, sheets=replace(tally, ranked=tally.ranked | joining))
    return table


def with_layout(table: Table, layout: Layout) -> Table:
    """The table under another layout. ``printed`` is kept if only the rerolls change."""
    if table.paperless:
        return replace(table, layout=layout)
    tally, same = table.tally, replace(layout, rerolls=table.layout.rerolls) == table.layout
    printed = tuple(replace(sheet, layout=layout) for sheet in tally.printed) if same else ()
    cards = {
        id: replace(card, layout=layout, cells=card.cells[: len(layout.rows)])
        for id, card in tally.cards.items()
    }
    return replace(table, layout=layout, sheets=replace(tally, printed=printed, cards=cards))


TAPS: Deciders = {
    "cell": decide_cell,
    "erase": decide_erase,
    "total": decide_total,
    "clear": decide_clear,
    "done": decide_done,
}
ACTIONS: Appliers = {
    "cell": apply_cell,
    "erase": apply_erase,
    "total": apply_total,
    "photo": apply_photo,
    "clear": apply_clear,
    "done": apply_done,
}
