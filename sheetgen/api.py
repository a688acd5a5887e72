"""The three jobs as functions. Each imports what it needs when it runs."""

import operator
from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from sheetgen.game import Layout, Result, chance
from sheetgen.game.roller import Roller

if TYPE_CHECKING:
    from sheetgen.printing import Printout

LayoutSource = Layout | str | PathLike[str]
TypedRows = Sequence[str | int | Sequence[int | str | None]]


def load_layout(source: LayoutSource = "classic") -> Layout:
    """A built-in layout by its name, or the one in a layout file or a manifest."""
    from sheetgen.files import layouts

    return source if isinstance(source, Layout) else layouts.load_layout(source)


def generate(
    players: int | None = None,
    *,
    names: Sequence[str] = (),
    layout: LayoutSource | None = None,
    seed: int | None = None,
    tables: int | None = None,
    paper: str | None = None,
    per_page: int = 2,
    style: str = "colour",
    copies: int = 1,
    only: Sequence[str] = (),
    rules: bool = False,
    marks: bool = True,
    font: str | PathLike[str] | None = None,
    lang: str = "en",
    out: str | PathLike[str] = "output",
    force: bool = False,
) -> "Printout":
    """Write ``sheets.pdf`` and ``sheets.yaml`` into ``out``, as ``sheetgen generate`` does."""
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
        layout=None if layout is None else load_layout(layout),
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
    tally: str | PathLike[str] | Mapping[str, TypedRows], *, layout: LayoutSource | None = None
) -> Result:
    """Check and rank a tally file, or a mapping of names to rows as they would be typed."""
    from sheetgen.tally.notation import split_row
    from sheetgen.tally.reading import read_tally
    from sheetgen.tally.sheets import checked
    from sheetgen.tally.typed import TypedPlayer, TypedRow, TypedTally

    rules = None if layout is None else load_layout(layout)
    if not isinstance(tally, Mapping):
        return read_tally(tally, rules).result()

    def cells(row: str | int | Sequence[int | str | None]) -> list[str]:
        return (
            split_row(str(row))
            if isinstance(row, str | int)
            else ["" if c is None else str(c) for c in row]
        )

    typed = TypedTally()
    for name, rows in tally.items():
        listed = enumerate([rows] if isinstance(rows, str) else rows or (), 1)
        typed_rows = [TypedRow(0, number, cells(row)) for number, row in listed]
        typed.players.append(TypedPlayer(0, str(name), typed_rows))
    return checked(typed, rules).result()


def _names(names: Sequence[str]) -> list[str]:
    from sheetgen.files.names import split_names, tell_apart

    return split_names(names) if isinstance(names, str) else tell_apart(names)
