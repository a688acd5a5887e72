import io
from dataclasses import replace
from itertools import combinations, product

import cv2
import numpy as np
import pypdf
import pypdfium2
import pytest
import yaml

from sheetgen import generate, load_layout
from sheetgen.game import CLASSIC, Layout
from sheetgen.sets import arrange
from tests.helpers import SAMPLES, sheetgen_json
from tests.paper.pictures import MM, Printed, crop

pytestmark = pytest.mark.slow

PALETTE = {
    "yellow": "#FBCE01",
    "blue": "#0931A8",
    "white": "#FFFFFF",
    "red": "#BF0B14",
    "green": "#43B074",
    "black": "#000000",
}
SIZES = list(product(["a4", "letter"], [1, 2, 4]))
ROWS = [[1 + (row + 5 * cell) % 6 for cell in range(6)] for row in range(6)]


def colour_and_pips(die):
    colour = np.median(die.reshape(-1, 3), axis=0)
    other = (np.abs(die - colour).sum(axis=2) > 150).astype(np.uint8)
    return "#{:02X}{:02X}{:02X}".format(*map(int, colour)), cv2.connectedComponents(other)[0] - 1


@pytest.mark.parametrize(("rows", "size"), [*enumerate(SIZES, 1), (5, ("a4", 2))])
def test_every_die_has_the_manifests_colour_and_the_right_pips(rows, size, tmp_path):
    (tmp_path / "mine.yaml").write_text(f"rows: {ROWS[:rows]}")
    out = sheetgen_json(
        "generate", "--layout", "mine.yaml", "--paper", size[0], "--per-page", size[1]
    )
    manifest = yaml.safe_load((tmp_path / out["manifest"]).read_text())
    pages = [np.asarray(p.render(3).to_pil()) for p in pypdfium2.PdfDocument(tmp_path / out["pdf"])]
    assert [sheet["id"] for sheet in out["sheets"]] == list("ABCDEF")
    for place, sheet in zip(out["sheets"], manifest["sheets"], strict=True):
        page = pages[place["page"] - 1]
        found = [colour_and_pips(crop(page, 3, cell["die"], 0.11)) for cell in place["cells"]]
        assert found == [
            (PALETTE[colour], number)
            for colours, numbers in zip(sheet["rows"], ROWS, strict=False)
            for colour, number in zip(colours, numbers, strict=True)
        ]


def test_a_layouts_own_colours_are_printed_and_named():
    layout = load_layout(SAMPLES / "layout-1.yaml")
    printed = Printed(arrange(layout, 1).sheets, dpi=216, language="de")
    page = printed.picture()
    dice = [crop(page, 3, cell["die"], 0.11) for cell in printed.places[0]["cells"][:6]]
    assert [colour_and_pips(die)[0] for die in dice] == [colour.hex for colour in layout.colours]
    assert "Orange Lila Mint Weiß Braun Schwarz" in printed.text()


@pytest.mark.parametrize("marks", [False, True])
@pytest.mark.parametrize("style", ["colour", "ink-saver", "mono"])
@pytest.mark.parametrize(("paper", "per_page"), SIZES)
def test_the_edge_of_the_paper_and_the_boxes_to_fill_in_stay_white(paper, per_page, style, marks):
    choices = {"paper": paper, "per_page": per_page, "style": style, "marks": marks}
    printed = Printed(**choices, rules=True, language="de")
    short, long = (round(mm * MM * printed.scale) for mm in (15, 6.35))
    for number in (2, 1):
        page = printed.picture(number)
        upright = page if page.shape[0] > page.shape[1] else page.swapaxes(0, 1)
        assert (page < 255).sum() == (upright[short:-short, long:-long] < 255).sum() > 0
    for cell in (cell for place in printed.places for cell in place["cells"]):
        assert crop(page, printed.scale, cell["write"], 0.02).min() > 245
        assert crop(page, printed.scale, cell["tick"], 0.2).min() > 245


@pytest.mark.parametrize("marks", [False, True])
@pytest.mark.parametrize("rows", range(1, 7))
@pytest.mark.parametrize(("paper", "per_page"), SIZES)
def test_boxes_lie_in_their_frame_and_frames_in_their_part_of_the_page(
    paper, per_page, rows, marks
):
    sheets = arrange(Layout(CLASSIC.rows[:1] * rows), per_page).sheets
    printed = Printed(sheets, paper=paper, per_page=per_page, marks=marks)

    def overlap(a, b):
        return all(a[i] < b[i] + b[i + 2] and b[i] < a[i] + a[i + 2] for i in (0, 1))

    assert not any(overlap(a["frame"], b["frame"]) for a, b in combinations(printed.places, 2))
    for place in printed.places:
        x, y, w, h = place["frame"]
        boxes = [box for cell in place["cells"] for box in cell.values()]
        assert len(boxes) == 18 * rows
        assert all(x < b[0] < x + w - b[2] and y < b[1] < y + h - b[3] for b in boxes)
        assert not any(overlap(a, b) for a, b in combinations(boxes, 2))


