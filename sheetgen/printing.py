"""Carrying out a print order in a folder: the PDF, and the manifest beside it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sheetgen.errors import CannotWrite
from sheetgen.files.manifest import dump_manifest, is_our_manifest, read_manifest
from sheetgen.files.writing import check_free, write_files
from sheetgen.locales import msg
from sheetgen.paper.document import Placed, is_our_pdf, render_order
from sheetgen.paper.order import PrintOrder
from sheetgen.sets import SheetSet

PDF = "sheets.pdf"
MANIFEST = "sheets.yaml"


@dataclass(frozen=True)
class Printout:
    pdf: Path
    manifest: Path
    pages: int
    placed: tuple[Placed, ...]
    source: Path | None  # the manifest that this was reprinted from
    sheet_set: SheetSet  # all of it, whichever sheets were printed

    def as_dict(self) -> dict[str, Any]:
        """The shape that ``generate --json`` prints."""
        return {
            "pdf": str(self.pdf),
            "manifest": str(self.manifest),
            "sheets": [placed.as_dict() for placed in self.placed],
            "names": list(self.sheet_set.players),
            "skipped": [],
            "repeats": self.sheet_set.repeats,
        }


def print_set(
    order: PrintOrder,
    out: Path,
    source: Path | None = None,
    force: bool = False,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Printout:
    """Write the PDF, and the manifest of the whole set. ``source`` is a manifest to print again."""
    pdf, manifest = out / PDF, out / MANIFEST
    check_free(pdf, force, is_our_pdf)
    reprint = bool(order.only) and manifest.is_file()
    source = source or (manifest if reprint and not order.describes_a_set else None)
    if source:
        order = replace(order, reprint=read_manifest(source))
    sheet_set = order.sheet_set()
    files = {}
    if not source or source.resolve() != manifest.resolve():
        check_free(manifest, force, is_our_manifest)
        if reprint and not force:
            _protect_names(manifest, sheet_set)
        files[manifest] = dump_manifest(sheet_set)
    document = render_order(replace(order, reprint=sheet_set), progress)
    write_files({pdf: document.pdf, **files})  # the PDF first: a viewer may hold it locked
    return Printout(pdf, manifest, document.pages, document.placed, source, sheet_set)


def _protect_names(manifest: Path, sheet_set: SheetSet) -> None:
    """A reprint with the wrong options must not wipe out the record of who has which sheet."""
    kept = read_manifest(manifest)
    if kept != sheet_set and any(sheet.player for sheet in kept.sheets):
        raise CannotWrite(msg("sets.another_set").at(file=str(manifest)))
