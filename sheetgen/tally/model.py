"""Reading and writing tallies: what every player's sheet shows at the end of a game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

from sheetgen.errors import BadInput, placed, refuse
from sheetgen.files.names import clean_name, name_key
from sheetgen.files.spreadsheet import is_workbook
from sheetgen.files.text import decode, excerpt, read_bytes, source_name
from sheetgen.files.writing import check_free, write_new
from sheetgen.files.yaml_tree import in_line_order
from sheetgen.game import CLASSIC, OPEN_ROW, Layout, Result, Row, score_game
from sheetgen.game.rows import sheet_faults
from sheetgen.locales import Message, msg
from sheetgen.sets import MAX_SHEETS
from sheetgen.tally.csv_file import dump_table, find_table, read_table, read_workbook
from sheetgen.tally.notation import read_cells
from sheetgen.tally.typed import TypedPlayer, TypedTally
from sheetgen.tally.yaml_file import dump_yaml, is_plainly_yaml, looks_like_yaml, read_yaml


@dataclass(frozen=True)
class Tally:
    layout: Layout
    players: Mapping[str, Sequence[Row]]
    warnings: tuple[Message, ...] = ()
    remarks: tuple[str, ...] = ()  # lines that are saved for people, and skipped when read

    def result(self) -> Result:
        result = score_game(self.layout, self.players)
        return replace(result, warnings=self.warnings + result.warnings)

    def as_yaml(self) -> bytes:
        return dump_yaml(self.layout, self.players, self.remarks)

    def as_csv(self) -> bytes:
        return dump_table(self.layout, self.players, self.remarks)

    def save(self, path: Path, force: bool = False) -> None:
        """As CSV where the name ends in .csv, else as YAML."""
        _check_suffix(path)
        write_new(path, self.as_csv() if path.suffix.lower() == ".csv" else self.as_yaml(), force)


def read_tally(path: str | PathLike[str], layout: Layout | None = None) -> Tally:
    with placed(file=source_name(path)):
        return parse_tally(read_bytes(path), layout)


def parse_tally(data: bytes, layout: Layout | None = None) -> Tally:
    """A tally in any form that we read. The content tells which, not the file's name."""
    if is_workbook(data):
        return checked(read_workbook(data), layout)
    text = decode(data)
    if not is_plainly_yaml(text) and (lines := find_table(text)):
        return checked(read_table(lines), layout)
    if not looks_like_yaml(text):
        raise BadInput(msg("files.not_a_tally").at(line=1))
    return checked(read_yaml(text), layout)


def begins_a_tally(start: bytes) -> bool:
    """Whether input that starts so is a file, rather than answers to the prompt."""
    if start.startswith(b"PK\x03\x04") or b"\0" in start:
        return True
    text = start.decode(errors="replace").removeprefix("\ufeff").replace("\r", "\n")
    return looks_like_yaml(text) or bool(find_table(text))


def check_savable(path: Path, force: bool) -> None:
    """Refuse now what ``Tally.save`` would, before anybody types or answers."""
    _check_suffix(path)
    check_free(path, force)


def _check_suffix(path: Path) -> None:
    """Refuse a name that promises a kind of file which we do not write."""
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".json", ".pdf", ".docx"):
        raise BadInput(msg("files.save_as").at(file=str(path)))


def checked(typed: TypedTally, layout: Layout | None = None) -> Tally:
    """Read every cell and hold it against the rules, under this layout or else the file's own."""
    if len(typed.players) > MAX_SHEETS:
        raise BadInput(msg("files.too_many_players", most=MAX_SHEETS))
    own, faults = typed.layout, list(typed.faults)
    layout = layout or own or CLASSIC
    if not typed.players and not faults:
        faults.append(msg("files.no_players"))
    players: dict[str, tuple[Row, ...]] = {}
    first_lines: dict[str, int] = {}
    for player in typed.players:
        problems: list[Message] = []
        try:
            name = clean_name(player.name)
        except BadInput as error:
            name = excerpt(player.name)
            problems += error.faults
        if name and name_key(name) in first_lines:
            first = first_lines[name_key(name)]
            problems.append(
                msg("files.name_twice", first=first) if first else msg("game.names_equal")
            )
        first_lines.setdefault(name_key(name), player.line)
        players[name] = _rows(player, layout, problems)
        faults += [f.at(line=f.place.line or player.line or None, player=name) for f in problems]
    refuse(in_line_order(faults))
    differs = own and (own.rows, own.bonus) != (layout.rows, layout.bonus)
    return Tally(layout, players, (msg("files.other_layout", name=layout.name),) if differs else ())


def _rows(player: TypedPlayer, layout: Layout, faults: list[Message]) -> tuple[Row, ...]:
    rows = [OPEN_ROW] * len(layout.rows)
    lines: dict[int | None, int] = {}
    for typed in player.rows:
        problems: list[Message] = []
        if typed.number in lines:
            problems = [msg("files.row_twice", first=lines[typed.number])]
        elif 1 <= typed.number <= len(rows):
            lines[typed.number] = typed.line
            rows[typed.number - 1], problems = read_cells(
                layout.rows[typed.number - 1], typed.cells
            )
        elif any(typed.cells):
            problems = [msg("files.no_such_row", count=len(rows), name=layout.name)]
        faults += [fault.at(line=typed.line or None, row=typed.number) for fault in problems]
    faults += [f.at(line=lines[f.place.row] or None) for f in sheet_faults(layout, rows)]
    return tuple(rows)
