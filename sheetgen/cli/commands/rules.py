"""``sheetgen rules``"""

from pathlib import Path

import click

from sheetgen.cli import options
from sheetgen.cli.options import printing
from sheetgen.cli.reports.rules import rules_lines
from sheetgen.cli.terminal import console
from sheetgen.game import Layout
from sheetgen.locales import Translator
from sheetgen.paper.options import PrintOptions


@click.command("rules")
@options.layout_option
@options.rerolls_option
@click.option("--pdf", type=options.PATH, metavar="FILE", help="Write the rule card instead.")
@printing.paper_option
@printing.style_option
@printing.font_option
@options.force_option
@options.lang_option
def command(
    layout: Layout | None,
    rerolls: int | None,
    pdf: Path | None,
    paper: str,
    style: str,
    font: Path | None,
    force: bool,
    t: Translator,
) -> None:
    """Show the rules, the bonus table and what the symbols mean."""
    layout = options.with_rerolls(layout, rerolls)
    if pdf is None:
        console.say("\n".join(rules_lines(t, layout)))
        return
    from sheetgen.files.writing import write_new
    from sheetgen.paper.document import render_card

    choices = PrintOptions(paper, style=style, language=t.language, font=font)
    write_new(pdf, render_card(layout, choices), force)
    console.say(t("rules.card_written", file=pdf))
