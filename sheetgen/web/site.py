"""What all requests share, and what the app is handed by whoever runs it."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from sheetgen.files.layouts import built_in, load_layout
from sheetgen.game import CLASSIC, Layout
from sheetgen.table.open_tables import OpenTables
from sheetgen.table.runner import Runner, directly


def layouts_on_offer(own: Layout | None = None) -> dict[str, Layout]:
    """By name, the default first. The user's own takes the place of a built-in of its name."""
    first = own or CLASSIC
    others = {name: load_layout(name) for name in built_in() if name != first.name}
    return {first.name: first, **others}


@dataclass(frozen=True)
class Site:
    """A field that is None is a feature that is missing where the app runs. Pages leave it out."""

    tables: OpenTables
    root: str  # the path that every address begins with
    layouts: Mapping[str, Layout]
    link: str | None = None  # for other phones
    printer: Runner = directly
    previewer: Runner | None = None
    reader: Runner | None = None  # of photos
    language: str = "en"
    font: Path | None = None
    event: str | None = None  # that the games of new tables belong to
    other_links: tuple[str, ...] = ()  # through the computer's other network adapters

    @property
    def default_layout(self) -> Layout:
        return next(iter(self.layouts.values()))
