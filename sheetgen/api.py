"""The Python API: print, roll and score. Each imports what it needs when it runs."""

import operator
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from sheetgen.errors import BadInput
from sheetgen.game import Layout, Result, chance
from sheetgen.game.roller import Roller
from sheetgen.locales import msg
from sheetgen.paper import DEFAULT_FOLDER, DEFAULT_PER_PAGE, DEFAULT_STYLE

if TYPE_CHECKING:
    from sheetgen.printing import Printout
    from sheetgen.sets import SheetSet
    from sheetgen.tally.reading import GivenSheet

LayoutSource = Layout | str | PathLike[str]


def load_layout(source: LayoutSource = "classic") -> Layout:
    """A built-in layout by its name, or the one in a layout file or a manifest."""
    from sheetgen.files import layouts

    return source if isinstance(source, Layout) else layouts.load_layout(source)


def generate(
    players: int | None = None,
    *,
    names: Sequence[str] = (),
    layout: LayoutSource | None = None,
    colours: Sequence[str] = (),
    seed: int | None = None,
    tables: int | None = None,
    rounds: int | None = None,
    title: str = "",
    paper: str | None = None,
    per_page: int = DEFAULT_PER_PAGE,
    style: str = DEFAULT_STYLE,
    copies: int = 1,
    only: Sequence[str] = (),
    rules: bool = False,
    marks: bool | None = None,
    font: str | PathLike[str] | None = None,
    lang: str = "en",
    out: str | PathLike[str] = DEFAULT_FOLDER,
    force: bool = False,
) -> "Printout":
    """Write ``sheets.pdf`` and ``sheets.yaml`` into ``out``, as ``sheetgen generate`` does.

    A ``sheets.yaml`` with tables is not lost: the result's ``kept`` is its new path.
    """
    from sheetgen.files.layouts import typed_colours
    from sheetgen.paper.options import PrintOptions, default_paper
    from sheetgen.paper.order import PrintOrder
    from sheetgen.printing import print_set

    paper = (paper or default_paper()).lower()
    own_font = Path(font) if font else None
    order = PrintOrder(
        PrintOptions(paper, per_page, style, lang, copies, marks, rules, own_font),
        players=None if players is None else operator.index(players),
        names=_names(names),
        tables=tables,
        rounds=None if rounds is None else operator.index(rounds),
        title=title,
        layout=None if layout is None else load_layout(layout),
        colours=typed_colours(colours) if colours else (),
        seed=None if seed is None else operator.index(seed),
        only=[only] if isinstance(only, str) else only,
    )
    return print_set(order, Path(out), force=force)


def roll(
    names: Sequence[str] = (),
    *,
    layout: LayoutSource = "classic",
    rerolls: int | None = None,
    seed: int | None = None,
) -> Roller:
    """A roller with the first throw on the table."""
    rules = load_layout(layout)
    rules = rules if rerolls is None else replace(rules, rerolls=rerolls)
    return Roller(rules, chance(seed), _names(names))


def score(
    tally: "str | PathLike[str] | Mapping[str, GivenSheet]",
    *,
    layout: LayoutSource | None = None,
    throws: Roller | str | PathLike[str] | None = None,
    manifest: str | PathLike[str] | None = None,
    allow_slips: bool = False,
) -> Result:
    """Check and rank one game: a tally file, or a mapping of names to typed rows or to totals.

    ``throws`` is the roller that threw its dice, or a file with the lines of ``roll --json``.
    """
    from sheetgen.files.manifest import read_manifest
    from sheetgen.tally.reading import given_tally, read_tally
    from sheetgen.tally.throws import read_throws

    printed = None if manifest is None else read_manifest(manifest)
    rules = printed.layout if printed else throws.layout if isinstance(throws, Roller) else None
    rules = rules if layout is None else load_layout(layout)
    if isinstance(tally, Mapping):
        read = given_tally(tally, rules, allow_slips)
    else:
        read = read_tally(tally, rules, allow_slips)
    if printed and _spans_tables(printed, read.players):
        raise BadInput(msg("tally.several_tables"))
    if throws is None:
        return read.result()
    turns = throws.turns if isinstance(throws, Roller) else read_throws(throws)
    return read.result(turns, printed.sheets if printed else ())


def _spans_tables(printed: "SheetSet", players: Iterable[str]) -> bool:
    """Whether these players never all sit at one table. Players without a seat are ignored."""
    from sheetgen.files.names import name_key

    tables = [{name_key(sheet.name) for sheet in sheets} for sheets in printed.games.values()]
    seated = set(map(name_key, players)) & set().union(*tables)
    return not any(seated <= table for table in tables)


def _names(names: Sequence[str]) -> list[str]:
    from sheetgen.files.names import split_names, tell_apart

    return split_names(names) if isinstance(names, str) else tell_apart(names)
