"""Tables made of actions, with dice of the test's choosing."""

import json

import pytest

from sheetgen.game import CLASSIC, Layout
from sheetgen.history.packing import pack_layout
from sheetgen.table.actions import action_for, applied, opened
from sheetgen.table.fields import Fields
from sheetgen.table.paper_tally import decide_photo
from sheetgen.table.photos import Photo
from sheetgen.table.presence import Presence
from sheetgen.table.taps import Tap
from sheetgen.web.site import layouts_on_offer

ONE_ROW = Layout(rows=((6, 5, 4, 3, 2, 1),))


def table_of(*names, paperless=False, layout=CLASSIC):
    opening = {"number": 1, "paperless": paperless, "layout": pack_layout(layout), "host": "host"}
    return do(opened(opening), "sit", names=names)


def do(table, name, **arguments):
    return applied(table, {"do": name, **arguments})


def typed(table, seat, *rows):
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            value = {"x": 0, ".": None}[cell] if cell in "x." else int(cell)
            table = do(table, "cell", seat=seat, row=row, column=column, value=value)
    return table


class Evening:
    """A table that takes taps as its pages make them, with a clock of the test's own."""

    def __init__(self, *names, **kind):
        self.table, self.seconds = table_of(*names, **kind), 0
        self.presence = Presence(lambda: self.seconds)

    def seen(self):
        return {"moment": self.table.dice.moment, "game": self.table.game_number}

    def tap(self, phone, do, local=False, big_screen=False, **fields):
        pairs = [(name, str(value)) for name, value in {"do": do, **self.seen(), **fields}.items()]
        self.send(phone, Fields(pairs), local, big_screen)

    def send(self, phone, form, local=False, big_screen=False):
        tap = Tap(self.table, phone, form, self.presence, layouts_on_offer(), local, big_screen)
        self.carry_out(action_for(tap))

    def photograph(self, seat, sheet, doubts=(), **fields):
        pairs = {"seat": seat, **self.seen(), **fields}
        form = Fields((name, str(value)) for name, value in pairs.items())
        tap = Tap(self.table, "host", form, self.presence, layouts_on_offer())
        self.carry_out(decide_photo(tap, Photo(sheet, doubts)))

    def carry_out(self, action):
        if action:
            self.table = applied(self.table, json.loads(json.dumps(action)))

    def refusal(self, kind, phone, do, **fields):
        before = self.table
        with pytest.raises(kind) as refused:
            self.tap(phone, do, **fields)
        assert self.table is before
        return refused.value

    def throw(self, *faces):
        """Dice of the test's choosing, which stand."""
        self.table = do(do(self.table, "throw", faces=faces), "keep")

    def enter(self, seat, *rows, done=True):
        for row, cells in enumerate(rows):
            for column, value in enumerate(cells):
                self.tap("host", "cell", seat=seat, row=row, column=column, value=value)
        if done:
            self.tap("host", "done", seat=seat)

    @property
    def names(self):
        return [seat.name for seat in self.table.seats.present]

    @property
    def totals(self):
        result = self.table.result
        return result and [(player.name, player.total) for player in result.players]


def three_phones(**kind):
    """Ana, the host, Ben and Cy, each on a phone. The dice of Ana's turn stand."""
    evening = Evening(paperless=True, **kind)
    for phone, name in (("host", "Ana"), ("ben", "Ben"), ("cy", "Cy")):
        evening.tap(phone, "join", name=name)
    evening.throw(6, 5, 4, 3, 2, 1)
    return evening
