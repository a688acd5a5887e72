"""The options of the commands that write a PDF."""

import click

from sheetgen.cli.options import PATH
from sheetgen.paper.options import PAPERS, STYLES, default_paper


class _Styles(click.Choice[str]):
    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return super().convert("colour" if value.lower() == "color" else value, param, ctx)


paper_option = click.option(
    "--paper",
    type=click.Choice(list(PAPERS), False),
    default=default_paper,
    help="[default: your locale's]",
)
style_option = click.option(
    "--style",
    type=_Styles(STYLES, False),
    default="colour",
    show_default=True,
    help="In colour, with little ink, or in black and white.",
)
font_option = click.option(
    "--font", type=PATH, metavar="FILE", help="A TrueType font for other scripts."
)
