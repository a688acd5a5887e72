"""From typed cells to sheets: each is read, and held against the rules."""

from sheetgen.errors import BadInput, refuse
from sheetgen.files.names import clean_name, name_key
from sheetgen.files.text import excerpt
from sheetgen.files.yaml_tree import in_line_order
from sheetgen.game import CLASSIC, OPEN_ROW, Layout, Row
from sheetgen.game.rows import sheet_faults
from sheetgen.locales import Message, msg
from sheetgen.sets import MAX_SHEETS
from sheetgen.tally.model import Tally
from sheetgen.tally.notation import read_cells
from sheetgen.tally.typed import TypedPlayer, TypedTally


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
