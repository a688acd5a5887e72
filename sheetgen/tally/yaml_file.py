"""Tallies in YAML. PyYAML alone decides the syntax, and every value stays text."""

import re
from itertools import pairwise

from sheetgen.errors import BadInput
from sheetgen.files import yaml_tree
from sheetgen.files.headings import is_name_too, is_sum
from sheetgen.files.layouts import layout_from
from sheetgen.files.text import excerpt, whole_number
from sheetgen.files.yaml_tree import Node
from sheetgen.game import COLUMNS
from sheetgen.locales import msg
from sheetgen.tally.gathering import FORMAT, Gathering, Player, WrittenRow
from sheetgen.tally.notation import is_bare_total, is_full_row, split_row

_TITLES = ("title", "date", "round", "table")
_MAIN_KEYS = ("format", "layout", "players")
_FILE_KEYS = (*_MAIN_KEYS, *_TITLES)
_SHEET_KEYS = ("total", "rows", "slips", "name")
_SPELLINGS = {
    **dict.fromkeys(("player", "spieler", "jugadores", "jugador"), "players"),
    **dict.fromkeys(("titel", "título", "titulo"), "title"),
    **dict.fromkeys(("datum", "fecha"), "date"),
    **dict.fromkeys(("gesamt", "summe", "punkte", "puntos", "suma"), "total"),
}


def read_yaml(text: str, found: Gathering) -> None:
    root, lines = yaml_tree.parse(text), text.split("\n")
    if root.kind != "map":
        raise BadInput(msg("tally.not_a_tally").at(line=root.line))
    _leave_out_comments(lines, found)
    keys = {_key(key) for key, value in root.pairs if not _is_result(value)}
    # The top level holds either our keys (format, layout, players) or the players themselves.
    keyed = bool(keys.intersection(_MAIN_KEYS)) or any(
        value.kind == "map" and not _is_sheet(value) and not _is_numbered(value)
        for _, value in root.pairs
    )
    if "players" not in keys and keys & {"rows", "sheets"}:
        raise BadInput(msg("files.layout_for_tally"))
    items: list[Node] = []
    for key, value in root.pairs:
        above = keyed and not any(_key(other) == "players" for other in items[:6:2])
        is_other = above and not yaml_tree.closest(_key(key), _MAIN_KEYS, 0.8)
        if value.kind == "text" and (is_other or (_key(key) in _TITLES and not _is_result(value))):
            found.leave_out_title(key.line, lines[key.line - 1], key.text, [value.text])
        else:
            items += [key, value]
    players = Node(root.line, "map", items=items)
    if keyed:
        yaml_tree.check_format(players, FORMAT)
        given = yaml_tree.fields(players, _FILE_KEYS, found.faults, _SPELLINGS)
        found.saved, players = "format" in given, given.get("players", Node(root.line))
        if "layout" in given:
            found.use_saved_layout(layout_from(given["layout"]))
    blank_above = False
    for name, sheet in _named(players, found):
        _add_player(name, sheet, found, blank_above)
        blank_above = sheet.is_blank


def _key(node: Node) -> str:
    return _SPELLINGS.get(node.text.lower(), node.text.lower())


def _is_result(node: Node) -> bool:
    """Whether the value is a full row. Then even a key such as Date is a player's name."""
    return is_full_row(split_row(node.text.partition("\n")[0]))


def _is_sheet(node: Node) -> bool:
    return node.kind == "map" and any(_key(key) in _SHEET_KEYS[:3] for key, _ in node.pairs)


def _is_numbered(node: Node) -> bool:
    return node.kind == "map" and all(whole_number(key.text) for key, _ in node.pairs)


def _leave_out_comments(lines: list[str], found: Gathering) -> None:
    """A name that begins with # is a comment to YAML, and its rows would go to the player above."""
    for number, (line, below) in enumerate(pairwise([*map(str.strip, lines), ""]), 1):
        if re.fullmatch(r"#\S.*:", line) and re.match(r"-\s", below):
            found.faults.append(msg("files.hash_name", name=excerpt(line[:-1])).at(line=number))
        elif line.startswith("#"):
            found.leave_out(number, line, "comment")


