"""Make the PDFs in ``ready-made/`` again: ``python -m docs.ready_made``."""

from itertools import product
from pathlib import Path

from sheetgen.locales import LANGUAGES
from sheetgen.paper.document import render_order
from sheetgen.paper.options import PAPERS, PrintOptions
from sheetgen.paper.order import PrintOrder

FOLDER = Path(__file__).parents[1] / "ready-made"

if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for language, paper, style in product(LANGUAGES, PAPERS, ("colour", "mono")):
        order = PrintOrder(PrintOptions(paper, style=style, language=language, rules=True))
        (FOLDER / f"twenty-one-{language}-{paper}-{style}.pdf").write_bytes(render_order(order).pdf)
