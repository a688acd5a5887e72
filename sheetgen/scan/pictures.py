"""From a file's bytes to pictures, within the stated limits."""

import io
import itertools
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import partial
from typing import Any

import numpy as np
from PIL import Image, ImageFile
from PIL.BmpImagePlugin import BmpImageFile
from PIL.GifImagePlugin import GifImageFile
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.TiffImagePlugin import PREFIXES as TIFF_STARTS
from PIL.TiffImagePlugin import TiffImageFile
from PIL.WebPImagePlugin import WebPImageFile

from sheetgen.errors import BadInput
from sheetgen.locales import msg
from sheetgen.scan.views import Array

MAX_BYTES = 50_000_000
MAX_PIXELS = 80_000_000
MAX_PAGES = 100  # a large class, scanned on both sides

_ENOUGH_PIXELS = 3000  # on the longer side; enough even for a page of four sheets
_KIND_OF_FRAME, _THUMBNAIL = 254, 1  # TIFF's tag NewSubfileType, and a bit of it
_PDFIUM = threading.Lock()  # it must never run in two threads, not even on different documents

warnings.filterwarnings("ignore", module="PIL.TiffImagePlugin")  # we report damaged files ourselves

LazyPicture = Callable[[], Array]


def pages(data: bytes) -> list[LazyPicture]:
    """For a photo, or each page of a PDF or TIFF, a function that decodes it to an RGB picture."""
    if len(data) > MAX_BYTES:
        raise BadInput(msg("scan.too_many_bytes", most=MAX_BYTES // 10**6))
    if b"%PDF-" not in data[:1024]:
        frames = _decoded(_tiff_pages, data) if data[:4] in TIFF_STARTS else [0]
        return [partial(_decoded, partial(_photo, frame), data) for frame in frames]
    count = _decoded(_page_count, data)
    if count > MAX_PAGES:
        raise BadInput(msg("scan.too_many_pages", count=count, most=MAX_PAGES))
    return [partial(_decoded, partial(_pdf_page, index), data) for index in range(count)]


def _decoded(decoder: Callable[[bytes], Any], data: bytes) -> Any:
    try:
        return decoder(data)
    except (BadInput, ImportError):
        raise
    except Exception as error:  # decoders answer a damaged file with many kinds of error
        raise BadInput(msg("scan.broken")) from error


def _check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        most = MAX_PIXELS // 10**6
        raise BadInput(msg("scan.too_many_pixels", width=width, height=height, most=most))


def _tiff_pages(data: bytes) -> list[int]:
    """The frames that are pages, and not a page's thumbnail."""
    tiff, found = TiffImageFile(io.BytesIO(data)), [0]
    with suppress(EOFError):
        for frame in itertools.count(1):
            tiff.seek(frame)
            if not tiff.tag_v2.get(_KIND_OF_FRAME, 0) & _THUMBNAIL:
                found.append(frame)
            if len(found) > MAX_PAGES or frame > 2 * MAX_PAGES:
                raise BadInput(msg("scan.too_many_frames", most=MAX_PAGES))
    return found


def _photo(frame: int, data: bytes) -> Array:
    """Decode one frame. Its EXIF rotation is ignored, since the corner marks tell what is up."""
    image: Image.Image = _opened(data)
    if frame:
        image.seek(frame)
    _check_size(*image.size)
    factor = max(1, max(image.size) // _ENOUGH_PIXELS)
    image.draft(None, (max(1, image.width // factor), max(1, image.height // factor)))
    if image.mode.startswith("I"):  # sixteen bits of grey, which convert() would clip
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    if image.mode != "RGB":
        image = image.convert("RGB")
    factor = max(image.size) // _ENOUGH_PIXELS
    return np.asarray(image.reduce(factor) if factor > 1 else image)


def _opened(data: bytes) -> ImageFile.ImageFile:
    """Read the header alone. ``Image.open`` would try more formats, and warn of large sizes."""
    for reader in _readers(data):
        with suppress(SyntaxError):
            return reader(io.BytesIO(data))
    raise BadInput(msg("scan.broken"))


def _readers(data: bytes) -> Iterator[type[ImageFile.ImageFile]]:
    yield from (JpegImageFile, PngImageFile, TiffImageFile, BmpImageFile, GifImageFile)
    if data[4:8] == b"ftyp" and data[8:11] in (b"hei", b"hev", b"mif", b"msf"):
        try:
            from pillow_heif import HeifImageFile
        except ImportError:  # the other photos of a pile are still read
            from sheetgen.install import install_line

            raise BadInput(msg("scan.no_heic", command=install_line("heic"))) from None
        yield HeifImageFile
    yield WebPImageFile


def _page_count(data: bytes) -> int:
    import pypdfium2

    with _PDFIUM, pypdfium2.PdfDocument(data) as pdf:
        return len(pdf)


def _pdf_page(index: int, data: bytes) -> Array:
    import pypdfium2

    with _PDFIUM, pypdfium2.PdfDocument(data) as pdf:
        page = pdf[index]
        for scan in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
            _check_size(*scan.get_px_size())
        with closing(
            page.render(_ENOUGH_PIXELS / max(page.get_size()), rev_byteorder=True)
        ) as bitmap:
            return np.array(bitmap.to_numpy()[..., :3])
