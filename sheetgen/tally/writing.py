"""The way out: a tally as YAML or CSV, in the oldest format that can hold it."""

import json
from collections.abc import Sequence

from sheetgen.files.layouts import dump_layout
from sheetgen.files.spreadsheet import to_csv
from sheetgen.files.yaml_tree import quoted
from sheetgen.game import CLASSIC, COLUMNS, OPEN_ROW, Row
from sheetgen.tally.model import Tally
from sheetgen.tally.notation import format_row
from sheetgen.tally.sums import is_sum
from sheetgen.tally.typed import COUNTED, FORMAT


def dump_yaml(tally: Tally) -> bytes:
    lines = [f"format: {_format(tally)}", "layout:", dump_layout(tally.layout, "  ") + "players:"]
    for name, sheet in tally.players.items():
        if isinstance(sheet, int):
            key = json.dumps(name, ensure_ascii=False) if is_sum(name) else quoted(name)
            lines += [f"  {key}:", f"    total: {sheet}"]
        elif tally.has_counted_slip(name):
            lines += [f"  {quoted(name)}:", f"    slips: {COUNTED}", "    rows:"]
            lines += [f"      - {format_row(row)}" for row in _begun(sheet)]
        else:
            lines.append(f"  {quoted(name)}:" + ("" if _begun(sheet) else " []"))
            lines += [f"    - {format_row(row)}" for row in _begun(sheet)]
    lines += [f"# {remark}" for remark in tally.remarks]
    return "\n".join([*lines, ""]).encode()


def dump_csv(tally: Tally) -> bytes:
    version = _format(tally)
    lines: list[Sequence[object]] = [[f"sheetgen tally format {version}"]]
    if tally.layout != CLASSIC:
        lines.append(["layout", dump_layout(tally.layout, inline=True)])
    more = ["total", "slips"] if version > 1 else []
    lines.append(["player", "row", *range(1, COLUMNS + 1), *more])
    for name, sheet in tally.players.items():
        if isinstance(sheet, int):
            lines.append([name, "total", *[""] * COLUMNS, sheet, ""])
            continue
        ends = ["", COUNTED if tally.has_counted_slip(name) else ""] if more else []
        for number, row in enumerate(_begun(sheet) or [OPEN_ROW], 1):
            lines.append([name, number, *(cell.strip(".") for cell in format_row(row, "")), *ends])
    lines += [[f"# {remark}"] for remark in tally.remarks]
    return to_csv(lines)


def _format(tally: Tally) -> int:
    new = (isinstance(s, int) or tally.has_counted_slip(name) for name, s in tally.players.items())
    return FORMAT if any(new) else 1


def _begun(rows: Sequence[Sequence[int | None]]) -> list[Row]:
    """The rows down to the last that holds anything."""
    kept = list(map(tuple, rows))
    while kept and kept[-1] == OPEN_ROW:
        kept.pop()
    return kept
