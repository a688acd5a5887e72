import re

import click
import pytest

from sheetgen.cli import program, run
from sheetgen.cli.commands import COMMANDS
from sheetgen.cli.help import key_of, translation
from sheetgen.locales import catalogue

TRANSLATED = pytest.mark.parametrize("language", ["de", "es"])


@pytest.fixture
def shown(capsys):
    def shown(*arguments):
        assert run(arguments) == 0
        return capsys.readouterr().out

    return shown


@pytest.mark.parametrize("call", [[], ["--help"]])
def test_the_four_main_commands_come_first_and_the_rest_apart(call, shown):
    paragraphs = [
        [line.split()[0] for line in paragraph.splitlines() if line.startswith("  ")]
        for paragraph in shown(*call).split("\n\n")
    ]
    main = paragraphs.index(["generate", "roll", "score", "serve"])
    assert sorted(paragraphs[main] + paragraphs[main + 1]) == sorted(COMMANDS)


def test_help_speaks_the_language_asked_for_wherever_the_flag_stands(shown, monkeypatch):
    german = shown("score", "--help", "--lang", "de")
    assert german.startswith("Aufruf: sheetgen score [OPTIONEN] [DATEI]\n")
    assert "\nOptionen:\n" in german
    assert "--save DATEI" in german
    assert shown("--lang=de", "score", "-h") == german
    monkeypatch.setenv("LANG", "es_MX.UTF-8")
    assert shown("--help").startswith("Uso: sheetgen [OPCIONES]")


def english():
    """Every text of every help page, as (command, key, text)."""
    root = click.Context(program)
    for command in [program, *(program.get_command(root, name) for name in COMMANDS)]:
        yield command, "about", command.help
        for param in command.get_params(click.Context(command)):
            if isinstance(param, click.Option) and not param.hidden:
                yield command, key_of(param), param.help or ""


@TRANSLATED
def test_no_command_and_no_option_lacks_a_translation(language):
    texts = [(command, key) for command, key, _ in english()]
    assert len(texts) > 100
    assert [f"{c.name}.{key}" for c, key in texts if not translation(language, c, key)] == []


@TRANSLATED
def test_a_translation_names_the_flags_and_numbers_that_the_english_does(language):
    def facts(text):
        return set(re.findall(r"--[a-z-]*[a-z]|\d+", text))

    for command, key, text in english():
        translated = translation(language, command, key) or text
        assert facts(translated) == facts(text), f"{command.name}.{key}"


@TRANSLATED
def test_no_translation_is_left_over_and_a_shared_one_has_one_meaning(language):
    texts, meanings = catalogue(language, "help"), {}
    for command, key, text in english():
        part = command.name if key in texts.get(command.name, ()) else "shared"
        meanings.setdefault((part, key), set()).add(text)
    for part in ("shared", "sheetgen", *COMMANDS):
        for key in texts.get(part, ()):
            assert len(meanings.get((part, key), ())) == 1, f"{part}.{key}"


@TRANSLATED
@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_none_of_clicks_english_is_left_on_a_page(command, language, shown):
    page = shown(*command.split(), "--help", "--lang", language)
    english = (
        r"\b(Usage|Options|OPTIONS|Commands|default|required|Show|FILE|DIR|INTEGER|PATH|First)\b"
    )
    assert re.findall(english, page) == []
    assert max(map(len, page.splitlines())) <= 80


def test_help_states_defaults_ranges_and_what_is_required(shown):
    def words(*arguments):
        return " ".join(shown(*arguments, "--help").split())

    assert "[default: colour]" in words("generate")
    assert "[0 bis 5]" in words("roll", "--lang", "de")
    assert "[obligatorio]" in words("advise", "--lang", "es")


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ("generat", "Meintest du generate?"),
        ("roll --nmes A", "Meintest du --names?"),
        ("roll --names", "Hinter --names fehlt ein Wert."),
        ("roll --json=1", "--json steht allein, ohne Wert."),
        ("roll --seed x", "--seed braucht eine ganze Zahl."),
        ("roll --rerolls 9", "von 0 bis 5"),
        ("roll eins", "Damit kann sheetgen nichts anfangen: eins."),
        ("generate --style rot", "--style erlaubt nur: "),
        ("validate", "DATEI fehlt."),
        ("scan", "FOTO fehlt."),
        ("history x", "SPIEL braucht eine ganze Zahl ab 1."),
        ("advise A", "--dice fehlt."),
    ],
)
def test_a_wrong_call_is_explained_in_the_users_language(call, said, capsys):
    assert run(["--lang", "de", *call.split()]) == 2
    assert said in capsys.readouterr().err
