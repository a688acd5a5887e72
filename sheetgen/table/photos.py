"""What a table remembers of its photos. They stay in memory, and never reach the disk."""

from dataclasses import dataclass, field

from sheetgen.game import Sheet
from sheetgen.game.rows import Place
from sheetgen.locales import Message
from sheetgen.table.state import Table


@dataclass(frozen=True)
class Photo:
    """A sheet as it was read. It uses no type from the extra ``photo``, which may be missing."""

    sheet: Sheet
    doubts: tuple[Place, ...] = ()
    picture: bytes = b""  # a JPEG of all cells, each in its row and column
    notes: tuple[Message, ...] = ()


@dataclass
class Photos:
    """The photos that a table still needs, by seat id."""

    entered: dict[int, Photo] = field(default_factory=dict)  # until the sheet is confirmed
    questioned: dict[int, Photo] = field(default_factory=dict)  # until the question is answered

    def forget_settled(self, table: Table) -> None:
        for seat in table.seats:
            if seat.left or table.tally.is_done(seat) or not table.tally.is_begun(seat):
                self.entered.pop(seat.id, None)
