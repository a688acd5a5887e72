"""Reading a tally that a test has typed."""

import io

import openpyxl
import pytest

from sheetgen import BadInput
from sheetgen.tally.reading import parse_tally


def result(data, **options):
    return parse_tally(data.encode() if isinstance(data, str) else data, **options).result()


def totals(data, **options):
    return {player.name: player.total for player in result(data, **options).players}


def left_out(data):
    """The reason for each line that is left out, by its number."""
    return {line.line: line.why.key.rpartition(".")[2] for line in result(data).skipped}


def doubts(data):
    """The line and the cause of each warning, but for the one that the game is not over."""
    found = [warning for warning in result(data).warnings if warning.key != "game.not_ended"]
    return [(warning.place.line, warning.key.rpartition(".")[2]) for warning in found]


def faults(data, **options):
    with pytest.raises(BadInput) as caught:
        result(data, **options)
    return str(caught.value).split("\n")


def workbook(**worksheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, text in worksheets.items():
        sheet = book.create_sheet(title)
        for line in text.split("\n"):
            sheet.append([int(c) if c.isdigit() else c or None for c in line.split(",")])
    book.save(file := io.BytesIO())
    return file.getvalue()
