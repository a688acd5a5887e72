"""The rules as text for a terminal."""

import textwrap
from collections.abc import Iterator, Sequence

from sheetgen.cli.terminal import console
from sheetgen.game import Layout
from sheetgen.game.rulebook import Medium, Rulebook, Section
from sheetgen.locales import Translator
from sheetgen.tally.notation import format_row

_WIDEST = 88  # longer lines are hard to read


def rules_lines(t: Translator, layout: Layout) -> list[str]:
    """The rules, the bonus table, an example and the symbols, wrapped to the terminal."""
    book = Rulebook(t, layout)
    example: list[list[object]] = [
        [t("rules.printed"), *layout.rows[0]],
        [t("rules.written"), *format_row(book.example_row).split()],
    ]
    blocks = [
        [console.bold(f"Twenty One: {book.title}")],
        *([console.bold(section.heading), *_paragraphs(section)] for section in book.sections),
        bonus_lines(book),
        [console.bold(book.example.heading), *_figures(example), *_paragraphs(book.example)],
        list(_symbols(book, "paper")),
        list(_symbols(book, "terminal")),
        _wrapped(book.credit, ""),
    ]
    return [line for block in blocks for line in ("", *block)][1:]


def bonus_lines(book: Rulebook) -> list[str]:
    return _figures(book.bonus_table)


def _paragraphs(section: Section) -> Iterator[str]:
    for number, text in enumerate(section.paragraphs, 1):
        yield from _wrapped(text, f"  {number}. " if section.numbered else "  ")


def _figures(rows: Sequence[Sequence[object]]) -> list[str]:
    return console.table([["", *row] for row in rows], "<<>>>>>>")


def _symbols(book: Rulebook, medium: Medium) -> Iterator[str]:
    heading, symbols = book.symbols(medium)
    yield console.bold(heading)
    width = max(len(symbol.sign) for symbol in symbols)
    for symbol in symbols:
        yield from _wrapped(symbol.meaning, f"  {symbol.sign:{width}}  ")


def _wrapped(text: str, lead: str) -> list[str]:
    width = max(min(console.columns() - 1, _WIDEST), len(lead) + 10)
    lines = textwrap.wrap(text, width, initial_indent=lead, subsequent_indent=" " * len(lead))
    return [line.replace("\xa0", " ") for line in lines]
