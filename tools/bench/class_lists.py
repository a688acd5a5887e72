"""How reading a class list scales with its length: ``python -m tools.bench.class_lists``."""

import io
import time
import timeit
from itertools import islice, product

import openpyxl

from sheetgen.files.class_list import ClassList
from sheetgen.files.headings import name_role

CLASS = 30


def pupils(count: int) -> list[tuple[int, str, str]]:
    """Numbers with first and last names. All differ, so that no cache speeds up a long list."""
    words = map("".join, product("BDFGKLMNPR", "aeiou", "lmnrst", "aeiou", "knrs"))
    return [(n, word, f"{word}en") for n, word in enumerate(islice(words, count), 1)]


def plain(count: int) -> bytes:
    return "\n".join(f"{first} {last}" for _, first, last in pupils(count)).encode()


def gradebook(count: int) -> bytes:
    lines = [f'"{last}, {first}",{n},5b' + ",7.00" * 20 for n, first, last in pupils(count)]
    head = ["Student,ID,Section" + ",Quiz" * 20, "Points Possible,," + ",10" * 20]
    return "\n".join(head + lines).encode()


def attendance(count: int) -> bytes:
    lines = [f"{first} {last}\t9:00\t{n}@example.org" for n, first, last in pupils(count)]
    return "\n".join(["", "Activities", "Name\tJoined\tEmail", *lines] * 3).encode("utf-16")


def workbook(count: int) -> bytes:
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [("Nr.", "Vorname", "Nachname"), *pupils(count)]:
        book.worksheets[0].append(row)
    book.save(file)
    return file.getvalue()


def seconds(data: bytes, count: int) -> float:
    assert len(ClassList(data).names().names) == count
    runs = timeit.Timer(lambda: ClassList(data).names(), name_role.cache_clear, time.process_time)
    return min(runs.repeat(5, number=1))


if __name__ == "__main__":
    print(f"| list | {CLASS} pupils | 10 times as many | 100 times |\n|---|---|---|---|")
    for make in (plain, gradebook, attendance, workbook):
        one, ten, hundred = (seconds(make(CLASS * n), CLASS * n) for n in (1, 10, 100))
        print(f"| {make.__name__} | {one * 1000:.0f} ms | {ten / one:.1f} | {hundred / one:.0f} |")
