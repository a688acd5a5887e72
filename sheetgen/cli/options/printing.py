"""The options of the commands that write a PDF."""

from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from typing import Any

import click

from sheetgen.cli.options import PATH
from sheetgen.paper.options import PAPERS, PER_PAGE, STYLES, PrintOptions, default_paper


class _Styles(click.Choice[str]):
    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return super().convert("colour" if value.lower() == "color" else value, param, ctx)


paper_option = click.option(
    "--paper",
    type=click.Choice(list(PAPERS), False),
    default=default_paper,
    help="The paper size.  [default: your region's]",
)
style_option = click.option(
    "--style",
    type=_Styles(STYLES, False),
    default=PrintOptions.style,
    show_default=True,
    help="In colour, with little ink, or in black and white.",
)
font_option = click.option(
    "--font", type=PATH, metavar="FILE", help="A TrueType font for other alphabets."
)


def print_options(command: Callable[..., None]) -> Callable[..., None]:
    """A flag for each field of ``PrintOptions``. Together they reach a command as ``choices``."""

    @paper_option
    @click.option(
        "--per-page",
        type=click.Choice(PER_PAGE),
        default=PrintOptions.per_page,
        show_default=True,
        help="Sheets on a page. 1 is large print.",
    )
    @style_option
    @click.option(
        "--copies",
        type=click.IntRange(1),
        default=PrintOptions.copies,
        metavar="K",
        help="Print the whole set K times.",
    )
    @click.option("--rules", is_flag=True, help="Add a rule card for each table.")
    @click.option(
        "--marks/--no-marks",
        default=PrintOptions.marks,
        help="Corner marks and a QR code, for scoring from photos."
        "  [default: on with tables, rounds or a class list]",
    )
    @font_option
    @wraps(command)
    def with_choices(**given: Any) -> None:
        given["language"] = given["t"].language
        choices = PrintOptions(**{one.name: given.pop(one.name) for one in fields(PrintOptions)})
        command(choices=choices, **given)

    return with_choices
