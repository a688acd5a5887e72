"""Layout files, and the layouts that are built in."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from functools import cache
from os import PathLike
from pathlib import Path

from sheetgen.errors import BadInput, placed, refuse
from sheetgen.files import yaml_tree
from sheetgen.files.text import decode, excerpt, folded, read_bytes, source_name
from sheetgen.files.yaml_tree import Node, quoted
from sheetgen.game import CLASSIC, PALETTE, Colour, Layout
from sheetgen.game import layout as rules
from sheetgen.game.colours import NAMED, colour_name
from sheetgen.locales import LANGUAGES, Message, Translator, msg, printable

FORMAT = 1
KEYS = ("format", "name", "rows", "bonus", "rerolls", "colours")
MAX_COLOUR_NAME = 20
_MOST_LISTED = 100  # values in a list; a longer one gets one error instead of one for each value

_CODE = re.compile(r"#?([0-9a-fA-F]{6})|#([0-9a-fA-F]{3})")
# YAML takes an unquoted #ff8800 for a comment.
_BARE_CODE = re.compile(r"(?m)(?<=\S:)[ \t]+(#(?:[0-9a-fA-F]{3}){1,2})(?=[ \t]*(?:$|[,}#]))")


def built_in() -> dict[str, Path]:
    """The built-in layouts by name. They lie in the package, or beside it in a checkout."""
    package = Path(__file__).parents[1]
    folder = package / "layouts" if (package / "layouts").is_dir() else package.parent / "layouts"
    return {path.stem: path for path in sorted(folder.glob("*.yaml"))}


def load_layout(source: str | PathLike[str] = "classic") -> Layout:
    """A built-in layout by its name, or the one in a layout file or a manifest."""
    path = layout_path(source)
    with placed(file=source_name(path)):
        if path in built_in().values():  # our own UTF-8, which needs no slow decoding library
            return layout_from(parse_document(Path(path).read_text("utf-8")), Path(path).stem)
        return parse_layout(read_bytes(path), Path(path).stem)


def layout_path(source: str | PathLike[str]) -> str | PathLike[str]:
    known = built_in()
    if isinstance(source, str) and source.strip().lower() in known:
        return known[source.strip().lower()]
    if re.fullmatch(r"[\w ][\w -]{0,80}|", str(source)) and not Path(source).is_file():
        raise BadInput(unknown_layout(str(source)))
    return source


def unknown_layout(name: str) -> Message:
    known = list(built_in())
    if close := yaml_tree.closest(name.lower(), known):
        return msg("files.layout_did_you_mean", name=excerpt(name), close=close, known=known)
    return msg("files.unknown_layout", name=excerpt(name), known=known)


def parse_layout(data: bytes, name: str = "custom") -> Layout:
    root = parse_document(decode(data))
    inner = [value for key, value in root.pairs if key.text.lower() == "layout"]
    if inner and root.kind == "map":
        return layout_from(inner[0])
    return layout_from(root, name)


def parse_document(text: str) -> Node:
    """The top mapping of a layout file or a manifest.

    Unlike a tally, it may have unquoted colour codes and be indented with tabs. Neither is valid
    YAML, but every release has opened such files.
    """
    text = _BARE_CODE.sub(r' "\1"', text)
    root = _parse_with_tabs(text) if "\t" in text else yaml_tree.parse(text)
    if root.kind != "map":
        raise BadInput(msg("files.not_a_layout").at(line=root.line))
    return root


def _parse_with_tabs(text: str) -> Node:
    """Try each usual tab width. If none parses, report the fault of the one that got furthest."""
    lines = [(line.rstrip(), len(line) - len(line.lstrip())) for line in text.split("\n")]
    errors = []
    for width in (2, 4, 8):
        spaced = (line[:indent].expandtabs(width) + line[indent:] for line, indent in lines)
        try:
            return yaml_tree.parse("\n".join(spaced))
        except BadInput as error:
            errors.append(error)
    raise max(errors, key=lambda error: error.faults[0].place.line or 0)


def layout_from(node: Node, name: str = "custom") -> Layout:
    """The layout that a mapping describes, or that a word names, with all faults at once."""
    if node.kind == "text" and node.text.lower() in built_in():
        return load_layout(node.text)
    if node.kind != "map":
        raise BadInput(unknown_layout(node.shown).at(line=node.line))
    yaml_tree.check_format(node, FORMAT)
    faults: list[Message] = []
    found = yaml_tree.fields(node, KEYS, faults, {"colors": "colours"})

    def check(at: Node, problems: Iterable[Message]) -> None:
        faults.extend(fault.at(line=fault.place.line or at.line) for fault in problems)

    given = {key: value for key, value in found.items() if not value.is_blank}
    rows: list[tuple[int | str, ...]] = []
    if "rows" not in found:
        rows += CLASSIC.rows
    elif "rows" not in given or given["rows"].kind != "list":
        check(found["rows"], [msg("files.no_rows")])
    else:
        listed = given["rows"].items
        if listed and all(len(item.shown) == 1 for item in listed):  # one row, in single brackets
            listed = [given["rows"]]
        check(given["rows"], rules.row_count_faults(len(listed)))
        for number, row in enumerate(listed[:_MOST_LISTED], 1):
            rows.append(_numbers(row, run_together=True))
            check(row, (fault.at(row=number) for fault in rules.number_faults(rows[-1])))
    bonus = _numbers(given["bonus"]) if "bonus" in given else CLASSIC.bonus
    rerolls = given["rerolls"].number if "rerolls" in given else CLASSIC.rerolls
    colours = _colours(given["colours"], faults) if "colours" in given else PALETTE
    check(given.get("bonus", node), rules.bonus_faults(bonus))
    check(given.get("rerolls", node), rules.reroll_faults(rerolls))
    check(given.get("colours", node), rules.colour_faults(colours))
    refuse(yaml_tree.in_line_order(faults))
    return Layout(
        rows=tuple(tuple(map(int, row)) for row in rows),
        name=printable(excerpt(found["name"].text if "name" in found else "", 80) or name),
        bonus=tuple(map(int, bonus)),
        rerolls=int(rerolls),
        colours=colours,
    )


def _listed(node: Node) -> list[Node]:
    """The items of a list. Words that were typed without the brackets count as a list too."""
    items = node.items if node.kind == "list" else [node]
    if len(items) == 1 and items[0].kind == "text":
        words = re.findall(r"[^\s,;]+", items[0].text)[: _MOST_LISTED + 1]
        items = [Node(node.line, text=word) for word in words]
    if sum(len(item.items) or 1 for item in items) > _MOST_LISTED:
        raise BadInput(msg("files.long_list", most=_MOST_LISTED).at(line=node.line))
    return items


def _numbers(node: Node, run_together: bool = False) -> tuple[int | str, ...]:
    if run_together and re.fullmatch("[0-9]{6}", node.text):
        return tuple(map(int, node.text))
    return tuple(item.number for item in _listed(node))


def _colours(node: Node, faults: list[Message]) -> tuple[Colour, ...]:
    """Read ``{mint: code}``, or a list of ``blue``, ``mint: code`` or ``{name: .., hex: ..}``."""
    pairs: list[tuple[Node, str]] = []
    for item in _listed(node):
        record = (
            {key.text.lower(): value for key, value in item.pairs} if item.kind == "map" else {}
        )
        if name := record.get("name") or record.get("id"):
            codes = (record[key].text for key in record if key not in ("name", "id"))
            pairs.append((name, next(codes, "")))
        elif item.kind == "map":
            pairs += [(key, value.shown) for key, value in item.pairs]
        else:
            pairs.append((item, ""))
    return tuple(_colour(name, code, faults) for name, code in pairs)


def _colour(node: Node, code: str, faults: list[Message]) -> Colour:
    name = " ".join(node.text.split())
    name = name.lower() if name.lower() in NAMED else name
    fault = None
    if not 1 <= len(name) <= MAX_COLOUR_NAME or not name.isprintable() or name.startswith("#"):
        fault = msg("files.colour_name", name=node.shown, most=MAX_COLOUR_NAME)
    elif match := _CODE.fullmatch(code):
        return Colour(name, "#" + (match[1] or "".join(digit * 2 for digit in match[2])).upper())
    elif known := known_colour(code or name):
        return Colour(name, NAMED[known])
    else:
        fault = msg("files.colour_code", name=name)
    faults.append(fault.at(line=node.line))
    return Colour(node.shown, f"?{len(faults)}")  # unique, so it is not also reported as repeated


def typed_colours(words: str | Sequence[str]) -> tuple[Colour, ...]:
    """Six dice from their names in any of our languages. Others are ``name=#RRGGBB``."""
    if isinstance(words, str):
        parted = re.split("[,;]", words) if re.search("[,;]", words) else words.split()
        words = [word for word in parted if word.strip()]
    faults: list[Message] = []
    colours = []
    for word in words[:_MOST_LISTED]:
        name, _, code = (part.strip() for part in word.replace(":", "=").partition("="))
        known = known_colour(name)
        if not known and not code:
            names = [colour_name(colour) for colour in NAMED]
            faults.append(msg("paper.unknown_colour", name=excerpt(name), known=names))
        else:
            colours.append(_colour(Node(0, text=known or name), code, faults))
    refuse(fault.at(line=None) for fault in faults or rules.colour_faults(colours))
    return tuple(colours)


