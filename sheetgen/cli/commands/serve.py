"""``sheetgen serve``"""

import sys
import threading
import webbrowser
from contextlib import suppress
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sheetgen.cli import options
from sheetgen.cli.options.tallying import event_option, manifest_option
from sheetgen.cli.terminal import console
from sheetgen.errors import BadInput, needs_extra
from sheetgen.game import CLASSIC, MAX_PLAYERS, Layout
from sheetgen.locales import Translator, msg

if TYPE_CHECKING:
    from sheetgen.files.names import NameList
    from sheetgen.server.run import Listening
    from sheetgen.sets import SheetSet


@click.command("serve")
@click.option(
    "--host",
    metavar="ADDRESS",
    help="Use only this address; 127.0.0.1 keeps phones out.  [default: the local network]",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=2121,
    metavar="P",
    help="0 takes any free port.  [default: 2121]",
)
@options.name_list_options
@manifest_option
@event_option
@options.data_option
@options.layout_option
@click.option(
    "--font", type=options.PATH, metavar="FILE", help="A TrueType font to print other alphabets."
)
@click.option("--open", "show", is_flag=True, help="Show the table in this computer's browser.")
@options.lang_option
def command(
    host: str | None,
    port: int,
    listed: "NameList",
    printed: "SheetSet | None",
    event: str | None,
    data: Path | None,
    layout: Layout | None,
    font: Path | None,
    show: bool,
    t: Translator,
) -> None:
    """Play on everybody's phone.

    Prints a link and its QR code, for printing, rolling, tallying and playing without paper.
    The phones must be on the same Wi-Fi as this computer. No internet is needed.
    """
    with needs_extra("web"):
        from sheetgen.server import network
        from sheetgen.server.run import serve

    def ready(listening: "Listening") -> None:
        with suppress(BrokenPipeError):  # a script may take the link and stop reading
            console.say("\n".join(welcome(t, listening)))
        if show:
            link = listening.link_for_this_computer
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()

    address, own_font = network.parse_host(host), font.resolve() if font else None
    if own_font:
        from sheetgen.paper.fonts import Fonts

        Fonts(own_font)  # refuses a bad one now
    players = _to_seat(listed, printed, layout or CLASSIC)
    with suppress(KeyboardInterrupt):
        serve(
            address,
            port,
            data,
            layout=layout or (printed.layout if printed else None),
            font=own_font,
            language=t.language,
            ready=ready,
            event=event,
            players=players,
        )


def _to_seat(listed: "NameList", printed: "SheetSet | None", layout: Layout) -> "SheetSet | None":
    """The sheets that these players have, as ``generate`` prints them for the same list."""
    from sheetgen.sets import arrange

    if not listed.names:
        return printed
    if printed and printed.players:
        raise BadInput(msg("web.serve.names_twice"))
    count = len(listed.names)
    printed = printed or arrange(layout, max(count, MAX_PLAYERS))
    if count > len(printed.sheets):
        raise BadInput(msg("web.serve.more_names", names=count, count=len(printed.sheets)))
    sheets = [
        replace(sheet, player=name, table=table or sheet.table)
        for sheet, name, table in zip_longest(printed.sheets, listed.names, listed.tables)
        if name or not listed.tables
    ]
    return replace(printed, sheets=tuple(sheets))


def welcome(t: Translator, listening: "Listening") -> list[str]:
    """The link on a line of its own, its code, and who can reach it."""
    from sheetgen.history.past_game import day
    from sheetgen.server.terminal_code import HALF_BLOCKS, code_lines

    blocks, colour = console.can_print(sys.stdout, HALF_BLOCKS), console.has_colour(sys.stdout)
    lines = [listening.link, *code_lines(listening.link, blocks=blocks, colour=colour)]
    if not listening.addresses[0].is_loopback:
        lines.append(t("web.serve.on_network"))
    elif listening.host.is_loopback:
        lines.append(t("web.serve.here_only"))
    else:
        lines.append(t("web.serve.no_network"))
    if listening.other_links:
        lines += [t("web.serve.others"), *(f"  {link}" for link in listening.other_links)]
    if listening.lesson:
        event, goes_on = listening.lesson
        key = "web.serve.goes_on" if goes_on else "web.serve.seated"
        lines.append(t(key, event=event.name, day=day(t, event.time)))
    return [*lines, t("web.serve.stop")]
