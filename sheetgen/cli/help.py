"""The list of commands and each ``--help``, in the user's language.

The English stands in the code, as docstrings and ``help=``. The catalogue ``help`` translates it:
a command under ``<command>.about``, and an option under ``<command>.<flag>`` or, where commands
share it, under ``shared.<flag>``.
"""

import inspect
import re

import click

from sheetgen.cli.commands import FURTHER, MAIN
from sheetgen.cli.terminal import console
from sheetgen.locales import Translator, catalogue


def welcome(t: Translator) -> str:
    """What ``sheetgen`` prints when it is called without a command."""
    lines = [*console.wrapped(t("cli.welcome")), "", *_commands(t), ""]
    return "\n".join([*lines, t("cli.usage.help", command="sheetgen generate")])


def page(t: Translator, ctx: click.Context) -> str:
    command, out = ctx.command, ctx.make_formatter()
    pieces = in_words(t, " ".join(command.collect_usage_pieces(ctx)))
    out.write_usage(ctx.command_path, pieces, t("help.usage") + ": ")
    out.write_paragraph()
    with out.indentation():
        out.write_text(
            translation(t.language, command, "about") or inspect.cleandoc(command.help or "")
        )
    if ctx.parent is None:
        out.write("\n".join(["", t("help.commands") + ":", *_commands(t), ""]))
    options = [param for param in command.get_params(ctx) if isinstance(param, click.Option)]
    with out.section(t("help.options")):
        out.write_dl(
            (in_words(t, record[0]), _about(t, ctx, option))
            for option in options
            if (record := option.get_help_record(ctx))
        )
    return out.getvalue().rstrip()


def _commands(t: Translator) -> list[str]:
    lines = console.table([["", name, t(f"cli.about.{name}")] for name in MAIN + FURTHER], "<<<")
    return [*lines[: len(MAIN)], "", t("cli.further"), *lines[len(MAIN) :]]


def translation(language: str, command: click.Command, key: str) -> str | None:
    texts = catalogue(language, "help")
    found: str | None = (texts.get("shared", {}) | texts.get(command.name or "", {})).get(key)
    return found


def key_of(option: click.Option) -> str:
    return next(flag for flag in option.opts if flag.startswith("--")).removeprefix("--")


def _about(t: Translator, ctx: click.Context, option: click.Option) -> str:
    parts = [translation(t.language, ctx.command, key_of(option)) or option.help]
    if isinstance(kind := option.type, click.IntRange) and kind.max is not None:
        parts.append(t("help.range", least=kind.min, most=kind.max))
    if default := option.get_help_extra(ctx).get("default"):
        parts.append(t("help.default", value=default))
    if option.required:
        parts.append(t("help.required"))
    return "  ".join(filter(None, parts))


def in_words(t: Translator, syntax: str) -> str:
    """``--save FILE`` as ``--save DATEI``."""
    words = catalogue(t.language, "help")["words"]
    return re.sub(r"\b[A-Z]\w+", lambda word: words.get(word[0], word[0]), syntax)
