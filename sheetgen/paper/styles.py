"""The inks of the three styles. Every ink for text has a contrast of 4.5 to 1 on its ground."""

from dataclasses import dataclass

from sheetgen.game import Colour
from sheetgen.paper.pen import BLACK, WHITE, Ink

_NIGHT: Ink = (0.11, 0.15, 0.27)
_DUSK: Ink = (0.27, 0.31, 0.43)
_SAND: Ink = (0.95, 0.91, 0.82)
_SLATE: Ink = (0.42, 0.45, 0.53)
_MIST: Ink = (0.66, 0.69, 0.75)
_GOLD: Ink = (0.984, 0.808, 0.004)


@dataclass(frozen=True)
class Style:
    name: str
    text: Ink
    soft: Ink  # small print
    line: Ink  # round the boxes that people fill in
    panel: Ink | None  # behind a banner; None leaves the paper white
    on_panel: Ink
    band: Ink | None  # behind a table; None draws its outline
    accent: Ink | None = None  # behind a sheet's letter

    @property
    def panel_line(self) -> Ink | None:
        return None if self.panel else self.line

    @property
    def band_line(self) -> Ink | None:
        return None if self.band else self.line


STYLE_INKS = {
    "colour": Style("colour", _NIGHT, _DUSK, _SLATE, _NIGHT, WHITE, _SAND, _GOLD),
    "ink-saver": Style("ink-saver", _DUSK, _DUSK, _MIST, None, _DUSK, None),
    "mono": Style("mono", BLACK, BLACK, BLACK, None, BLACK, None),
}


def ink_of(colour: Colour, strength: float = 1) -> Ink:
    """The colour, thinned with white below a strength of 1."""
    red, green, blue = (1 - strength * (1 - part / 255) for part in colour.rgb)
    return red, green, blue


def is_white(colour: Colour) -> bool:
    return min(colour.rgb) > 235


def is_black(colour: Colour) -> bool:
    return max(colour.rgb) < 45
