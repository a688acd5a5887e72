"""One list in, and one page out."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest
from openpyxl import load_workbook
from pypdf import PdfReader

from sheetgen.files.manifest import read_manifest
from tests.games import paper_game
from tests.helpers import sheetgen, sheetgen_json
from tests.scan.photos import photo_of

PUPILS = [
    *("Anna Meier", "Ben Ott", "Cem Öz", "Dora Kind", "Eva Roth", "Finn Schuler"),
    *("Greta List", "Hugo Núñez", "Ida Brandt", "Jon Weiß", "Kira Nowak", "Luis García"),
]
ABSENT = (2, "Ben Ott")  # from this round


def points(sheet):
    """Worked out from the rules, apart from the code."""
    bonus = [0, 1, 3, 6, 10, 15, 21]
    return sum(
        sum(cell or 0 for cell in row) + bonus[sum(c == 6 - at for at, c in enumerate(row))]
        for row in sheet.cells
    )


def typed(sheet):
    rows = ("".join({None: ".", 0: "x"}.get(c, str(c)) for c in row) for row in sheet.cells)
    return f"  {sheet.player}:\n" + "".join(f'    - "{row}"\n' for row in rows)


@pytest.mark.slow
def test_a_class_list_becomes_standings_over_three_rounds_typed_and_photographed():
    lines = ["Vorname;Nachname", *(name.replace(" ", ";") for name in PUPILS)]
    Path("class.csv").write_text("\r\n".join(lines), "cp1252")
    sheetgen("generate", "--names-file", "class.csv", "--tables", 3, "--rounds", 3, "--title", "5b")
    rng, rounds = Random(14), {1: [], 2: [], 3: []}
    total, games, wins = Counter(), Counter(), Counter()
    for (round_, _), printed in read_manifest("output/sheets.yaml").games.items():
        played, _ = paper_game([s for s in printed if (round_, s.player) != ABSENT], rng)
        rounds[round_] += played
        for sheet in played:
            total[sheet.player] += points(sheet)
            games[sheet.player] += 1
            wins[sheet.player] += points(sheet) == max(map(points, played))

    Path("1.yaml").write_text("players:\n" + "".join(map(typed, rounds[1])), "utf-8")
    added_up = "".join(f"{sheet.player};{points(sheet)}\n" for sheet in rounds[2])
    Path("2.csv").write_text("Name;Gesamt\n" + added_up, "utf-8-sig")
    photos = [Path(f"IMG_{number}.jpg") for number in range(len(PUPILS))]
    for photo, sheet in zip(photos, rng.sample(rounds[3], len(photos)), strict=True):
        photo.write_bytes(photo_of(sheet, seed=1))  # a hand that leaves no digit in doubt

    lesson = ["--manifest", "output/sheets.yaml", "--event", "5b"]
    sheetgen("score", "1.yaml", "--round", 1, *lesson)
    sheetgen("score", "-", "--event", "5c", input="player,total\nAnna Meier,200\nZoe,1\n")
    sheetgen("score", "2.csv", "--round", 2, *lesson)
    sheetgen("scan", *photos, *lesson, "--no-questions")

    expected = sorted(
        (1 + sum(other > own for other in total.values()), name, games[name], wins[name], own)
        for name, own in total.items()
    )
    assert (sorted(total), sum(games.values())) == (PUPILS, 35)
    shown = sheetgen_json("history", "--event", "5b", "--pdf", "5b.pdf", "--xlsx", "5b.xlsx")
    keys = ("rank", "name", "games", "wins", "total")
    assert [tuple(map(player.get, keys)) for player in shown["players"]] == expected
    assert len(shown["games"]) == 9
    assert [row[:5] for row in load_workbook("5b.xlsx").active.values][1:] == expected
    [page] = PdfReader("5b.pdf").pages
    figures = ((*line[:4], f"{line[4] / line[2]:.1f}", line[4]) for line in expected)
    pinned = " ".join(str(word) for line in figures for word in line)
    assert pinned in " ".join(page.extract_text().split())
