"""``sheetgen roll``"""

import sys
from contextlib import nullcontext, suppress

import click

from sheetgen.cli import options
from sheetgen.cli.terminal import console
from sheetgen.cli.terminal.dice_screen import DiceScreen
from sheetgen.cli.terminal.keys import Keyboard, keyboard
from sheetgen.errors import IllegalMove
from sheetgen.game import Layout, chance
from sheetgen.game.roller import Roller
from sheetgen.locales import Translator


@click.command("roll")
@options.names_option
@options.layout_option
@options.rerolls_option
@click.option("--seed", type=int, metavar="S", help="Dice that repeat, for tests and replays.")
@options.lang_option
@options.json_option
def command(
    names: list[str],
    layout: Layout | None,
    rerolls: int | None,
    seed: int | None,
    t: Translator,
    as_json: bool,
) -> None:
    """Roll the six dice under the rules.

    r rerolls, Enter throws for the next player, t leads to the tally and q quits.
    """
    roller = Roller(options.with_rerolls(layout, rerolls), chance(seed), names)
    with keyboard() as keys:
        live = keys.is_terminal and console.can_steer(sys.stdout)
        screen = None if as_json else DiceScreen(t, roller, live)
        returning = False
        while _play(t, roller, keys, screen):
            from sheetgen.cli.reports.ranking import show_result
            from sheetgen.cli.tally_editor.whole_tally import Left, ask_tally

            try:
                with ask_tally(
                    t, keys, roller.layout, names, as_json, may_leave=True, returning=returning
                ) as tally:
                    return show_result(t, tally.result(), as_json)
            except Left as left:
                [returning] = left.args


def _play(t: Translator, roller: Roller, keys: Keyboard, screen: DiceScreen | None) -> bool:
    """Roll until the user quits, or asks for the tally, which gives True."""
    thrown = screen.thrown if screen else lambda: console.print_json(roller.as_dict())
    note = screen.redraw if screen else console.warn
    with screen.shown() if screen else nullcontext(), suppress(EOFError, KeyboardInterrupt):
        if screen and screen.throws:  # back from the tally
            screen.redraw()
        else:
            thrown()
        while (key := keys.command()) not in ("q", "quit", "t"):
            try:
                if key in ("r", ""):
                    roller.reroll() if key else roller.next_turn()
                    thrown()
                else:
                    note(t("roll.unknown_key"))
            except IllegalMove as error:
                note(error.worded(t.language))
        return key == "t"
    return False
