"""The manifest of a printed set: its layout, its seed and the colours of every sheet."""

import re
import zlib
from os import PathLike
from pathlib import Path

from sheetgen.errors import BadInput, placed, refuse
from sheetgen.files import yaml_tree
from sheetgen.files.layouts import dump_layout, layout_from, layout_path, parse_document
from sheetgen.files.names import MAX_NAME, clean_name
from sheetgen.files.text import decode, read_bytes, source_name
from sheetgen.files.yaml_tree import Node, quoted
from sheetgen.game import CLASSIC, Layout, Sheet
from sheetgen.locales import Message, msg
from sheetgen.sets import MAX_SEED_DIGITS, MAX_SHEETS, SheetSet, set_faults

FORMAT = 3  # 2 added the title and the rounds, and 3 the marks
_KEYS = ("format", "seed", "layout", "sheets", "title", "marks")
_SHEET_KEYS = ("id", "player", "round", "table", "rows")


def dump_manifest(sheet_set: SheetSet) -> bytes:
    layout = sheet_set.layout
    words = {colour: quoted(colour) for colour in layout.colour_ids}
    lines = [f"format: {FORMAT}"]
    if sheet_set.title:
        lines.append(f"title: {quoted(sheet_set.title)}")
    if sheet_set.has_marks != sheet_set.has_tables:
        lines.append(f"marks: {str(sheet_set.has_marks).lower()}")
    lines += [f"seed: {sheet_set.seed}", "layout:", dump_layout(layout, "  ") + "sheets:"]
    for sheet in sheet_set.sheets:
        lines.append(f"  - id: {quoted(sheet.id)}")
        if sheet.player:
            lines.append(f"    player: {quoted(sheet.player)}")
        if sheet.round is not None:
            lines.append(f"    round: {sheet.round}")
        if sheet.table is not None:
            lines.append(f"    table: {sheet.table}")
        lines.append("    rows:")
        lines += [
            f"      - [{', '.join(words[colour] for colour in row)}]" for row in sheet.colours
        ]
    body = "\n".join([*lines, ""]).encode()
    return body + _seal(body)


def is_our_manifest(data: bytes) -> bool:
    """Whether we wrote this manifest and nobody has edited it since."""
    *body, last = data.replace(b"\r\n", b"\n").splitlines(keepends=True) or [b""]
    return last == _seal(b"".join(body))


def _seal(body: bytes) -> bytes:
    """A manifest's last line, whose checksum shows whether anybody has edited the lines above."""
    return b"# Made by sheetgen generate, which replaces it unless it is edited. %08x\n" % (
        zlib.crc32(body)
    )


def read_manifest(path: str | PathLike[str]) -> SheetSet:
    with placed(file=source_name(path)):
        return parse_manifest(read_bytes(path))


def parse_manifest(data: bytes) -> SheetSet:
    return manifest_from(parse_document(decode(data)))


def clean_title(text: str) -> str:
    """A set's title, which may be empty. It is tidied and limited as a name is."""
    if len(text := " ".join(text.split())) > MAX_NAME:
        raise BadInput(msg("sets.long_title", most=MAX_NAME))
    return clean_name(text) if text else ""


def read_layout_or_set(source: str) -> Layout | SheetSet:
    """The layout or the printed set that a built-in name or a file stands for."""
    path = layout_path(source)
    with placed(file=source_name(path)):
        root = parse_document(decode(read_bytes(path)))
        keys = {key.text.lower() for key, _ in root.pairs}
        if "players" in keys:
            raise BadInput(msg("files.tally_for_layout"))
        if "sheets" in keys or (keys & {"seed", "layout"} and "rows" not in keys):
            return manifest_from(root)
        return layout_from(root, Path(path).stem)


