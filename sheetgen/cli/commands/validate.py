"""``sheetgen validate``"""

from dataclasses import asdict
from typing import Any

import click

from sheetgen.cli import options
from sheetgen.cli.terminal import console
from sheetgen.errors import BadInput
from sheetgen.files.manifest import read_layout_or_set
from sheetgen.files.text import source_name
from sheetgen.game import Layout
from sheetgen.locales import Translator
from sheetgen.sets import SheetSet, distance, set_warnings


@click.command("validate")
@click.argument("file")
@options.lang_option
@options.json_option
def command(file: str, t: Translator, as_json: bool) -> None:
    """Check a layout file or a sheets.yaml, and list every fault."""
    try:
        found = read_layout_or_set(file)
    except BadInput as error:
        if as_json:
            faults = [{"message": t.say(fault), **asdict(fault.place)} for fault in error.faults]
            console.print_json({"valid": False, "faults": faults, "warnings": []})
        raise
    layout = found if isinstance(found, Layout) else found.layout
    report: dict[str, Any] = {"valid": True, "kind": "layout", "faults": [], "warnings": []}
    facts = {"name": layout.name, "rows": len(layout.rows), "rerolls": layout.rerolls}
    about = t("cli.validate.layout", most=layout.maximum, **facts)
    lines = [t("cli.validate.valid", file=source_name(file)), about]
    if isinstance(found, SheetSet):
        apart, count = distance(found.sheets), len(found.sheets)
        warnings = [t.say(warning) for warning in set_warnings(found.sheets)]
        report |= {"kind": "manifest", "sheets": count, **asdict(apart), "warnings": warnings}
        lines.append(t("cli.validate.set", count=count, shared=apart.shared, best=apart.best))
        if apart.shared_at_table is not None:
            lines.append(t("cli.validate.tables", shared=apart.shared_at_table))
        if found.rounds:
            report |= {"rounds": found.rounds, "repeats": found.repeats}
            lines.append(t.say(found.seating))
        lines += [t("cli.note", text=warning) for warning in warnings]
    console.print_json(report) if as_json else console.say("\n".join(lines))