def _named(players: Node, found: Gathering) -> list[tuple[Node, Node]]:
    """Each name with its sheet, from a mapping or from a list of mappings."""
    pairs = []
    for entry in players.items if players.kind == "list" else [players]:
        if entry.kind == "map":
            names = [value for key, value in entry.pairs if _key(key) == "name"]
            is_record = players.kind == "list" and names and _is_sheet(entry)
            pairs += [(names[0], entry)] if is_record else entry.pairs
        elif not entry.is_blank:
            found.faults.append(msg("tally.not_a_tally").at(line=entry.line))
    return pairs


def _add_player(name: Node, sheet: Node, found: Gathering, blank_above: bool) -> None:
    """A name with its rows or its total, or with the keys ``total``, ``rows`` and ``slips``."""
    player, given = Player(name.line, name.text), {"rows": sheet}
    stray = msg("tally.stray_key", key=name.shown)
    if _is_sheet(sheet):
        given = yaml_tree.fields(sheet, _SHEET_KEYS, found.faults, _SPELLINGS)
    elif sheet.kind == "text" and is_bare_total(sheet.text):
        given = {"total": sheet}
    if sheet.is_blank:
        found.leave_out(name.line, name.text, "no_score")
    elif blank_above and name.inline and _key(name) in _SHEET_KEYS and sheet.kind != "map":
        found.add_fault(Player(name.line, ""), stray)
    elif "total" not in given:
        rows = _rows(given.get("rows", Node(name.line, "list")), player, found)
        found.add_rows(player, rows, given["slips"].text if "slips" in given else "")
    elif "rows" in given:
        found.add_fault(player, msg("tally.rows_or_total"))
    elif not (name.inline and is_sum(name.text)):  # a name in quotes is never the label of a sum
        found.add_total(player, given["total"].shown)
    else:
        is_our_key = sheet.kind == "text" and _key(name) == "total" and not is_name_too(name.text)
        found.add_sum_or_total(player, given["total"].shown, stray if is_our_key else None)


def _rows(node: Node, player: Player, found: Gathering) -> list[WrittenRow]:
    items = node.items if node.kind == "list" else [node]
    if node.kind == "text" and "\n" in node.text:  # a block that begins with |
        items = [
            Node(at, text=text) for at, text in enumerate(node.text.split("\n"), node.line + 1)
        ]
    elif node.inline and items and all(len(item.shown) == 1 for item in items):
        items = [node]  # one row in brackets
    numbered = list(enumerate(items, 1))
    if _is_numbered(node):
        numbered = [(int(key.number), row) for key, row in node.pairs]
    rows = []
    for number, row in numbered:
        if (cells := _cells(row)) is None:
            fault = msg("files.dash_row" if row.kind == "list" else "files.bad_row")
            found.add_fault(player, fault.at(line=row.line, row=number))
            cells = ["1"] * COLUMNS  # so that the rows below it are not blamed too
        rows.append(WrittenRow(row.line, number, cells))
    return rows


def _cells(row: Node) -> list[str] | None:
    """A row's cells, or None where it has no shape that we know."""
    struck: list[str] = []  # "- - 5 2 3 - 1" is a list in a list to YAML, but begins struck
    while row.kind == "list" and not row.inline and len(row.items) == 1:
        struck, row = [*struck, "x"], row.items[0]
    if row.kind == "list" and len(row.items) == 1 and len(row.items[0].text) > 2:
        row = row.items[0]
    if row.kind == "text":
        cells = [] if row.is_blank else split_row(row.text)
        several_lines = row.last_line > row.line  # which YAML joins, though they may be rows
        may_be_a_list = len(struck) == 1 and " " not in row.text  # as programs write [4]
        return None if several_lines or may_be_a_list else struck + cells
    if struck or row.kind == "map" or any(item.kind != "text" for item in row.items):
        return None
    return ["" if item.is_blank else item.text for item in row.items]
