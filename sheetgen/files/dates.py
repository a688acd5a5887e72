"""Dates as people type them and spreadsheets write them."""

import datetime
import re
from contextlib import suppress

from sheetgen.files.text import folded

_YEARS = range(1971, 3000)  # what every system can store as a time
_TIME = re.compile(r"[ T,]+[0-9]{1,2}:[0-9]{2}.*")
_DATE = re.compile(r"([0-9]{4}|[0-9]{1,2})([-./]) ?([0-9]{1,2})\2 ?([0-9]{4}|[0-9]{1,2})")


def iso_date(text: str) -> datetime.date | None:
    """A date that is written as 2026-05-17."""
    with suppress(ValueError):
        if (day := datetime.date.fromisoformat(text)).year in _YEARS:
            return day
    return None


def parse_date(text: str) -> datetime.date | None:
    """The date, or None if the text is not one or can be read in two ways, like 03/05/2026."""
    if not (found := _DATE.fullmatch(_TIME.sub("", text[:60]))):
        return None
    first, second, third = int(found[1]), int(found[3]), int(found[4])
    if len(found[1]) == 4:
        readings = [(first, second, third)]
    elif found[2] == ".":  # with dots, the day always comes first
        readings = [(third if third > 99 else 2000 + third, second, first)]
    else:
        readings = [(third, second, first), (third, first, second)] if third > 99 else []
    dates = set()
    for reading in (reading for reading in readings if reading[0] in _YEARS):
        with suppress(ValueError):
            dates.add(datetime.date(*reading))
    return dates.pop() if len(dates) == 1 else None


def day_of(text: str) -> datetime.date | str:
    """A value that is equal for two times of one day, even if the date is not understood."""
    return parse_date(text) or folded(_TIME.sub("", text[:60]))
