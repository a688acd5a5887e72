"""The modules of a sheet's QR code."""

from typing import Any

import segno
from segno.consts import MODE_BYTE

from sheetgen.game import Sheet
from sheetgen.paper.code import QR_VERSION, encode

# Every mask gives a valid code. Trying all eight for the prettiest takes ten times as long.
_MASK = 2


def sheet_modules(sheet: Sheet, small: bool) -> list[list[bool]]:
    """A sheet's code, line by line, True for black."""
    text, name = encode(sheet, small)
    segments: Any = [text, (name, MODE_BYTE)] if name else text
    code = segno.make_qr(segments, error="M", version=QR_VERSION, mask=_MASK, boost_error=False)
    return [list(map(bool, line)) for line in code.matrix]
