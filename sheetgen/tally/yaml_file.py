"""Tallies in YAML: titles, keys and names."""

import re
from itertools import pairwise, zip_longest

from sheetgen.errors import BadInput
from sheetgen.files import yaml_tree
from sheetgen.files.layouts import layout_from, parse_document
from sheetgen.files.text import excerpt, folded, whole_number
from sheetgen.files.yaml_tree import Node
from sheetgen.game import CLASSIC, COLUMNS
from sheetgen.locales import Message, msg
from sheetgen.tally.notation import is_full_row
from sheetgen.tally.sums import is_sum
from sheetgen.tally.typed import FORMAT, TypedPlayer, TypedRow, TypedTally
from sheetgen.tally.yaml_rows import as_meant, cells_of, is_numbered, numbered_rows

_TITLES, _FILE_KEYS = ("title", "date"), ("format", "layout", "players")
_OURS = (*_FILE_KEYS, "rows", "sheets")  # with those of a layout and a manifest
_SHEET_KEYS = ("total", "rows", "slips")
_SHEET_SPELLINGS = dict.fromkeys(("gesamt", "summe", "punkte", "puntos", "suma"), "total")
_SPELLINGS = {
    **dict.fromkeys(("player", "spieler", "jugadores", "jugador"), "players"),
    **dict.fromkeys(("titel", "título", "titulo"), "title"),
    **dict.fromkeys(("datum", "fecha"), "date"),
}


def read_yaml(text: str) -> TypedTally:
    tally, typed = TypedTally(), text.split("\n")
    lines = [as_meant(line) for line in _without_title(typed, tally)]
    try:
        root = parse_document("\n".join(lines))
    except BadInput as error:
        if error.faults[0].key == "files.not_a_layout":
            raise BadInput(*tally.faults or [msg("tally.not_a_tally").at(line=1)]) from None
        raise
    _leave_out_comments(typed, tally)
    keyed, named = _has_keys(root), []
    for key, value in root.pairs:
        has_rows = value.kind != "text" or value.last_line > key.line or _ends_in_a_row(value.text)
        if _key(key.text) in _TITLES and (keyed or not has_rows):  # else a player named Date
            for number in range(key.line, max(key.line, value.last_line) + 1):
                tally.leave_out(number, typed[number - 1], "title")
        else:
            named.append((key, value))
    if keyed:
        keys = {_key(key.text) for key, _ in named}
        if "players" not in keys and keys & {"rows", "sheets"}:
            raise BadInput(msg("files.layout_for_tally"))
        yaml_tree.check_format(root, FORMAT)
        found = yaml_tree.fields(root, _FILE_KEYS + _TITLES, tally.faults, _SPELLINGS)
        tally.layout = layout_from(found["layout"]) if "layout" in found else None
        named = _named(found.get("players", Node(root.line)), tally)
    tally.players = [_player(name, sheet, lines, tally.faults) for name, sheet in named]
    _take_bare_totals(tally, [sheet for _, sheet in named])
    return tally


def _take_bare_totals(tally: TypedTally, sheets: list[Node]) -> None:
    """``Ben: 61`` is the row 6 1 only where the other sheets show a game that has hardly begun.

    Beside a fourth row, everybody has filled more than three cells.
    """
    bare, others = [], []
    for player, sheet in zip(tally.players, sheets, strict=True):
        if sheet.inline and re.fullmatch("[1-9][0-9]{0,2}", sheet.text):
            bare.append((player, sheet.text))
        elif player.as_sum is None:
            others.append(player)
    late_cells = {cell for player in others for row in player.rows[3:] for cell in row.cells}
    highest = max((int(text) for player, text in bare if player.as_sum is None), default=0)
    only_totals = (
        not any(p.rows for p in others) and 6 < highest <= (tally.layout or CLASSIC).maximum
    )
    if only_totals or late_cells - {"", ".", "_"} or any(player.total for player in others):
        for player, text in bare:
            player.rows, player.total = [], text


