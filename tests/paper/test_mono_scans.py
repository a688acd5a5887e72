import cv2
import numpy as np
import pypdfium2
import pytest

from sheetgen.paper.options import PrintOptions
from sheetgen.scan import read_photo
from sheetgen.scan.network import classify
from sheetgen.scan.views import BORDER, SCALE, cells_of, head_view
from tests.helpers import SAMPLES
from tests.scan.photos import ROWS, filled, rows_of, snap
from tools.training.hand import Hand
from tools.training.paper import printed


@pytest.mark.slow
@pytest.mark.parametrize("first_release", [True, False])
def test_mono_sheets_of_either_release_are_read_alike(first_release):
    sheet = filled(player="Ana")
    (paper,) = printed([sheet], PrintOptions(style="mono"), 8)
    if first_release:  # written on where today's boxes lie
        page = pypdfium2.PdfDocument((SAMPLES / "sheets-1-mono.pdf").read_bytes())[0]
        paper.image = page.render(paper.image.shape[1] / page.get_width()).to_numpy().copy()
    Hand().fill(paper, sheet, np.random.default_rng(0))
    (reading,) = read_photo(snap(paper.cut_out(6), tilt=15, shadow=0.3, noise=3))
    assert (reading.sheet.player, rows_of(reading), reading.unsure) == ("Ana", ROWS, ())


def test_no_blurred_mono_die_is_taken_for_one_that_was_struck_or_written_on():
    paper = printed([filled()], PrintOptions(style="mono"), SCALE)[0].cut_out(BORDER)
    blurred = cv2.GaussianBlur(paper.image, (0, 0), 2)
    heads = np.stack([head_view(blurred, cell) for cell in cells_of(paper.boxes)])
    untouched = classify("head", heads)[0][:, 0]
    assert untouched.min() > 0.8
