import subprocess
import sys
from itertools import product
from pathlib import Path

import pypdfium2
import pytest

from sheetgen import generate
from tests.helpers import ROOT

pytestmark = pytest.mark.slow

FOLDER = ROOT / "ready-made"
KINDS = list(product(("en", "de", "es"), ("a4", "letter"), ("colour", "mono")))


def shown(pdf):
    """What a reader sees. The bytes may differ with the versions of reportlab and zlib."""
    return [
        (page.get_size(), page.get_textpage().get_text_range(), bytes(page.render(1).buffer))
        for page in pypdfium2.PdfDocument(pdf.read_bytes())
    ]


def test_there_are_twelve():
    names = {"twenty-one-{}-{}-{}.pdf".format(*kind) for kind in KINDS}
    assert {path.name for path in FOLDER.glob("*.pdf")} == names


@pytest.mark.parametrize(("language", "paper", "style"), KINDS)
def test_a_ready_made_pdf_shows_what_generate_prints(language, paper, style):
    printed = generate(paper=paper, style=style, lang=language, rules=True).pdf
    same = shown(FOLDER / f"twenty-one-{language}-{paper}-{style}.pdf") == shown(printed)
    assert same, "Make them again: python -m docs.ready_made"


def test_printing_takes_nothing_from_pillow_which_a_browser_lacks():
    order = {"names": ["Ana", "Ωmega"], "rounds": 2, "title": "5b", "rules": True, "paper": "a4"}
    script = (
        "import sys, types\n"
        "sys.modules['PIL'] = types.ModuleType('PIL')\n"
        "sys.modules['PIL'].Image = types.ModuleType('PIL.Image')\n"
        f"import sheetgen; sheetgen.generate(out='without', **{order!a})"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
    assert Path("without/sheets.pdf").read_bytes() == generate(**order).pdf.read_bytes()
