"""Writing a tally as YAML or CSV."""

import json
from collections.abc import Sequence
from pathlib import Path

from sheetgen.errors import BadInput
from sheetgen.files.headings import is_sum
from sheetgen.files.layouts import dump_layout
from sheetgen.files.spreadsheet import to_csv
from sheetgen.files.writing import check_free, write_new
from sheetgen.files.yaml_tree import quoted
from sheetgen.game import CLASSIC, COLUMNS, OPEN_ROW
from sheetgen.locales import msg
from sheetgen.tally.gathering import COUNTED, FORMAT
from sheetgen.tally.model import Tally
from sheetgen.tally.notation import format_row


def dump_yaml(tally: Tally) -> bytes:
    lines = [f"format: {FORMAT}", "layout:", dump_layout(tally.layout, "  ") + "players:"]
    for name, card in tally.players.items():
        if card.total is not None:
            key = json.dumps(name, ensure_ascii=False) if is_sum(name) else quoted(name)
            lines += [f"  {key}:", f"    total: {card.total}"]
        elif card.counted and not card.uncounted:
            lines += [f"  {quoted(name)}:", f"    slips: {COUNTED}", "    rows:"]
            lines += [f"      - {format_row(row)}" for row in card.begun_rows]
        else:
            lines.append(f"  {quoted(name)}:" + ("" if card.begun_rows else " []"))
            lines += [f"    - {format_row(row)}" for row in card.begun_rows]
    lines += [f"# {remark}" for remark in tally.remarks]
    return "\n".join([*lines, ""]).encode()


def dump_csv(tally: Tally) -> bytes:
    lines: list[Sequence[object]] = [[f"sheetgen tally format {FORMAT}"]]
    if tally.layout != CLASSIC:
        lines.append(["layout", dump_layout(tally.layout, inline=True)])
    lines.append(["player", "row", *range(1, COLUMNS + 1), "total", "slips"])
    for name, card in tally.players.items():
        if card.total is not None:
            lines.append([name, "total", *[""] * COLUMNS, card.total, ""])
            continue
        slips = COUNTED if card.counted and not card.uncounted else ""
        for number, row in enumerate(card.begun_rows or [OPEN_ROW], 1):
            cells = (cell.strip(".") for cell in format_row(row, ""))
            lines.append([name, number, *cells, "", slips])
    lines += [[f"# {remark}"] for remark in tally.remarks]
    return to_csv(lines)


def save_tally(tally: Tally, path: Path, force: bool = False) -> None:
    """As CSV where the name ends in .csv, else as YAML."""
    _check_suffix(path)
    write_new(path, dump_csv(tally) if path.suffix.lower() == ".csv" else dump_yaml(tally), force)


def check_savable(path: Path, force: bool) -> None:
    """Refuse now what ``save_tally`` would, before anybody types or answers."""
    _check_suffix(path)
    check_free(path, force)


def _check_suffix(path: Path) -> None:
    """Refuse a name that promises a kind of file which we do not write."""
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".json", ".pdf", ".docx"):
        raise BadInput(msg("files.save_as").at(file=str(path)))