@pytest.mark.parametrize(
    ("paper", "per_page", "size"),
    [("a4", 1, (210, 297)), ("a4", 2, (297, 210)), ("letter", 4, (215.9, 279.4))],
)
def test_the_pages_have_the_papers_size_and_none_is_blank(paper, per_page, size):
    printed = Printed(arrange(CLASSIC, 5).sheets, paper=paper, per_page=per_page)
    assert len(printed.pdf) == {1: 5, 2: 3, 4: 2}[per_page]
    for number, page in enumerate(printed.pdf, 1):
        assert [side / MM for side in page.get_size()] == pytest.approx(size, abs=0.01)
        assert "Twenty One" in printed.text(number)


def test_a_cut_line_runs_between_the_sheets():
    page = Printed().picture()
    middle = page.shape[1] // 2
    assert 0.3 < (page[:, middle - 2 : middle + 2].min(axis=(1, 2)) < 240).mean() < 0.7


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "Name sum bonus row Hits Total yellow blue white red green black Table"),
        ("de", "Name Summe Bonus Reihe Treffer Gesamt Gelb Blau Weiß Rot Grün Schwarz Tisch"),
        ("es", "Nombre suma bonus fila Aciertos Total amarillo azul blanco rojo verde negro Mesa"),
    ],
)
def test_a_sheet_is_labelled_in_its_language(language, words):
    printed = Printed(arrange(CLASSIC, 2, tables=2).sheets, language=language)
    text = printed.text(box=printed.places[1]["frame"])
    assert {*words.split(), "B"} <= set(text.split())
    assert f"{words.split()[-1]} 2" in text
    assert "1×12×33×64×105×156×21" in text.replace(" ", "")


def test_the_ink_saver_takes_about_a_third_of_the_ink():
    def ink(style):
        return (255 - Printed(style=style).picture().astype(float)).sum()

    assert ink("ink-saver") / ink("colour") < 0.345


def test_mono_is_pure_black_and_white_and_every_die_has_its_colours_name():
    printed = Printed(arrange(CLASSIC).sheets, dpi=300, style="mono", rules=True)
    sharp = {"no_smoothtext": True, "no_smoothpath": True}
    pages = [printed.picture(number, **sharp) for number in (1, 2, 3, 4)]
    assert all(np.isin(page, (0, 255)).mean() > 0.999 for page in pages)
    for place, sheet in zip(printed.places, printed.sheets, strict=True):
        for cell, colour in zip(place["cells"], sheet.colours[0], strict=False):
            x, y, w, _ = cell["die"]
            assert printed.text(place["page"], (x - 7, y - 3.5 * MM, w + 14, 3.5 * MM)) == colour


def test_in_mono_nothing_larger_than_a_die_is_solid_black():
    printed = Printed(style="mono", rules=True, dpi=72)
    for number in (1, 2):
        black = (printed.picture(number)[..., 0] < 128).astype(np.uint8)
        assert black.any()
        assert not cv2.erode(black, np.ones((3, round(12 * MM)), np.uint8)).any()


def test_in_mono_nothing_but_the_pips_stands_on_the_middle_of_a_die():
    printed = Printed(arrange(CLASSIC).sheets, dpi=300, style="mono")
    for place in printed.places:
        page = printed.picture(place["page"])
        for face, cell in zip(CLASSIC.rows[0], place["cells"], strict=False):
            middle = crop(page, printed.scale, cell["die"], 0.1)[..., 0]
            marks = (middle < 128) != (np.median(middle) < 128)
            assert cv2.connectedComponents(marks.astype(np.uint8))[0] - 1 == face


def test_the_pdf_asks_for_one_side_and_allows_scaling():
    preferences = pypdf.PdfReader(io.BytesIO(Printed().document.pdf)).viewer_preferences
    assert dict(preferences) == {"/Duplex": "/Simplex"}


@pytest.mark.parametrize(
    ("changes", "shown"),
    [
        ({"name": "Kitchen", "bonus": (2, 4, 8, 16, 24, 32)}, "Variant: Kitchen"),
        ({"name": "short", "rows": CLASSIC.rows[:3]}, "Short game"),
        ({"bonus": (2, 4, 8, 16, 24, 32)}, "House rules"),  # a copy that kept the name classic
        ({"name": "李", "rerolls": 3}, "House rules"),
    ],
)
@pytest.mark.parametrize("marks", [False, True])
def test_a_variant_is_named_on_the_sheet_and_on_the_card(changes, shown, marks):
    printed = Printed(arrange(replace(CLASSIC, **changes), 1).sheets, marks=marks, rules=True)
    assert (shown in printed.text(1), shown in printed.text(2)) == (True, True)


def test_a_title_does_not_hide_the_variant():
    printed = generate(1, layout="one-reroll", title="W" * 120).pdf
    assert "One reroll" in pypdf.PdfReader(printed).pages[0].extract_text()


def test_the_classic_game_has_no_label_whatever_its_dice():
    layout = replace(CLASSIC, colours=CLASSIC.colours[::-1])
    assert not {"classic", "House"} & set(Printed(arrange(layout, 1).sheets).text().split())


def test_every_font_is_embedded():
    printed = Printed(arrange(CLASSIC, 2, names=["Łucja"]).sheets, rules=True)
    reader = pypdf.PdfReader(io.BytesIO(printed.document.pdf))
    fonts = [
        font.get_object() for page in reader.pages for font in page["/Resources"]["/Font"].values()
    ]
    assert len(fonts) >= 2
    assert all("/FontFile2" in font["/FontDescriptor"] for font in fonts)
    assert b"Helvetica" not in printed.document.pdf
