"""Draw the manual's pictures of the sheets again: ``python -m docs.pictures``."""

from contextlib import closing
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np
import pypdfium2
from PIL import Image, ImageOps

from sheetgen.game import CLASSIC, score_game
from sheetgen.history import export
from sheetgen.history.record import NewGame, record
from sheetgen.history.store import Store
from sheetgen.paper.document import render_order
from sheetgen.paper.options import PrintOptions
from sheetgen.paper.order import PrintOrder
from sheetgen.scan import read_photo
from sheetgen.tally.model import Tally
from tests.scan.photos import filled, snap, written
from tools.training.camera import cover

IMAGES = Path(__file__).parent / "img"
CLASS = (
    "Ana Ben Cem Dora Emil Finn Greta Hana Ida Jonas Karla Leon Mia Noah Olga Paul Quinn Rosa Sami"
    " Tilda Umut Vera Wim Xenia Yusuf Zoë Álvaro Inés"
)


def page(order: PrintOrder, scale: float = 1.1, number: int = 0) -> Image.Image:
    return framed(render_order(order).pdf, scale, number)


def standings() -> Image.Image:
    names = "Ana Ben Cem Dora Emil Fatima Greta Hugo Ida Jonas Kira Luis Mia Noah Olga Paul"
    rng, players = Random(21), names.split()
    with TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        for _ in range(3):
            rng.shuffle(players)
            for table in range(4):
                totals = {name: rng.randint(70, 130) for name in players[table::4]}
                record(
                    store, [NewGame(Tally.of(score_game(CLASSIC, totals)), new=True)], "Class 5b"
                )
        return framed(export.standings_pdf(store.history(["Class 5b"]), PrintOptions("a4")), 0.8)


def photo() -> Image.Image:
    """A photo, and beside it the one cell that the reader asks about."""
    paper = written([filled(player="Ana")], doubtful=[(1, 2)], paper="a4")[0].cut_out(6)
    cover(paper, paper.boxes.marks[3].inset(1), np.random.default_rng(0))
    jpeg = snap(paper, turn=-8, tilt=20, shadow=0.3)
    [reading] = read_photo(jpeg)
    [doubt] = reading.unsure
    picture = Image.new("RGB", (760, 640), "white")
    picture.paste(Image.open(BytesIO(jpeg)).resize((480, 640), Image.Resampling.LANCZOS))
    cells = Image.open(BytesIO(reading.picture))
    width, height = cells.width // 6, cells.height // 5
    left, top = doubt.column * width, doubt.row * height
    cell = cells.crop((left, top, left + width, top + height)).resize((2 * width, 2 * height))
    picture.paste(cell, (620 - cell.width // 2, 320 - cell.height // 2))
    return picture


def framed(pdf: bytes, scale: float, number: int = 0) -> Image.Image:
    picture = pypdfium2.PdfDocument(pdf)[number].render(scale).to_pil()
    return ImageOps.expand(picture.convert("RGB"), 1, "#BBBBBB")


def save(picture: Image.Image, name: str) -> None:
    picture.quantize(256, Image.Quantize.FASTOCTREE).save(IMAGES / name, optimize=True)


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    save(page(PrintOrder(PrintOptions("a4")), 1.6), "sheets.png")
    for style, language in (("colour", "en"), ("ink-saver", "de"), ("mono", "es")):
        options = PrintOptions("a4", per_page=1, style=style, language=language)
        save(page(PrintOrder(options)), f"style-{style}.png")
    save(page(PrintOrder(PrintOptions("a4", rules=True)), number=3), "rule-card.png")
    lesson = PrintOrder(
        PrintOptions("a4", per_page=1), names=CLASS.split(), tables=6, rounds=3, title="5b"
    )
    for number, name in ((1, "seating-plan"), (3, "by-name"), (32, "round-sheet")):
        save(page(lesson, number=number), f"{name}.png")
    save(standings(), "standings.png")
    photo().save(IMAGES / "photo.jpg", quality=85)
