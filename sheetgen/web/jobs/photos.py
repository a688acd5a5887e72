"""Reading a player's sheet from a photo."""

from sheetgen.errors import BadInput, needs_extra
from sheetgen.files.names import name_key
from sheetgen.game import Layout
from sheetgen.game.reach import Turns
from sheetgen.locales import msg
from sheetgen.table.photos import Photo


def read(photo: bytes, name: str, turns: Turns = (), layout: Layout | None = None) -> Photo:
    """The player's sheet. Of several in one photo, only their printed name can pick one.

    The game's ``turns`` settle doubts. Its ``layout`` gives the colours that a code cannot tell.
    """
    with needs_extra("photo"):
        from sheetgen.scan import read_photo
        from sheetgen.scan.throws import settled

        readings = read_photo(photo)
    named = [r for r in readings if name_key(r.sheet.player or "") == name_key(name)]
    if len(named or readings) > 1:
        raise BadInput(msg("web.no.several_sheets", count=len(readings)))
    (reading,) = named or readings
    reading = settled(reading.in_colours_of(layout) if layout else reading, turns)
    doubts = tuple(doubt.place for doubt in reading.unsure)
    return Photo(reading.sheet, doubts, reading.picture, reading.warnings)
