"""A tally as it stands in a file, before its cells are read and checked."""

from dataclasses import dataclass, field

from sheetgen.game import Layout
from sheetgen.locales import Message

FORMAT = 1


@dataclass
class TypedRow:
    line: int
    number: int
    cells: list[str]


@dataclass
class TypedPlayer:
    line: int
    name: str
    rows: list[TypedRow] = field(default_factory=list)


@dataclass
class TypedTally:
    players: list[TypedPlayer] = field(default_factory=list)
    layout: Layout | None = None
    faults: list[Message] = field(default_factory=list)
