"""What ``generate`` says about a printout."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from sheetgen.cli.terminal import console
from sheetgen.locales import Translator, user_language
from sheetgen.paper import DEFAULT_FOLDER
from sheetgen.paper.options import PrintOptions

if TYPE_CHECKING:
    from sheetgen.printing import Printout


def printed_lines(t: Translator, printout: "Printout", choices: PrintOptions) -> Iterator[str]:
    sheets = t("cli.generate.sheets", count=len(printout.placed))
    pages = t("cli.generate.pages", count=printout.pages, paper=choices.paper.title())
    yield t("cli.generate.done", sheets=sheets, pages=pages, file=printout.pdf)
    named = [placed.sheet for placed in printout.placed if placed.sheet.player]
    in_rounds = printout.sheet_set.rounds > 1  # a player then has several letters
    if names := dict.fromkeys(s.name if in_rounds else f"{s.id} {s.name}" for s in named):
        yield t("sets.names", count=len(names))
        yield from _flowed(list(names))
    if in_rounds:
        yield t.say(printout.sheet_set.seating)
    if printout.source:
        yield t("cli.generate.from", file=printout.source)
    else:
        yield t("cli.generate.manifest", file=printout.manifest)
    if not printout.marks and choices.marks is None:
        yield t("paper.marks_tip")


def reprint_command(printout: "Printout", choices: PrintOptions) -> str:
    """The call that prints the whole set in the same way and to the same place."""
    usual = PrintOptions(language=user_language())
    values = {
        "--out": (printout.pdf.parent, Path(DEFAULT_FOLDER)),
        "--paper": (choices.paper, usual.paper),
        "--per-page": (choices.per_page, usual.per_page),
        "--style": (choices.style, usual.style),
        "--lang": (choices.language, usual.language),
        "--font": (choices.font, usual.font),
    }
    words = ["sheetgen", "generate", "--from", str(printout.manifest)]
    for flag, (value, default) in values.items():
        words += [flag, str(value)] * (value != default)
    words += ["--rules"] * choices.rules
    if choices.marks is not None:
        words.append("--marks" if choices.marks else "--no-marks")
    return console.command_line(words)


def _flowed(names: list[str]) -> list[str]:
    """As many whole names on a line as fit. Semicolons part them where one has a comma."""
    mark = ";" if any("," in name for name in names) else ","
    lines: list[str] = []
    for name in names:
        if lines and console.width_of(f"{lines[-1]} {name}{mark}") < console.columns():
            lines[-1] += f" {name}{mark}"
        else:
            lines.append(f"  {name}{mark}")
    return [*lines[:-1], lines[-1][:-1]]