def known_colour(word: str) -> str | None:
    """The id of the colour that this word names in any of our languages."""
    return _colour_words().get(folded(word))


@cache
def _colour_words() -> dict[str, str]:
    words = {
        folded(Translator(language).say(colour_name(colour))): colour
        for language in LANGUAGES
        for colour in NAMED
    }
    return {**words, "gray": "grey", "violet": "purple", "violett": "purple"}


def layout_to_edit(layout: Layout, t: Translator) -> str:
    """A layout file with instructions. It has no ``name``, so it is called after its file."""
    other_dice = ("yellow", "blue", "white", "orange", "purple", "black")
    colours = f"colours: [{', '.join(other_dice)}]"
    parts = {
        "about": f"format: {FORMAT}",
        "rows": "\n".join(["rows:", *(f"  - {list(row)}" for row in layout.rows)]),
        "bonus": f"bonus: {list(layout.bonus)}",
        "rerolls": f"rerolls: {layout.rerolls}",
        "colours": f"# {colours}",
    }
    return "\n".join(
        f"{textwrap.indent(t(f'paper.layout_file.{key}'), '# ')}\n{values}\n"
        for key, values in parts.items()
    )


def dump_layout(layout: Layout, indent: str = "", inline: bool = False) -> str:
    """The whole layout as YAML: on indented lines, or inline on one."""
    rows = [list(row) for row in layout.rows]
    lines = [f"format: {FORMAT}", f"name: {quoted(layout.name)}"]
    lines += [f"rows: {rows}"] if inline else ["rows:", *(f"  - {row}" for row in rows)]
    lines += [f"bonus: {list(layout.bonus)}", f"rerolls: {layout.rerolls}"]
    if layout.colours != PALETTE:
        codes = ", ".join(f'{quoted(colour.id)}: "{colour.hex}"' for colour in layout.colours)
        lines.append(f"colours: {{{codes}}}")
    if inline:
        return f"{{{', '.join(lines)}}}"
    return "".join(f"{indent}{line}\n" for line in lines)
