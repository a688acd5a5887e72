"""Large dice for a terminal."""

import os
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import TextIO

from sheetgen.cli.terminal import console
from sheetgen.game import Colour, Layout
from sheetgen.game.dice import PIPS
from sheetgen.locales import Translator

_PIXELS = 10  # a face's side. A character is one pixel wide and two high.
_CUBE = (0, 95, 135, 175, 215, 255)  # the levels of a 256-colour terminal
_RESET = "\x1b[0m"


@dataclass(frozen=True)
class Look:
    """What a terminal can show."""

    colour: bool
    blocks: bool
    scale: int = 1
    per_line: int = 6

    @classmethod
    def of(cls, stream: TextIO, columns: int, lines: int) -> "Look":
        scale = 2 if columns > 6 * (2 * _PIXELS + 3) and lines >= 30 else 1
        per_line = 6 if columns >= 6 * (_PIXELS + 3) else 3
        return cls(console.has_colour(stream), console.can_print(stream, "▀▄█┌─│"), scale, per_line)

    @property
    def width(self) -> int:
        return _PIXELS * self.scale + 2


def draw_dice(
    t: Translator, layout: Layout, faces: Mapping[str, int], locked: Collection[str], look: Look
) -> list[str]:
    """The six dice side by side, each above its colour's name and its number."""
    dice = []
    for colour in layout.colours:
        face, name = faces[colour.id], t.say(colour.name)
        label = f"{console.fitted(name, look.width - 2).strip()} {face}"
        notes = [label, t("roll.locked") if colour.id in locked else ""]
        dice.append(
            [*_die(colour, face, look), *(console.fitted(n, look.width, "^") for n in notes)]
        )
    return [
        " ".join(parts).rstrip()
        for first in range(0, len(dice), look.per_line)
        for parts in zip(*dice[first : first + look.per_line], strict=True)
    ]


def _die(colour: Colour, face: int, look: Look) -> list[str]:
    """One die's lines. Its frame has the terminal's text colour, so it shows on any background."""
    side = _PIXELS * look.scale
    corners, across, upright = ("┌┐└┘", "─", "│") if look.blocks else ("++++", "-", "|")
    body = (upright + _line(colour, face, line, look) + upright for line in range(side // 2))
    return [corners[0] + across * side + corners[1], *body, corners[2] + across * side + corners[3]]


def _line(colour: Colour, face: int, line: int, look: Look) -> str:
    def is_pip(x: int, y: int) -> bool:
        x, y = x // look.scale, y // look.scale
        top = (1, 4, 7) if look.blocks else (0, 4, 8)  # without half blocks, whole lines only
        return any(0 <= x - 1 - 3 * c < 2 and 0 <= y - top[r] < 2 for c, r in PIPS[face])

    shapes = " ▀▄█" if look.blocks else " ###"
    text = "".join(
        shapes[is_pip(x, 2 * line) + 2 * is_pip(x, 2 * line + 1)]
        for x in range(_PIXELS * look.scale)
    )
    if not look.colour:
        return text
    pips = (255, 255, 255) if colour.is_dark else (0, 0, 0)
    face_on = f"\x1b[48;{_ansi_colour(colour.rgb)};38;{_ansi_colour(pips)}m"
    # A pip that is drawn with # gets its own colour as background, so that it looks solid.
    text = re.sub("#+", lambda pip: f"\x1b[48;{_ansi_colour(pips)}m{pip[0]}{face_on}", text)
    return face_on + text + _RESET


def _ansi_colour(rgb: tuple[int, int, int]) -> str:
    """The colour itself or the nearest of 256. The first 16 are avoided: themes change them."""
    if os.environ.get("COLORTERM") in ("truecolor", "24bit") or "WT_SESSION" in os.environ:
        return "2;{};{};{}".format(*rgb)
    red, green, blue = (min(range(6), key=lambda at: abs(_CUBE[at] - part)) for part in rgb)
    return f"5;{16 + 36 * red + 6 * green + blue}"
