"""Adding a game to the history, for every command that ends with a ranking."""

from contextlib import closing
from pathlib import Path

import click

from sheetgen.cli.terminal import console
from sheetgen.game import Result
from sheetgen.locales import Translator, printable


def _event(_: click.Context, __: click.Parameter, typed: str | None) -> str | None:
    if typed is None:
        return None
    from sheetgen.files.names import clean_name

    return clean_name(typed)


event_option = click.option(
    "--event",
    metavar="NAME",
    callback=_event,
    help="The lesson or club night that the games belong to.",
)


def record_game(
    t: Translator, result: Result, data: Path | None, event: str | None
) -> tuple[int, str]:
    """Record the game, and give its number and what to tell the user. It prints nothing."""
    from sheetgen.history import Store, when

    with closing(Store(data)) as store:
        number = store.record(result, event)
        twin = store.twin(number)
    said = t("history.recorded_in" if event else "history.recorded", number=number, event=event)
    if twin is None:
        return number, said
    time, forget = when(t, twin.time), history_call(data, number, "--forget")
    return number, f"{said}\n{t('history.twice', number=twin.number, time=time)}\n  {forget}"


def history_call(data: Path | None, *arguments: object) -> str:
    """A call of ``sheetgen history`` on the same store, to be typed as it stands."""
    words = ["sheetgen", "history", *map(str, [*arguments, *(["--data", data] if data else [])])]
    return printable(console.command_line(words))
