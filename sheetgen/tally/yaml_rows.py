"""The ways in which people write a sheet's rows in YAML."""

import re

from sheetgen.files.text import whole_number
from sheetgen.files.yaml_tree import Node
from sheetgen.tally.notation import split_row


def as_meant(line: str) -> str:
    """Mend the tabs and the gaps between a row's cells, which YAML forbids."""
    row = re.match(r"(\s*-)[ \t]([^:]*)$", line)
    if not row:
        return line
    parts = re.split(r"([,;\[\]])", row[2].partition("#")[0])
    cells = "".join(part.strip() for part in parts).replace("\t", ",")
    return f"{row[1]} " + (re.sub(r"(?<=[\[,])(?=,)", ".", cells) if cells[:1] == "[" else cells)


def is_numbered(rows: Node) -> bool:
    return rows.kind == "map" and all(whole_number(key.text) for key, _ in rows.pairs)


def numbered_rows(rows: Node, lines: list[str]) -> list[tuple[int, Node]]:
    if rows.is_blank:
        return []
    if is_numbered(rows):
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


def cells_of(row: Node, lines: list[str]) -> list[str] | None:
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
