"""The commands of docs/lesson.md, run in the order of the page."""

import re
import shlex
from dataclasses import replace
from pathlib import Path

import pytest
from pypdf import PdfReader

from sheetgen.files.manifest import read_manifest
from sheetgen.files.writing import data_folder
from tests.helpers import ROOT, Terminal, sheetgen, sheetgen_json
from tests.scan.photos import ROWS, filled, photo_of
from tests.web.serving import Server

PAGE = (ROOT / "docs" / "lesson.md").read_text("utf-8")


def blocks(language):
    return re.findall(f"```{language}\n(.*?)```", PAGE, re.DOTALL)


@pytest.mark.slow
@pytest.mark.posix
def test_the_teachers_page_leads_from_a_list_to_a_poster():
    for name, text in zip(("class.csv", "round2.csv"), blocks("csv"), strict=True):
        assert f"`{name}`" in PAGE
        Path(name).write_text(text, "utf-8")
    generate, serve, prompt, file, scan, poster, erase = (shlex.split(b)[1:] for b in blocks("sh"))

    sheetgen(*generate)
    with Server(data_folder(), *serve[1:]) as server:
        phone = server.phone()
        phone.table = "/tables/1"
        for seat in range(3):
            phone.tap("total", seat=seat, total=10)
    sheetgen(*prompt, input="t 10\n" * 3)  # the other table of round 1
    sheetgen(*file)
    for sheet in read_manifest("output/sheets.yaml").sheets:
        if sheet.round == 3:
            photo = photo_of(replace(sheet, cells=filled(ROWS[:1]).cells))  # 42 points
            Path(f"{sheet.id}.jpg").write_bytes(photo)
    photos = sorted(Path().glob(scan[1]))
    with Terminal(scan[0], *photos, *scan[2:], lines=100) as terminal:
        for table in (1, 2):
            terminal.wait_for(f"Round 3, table {table}")
            terminal.type("\r")
        assert terminal.exit_code() == 0
    sheetgen(*poster)

    pinned = " ".join(PdfReader("5b.pdf").pages[0].extract_text().split())
    assert ("6 games · 6 players" in pinned, "Not finished" in pinned) == (True, False)
    assert re.search(r"1 Dora Lenz 3 \d 44.0 132 2 Ben Ott 3 \d 42.0 126", pinned)
    with Terminal(*erase) as terminal:
        terminal.wait_for("cannot be undone")
        terminal.type("y\r")
        assert terminal.exit_code() == 0
    assert sheetgen_json("history")["games"] == []
