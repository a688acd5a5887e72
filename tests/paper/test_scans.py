import cv2
import numpy as np
import pypdfium2
import pytest

from sheetgen.paper.geometry import geometry
from sheetgen.paper.options import STYLES, PrintOptions
from sheetgen.scan import read_photo
from sheetgen.scan.network import classify
from sheetgen.scan.views import BORDER, SCALE, cells_of, head_view
from tests.helpers import SAMPLES
from tests.paper.pictures import MM
from tests.scan.photos import ROWS, filled, rows_of, snap
from tools.training.hand import Hand
from tools.training.paper import Paper, printed


def sample(name):
    """Sheet A of a stored PDF, to be written on where today's boxes lie."""
    page = pypdfium2.PdfDocument((SAMPLES / name).read_bytes())[0]
    unit = (210 - 2 * 6.7) / 196  # in mm: both releases filled an A4 page but for 6.7 mm
    corner = np.array([6.7, 6.7])
    image = page.render(8 / unit / MM, rev_byteorder=True).to_numpy()[..., :3].copy()
    return Paper(image, 8, corner * 8 / unit, geometry(5, False))


@pytest.mark.slow
@pytest.mark.parametrize(
    "source", [*STYLES, "sheets-1.pdf", "sheets-1-mono.pdf", "sheets-2.pdf", "sheets-2-mono.pdf"]
)
def test_sheets_of_every_release_are_read_without_a_question(source):
    sheet = filled(player="Ana")
    today = source in STYLES
    paper = printed([sheet], PrintOptions(style=source), 8)[0] if today else sample(source)
    Hand().fill(paper, sheet, np.random.default_rng(0))
    (reading,) = read_photo(snap(paper.cut_out(6), tilt=15, shadow=0.3, noise=3))
    assert (reading.sheet.player, rows_of(reading), reading.unsure) == ("Ana", ROWS, ())
    assert reading.sheet.round == (1 if source.startswith("sheets-2") else None)


@pytest.mark.parametrize("style", STYLES)
def test_no_blurred_die_is_taken_for_one_that_was_struck_or_written_on(style):
    paper = printed([filled()], PrintOptions(style=style), SCALE)[0].cut_out(BORDER)
    blurred = cv2.GaussianBlur(paper.image, (0, 0), 2)
    heads = np.stack([head_view(blurred, cell) for cell in cells_of(paper.boxes)])
    untouched = classify("head", heads)[0][:, 0]
    assert untouched.min() > 0.8