def manifest_from(root: Node) -> SheetSet:
    """The set that a manifest describes, with all faults at once."""
    yaml_tree.check_format(root, FORMAT)
    faults: list[Message] = []
    found = yaml_tree.fields(root, _KEYS, faults)
    seed, title = _seed(found["seed"]) if "seed" in found else 0, ""
    if isinstance(seed, str):
        faults.append(msg("files.whole_number", key="seed", value=seed).at(line=found["seed"].line))
    try:
        title = clean_title(found["title"].text if "title" in found else "")
    except BadInput as error:
        faults += [fault.at(line=found["title"].line) for fault in error.faults]
    marks = _marks(found["marks"], faults) if "marks" in found else None
    entries = found["sheets"].items if "sheets" in found and found["sheets"].kind == "list" else []
    if not 1 <= len(entries) <= MAX_SHEETS:
        line = found.get("sheets", root).line
        raise BadInput(*faults, msg("files.no_sheets", most=MAX_SHEETS).at(line=line))
    try:
        layout = layout_from(found["layout"]) if "layout" in found else CLASSIC
    except BadInput as error:
        faults += error.faults
        layout = _stand_in(entries[0])

    read = [pair for entry in entries if (pair := _sheet(entry, layout, faults))]
    for index, fault in set_faults([sheet for sheet, _ in read]):
        faults.append(fault.at(line=read[index][1][fault.place.row or 0]))
    refuse(yaml_tree.in_line_order(faults))
    return SheetSet(layout, int(seed), tuple(sheet for sheet, _ in read), title, marks)


def _marks(node: Node, faults: list[Message]) -> bool:
    if node.text.lower() not in ("true", "false"):
        fault = msg("paper.bad_choice", option="marks", value=node.shown, choices=["true", "false"])
        faults.append(fault.at(line=node.line))
    return node.text.lower() == "true"


def _seed(node: Node) -> int | str:
    """A seed may be far longer than any other number."""
    whole = re.fullmatch(f"-?[0-9]{{1,{MAX_SEED_DIGITS}}}", node.text)
    return int(node.text) if whole else node.number


def _stand_in(entry: Node) -> Layout:
    """A layout with as many rows as this sheet. It replaces a faulty one, to check the sheets."""
    rows = yaml_tree.fields(entry, _SHEET_KEYS, []).get("rows") if entry.kind == "map" else None
    count = len(rows.items) if rows and 1 <= len(rows.items) <= 6 else len(CLASSIC.rows)
    return Layout(CLASSIC.rows[:1] * count)


def _sheet(entry: Node, layout: Layout, faults: list[Message]) -> tuple[Sheet, list[int]] | None:
    """A sheet, with the line numbers of its entry and of each of its rows."""
    found = yaml_tree.fields(entry, _SHEET_KEYS, faults) if entry.kind == "map" else {}
    if "id" not in found or "rows" not in found or found["rows"].kind != "list":
        faults.append(msg("files.sheet_shape").at(line=entry.line))
        return None
    sheet_id = found["id"].shown.upper()
    own: list[Message] = []
    if not re.fullmatch("[A-Z]{1,3}", sheet_id):
        own.append(msg("files.sheet_id"))
    table = found["table"].number if "table" in found else None
    if isinstance(table, str):
        own.append(msg("files.whole_number", key="table", value=table))
        table = None
    round_ = found["round"].number if "round" in found else None
    if isinstance(round_, str) or not (round_ is None or 1 <= round_ <= MAX_SHEETS):
        own.append(msg("sets.round_number", value=round_, most=MAX_SHEETS))
        round_ = MAX_SHEETS + entry.line  # a round of its own, which causes no further faults
    player = None
    try:
        player = clean_name(found["player"].text) if found.get("player", entry).text else None
    except BadInput as error:
        own += error.faults
    faults += [fault.at(line=entry.line, sheet=sheet_id) for fault in own]

    ids = {colour.casefold(): colour for colour in layout.colour_ids}
    rows = found["rows"].items
    words = [[item.shown for item in row.items] or re.findall(r"[^\s,]+", row.text) for row in rows]
    colours = tuple(tuple(ids.get(word.casefold(), word) for word in row[:20]) for row in words)
    sheet = Sheet(layout, sheet_id, colours, player, table, round=round_)
    return sheet, [entry.line, *(r.line for r in rows)]
