"""The home screen's icon: the two dice of the pages' header, on night blue."""

from io import BytesIO

from PIL import Image, ImageDraw

from sheetgen.game import PALETTE
from sheetgen.game.dice import PIPS

NIGHT = "#1C2645"
_DRAWN = 2048  # pixels, before it is scaled down
_DIE = 700  # both dice stay within the circle that a phone may cut out


def icon(size: int) -> bytes:
    picture = Image.new("RGB", (_DRAWN, _DRAWN), NIGHT)
    for die, (x, y) in (
        (_die(PALETTE[3].hex, "white", 2, 12), (730, 900)),
        (_die(PALETTE[0].hex, NIGHT, 1, -10), (1320, 1160)),
    ):
        picture.paste(die, (x - die.width // 2, y - die.height // 2), die)
    picture.resize((size, size), Image.Resampling.LANCZOS).save(png := BytesIO(), "png")
    return png.getvalue()


def _die(colour: str, pips: str, face: int, tilt: int) -> Image.Image:
    die = Image.new("RGBA", (_DIE, _DIE))
    pen = ImageDraw.Draw(die)
    pen.rounded_rectangle((0, 0, _DIE - 1, _DIE - 1), 0.23 * _DIE, colour, "white", _DIE // 24)
    for column, line in PIPS[face]:
        x, y, radius = (1 + column) * _DIE * 0.22 + 42, (1 + line) * _DIE * 0.22 + 42, _DIE * 0.1
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), pips)
    return die.rotate(tilt, Image.Resampling.BICUBIC, expand=True)
