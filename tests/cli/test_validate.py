import json
from pathlib import Path

import pytest
import yaml

from tests.helpers import sheetgen, sheetgen_json

pytestmark = pytest.mark.slow


def test_a_set_is_reported_beside_the_best_for_its_size():
    sheetgen("generate", "--players", 30, "--tables", 5)
    report = sheetgen_json("validate", "output/sheets.yaml")
    assert (report["valid"], report["sheets"], report["warnings"]) == (True, 30, [])
    assert (report["shared"], report["best"], report["shared_at_table"]) == (2, 2, 0)
    assert (
        "at most 2 of the cells (best possible: 2)"
        in sheetgen("validate", "output/sheets.yaml").stdout
    )


def test_the_highest_total_of_a_layout_may_need_fewer_than_six_hits():
    Path("odd.yaml").write_text("rows: [[6, 5, 4, 3, 2, 1]]\nbonus: [1, 2, 3, 4, 50, 6]\n")
    assert "70" in sheetgen("validate", "odd.yaml").stdout  # 20 points, and 50 for five hits


def test_every_fault_of_a_manifest_is_listed():
    sheetgen("generate")
    manifest = yaml.safe_load(Path("output/sheets.yaml").read_text())
    first, second, third, fourth, *_ = manifest["sheets"]
    first["rows"][1][0] = first["rows"][1][1]
    third["rows"] = json.loads(json.dumps(second["rows"]))
    fourth["plaeyr"] = "Ana"
    manifest["layout"]["bonus"][0] = 100
    Path("bad.yaml").write_text(yaml.safe_dump(manifest, sort_keys=False))
    done = sheetgen("validate", "bad.yaml", "--json", code=1)
    messages = [fault["message"] for fault in json.loads(done.stdout)["faults"]]
    assert messages == done.stderr.splitlines()
    expected = [
        '"100" cannot be a bonus',
        "sheet A, row 2, cell 2: red appears twice in this row",
        "sheet C: This sheet is the same as sheet B",
        'Did you mean "player"?',
    ]
    for message, words in zip(messages, expected, strict=True):
        assert message.startswith("bad.yaml, line ")
        assert words in message


def test_a_layout_is_written_out_to_edit_and_is_valid():
    assert "one-reroll" in sheetgen("layouts").stdout
    assert [one["name"] for one in sheetgen_json("layouts")["layouts"]] == [
        "classic",
        "one-reroll",
        "short",
    ]
    sheetgen("layouts", "short", "--out", "mine.yaml")
    assert (
        "Rows: 3. Rerolls: 2. Highest possible score: 126"
        in sheetgen("validate", "mine.yaml").stdout
    )
    assert "--force" in sheetgen("layouts", "classic", "--out", "mine.yaml", code=1).stderr
    assert sheetgen("layouts", "short").stdout == Path("mine.yaml").read_text()
