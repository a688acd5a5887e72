"""Carrying out a print order in a folder: the PDF, and the manifest beside it."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date
from itertools import count
from pathlib import Path
from typing import Any

from sheetgen.errors import BadInput, CannotWrite
from sheetgen.files.manifest import dump_manifest, is_our_manifest, parse_manifest, read_manifest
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
    marks: bool
    kept: Path | None  # the new path of an earlier manifest with tables, which is never overwritten

    def as_dict(self) -> dict[str, Any]:
        """The shape that ``generate --json`` prints."""
        return {
            "pdf": str(self.pdf),
            "manifest": str(self.manifest),
            "kept": self.kept and str(self.kept),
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
    files, kept = {}, None
    if not source or source.resolve() != manifest.resolve():
        check_free(manifest, force, is_our_manifest)
        if reprint and not force:
            _protect_names(manifest, sheet_set)
        new = dump_manifest(sheet_set)
        if manifest.is_file() and (old := manifest.read_bytes()) != new:
            kept = _place_to_keep(manifest, old) if _is_worth_keeping(old, sheet_set) else None
            files = {kept: old} if kept else {}
        files[manifest] = new
    document = render_order(replace(order, reprint=sheet_set), progress)
    write_files({pdf: document.pdf, **files})  # the PDF first: a viewer may hold it locked
    if kept:
        shutil.copymode(manifest, kept)  # it holds pupils' names
    return Printout(
        pdf, manifest, document.pages, document.placed, source, sheet_set, document.marks, kept
    )


def _is_worth_keeping(manifest: bytes, new_set: SheetSet) -> bool:
    """A lesson is scored by its manifest, perhaps days after the next set is printed."""
    if b"table" not in manifest.lower():  # spares parsing a large set
        return False
    try:
        old_set = parse_manifest(manifest)
    except BadInput:
        return True  # somebody has edited it, and may only have made a typo
    return old_set.has_tables and old_set != new_set


def _place_to_keep(manifest: Path, content: bytes) -> Path:
    """A name with the day of printing, such as sheets-2026-05-17.yaml, that replaces nothing."""
    day = date.fromtimestamp(manifest.stat().st_mtime)
    paths = (manifest.with_stem(f"{manifest.stem}-{day}" + f"-{n}" * (n > 1)) for n in count(1))
    return next(p for p in paths if not p.exists() or (p.is_file() and p.read_bytes() == content))


def _protect_names(manifest: Path, sheet_set: SheetSet) -> None:
    """A reprint with the wrong options must not wipe out the record of who has which sheet."""
    old_set = read_manifest(manifest)
    if old_set != sheet_set and old_set.players:
        raise CannotWrite(msg("sets.another_set").at(file=str(manifest)))
