"""The command line. Each command is a module in ``commands``, loaded when it is called."""

import gc
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import NoReturn

import click

from sheetgen import __version__
from sheetgen.cli.commands import COMMANDS
from sheetgen.cli.options import language_in
from sheetgen.cli.terminal import console
from sheetgen.errors import SheetgenError
from sheetgen.locales import LANGUAGES, Translator

INTERRUPTED = 130


class _Context(click.Context):
    def get_help(self) -> str:
        from sheetgen.cli.help import page

        return page(self.obj, self)


class _Commands(click.Group):
    context_class = _Context

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"sheetgen.cli.commands.{cmd_name}").command
        command.context_class = _Context
        return command


@click.group(
    "sheetgen",
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option(
    "--lang",
    type=click.Choice(LANGUAGES, False),
    expose_value=False,
    help="The language.  [default: your system's, or en]",
)
@click.version_option(__version__, prog_name="sheetgen")
@click.pass_context
def program(ctx: click.Context) -> None:
    """Print the sheets, roll the dice and total the scores of the dice game Twenty One."""
    if ctx.invoked_subcommand is None:
        from sheetgen.cli.help import welcome

        console.say(welcome(ctx.obj))


def run(arguments: Sequence[str] | None = None) -> int:
    """Run one call and give its exit code. This is the one place where errors are caught.

    Pass None for the program's own arguments: only then does click expand ``*.jpg`` on Windows.
    """
    t = Translator(language_in(sys.argv[1:] if arguments is None else arguments))
    try:
        code = program.main(arguments, "sheetgen", standalone_mode=False, obj=t)
        return code if isinstance(code, int) else 0
    except SheetgenError as error:
        console.warn(error.worded(t.language))
        return 1
    except click.UsageError as error:
        from sheetgen.cli.usage import explain

        console.warn(explain(t, error))
        return 2
    except (click.Abort, KeyboardInterrupt):
        return INTERRUPTED
    except OSError as error:  # such as a full disk; click itself ends quietly on a broken pipe
        console.warn(t("cli.system_error", reason=error))
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def main() -> NoReturn:
    console.prepare()
    with _tidy_when_terminated(), _seldom_collected():
        code = run()
    sys.exit(code)


@contextmanager
def _seldom_collected() -> Iterator[None]:
    """Run the garbage collector seldom, and not at exit, in the three short commands.

    That saves a tenth of their time, and keeps ``score`` within its target in tools/bench/core.py.
    Other commands are left alone, since the photo libraries report frozen objects as leaks.
    """
    if sys.argv[1:2] not in (["generate"], ["roll"], ["score"]):
        yield
        return
    gc.set_threshold(50_000)
    yield
    gc.freeze()


@contextmanager
def _tidy_when_terminated() -> Iterator[None]:
    """SIGTERM unwinds as Ctrl-C does, which keeps what was typed and restores the terminal."""

    def unwind(*_: object) -> NoReturn:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        raise KeyboardInterrupt

    signal.signal(signal.SIGTERM, unwind)
    try:
        yield
    finally:
        if signal.signal(signal.SIGTERM, signal.SIG_DFL) is not unwind:
            signal.raise_signal(signal.SIGTERM)
