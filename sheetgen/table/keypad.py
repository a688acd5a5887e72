"""Typing in a paper sheet: which cell is marked, and which keys would make a slip.

The mark counts cells in reading order, and may stand behind the last one. A key fills the marked
cell and moves the mark to the next. After a key that corrects an earlier cell, no cell is marked.
"""

from dataclasses import replace

from sheetgen.game import COLUMNS, OPEN, STRUCK, Cell, Layout
from sheetgen.game.layout import FACES
from sheetgen.game.rows import Place, Rule, Slip
from sheetgen.locales import Message
from sheetgen.tally.scorecard import Scorecard

KEYS: dict[str, Cell] = {**{str(face): face for face in FACES}, "x": STRUCK, ".": OPEN}


def wording(slip: Slip) -> Message:
    """The slip's message without advice on what to type, since a page has keys to pick from."""
    if slip.rule is Rule.OPEN_BEFORE_STRUCK:
        return slip.message
    return replace(slip.message, key=f"web.tally.picked.{slip.rule.value}")


def allowed(card: Scorecard, place: Place) -> list[Cell]:
    """What the cell can hold without making a slip."""
    return [value for value in KEYS.values() if not card.fill(place, value).slips_since(card)]


def mark_of(place: Place) -> int:
    return place[0] * COLUMNS + place[1]


def marked(layout: Layout, mark: int | None) -> Place | None:
    inside = mark is not None and 0 <= mark < len(layout.rows) * COLUMNS
    return divmod(mark or 0, COLUMNS) if inside else None


def resume_at(card: Scorecard) -> int:
    """The mark for going on: the first doubtful cell, or else the one after the last filled."""
    if card.doubts:
        return mark_of(card.doubts[0])
    cells = [cell for row in card.cells for cell in row]
    return max((mark for mark, cell in enumerate(cells, 1) if cell is not OPEN), default=0)


def erased_by_backspace(card: Scorecard, mark: int) -> Place | None:
    """The marked cell if it is filled, or else the one before. The mark goes there."""
    place = marked(card.layout, mark)
    if place and card.cell(place) is not OPEN:
        return place
    return marked(card.layout, mark - 1)
