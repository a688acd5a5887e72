"""Every word that a user reads, in English, German and Spanish.

The key ``game.no_rerolls_left`` stands in ``<language>/game.toml``. A catalogue is read when one
of its keys is first needed. An entry with ``one`` and ``other`` is chosen by its ``count``.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

from sheetgen.locales import system

LANGUAGES = ("en", "de", "es")

# Control codes steer terminals, and bidirectional overrides reorder the text that follows them.
_STEERING = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# Spanish says "e" for "y" before the sound of an i: Inés, Hilda and Yvonne, but not Yolanda.
_SOUND_OF_I = "(?i)[iíìîï]|(h[ií]|y)(?![aeiouáéíóú])"


@dataclass(frozen=True)
class Location:
    """Where a message points. Lines, rows and cells count from 1."""

    file: str | None = None
    line: int | None = None
    sheet: str | None = None
    player: str | None = None
    row: int | None = None
    cell: int | None = None


@dataclass(frozen=True)
class Message:
    """Something to tell the user, not yet in any language."""

    key: str
    params: Mapping[str, object] = field(default_factory=dict)
    place: Location = Location()

    def at(self, **place: Any) -> "Message":
        """The same message, with more known about its place."""
        return replace(self, place=replace(self.place, **place))

    def __str__(self) -> str:
        return Translator("en").say(self)


def msg(key: str, /, **params: object) -> Message:
    """A message. A parameter may be another message, or a list.

    A list that is called ``names`` reads "Ana, Ben and Cy". Any other is joined with commas.
    """
    return Message(key, params)


def printable(text: str) -> str:
    """The text with everything that could steer a terminal made visible and harmless."""
    return _STEERING.sub("\ufffd", text)


@cache
def catalogue(language: str, name: str) -> dict[str, Any]:
    import tomllib

    return tomllib.loads((Path(__file__).parent / language / f"{name}.toml").read_text("utf-8"))


@dataclass(frozen=True)
class Translator:
    """Gives the text of a key or a message in one language: ``t("roll.turn", number=3)``."""

    language: str = "en"

    def __call__(self, key: str, /, **params: object) -> str:
        name, *path = key.split(".")
        entry: Any = catalogue(self.language, name)
        for step in path:
            entry = entry[step]
        if isinstance(entry, dict):
            entry = entry["one" if params["count"] == 1 else "other"]
        words = {name: self._word(value) for name, value in params.items()}
        if isinstance(names := params.get("names"), list | tuple):
            words["names"] = self.listed(names)
        return str(entry).format_map(words)

    def listed(self, names: Sequence[object]) -> str:
        """The names as a phrase, such as "Ana, Ben and Cy"."""
        if len(names) < 2:
            return str(self._word(names))
        last = str(self._word(names[-1]))
        key = "game.list.before_i" if re.match(_SOUND_OF_I, last) else "game.list.usual"
        return self(key, first=names[:-1], last=last)

    def say(self, message: Message) -> str:
        """The message with its place in front: ``game.yaml, line 7: Ben, row 2, cell 3: ...``."""
        place = message.place
        in_file = [place.file, self._part("line", place.line)]
        on_sheet = [
            self._part("sheet", place.sheet),
            place.player,
            self._part("row", place.row),
            self._part("cell", place.cell),
        ]
        where = [printable(", ".join(filter(None, parts))) for parts in (in_file, on_sheet)]
        return ": ".join([*filter(None, where), self(message.key, **message.params)])

    def _part(self, name: str, value: object) -> str | None:
        return None if value is None else self(f"game.place.{name}", value=value)

    def _word(self, value: object) -> object:
        if isinstance(value, Message):
            return self.say(value)
        if isinstance(value, list | tuple):
            return ", ".join(str(self._word(item)) for item in value)
        return value if isinstance(value, int | float) else printable(str(value))


def user_language() -> str:
    """The user's language where we speak it, else English."""
    return next((code for code in system.languages() if code in LANGUAGES), "en")
