"""YAML as a tree of text that knows its lines.

Nothing is converted here, so ``No``, ``Null`` and ``012345`` stay what was typed, and a repeated
key stays repeated. The tree is built from the parser's events, so no depth can overflow a stack.
"""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from sheetgen.errors import BadInput
from sheetgen.files.text import excerpt, whole_number
from sheetgen.locales import Message, msg, printable

if TYPE_CHECKING:
    import yaml

MAX_DEPTH = 20
MAX_VALUES = 60_000  # a manifest of 720 six-row sheets has 37,000

_MOST_KEYS = 600  # checked in one mapping; more would only add faults that are not shown
_RESERVED = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"}


@dataclass
class Node:
    """Text, a list or a mapping. A mapping's ``items`` are its keys and values in turn."""

    line: int
    kind: str = "text"
    text: str = ""
    items: list["Node"] = field(default_factory=list)
    inline: bool = False  # in brackets or, for text, without quotes
    last_line: int = 0  # where a text ends, which may be below its ``line``

    @property
    def pairs(self) -> list[tuple["Node", "Node"]]:
        return list(zip(self.items[::2], self.items[1::2], strict=True))

    @property
    def is_blank(self) -> bool:
        return self.kind == "text" and self.inline and self.text.lower() in ("", "~", "null")

    @property
    def shown(self) -> str:
        return {"text": excerpt(self.text), "list": "[...]", "map": "{...}"}[self.kind]

    @property
    def number(self) -> int | str:
        """The value as a whole number or, if it is not one, as text for an error message."""
        number = whole_number(self.text)
        return self.shown if number is None else number


def parse(text: str) -> Node:
    """The one document in the text."""
    import yaml  # slow to import, and not every user of this module parses

    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    root = Node(1, "list")
    open_nodes = [root]
    try:
        for count, event in enumerate(yaml.parse(text, Loader=loader)):
            line = event.start_mark.line + 1 if event.start_mark else 1
            if isinstance(event, yaml.CollectionEndEvent):
                open_nodes.pop()
            elif isinstance(event, yaml.NodeEvent):
                node = _node(event, line)
                open_nodes[-1].items.append(node)
                if node.kind != "text":
                    open_nodes.append(node)
            if len(open_nodes) > MAX_DEPTH + 1:
                raise BadInput(msg("files.too_deep", most=MAX_DEPTH).at(line=line))
            if count > MAX_VALUES:
                raise BadInput(msg("files.too_many_values", most=MAX_VALUES).at(line=line))
    except (yaml.YAMLError, ValueError) as error:
        raise BadInput(_syntax_fault(error, text, open_nodes[-1].items[-1:])) from None
    documents = [node for node in root.items if not node.is_blank]
    if not documents:
        raise BadInput(msg("files.empty"))
    if len(documents) > 1:
        raise BadInput(msg("files.two_documents").at(line=documents[1].line))
    return documents[0]


def _node(event: "yaml.NodeEvent", line: int) -> Node:
    import yaml

    tag = getattr(event, "tag", None)
    if event.anchor or (tag and not tag.endswith(":str")):
        raise BadInput(msg("files.alias").at(line=line))
    if isinstance(event, yaml.ScalarEvent):
        end = event.end_mark  # a block of text ends at the start of the line below it
        last = end.line + (event.style not in ("|", ">") or end.column > 0) if end else line
        return Node(line, text=event.value.strip(), inline=not event.style, last_line=last)
    kind = "list" if isinstance(event, yaml.SequenceStartEvent) else "map"
    return Node(line, kind, inline=bool(getattr(event, "flow_style", False)))


def _syntax_fault(error: Exception, text: str, last_read: Sequence[Node]) -> Message:
    lines = text.split("\n")
    mark = getattr(error, "problem_mark", None)
    context = getattr(error, "context", None) or ""
    if any(word in context for word in ("flow", "quoted", "simple key")):
        mark = getattr(error, "context_mark", mark)  # where the bracket, quote or key began
    if mark and "nesting" in str(error):  # the parser's own limit, met while it looks ahead
        return msg("files.too_deep", most=MAX_DEPTH).at(line=mark.line + 1)
    if mark is None:
        odd = (n for n, line in enumerate(lines, 1) if not line.expandtabs().isprintable())
        return msg("files.control_character").at(line=next(odd, None))
    index = min(mark.line, len(lines) - 1)
    for node in last_read:  # a line without its colon runs on as text, and fails further down
        if node.text and node.text.startswith(lines[node.line - 1].strip()):
            index = node.line - 1
    if "\t" in lines[index]:
        return msg("files.tab").at(line=index + 1)
    return msg("files.syntax", text=excerpt(lines[index].strip())).at(line=index + 1)


def fields(
    node: Node,
    known: Sequence[str],
    faults: list[Message],
    spellings: Mapping[str, str] | None = None,
) -> dict[str, Node]:
    """A mapping's values by key, in any letter case. Unknown and repeated keys add faults."""
    found: dict[str, Node] = {}
    for key, value in node.pairs[:_MOST_KEYS]:
        name = (spellings or {}).get(key.text.lower(), key.text.lower())
        if name in found:
            faults.append(msg("files.key_twice", key=name).at(line=key.line))
        elif name in known:
            found[name] = value
        elif close := closest(name, known):
            faults.append(msg("files.did_you_mean", key=key.shown, close=close).at(line=key.line))
            if all(other.text.lower() != close for other, _ in node.pairs):
                found[close] = value  # so that its own faults are listed too
        else:
            faults.append(msg("files.unknown_key", key=key.shown, known=known).at(line=key.line))
    return found


def closest(word: str, known: Sequence[str], cutoff: float = 0.6) -> str | None:
    if word in known:
        return word
    from difflib import get_close_matches

    return next(iter(get_close_matches(excerpt(word), known, 1, cutoff)), None)


def check_format(node: Node, known: int) -> None:
    """Refuse an unknown ``format``. Call it first: a newer format's keys would all be faults."""
    for key, value in node.pairs:
        if key.text.lower() == "format" and not value.is_blank:
            check_version(value.number, known, value.line)


def check_version(found: int | str, known: int, line: int) -> None:
    if isinstance(found, int) and found > known:
        raise BadInput(msg("files.future_format", found=found, known=known).at(line=line))
    if found not in range(1, known + 1):
        raise BadInput(msg("files.bad_format", found=found, known=known).at(line=line))


def quoted(text: str) -> str:
    """The text as YAML that every loader reads back as this text."""
    if re.fullmatch(r"[^\W\d_][\w-]*( [\w-]+)*", text) and text.lower() not in _RESERVED:
        return text
    return json.dumps(printable(text), ensure_ascii=False)


def in_line_order(faults: Sequence[Message]) -> list[Message]:
    return sorted(faults, key=lambda fault: fault.place.line or 0)