def _player(name: Node, sheet: Node, lines: list[str], faults: list[Message]) -> TypedPlayer:
    """A name with its rows, or with the keys of a sheet: ``total``, or ``rows`` and ``slips``."""
    player = TypedPlayer(name.line, name.text)
    if _is_sheet(sheet):
        found = yaml_tree.fields(sheet, (*_SHEET_KEYS, "name"), faults, _SHEET_SPELLINGS)
        if "total" in found and "rows" in found:
            faults.append(msg("tally.rows_or_total").at(line=name.line, player=name.shown))
        player.slips = found["slips"].text if "slips" in found else ""
        player.total = found["total"].shown if "total" in found else None
        sheet = found.get("rows", Node(name.line, inline=True))
    if name.inline and is_sum(name.text):  # a name in quotes is never the label of a sum
        player.as_sum = whole_number(player.total or (sheet.text if len(sheet.text) < 6 else ""))
    for number, row in numbered_rows(sheet, lines):
        cells = cells_of(row, lines)
        if cells is None:
            fault = msg("files.dash_row" if row.kind == "list" else "files.bad_row")
            faults.append(fault.at(line=row.line, player=name.shown, row=number))
            cells = ["1"] * COLUMNS  # so that the rows below it are not blamed too
        player.rows.append(TypedRow(row.line, number, cells))
    return player


def _is_sheet(node: Node) -> bool:
    keys = {key.text.lower() for key, _ in node.pairs} if node.kind == "map" else set()
    return bool(keys & {*_SHEET_KEYS, *_SHEET_SPELLINGS})


def _key(text: str) -> str:
    word = text.strip(" \t\"'{").lower()
    return _SPELLINGS.get(word, word)


def _without_title(lines: list[str], tally: TypedTally) -> list[str]:
    """Blank what stands above our first key, or else above the first name."""
    filled = [at for at, line in enumerate(lines) if line.strip()[:1] not in ("", "#")][:20]
    keyed = any(_key(lines[at].partition(":")[0]) == "players" for at in filled)
    for at, below in zip_longest(filled, filled[1:]):
        line = lines[at].strip()
        if not _is_title(line, lines[below] if below else "", keyed):
            return [""] * at + lines[at:]
        if _ends_in_a_row(line) and _key(line.partition(":")[0]) not in _TITLES:
            tally.faults.append(msg("tally.row_in_title", text=excerpt(line)).at(line=at + 1))
        elif not line.startswith(("---", "%YAML")):
            tally.leave_out(at + 1, line, "title")
    return lines


def _is_title(line: str, below: str, keyed: bool) -> bool:
    """Without a players key, any key may be a name, so fewer lines can pass for titles."""
    key, colon, value = line.partition("#")[0].partition(":")
    if key.startswith(("{", "[", "- ")):
        return False
    if not colon or (_key(key) in _TITLES and value.strip() and not _ends_in_a_row(line)):
        return True
    if yaml_tree.closest(_key(key), _OURS, 0.8):
        return False
    if value.strip():
        return keyed
    return not below.startswith((" ", "\t", "-")) and (keyed or ":" in below)


def _ends_in_a_row(text: str) -> bool:
    found = re.search(r"(?:^|[\s:=])((?:[0-6xX][ ,]*){6})$", text[-40:])
    return bool(found and is_full_row(re.findall(r"\w", found[1])))


def _leave_out_comments(lines: list[str], tally: TypedTally) -> None:
    """A name that begins with # is a comment to YAML, and its rows would go to the player above."""
    for number, (line, below) in enumerate(pairwise([*map(str.strip, lines), ""]), 1):
        if re.fullmatch(r"#\S.*:", line) and re.match(r"-\s", below):
            tally.faults.append(msg("files.hash_name", name=excerpt(line[:-1])).at(line=number))
        elif line.startswith("#"):
            tally.leave_out(number, line, "comment")


def _has_keys(root: Node) -> bool:
    """Whether the players stand under a key, rather than at the top by themselves."""
    return any(
        (_key(key.text) in _OURS and not _ends_in_a_row(value.text))
        or (value.kind == "map" and not is_numbered(value) and not _is_sheet(value))
        for key, value in root.pairs
    )


def _named(players: Node, tally: TypedTally) -> list[tuple[Node, Node]]:
    """Each name with its rows, from a mapping or from a list of them."""
    pairs = []
    for entry in players.items if players.kind == "list" else [players]:
        if entry.kind == "map":
            record = {folded(key.text): value for key, value in entry.pairs}
            whole = players.kind == "list" and "name" in record and _is_sheet(entry)
            pairs += [(record["name"], entry)] if whole else entry.pairs
        elif entry.text or entry.items:
            tally.faults.append(msg("tally.not_a_tally").at(line=entry.line))
    return pairs
