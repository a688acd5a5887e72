"""Tallies in YAML."""

import re
from collections.abc import Iterator
from itertools import pairwise, zip_longest

from sheetgen.errors import BadInput
from sheetgen.files import yaml_tree
from sheetgen.files.layouts import layout_from, parse_document
from sheetgen.files.text import excerpt, folded, whole_number
from sheetgen.files.yaml_tree import Node
from sheetgen.game import COLUMNS
from sheetgen.locales import Message, msg
from sheetgen.tally.notation import split_row
from sheetgen.tally.typed import FORMAT, TypedPlayer, TypedRow, TypedTally

_KEYS = ("format", "layout", "players", "title", "date")
_SPELLINGS = {
    **dict.fromkeys(("player", "spieler", "jugadores", "jugador"), "players"),
    **dict.fromkeys(("titel", "título", "titulo"), "title"),
    **dict.fromkeys(("datum", "fecha"), "date"),
}


def looks_like_yaml(text: str) -> bool:
    return bool(re.search(r"(?m):(\s|$|[\[{])|^[\[{]", text))


def is_plainly_yaml(text: str) -> bool:
    """Whether a key has a list or a key below it. Then no comment or name is a table's header."""
    lines = [line for line in text.split("\n", 1000)[:1000] if _is_filled(line)]
    return any(
        above.rstrip().endswith(":") and re.match(r"\s*-\s|\s.*:(\s|$)", below)
        for above, below in pairwise(lines)
    )


def read_yaml(text: str) -> TypedTally:
    lines = [_as_meant(line) for line in _without_title(text.split("\n"))]
    try:
        root = parse_document("\n".join(lines))
    except BadInput as error:
        if error.faults[0].key == "files.not_a_layout":
            raise BadInput(msg("files.not_a_tally").at(line=1)) from None
        raise
    tally = TypedTally(faults=list(_hidden_names(lines)))
    if _has_keys(root):
        keys = {_key(key.text) for key, _ in root.pairs}
        if "players" not in keys and keys & {"rows", "sheets"}:
            raise BadInput(msg("files.layout_for_tally"))
        yaml_tree.check_format(root, FORMAT)
        found = yaml_tree.fields(root, _KEYS, tally.faults, _SPELLINGS)
        tally.layout = layout_from(found["layout"]) if "layout" in found else None
        named = _named(found.get("players", Node(root.line)), tally)
    else:
        named = [(name, rows) for name, rows in root.pairs if _key(name.text) not in _KEYS]
    for name, rows in named:
        player = TypedPlayer(name.line, name.text)
        tally.players.append(player)
        for number, row in _numbered(rows, lines):
            cells = _cells(row, lines)
            if cells is None:
                fault = msg("files.dash_row" if row.kind == "list" else "files.bad_row")
                tally.faults.append(fault.at(line=row.line, player=name.shown, row=number))
                cells = ["1"] * COLUMNS  # so that the rows below it are not blamed too
            player.rows.append(TypedRow(row.line, number, cells))
    return tally


def _is_filled(line: str) -> bool:
    """Neither blank nor a comment."""
    return line.strip()[:1] not in ("", "#")


def _key(text: str) -> str:
    word = text.strip(" \t\"'{").lower()
    return _SPELLINGS.get(word, word)


def _without_title(lines: list[str]) -> list[str]:
    """Blank what stands above our first key, or else above the first name."""
    filled = [at for at, line in enumerate(lines) if _is_filled(line)][:20]
    keyed = any(_key(lines[at].partition(":")[0]) == "players" for at in filled)
    for at, below in zip_longest(filled, filled[1:]):
        if not _is_title(lines[at], lines[below] if below else "", keyed):
            return [""] * at + lines[at:]
    return lines


def _is_title(line: str, below: str, keyed: bool) -> bool:
    """Without a players key, any key may be a name, so fewer lines can pass for titles."""
    key, colon, value = line.partition("#")[0].partition(":")
    if key.lstrip().startswith(("{", "[", "- ")):
        return False
    if not colon or _key(key) in _KEYS[3:]:
        return True
    if yaml_tree.closest(_key(key), (*_KEYS[:3], "rows", "sheets"), 0.8):
        return False
    return (
        keyed
        if value.strip()
        else not below.startswith((" ", "\t", "-")) and (keyed or ":" in below)
    )


