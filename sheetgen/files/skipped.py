"""A line of a user's file that was left out. Every reader reports each such line."""

from collections.abc import Sequence
from dataclasses import dataclass

from sheetgen.files.text import excerpt
from sheetgen.locales import Message, Translator, msg

_MOST_SHOWN = 40


@dataclass(frozen=True)
class Skipped:
    line: int  # from 1, as an editor or a spreadsheet shows it
    text: str
    why: Message
    name: str = ""  # in a class list, the name to use if the user says that it is a pupil after all

    @property
    def is_repeat(self) -> bool:
        return self.why.key == "lists.why.again"

    def as_dict(self, language: str = "en") -> dict[str, object]:
        """An entry of ``"skipped"`` in the JSON."""
        return {"line": self.line, "text": self.text, "why": Translator(language).say(self.why)}


def left_out(skipped: Sequence[Skipped]) -> list[Message]:
    """A message for each line. If there are too many, those about repeated names are cut first."""
    repeats_last = sorted(skipped, key=lambda entry: entry.is_repeat)
    said = [
        msg("lists.left_out", line=entry.line, text=excerpt(entry.text), why=entry.why)
        for entry in sorted(repeats_last[:_MOST_SHOWN], key=lambda entry: entry.line)
    ]
    if len(skipped) > _MOST_SHOWN:
        said.append(msg("lists.more_left_out", count=len(skipped) - _MOST_SHOWN))
    return said
