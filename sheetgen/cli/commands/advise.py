"""``sheetgen advise``"""

import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from typing import TYPE_CHECKING

import click

from sheetgen.cli import options
from sheetgen.cli.terminal import console
from sheetgen.errors import needs_extra
from sheetgen.game import MAX_PLAYERS, MAX_REROLLS, OPEN, STRUCK, Game, Sheet, Write
from sheetgen.locales import Translator

if TYPE_CHECKING:
    from sheetgen.coach import Advice
    from sheetgen.game import Choice

FEW_CHOICES = 5


# A row may begin with a dash, for a struck cell, so unknown options are let through as rows.
@click.command("advise", context_settings={"ignore_unknown_options": True})
@click.argument("sheet")
@click.argument("rows", nargs=-1)
@click.option("--dice", required=True, metavar="DICE", help="The throw.")
@click.option(
    "--left",
    type=click.IntRange(0, MAX_REROLLS),
    metavar="N",
    help="Your rerolls left; 0 when the dice are final.  [default: all]",
)
@click.option(
    "--other", "others", multiple=True, metavar='"B ROW..."', help="Another player's sheet."
)
@click.option(
    "--players",
    type=click.IntRange(1, MAX_PLAYERS),
    metavar="N",
    help="How many play, instead of typing their sheets.",
)
@click.option("--all", "show_all", is_flag=True, help="List every other choice.")
@click.option(
    "--layout",
    "--from",
    "source",
    default="classic",
    metavar="NAME|FILE",
    help="A variant, or the sheets.yaml of your sheets.  [default: classic]",
)
@options.rerolls_option
@options.lang_option
@options.json_option
def command(
    sheet: str,
    rows: tuple[str, ...],
    dice: str,
    left: int | None,
    others: tuple[str, ...],
    players: int | None,
    show_all: bool,
    source: str,
    rerolls: int | None,
    t: Translator,
    as_json: bool,
) -> None:
    """Say whether to reroll, and what to write.

    SHEET is your sheet's letter. Each of its ROWS is one word: a number, x for struck or . for
    open in each cell. A complete row may be just its total, as in +17.

    DICE are six numbers in the order yellow, blue, white, red, green, black, or colours with
    their numbers. Dice that nobody has an open cell for may be left out.

    \b
      sheetgen advise A --dice 364125
      sheetgen advise A x523x1 6.4 --dice 364125 --left 1 --players 4
      sheetgen advise A +17 6543 --dice "yellow 2, white 1" --left 0
      sheetgen advise A +17 6.4 --dice 364125 --other "B +25 +30 x5"
    """
    from sheetgen.cli.typed_turn import read_turn

    _refuse_options((sheet, *rows))
    if others and players not in (None, len(others) + 1):
        raise click.UsageError(t("cli.usage.either", first="--other", second="--players"))
    with needs_extra("coach"):
        from sheetgen.coach import advise

    sheets = _sheets(source, rerolls)
    most = sheets[0].layout.rerolls
    if left is not None and left > most:
        raise click.UsageError(t("cli.usage.range", option="--left", least=0, most=most))
    typed = [[sheet, *rows], *(other.split() for other in others)]
    game = read_turn(sheets, typed, dice, most if left is None else left, t.language)
    advice = advise(game, 0, table_size=players or 1)
    if as_json:
        console.print_json(_as_dict(t, game, advice))
        return
    console.say("\n".join([*_understood(t, game), "", *_sentences(t, advice, show_all)]))
    if not others and not players:
        console.say("\n".join(console.wrapped(t("coach.advise.at_a_table"))))


def _refuse_options(words: tuple[str, ...]) -> None:
    context = click.get_current_context()
    known = [name for option in context.command.params for name in option.opts]
    for word in words:
        if name := re.match("--?(?![xX])[A-Za-z][^=]*", word):
            close = get_close_matches(name[0], known)
            raise click.NoSuchOption(name[0], possibilities=close, ctx=context)


def _sheets(source: str, rerolls: int | None) -> list[Sheet]:
    """The sheets of a manifest, or the standard six of a layout."""
    from sheetgen.files.manifest import read_layout_or_set
    from sheetgen.sets import SheetSet, arrange

    found = read_layout_or_set(source)
    sheet_set = found if isinstance(found, SheetSet) else arrange(found)
    layout = options.with_rerolls(sheet_set.layout, rerolls)
    return [replace(sheet, layout=layout) for sheet in sheet_set.sheets]


def _understood(t: Translator, game: Game) -> Iterator[str]:
    """Where everybody stands, and the player's row above the dice of its open cells."""
    from sheetgen.coach.players.position import faces_of
    from sheetgen.tally.notation import format_row

    for sheet in game.sheets:
        yield t("coach.advise.sheet", sheet=sheet.id, row=sheet.current_row + 1, count=sheet.total)
    sheet, row = game.sheets[0], game.sheets[0].current_row
    faces = faces_of(game)
    cells = zip(sheet.colours[row], sheet.cells[row], strict=True)
    lines: list[list[object]] = [
        ["", *(t.say(game.layout.colour(colour).name) for colour in sheet.colours[row])],
        [t("coach.advise.printed"), *game.layout.rows[row]],
        [t("coach.advise.yours"), *format_row(sheet.cells[row], "")],
        [t("coach.advise.dice"), *(faces[c] if cell is OPEN else "" for c, cell in cells)],
    ]
    yield from ("", *console.table(lines, "<^^^^^^"))
    if STRUCK in sheet.cells[row]:
        yield t("coach.advise.x_is")


def _sentences(t: Translator, advice: "Advice", show_all: bool) -> Iterator[str]:
    yield from map(console.bold, console.wrapped(t.say(advice.headline)))
    if advice.reason:
        yield from console.wrapped(t.say(advice.reason))
    yield ""
    shown = advice.others if show_all else advice.others[:FEW_CHOICES]
    for other in shown:
        yield from console.wrapped(t.say(other.message), "  ")
    if hidden := len(advice.others) - len(shown):
        yield from console.wrapped(t("coach.advise.more", count=hidden), "  ")
    if shown:
        yield from ("", *console.wrapped(t.say(advice.accuracy)))


def _as_dict(t: Translator, game: Game, advice: "Advice") -> dict[str, object]:
    sheet = game.sheets[0]
    return {
        "sheet": sheet.id,
        "row": sheet.current_row + 1,
        "total": sheet.total,
        "reroll": advice.reroll,
        "move": _choice(advice.move),
        "exact": advice.exact,
        "text": t.say(advice.headline),
        "reason": t.say(advice.reason) if advice.reason else None,
        "others": [
            {**_choice(other.choice), "cost": other.cost, "text": t.say(other.message)}
            for other in advice.others
        ],
    }


def _choice(choice: "Choice") -> dict[str, object]:
    colours = choice.colours if isinstance(choice, Write) else ()
    return {"action": type(choice).__name__.lower(), "colours": colours}
