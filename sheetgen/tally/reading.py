"""Reading tallies from a file or from a program's mapping. docs/tally-files.md has the rules."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from os import PathLike

from sheetgen.errors import BadInput, placed
from sheetgen.files.spreadsheet import is_workbook
from sheetgen.files.text import characters, decode, read_bytes, source_name
from sheetgen.game import Layout
from sheetgen.locales import msg
from sheetgen.tally.gathering import Gathering, Player, WrittenRow
from sheetgen.tally.model import Tally, TallyFile
from sheetgen.tally.notation import is_bare_total, split_row

GivenRow = str | int | Sequence[int | str | None]
GivenSheet = Sequence[GivenRow] | float | Mapping[str, float]


def parse_games(data: bytes, layout: Layout | None = None, allow_slips: bool = False) -> TallyFile:
    """The games in any kind of file that we read. The content tells which, not the file's name."""
    found = Gathering(layout, allow_slips)
    _read(data, found)
    return found.finish()


def read_tally(
    path: str | PathLike[str], layout: Layout | None = None, allow_slips: bool = False
) -> Tally:
    """The tally of a file that holds one game."""
    with placed(file=source_name(path)):
        return parse_tally(read_bytes(path), layout, allow_slips)


def parse_tally(data: bytes, layout: Layout | None = None, allow_slips: bool = False) -> Tally:
    return parse_games(data, layout, allow_slips).only_tally()


def given_tally(
    players: Mapping[str, GivenSheet], layout: Layout | None = None, allow_slips: bool = False
) -> Tally:
    """A tally that a program gives: for each name its rows as they would be typed, or a total."""
    found = Gathering(layout, allow_slips)
    for name, sheet in players.items():
        _add_given(found, Player(0, str(name)), sheet)
    return found.finish().only_tally()


def begins_a_tally(data: bytes) -> bool:
    """Whether what a pipe holds is a file, rather than answers to the prompt."""
    from sheetgen.tally.table_file import find_table

    if data.startswith(b"PK\x03\x04") or b"\0" in data:
        return True
    text = characters(data).removeprefix("\ufeff").replace("\r", "\n")
    return _looks_like_yaml(text) or bool(find_table(text))


def _read(data: bytes, found: Gathering) -> None:
    """Loading a reader takes longer than reading, so only the one that is needed is loaded."""
    if is_workbook(data) or not _is_plainly_yaml(text := decode(data)):
        from sheetgen.tally.table_file import find_table, read_table, read_workbook

        if is_workbook(data):
            return read_workbook(data, found)
        if lines := find_table(text):
            return read_table(lines, found)
    if not _looks_like_yaml(text):
        raise BadInput(msg("tally.not_a_tally").at(line=1))
    from sheetgen.tally.yaml_file import read_yaml

    return read_yaml(text, found)


def _looks_like_yaml(text: str) -> bool:
    return bool(re.search(r"(?m):(\s|$|[\[{])|^[\[{]", text))


def _is_plainly_yaml(text: str) -> bool:
    """Whether a ``key:`` has a list or an indented key below it, which no table has."""
    lines = [line for line in text.split("\n", 1000)[:1000] if line.strip()[:1] not in ("", "#")]
    return any(
        above.rstrip().endswith(":") and re.match(r"\s*-\s|\s.*:(\s|$)", below)
        for above, below in pairwise(lines)
    )


def _add_given(found: Gathering, player: Player, sheet: GivenSheet | None) -> None:
    if isinstance(sheet, Mapping):
        found.add_total(player, str(sheet.get("total", sheet)))
    elif isinstance(sheet, str) and is_bare_total(sheet):
        found.add_total(player, sheet)
    elif isinstance(sheet, Iterable | None):
        rows = [] if sheet is None else [sheet] if isinstance(sheet, str) else sheet
        found.add_rows(player, [WrittenRow(0, at, _cells(row)) for at, row in enumerate(rows, 1)])
    else:  # a number of any type, such as numpy's
        found.add_total(player, str(sheet))


def _cells(row: GivenRow) -> list[str]:
    if isinstance(row, str) or not isinstance(row, Iterable):
        return split_row(str(row))
    return ["" if cell is None else str(cell) for cell in row]
