"""``sheetgen roll``"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from sheetgen.cli import options
from sheetgen.cli.evening.rolling import Rolling
from sheetgen.cli.options import tallying
from sheetgen.cli.options.tallying import event_option
from sheetgen.cli.terminal.keys import keyboard
from sheetgen.files.names import NameList
from sheetgen.game import chance
from sheetgen.locales import Translator

if TYPE_CHECKING:
    from sheetgen.sets import SheetSet


@click.command("roll")
@options.name_list_options
@tallying.manifest_option
@tallying.round_option
@tallying.table_option
@tallying.layout_option
@options.rerolls_option
@click.option("--seed", type=int, metavar="S", help="The same number gives the same throws.")
@event_option
@options.data_option
@options.lang_option
@options.json_option
def command(
    listed: NameList,
    printed: "SheetSet | None",
    round_: int | None,
    table: int | None,
    source: str | None,
    rerolls: int | None,
    seed: int | None,
    event: str | None,
    data: Path | None,
    t: Translator,
    as_json: bool,
) -> None:
    """Roll the six dice, turn by turn.

    r rerolls, Enter throws for the next player, t opens the tally and q quits.
    """
    layout, sheets = tallying.played_on(source, printed)
    with keyboard() as keys:
        rules = options.with_rerolls(layout, rerolls)
        dice = chance(seed)
        Rolling(
            t, keys, as_json, rules, dice, listed, printed, sheets, round_, table, data, event
        ).run()
