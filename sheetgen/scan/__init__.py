"""Reading filled-in sheets from photos and scans. Nothing is stored or sent anywhere."""

from sheetgen.scan.pictures import MAX_BYTES, MAX_PAGES, MAX_PIXELS
from sheetgen.scan.reading import Doubt, Reading, read_photo

__all__ = ["MAX_BYTES", "MAX_PAGES", "MAX_PIXELS", "Doubt", "Reading", "read_photo"]
