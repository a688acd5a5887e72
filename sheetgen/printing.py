"""The whole job of printing: from players and choices to a PDF and its manifest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sheetgen.errors import BadInput, CannotWrite, refuse
from sheetgen.files.manifest import dump_manifest, is_our_manifest, read_manifest
from sheetgen.files.names import name_key
from sheetgen.files.text import excerpt
from sheetgen.files.writing import check_free, write_files
from sheetgen.game import CLASSIC, MAX_PLAYERS, Layout, Sheet
from sheetgen.locales import msg
from sheetgen.paper.document import Placed, is_our_pdf, render
from sheetgen.paper.options import PrintOptions
from sheetgen.sets import SheetSet, arrange, set_faults

PDF = "sheets.pdf"
MANIFEST = "sheets.yaml"


@dataclass(frozen=True)
class Printout:
    pdf: Path
    manifest: Path
    pages: int
    placed: tuple[Placed, ...]
    source: Path | None  # the manifest that this was reprinted from

    def as_dict(self) -> dict[str, Any]:
        """The shape that ``generate --json`` prints."""
        sheets = [placed.as_dict() for placed in self.placed]
        return {"pdf": str(self.pdf), "manifest": str(self.manifest), "sheets": sheets}


def make_set(
    layout: Layout,
    players: int | None = None,
    names: Sequence[str] = (),
    seed: int = 0,
    tables: int | None = None,
) -> SheetSet:
    """A checked set. Without a number of players: one for each name, or six for each table."""
    if players is None:
        players = len(names) or MAX_PLAYERS * max(tables or 1, 1)
    if 0 < players < len(names):
        raise BadInput(msg("sets.more_names", names=len(names), count=players))
    sheet_set = arrange(layout, players, seed=seed, names=names, tables=tables)
    refuse(fault for _, fault in set_faults(sheet_set.sheets))
    return sheet_set


def chosen(sheet_set: SheetSet, only: Sequence[str] = ()) -> tuple[Sheet, ...]:
    """The sheets with these ids or players, or else all. A word may be a list: ``C,E``."""
    sheets = sheet_set.sheets
    by_id = {sheet.id: sheet for sheet in sheets}
    by_name = {name_key(sheet.player): sheet for sheet in sheets if sheet.player}

    def find(word: str) -> Sheet | None:
        return by_id.get(word) or by_name.get(name_key(word)) or by_id.get(word.upper())

    parts = [part.strip() for text in only for part in text.split(";")]
    words = [
        w.strip()
        for part in parts
        for w in ([part] if find(part) else part.split(","))
        if w.strip()
    ]
    refuse(
        msg("sets.no_such_sheet", id=excerpt(word), first=sheets[0].id, last=sheets[-1].id)
        for word in words
        if not find(word)
    )
    return tuple(dict.fromkeys(filter(None, map(find, words)))) or sheets


@dataclass(frozen=True)
class PrintOrder:
    """Which set to print, and which of its sheets."""

    players: int | None = None
    names: Sequence[str] = ()
    tables: int | None = None
    layout: Layout | None = None
    seed: int | None = None
    only: Sequence[str] = ()
    source: Path | None = None  # a manifest

    @property
    def describes_a_set(self) -> bool:
        given = (self.players, self.tables, self.layout, self.seed)
        return bool(self.names) or any(value is not None for value in given)


def print_set(
    order: PrintOrder,
    options: PrintOptions,
    out: Path,
    force: bool = False,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Printout:
    """Write the PDF and the manifest. The manifest always holds the whole set."""
    pdf, manifest = out / PDF, out / MANIFEST
    check_free(pdf, force, is_our_pdf)
    reprint = bool(order.only) and manifest.is_file()
    source = order.source or (manifest if reprint and not order.describes_a_set else None)
    if source:
        sheet_set = read_manifest(source)
    else:
        layout, seed = order.layout or CLASSIC, order.seed or 0
        sheet_set = make_set(layout, order.players, order.names, seed, order.tables)
    sheets = chosen(sheet_set, order.only)
    files = {}
    if not source or source.resolve() != manifest.resolve():
        check_free(manifest, force, is_our_manifest)
        if reprint and not force:
            _protect_names(manifest, sheet_set)
        files[manifest] = dump_manifest(sheet_set)
    document = render(sheets, options, progress)
    write_files({pdf: document.pdf, **files})  # the PDF first: a viewer may hold it locked
    return Printout(pdf, manifest, document.pages, document.placed, source)


def _protect_names(manifest: Path, sheet_set: SheetSet) -> None:
    """A reprint with the wrong options must not wipe out the record of who has which sheet."""
    kept = read_manifest(manifest)
    if kept != sheet_set and any(sheet.player for sheet in kept.sheets):
        raise CannotWrite(msg("sets.another_set").at(file=str(manifest)))
