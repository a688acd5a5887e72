"""The scorecard against a plain model: a dictionary of cells, and the slips of the rules page."""

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from sheetgen.errors import BadInput
from sheetgen.game import CLASSIC, Layout
from sheetgen.game.rows import Rule
from sheetgen.tally.scorecard import Scorecard

NUMBERS = ((6, 5, 4, 3, 2, 1), (1, 2, 3, 4, 5, 6), (6, 6, 6, 1, 1, 1))
BONUS = (0, 1, 3, 6, 10, 15, 21)
PLACES = [(row, column) for row in range(3) for column in range(6)]
places, values = st.sampled_from(PLACES), st.sampled_from([None, 0, 1, 2, 3, 4, 5, 6])


class Editing(RuleBasedStateMachine):
    @initialize(doubts=st.sets(places, max_size=2))
    def begin(self, doubts):
        self.card = Scorecard(Layout(NUMBERS), doubts=tuple(sorted(doubts)))
        self.cells, self.total, self.doubts, self.counted = {}, None, set(doubts), set()

    def slips(self):
        found = set()
        for row, column in PLACES:
            value = self.cells.get((row, column))
            if value is None:
                if any(self.cells.get((row, right)) == 0 for right in range(column, 6)):
                    found.add((Rule.OPEN_BEFORE_STRUCK, row, column, None))
                continue
            if value > NUMBERS[row][column]:
                found.add((Rule.ABOVE_PRINTED, row, column, value))
            if any(place not in self.cells for place in PLACES[: row * 6]):
                found.add((Rule.BELOW_UNFINISHED, row, None, None))
        return found

    def put(self, entries):
        self.cells = {p: value for p, value in (self.cells | entries).items() if value is not None}
        self.total = None
        self.doubts -= set(entries)
        self.counted &= self.slips()

    @rule(place=places, value=values)
    def fill(self, place, value):
        before, known, in_doubt = self.card, self.slips(), bool(self.doubts)
        self.card = before.fill(place, value)
        self.put({place: value})
        new = {s for s in self.slips() - known if s[0] is Rule.ABOVE_PRINTED or not in_doubt}
        assert plain(self.card.slips_since(before)) == new

    @rule(index=st.integers(0, 2), row=st.lists(values, min_size=6, max_size=6) | st.just([1] * 6))
    def fill_row(self, index, row):
        self.card = self.card.fill_row(index, row)
        self.put({(index, column): value for column, value in enumerate(row)})

    @rule(place=places)
    def erase(self, place):
        self.card = self.card.erase(place)
        self.put({place: None})

    @rule()
    def count_every_slip(self):
        self.card, self.counted = self.card.count(), self.slips()

    @rule()
    def count_one_slip(self):
        first = self.card.uncounted[:1]
        self.card, self.counted = self.card.count(first), self.counted | plain(first)

    @rule(total=st.integers(-5, 140))
    def switch_to_a_total(self, total):
        if 0 <= total <= 126:
            self.card = self.card.with_total(total)
            self.cells, self.total, self.doubts, self.counted = {}, total, set(), set()
        else:
            with pytest.raises(BadInput):
                self.card.with_total(total)

    @rule()
    def clear(self):
        self.card = self.card.cleared()
        self.cells, self.total, self.doubts, self.counted = {}, None, set(), set()

    @invariant()
    def agrees_with_the_model(self):
        card = self.card
        assert [card.cell(place) for place in PLACES] == [self.cells.get(p) for p in PLACES]
        assert (card.total, set(card.doubts)) == (self.total, self.doubts)
        assert plain(card.slips) == self.slips()
        assert plain(card.uncounted) == self.slips() - self.counted
        has_entries = bool(self.cells) or self.total is not None
        assert card.is_blank == (not has_entries and not self.doubts)
        assert card.is_whole == (has_entries and not self.doubts and self.slips() <= self.counted)
        hits = [row for (row, column), v in self.cells.items() if v == NUMBERS[row][column]]
        points = sum(self.cells.values()) + sum(BONUS[hits.count(row)] for row in range(3))
        assert card.points == (points if self.total is None else self.total)


def plain(slips):
    return {(slip.rule, slip.row, slip.column, slip.value) for slip in slips}


TestEditing = Editing.TestCase
TestEditing.settings = settings(max_examples=40, stateful_step_count=25)


def test_a_slip_names_the_cells_of_which_one_must_be_wrong():
    card = Scorecard(CLASSIC, ((6, None, 0, 3, 2, None), (None, 5)))
    assert [slip.causes for slip in card.slips] == [((0, 1), (0, 2)), ((0, 1), (0, 5), (1, 1))]
