"""The way in: bytes become lines, lines become cells, and cells become sheets."""

from os import PathLike

from sheetgen.errors import BadInput, placed
from sheetgen.files.spreadsheet import is_workbook
from sheetgen.files.text import decode, read_bytes, source_name
from sheetgen.game import Layout
from sheetgen.locales import msg
from sheetgen.tally.csv_file import find_table, read_table, read_workbook
from sheetgen.tally.model import Tally
from sheetgen.tally.sheets import checked
from sheetgen.tally.yaml_file import is_plainly_yaml, looks_like_yaml, read_yaml


def read_tally(path: str | PathLike[str], layout: Layout | None = None) -> Tally:
    with placed(file=source_name(path)):
        return parse_tally(read_bytes(path), layout)


def parse_tally(data: bytes, layout: Layout | None = None) -> Tally:
    """A tally in any form that we read. The content tells which, not the file's name."""
    if is_workbook(data):
        return checked(read_workbook(data), layout)
    text = decode(data)
    if not is_plainly_yaml(text) and (lines := find_table(text)):
        return checked(read_table(lines), layout)
    if not looks_like_yaml(text):
        raise BadInput(msg("files.not_a_tally").at(line=1))
    return checked(read_yaml(text), layout)


def begins_a_tally(start: bytes) -> bool:
    """Whether input that starts so is a file, rather than answers to the prompt."""
    if start.startswith(b"PK\x03\x04") or b"\0" in start:
        return True
    text = start.decode(errors="replace").removeprefix("\ufeff").replace("\r", "\n")
    return looks_like_yaml(text) or bool(find_table(text))
