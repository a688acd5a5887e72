"""The way in: bytes become lines, lines become cells, and cells become sheets."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from os import PathLike

from sheetgen.errors import BadInput, placed
from sheetgen.files.spreadsheet import is_workbook
from sheetgen.files.text import decode, read_bytes, source_name
from sheetgen.game import Layout
from sheetgen.locales import msg
from sheetgen.tally.model import Tally
from sheetgen.tally.notation import split_row
from sheetgen.tally.sheets import checked
from sheetgen.tally.typed import TypedPlayer, TypedRow, TypedTally

GivenRow = str | int | Sequence[int | str | None]
GivenSheet = Sequence[GivenRow] | int | Mapping[str, int]


def read_tally(
    path: str | PathLike[str], layout: Layout | None = None, allow_slips: bool = False
) -> Tally:
    with placed(file=source_name(path)):
        return parse_tally(read_bytes(path), layout, allow_slips)


def parse_tally(data: bytes, layout: Layout | None = None, allow_slips: bool = False) -> Tally:
    """A tally in any form that we read. The content tells which, not the file's name."""
    return checked(_typed(data, layout), layout, allow_slips)


def given_tally(
    players: Mapping[str, GivenSheet], layout: Layout | None = None, allow_slips: bool = False
) -> Tally:
    """A tally that a program gives: for each name its rows as they would be typed, or a total."""
    typed = TypedTally([_given(str(name), sheet) for name, sheet in players.items()])
    return checked(typed, layout, allow_slips)


def begins_a_tally(start: bytes) -> bool:
    """Whether input that starts so is a file, rather than answers to the prompt."""
    from sheetgen.tally.csv_file import find_table

    if start.startswith(b"PK\x03\x04") or b"\0" in start:
        return True
    text = start.decode(errors="replace").removeprefix("\ufeff").replace("\r", "\n")
    return _looks_like_yaml(text) or bool(find_table(text))


def _typed(data: bytes, layout: Layout | None) -> TypedTally:
    """Loading a reader takes longer than reading, so only the one that is needed is loaded."""
    if is_workbook(data) or not _is_plainly_yaml(text := decode(data)):
        from sheetgen.tally.csv_file import find_table, read_table, read_workbook

        if is_workbook(data):
            return read_workbook(data, layout)
        if lines := find_table(text):
            return read_table(lines, layout)
    if not _looks_like_yaml(text):
        raise BadInput(msg("tally.not_a_tally").at(line=1))
    from sheetgen.tally.yaml_file import read_yaml

    return read_yaml(text)


def _looks_like_yaml(text: str) -> bool:
    return bool(re.search(r"(?m):(\s|$|[\[{])|^[\[{]", text))


def _is_plainly_yaml(text: str) -> bool:
    """Whether a key has a list or a key below it. Then no comment or name is a table's header."""
    lines = [line for line in text.split("\n", 1000)[:1000] if line.strip()[:1] not in ("", "#")]
    return any(
        above.rstrip().endswith(":") and re.match(r"\s*-\s|\s.*:(\s|$)", below)
        for above, below in pairwise(lines)
    )


def _given(name: str, sheet: GivenSheet) -> TypedPlayer:
    if isinstance(sheet, int | Mapping):
        total = sheet if isinstance(sheet, int) else sheet.get("total", sheet)
        return TypedPlayer(0, name, total=str(total))
    rows = enumerate([sheet] if isinstance(sheet, str) else sheet or (), 1)
    return TypedPlayer(0, name, [TypedRow(0, number, _cells(row)) for number, row in rows])


def _cells(row: GivenRow) -> list[str]:
    if isinstance(row, str | int):
        return split_row(str(row))
    return ["" if cell is None else str(cell) for cell in row]
