"""Reading a player's sheet from a photo."""

from typing import NamedTuple

from sheetgen.errors import BadInput, needs_extra
from sheetgen.files.names import name_key
from sheetgen.game import Sheet
from sheetgen.locales import Message, msg
from sheetgen.table.state import CellIndex


class Read(NamedTuple):
    """A photographed sheet, in values that the server can hold without the extra ``photo``."""

    sheet: Sheet
    crops: dict[CellIndex, bytes]
    notes: tuple[Message, ...]


def read(photo: bytes, name: str) -> Read:
    """The player's sheet. Of several in one photo, only their printed name can pick one."""
    with needs_extra("photo"):
        from sheetgen.scan import read_photo

        readings = read_photo(photo)
    named = [r for r in readings if name_key(r.sheet.player or "") == name_key(name)]
    if len(named or readings) > 1:
        raise BadInput(msg("web.no.several_sheets", count=len(readings)))
    (reading,) = named or readings
    notes = reading.warnings
    if reading.sheet.player and not named:
        notes += (msg("web.tally.other_name", name=reading.sheet.player),)
    crops = {(doubt.row, doubt.column): doubt.jpeg for doubt in reading.unsure}
    return Read(reading.sheet, crops, notes)
