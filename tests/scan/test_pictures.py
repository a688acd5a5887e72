"""File formats, limits and damaged files."""

import struct
import sys
import zlib

import numpy as np
import pytest
from PIL import Image

from sheetgen.errors import BadInput
from sheetgen.scan import MAX_BYTES, MAX_PAGES, read_photo
from sheetgen.scan.reading import every_page
from tests.helpers import SAMPLES
from tests.scan.photos import (
    ROWS,
    as_file,
    back_of,
    document_of,
    filled,
    image_of,
    photo_of,
    rows_of,
    written,
)

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def scan():
    return written([filled()])[0].cut_out(6).image


def pdf_of(images):
    return document_of(images, "PDF", resolution=200)


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        ("PNG", "RGB"),
        ("PNG", "P"),
        ("JPEG", "L"),
        ("JPEG", "CMYK"),
        ("WEBP", "RGB"),
        ("PDF", "L"),
        ("TIFF", "RGB"),
        ("TIFF", "1"),
        ("BMP", "RGB"),
        ("GIF", "P"),
    ],
)
def test_a_flat_scan_is_read_in_any_format(scan, kind, mode):
    assert [rows_of(reading) for reading in read_photo(as_file(scan, kind, mode))] == [ROWS]


def test_sixteen_bits_of_grey_are_not_clipped(scan):
    assert rows_of(read_photo(as_file(scan[..., 1].astype(np.uint16) * 257, "PNG"))[0]) == ROWS


def test_what_is_transparent_is_white_paper(scan):
    ink = np.dstack([np.zeros_like(scan), 255 - scan[..., 1]])
    assert rows_of(read_photo(as_file(ink, "PNG"))[0]) == ROWS


def test_a_heic_photo_of_a_format_1_sheet_is_read():
    (reading,) = read_photo((SAMPLES / "sheet-1.heic").read_bytes())
    assert (reading.sheet.name, rows_of(reading)) == ("Ana", ROWS)


def test_without_the_heic_package_only_heic_photos_are_refused(scan, monkeypatch):
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    assert rows_of(read_photo(as_file(scan, "JPEG"))[0]) == ROWS
    with pytest.raises(BadInput, match=r"Save the photo as JPEG.*pip install.*\[heic\]"):
        read_photo((SAMPLES / "sheet-1.heic").read_bytes())


def test_printed_sheets_of_format_1_stay_readable():
    readings = read_photo((SAMPLES / "sheets-1.pdf").read_bytes())
    assert [(r.sheet.id, r.sheet.player) for r in readings] == [("A", "Ana"), ("B", "Ben")]
    assert {(rows_of(r), r.unsure) for r in readings} == {(("......",) * 5, ())}


def test_a_bad_page_does_not_lose_the_others(scan):
    table = Image.effect_mandelbrot((600, 800), (-2, -1.5, 1, 1.5), 30)
    pdf = pdf_of([Image.fromarray(scan), table, image_of(photo_of(filled(letter="B")))])
    first, error, last = every_page(pdf)
    assert (first.sheet.id, last.sheet.id) == ("A", "B")
    assert str(error).startswith("Page 2: No sheet was found")
    with pytest.raises(BadInput, match="Page 2"):
        read_photo(pdf)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "PDF", "HEIC", "TIFF"])
@pytest.mark.parametrize("kept", [0, 0.001, 0.5])
def test_a_file_that_breaks_off_is_refused(scan, kind, kept):
    whole = (SAMPLES / "sheet-1.heic").read_bytes() if kind == "HEIC" else as_file(scan[:400], kind)
    with pytest.raises(BadInput, match="damaged"):
        read_photo(whole[: int(len(whole) * kept)])


@pytest.mark.parametrize("side", [9000, 60_000])
@pytest.mark.filterwarnings("error")
def test_too_many_pixels_are_refused_by_the_header_alone(side):
    png = as_file(np.zeros((8, 8), np.uint8), "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    with pytest.raises(BadInput, match=f"{side} × {side} pixels, and the limit is 80 megapixels"):
        read_photo(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:])


def test_too_many_pixels_inside_a_pdf_are_refused():
    pdf = pdf_of([Image.new("L", (1000, 1000))])
    huge = pdf.replace(b"/Width 1000", b"/Width 9999").replace(b"/Height 1000", b"/Height 9999")
    with pytest.raises(BadInput, match="9999 × 9999"):
        read_photo(huge)


def test_too_many_bytes_or_pages_are_refused():
    with pytest.raises(BadInput, match="larger than 50 MB"):
        read_photo(bytes(MAX_BYTES + 1))
    with pytest.raises(BadInput, match="has 101 pages"):
        read_photo(pdf_of([Image.new("L", (8, 8))] * (MAX_PAGES + 1)))
    with pytest.raises(BadInput, match="limit of 100 pages"):
        read_photo(document_of([Image.new("L", (8, 8))] * (MAX_PAGES + 1), "TIFF"))


@pytest.mark.parametrize(
    ("mode", "compression"), [("RGB", "jpeg"), ("L", "tiff_lzw"), ("1", "group4")]
)
def test_every_page_of_a_copiers_tiff_is_read_but_the_blank_ones(scan, mode, compression):
    other = written([filled(ROWS[:2], "B")], style="mono")[0].cut_out(6).image
    sides = [Image.fromarray(side) for front in (scan, other) for side in (front, back_of(front))]
    sides = [side.convert(mode, dither=Image.Dither.NONE) for side in sides]
    readings = read_photo(document_of(sides, "TIFF", compression=compression))
    assert [(r.sheet.id, r.sheet.total) for r in readings] == [("A", 98), ("B", 59)]


def test_the_thumbnail_of_a_tiff_is_no_page(scan):
    thumbnail = Image.fromarray(scan).reduce(12)
    thumbnail.encoderinfo = {"tiffinfo": {254: 1}}
    assert len(read_photo(document_of([Image.fromarray(scan), thumbnail], "TIFF"))) == 1


def test_a_back_that_is_grey_with_black_dots_is_blank(scan):
    sides = [Image.fromarray(scan), Image.fromarray(back_of(scan)).convert("1")]
    assert len(read_photo(document_of(sides, "TIFF"))) == 1


def test_a_scan_of_nothing_but_backs_is_refused(scan):
    with pytest.raises(BadInput, match="No sheet was found"):
        read_photo(pdf_of([Image.fromarray(back_of(scan))] * 2))


def test_a_pale_copy_of_the_smallest_sheet_is_no_blank_page():
    page = written([filled(ROWS[:1])], per_page=4, style="ink-saver")[0].image
    assert read_photo(as_file(255 - (255 - page) // 2, "PNG"))[0].sheet.total == 42
