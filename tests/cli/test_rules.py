from pathlib import Path

import pypdfium2
import pytest

from sheetgen.game.rulebook import Rulebook
from sheetgen.locales import Translator
from tests.helpers import sheetgen

pytestmark = pytest.mark.slow

OWN = "rows: [[1, 2, 3, 4, 5, 6]]\nbonus: [2, 4, 50, 60, 70, 80]\nrerolls: 1\n"


def test_the_rules_follow_the_layout_and_fit_a_narrow_terminal():
    Path("own.yaml").write_text(OWN)
    lines = sheetgen("rules", "--layout", "own.yaml", env={"COLUMNS": "50"}).stdout.splitlines()
    assert max(map(len, lines)) < 50
    assert ["Bonus", "2", "4", "50", "60", "70", "80"] in [line.split() for line in lines]
    text = " ".join(" ".join(lines).split())
    assert "may throw again once." in text
    assert "the row scores 65" in text
    assert "x A struck cell, the big X on paper. Do not type the small x of a hit." in text


@pytest.mark.parametrize("language", ["en", "de", "es"])
def test_the_card_and_the_terminal_tell_the_same_rules(language):
    sheetgen("rules", "--pdf", "card.pdf", "--paper", "letter", "--lang", language)
    (page,) = pypdfium2.PdfDocument(Path("card.pdf").read_bytes())
    assert page.get_size() == (612, 792)
    book = Rulebook(Translator(language))
    told = [text for section in (*book.sections, book.example) for text in section.paragraphs]
    shown = sheetgen("rules", "--lang", language, env={"PYTHONUTF8": "1"}).stdout
    for output in (page.get_textpage().get_text_range(), shown):
        assert [text for text in told if "".join(text.split()) not in "".join(output.split())] == []
    assert all(symbol.meaning in " ".join(shown.split()) for symbol in book.symbols("paper")[1])


def test_the_card_replaces_a_file_only_by_force():
    Path("card.pdf").write_text("mine")
    assert "--force" in sheetgen("rules", "--pdf", "card.pdf", code=1).stderr
    assert Path("card.pdf").read_text() == "mine"
    sheetgen("rules", "--pdf", "card.pdf", "--force")
    assert Path("card.pdf").read_bytes().startswith(b"%PDF")
