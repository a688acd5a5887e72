"""``sheetgen solve``"""

import click

from sheetgen.cli import options
from sheetgen.cli.terminal import console
from sheetgen.errors import needs_extra
from sheetgen.game import Layout
from sheetgen.locales import Translator


@click.command("solve")
@options.layout_option
@options.rerolls_option
@options.lang_option
@options.json_option
def command(layout: Layout | None, rerolls: int | None, t: Translator, as_json: bool) -> None:
    """Work out what perfect solo play scores on average."""
    with needs_extra("coach"):
        from sheetgen.coach import solve
        from sheetgen.coach.words import decimal

    layout = options.with_rerolls(layout, rerolls)
    solution = solve(layout)
    if as_json:
        facts = {"layout": layout.name, "rerolls": layout.rerolls}
        console.print_json({"expected": solution.expected, "rows": solution.rows, **facts})
        return
    rows = [[t("coach.solve.row"), t("coach.solve.numbers"), t("coach.solve.expected")]]
    for row, (numbers, worth) in enumerate(zip(layout.rows, solution.rows, strict=True), 1):
        rows.append([str(row), " ".join(map(str, numbers)), t.say(decimal(worth, 6))])
    rows.append(["", t("coach.solve.total"), t.say(decimal(solution.expected, 6))])
    *lines, total = console.table(rows, "><>")
    heading = t("coach.layout", name=layout.name, count=layout.rerolls)
    note = console.wrapped(t("coach.solve.note"))
    console.say("\n".join([heading, "", *lines, console.bold(total), "", *note]))
