"""The link's QR code, in text."""

import io

import segno

HALF_BLOCKS = " ▄▀█"
_INK, _RESET = "\x1b[38;5;231;48;5;16m", "\x1b[0m"  # white on black, whatever the theme
_BLACK, _WHITE = "\x1b[48;5;16m  ", "\x1b[48;5;231m  "


def code_lines(link: str, *, blocks: bool, colour: bool) -> list[str]:
    """Without colour the white modules are drawn, which suits a dark terminal.

    On a light one the code is then a negative, which phones' cameras read as well.
    """
    code, text = segno.make_qr(link), io.StringIO()
    if blocks:
        code.terminal(text, compact=True)
    else:
        code.save(text, "txt", dark=_BLACK if colour else "  ", light=_WHITE if colour else "##")
    return [f"{_INK}{line}{_RESET}" if colour else line for line in text.getvalue().splitlines()]
