"""The way out: a tally as YAML or CSV."""

from collections.abc import Mapping, Sequence

from sheetgen.files.layouts import dump_layout
from sheetgen.files.spreadsheet import to_csv
from sheetgen.files.yaml_tree import quoted
from sheetgen.game import CLASSIC, COLUMNS, OPEN_ROW, Layout, Row
from sheetgen.tally.notation import format_row
from sheetgen.tally.typed import FORMAT


def dump_yaml(
    layout: Layout, players: Mapping[str, Sequence[Row]], remarks: Sequence[str] = ()
) -> bytes:
    lines = [f"format: {FORMAT}", "layout:", dump_layout(layout, "  ") + "players:"]
    for name, rows in players.items():
        begun = [row for row in rows if row != OPEN_ROW]
        lines.append(f"  {quoted(name)}:" + ("" if begun else " []"))
        lines += [f"    - {format_row(row)}" for row in begun]
    lines += [f"# {remark}" for remark in remarks]
    return "\n".join([*lines, ""]).encode()


def dump_csv(
    layout: Layout, players: Mapping[str, Sequence[Row]], remarks: Sequence[str] = ()
) -> bytes:
    lines: list[Sequence[object]] = [[f"sheetgen tally format {FORMAT}"]]
    if layout != CLASSIC:
        lines.append(["layout", dump_layout(layout, inline=True)])
    lines.append(["player", "row", *range(1, COLUMNS + 1)])
    for name, rows in players.items():
        begun = [row for row in rows if row != OPEN_ROW] or [OPEN_ROW]
        for number, row in enumerate(begun, 1):
            lines.append([name, number, *(cell.strip(".") for cell in format_row(row, ""))])
    lines += [[f"# {remark}"] for remark in remarks]
    return to_csv(lines)
