"""Layouts and sheets as the JSON that the store holds."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from sheetgen.game import Colour, Layout, Sheet


def pack_layout(layout: Layout) -> dict[str, Any]:
    return asdict(layout)


def unpack_layout(packed: Mapping[str, Any]) -> Layout:
    return Layout(
        rows=tuple(map(tuple, packed["rows"])),
        name=packed["name"],
        bonus=tuple(packed["bonus"]),
        rerolls=packed["rerolls"],
        colours=tuple(Colour(**colour) for colour in packed["colours"]),
    )


def pack_sheet(sheet: Sheet) -> dict[str, Any]:
    """A sheet as it was printed, without what has been written on it."""
    return {"id": sheet.id, "colours": sheet.colours, "player": sheet.player}


def unpack_sheet(layout: Layout, packed: Mapping[str, Any]) -> Sheet:
    return Sheet(layout, packed["id"], tuple(map(tuple, packed["colours"])), packed["player"])
