"""Wording a wrong call in the user's language."""

from collections.abc import Sequence
from difflib import get_close_matches

import click

from sheetgen.cli.commands import COMMANDS
from sheetgen.cli.help import in_words
from sheetgen.locales import Translator, printable


def explain(t: Translator, error: click.UsageError) -> str:
    path = error.ctx.command_path if error.ctx else "sheetgen"
    return f"{_reason(t, error)}\n{t('cli.usage.help', command=path)}"


def _reason(t: Translator, error: click.UsageError) -> str:
    said = printable(error.format_message())
    if isinstance(error, click.NoSuchOption):
        return _unknown(t, "cli.usage.no_option", error.option_name, error.possibilities)
    if isinstance(error, click.NoSuchCommand):
        close = get_close_matches(error.command_name, COMMANDS)
        return _unknown(t, "cli.usage.no_command", error.command_name, close)
    if isinstance(error, click.BadOptionUsage):
        key = "cli.usage.needs_value" if "requires" in said else "cli.usage.no_value"
        return t(key, option=error.option_name)
    if said.startswith("Got unexpected extra"):
        return t("cli.usage.extra", words=said.partition("(")[2].removesuffix(")"))
    if isinstance(error, click.BadParameter) and error.param:
        name, kind = error.param.opts[0], error.param.type
        if isinstance(error.param, click.Argument):
            name = in_words(t, error.param.human_readable_name.strip("[]."))
        if isinstance(error, click.MissingParameter):
            return t("cli.usage.missing", option=name)
        if isinstance(kind, click.Choice):
            return t("cli.usage.choice", option=name, choices=list(kind.choices))
        if isinstance(kind, click.IntRange) and kind.max is not None:
            return t("cli.usage.range", option=name, least=kind.min, most=kind.max)
        if isinstance(kind, click.IntRange):
            return t("cli.usage.at_least", option=name, least=kind.min)
        if kind is click.INT:
            return t("cli.usage.number", option=name)
    return said  # our own usage errors come worded


def _unknown(t: Translator, key: str, word: str, close: Sequence[str] | None) -> str:
    return t(key, word=word) + (" " + t("cli.usage.did_you_mean", close=close[0]) if close else "")
