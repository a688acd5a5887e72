"""A tally as it stands in a file, before its cells are read and checked."""

from dataclasses import dataclass, field
from typing import NamedTuple

from sheetgen.files.skipped import Skipped
from sheetgen.game import Layout
from sheetgen.locales import Message, msg

FORMAT = 2  # which added totals alone and counted slips
COUNTED = "counted"  # what "slips" says of a sheet that counts as it stands


class TypedRow(NamedTuple):
    line: int
    number: int
    cells: list[str]


@dataclass
class TypedPlayer:
    line: int
    name: str
    rows: list[TypedRow] = field(default_factory=list)
    total: str | None = None  # in the place of rows
    slips: str = ""
    as_sum: int | None = None  # the number beside a name that may only be the label of a sum


@dataclass
class TypedTally:
    players: list[TypedPlayer] = field(default_factory=list)
    layout: Layout | None = None
    faults: list[Message] = field(default_factory=list)
    doubts: list[Message] = field(default_factory=list)  # about what can be read in two ways
    skipped: list[Skipped] = field(default_factory=list)

    def leave_out(self, line: int, text: str, why: str) -> None:
        self.skipped.append(Skipped(line, text.strip(), msg(f"tally.why.{why}")))