def _as_meant(line: str) -> str:
    """Mend the tabs and the gaps between a row's cells, which YAML forbids."""
    row = re.match(r"(\s*-)[ \t]([^:]*)$", line)
    if not row:
        return line
    parts = re.split(r"([,;\[\]])", row[2].partition("#")[0])
    cells = "".join(part.strip() for part in parts).replace("\t", ",")
    return f"{row[1]} " + (re.sub(r"(?<=[\[,])(?=,)", ".", cells) if cells[:1] == "[" else cells)


def _hidden_names(lines: list[str]) -> Iterator[Message]:
    """A name that begins with # is a comment to YAML, and its rows would go to the player above."""
    for number, (line, below) in enumerate(pairwise(lines), 1):
        if re.fullmatch(r"#\S.*:", line.strip()) and below.lstrip().startswith("- "):
            yield msg("files.hash_name", name=excerpt(line.strip(" :"))).at(line=number)


def _has_keys(root: Node) -> bool:
    """Whether the players stand under a key, rather than at the top by themselves."""
    return any(
        _key(key.text) in (*_KEYS[:3], "rows", "sheets")
        or (value.kind == "map" and not _is_numbered(value))
        for key, value in root.pairs
    )


def _named(players: Node, tally: TypedTally) -> list[tuple[Node, Node]]:
    """Each name with its rows, from a mapping or from a list of them."""
    pairs = []
    for entry in players.items if players.kind == "list" else [players]:
        if entry.kind == "map":
            record = {folded(key.text): value for key, value in entry.pairs}
            whole = players.kind == "list" and record.keys() == {"name", "rows"}
            pairs += [(record["name"], record["rows"])] if whole else entry.pairs
        elif entry.text or entry.items:
            tally.faults.append(msg("files.not_a_tally").at(line=entry.line))
    return pairs


def _is_numbered(rows: Node) -> bool:
    return rows.kind == "map" and all(whole_number(key.text) for key, _ in rows.pairs)


def _numbered(rows: Node, lines: list[str]) -> list[tuple[int, Node]]:
    if rows.is_blank:
        return []
    if _is_numbered(rows):
        return [(int(key.number), row) for key, row in rows.pairs]
    if rows.kind == "text":  # one row, or rows on lines of their own without dashes
        texts = [rows.text]
        if rows.last_line > rows.line:
            texts = lines[rows.line - 1 : rows.last_line]
            texts[0] = texts[0].rpartition(":")[2].strip(" |>-")
        cleaned = enumerate((text.partition("#")[0].strip() for text in texts), rows.line)
        items = [Node(line, text=text) for line, text in cleaned if text]
    elif rows.inline and rows.items and all(len(item.shown) == 1 for item in rows.items):
        items = [rows]  # one row in brackets
    else:
        items = rows.items if rows.kind == "list" else [rows]
    return list(enumerate(items, 1))


def _cells(row: Node, lines: list[str]) -> list[str] | None:
    """A row's cells, or None where it has no shape that we know."""
    if row.kind == "text":
        return [] if row.is_blank else split_row(row.text)
    if row.kind == "map":
        return None
    if not row.inline and len(row.items) == 1:
        # "- - 5 2 3 - 1" is a list in a list to YAML, and a row that begins struck to its writer.
        # But "- - 4" is also how programs write a row that holds just a 4.
        typed = re.match(r"\s*- (-(?:\s[^#]*)?)(#.*)?$", lines[row.line - 1])
        if typed and not re.fullmatch(r"""- +['"]?[^\s-][xX]?['"]?\s*""", typed[1]):
            return split_row(typed[1])
        return None
    if any(item.kind != "text" for item in row.items):
        return None
    if len(row.items) == 1 and len(row.items[0].text) > 2 and not row.items[0].is_blank:
        return split_row(row.items[0].text)
    return ["" if item.is_blank else item.text for item in row.items]
