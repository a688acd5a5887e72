import json
import re
import shlex
from pathlib import Path

import pytest
import yaml
from PIL import Image
from pypdf import PdfReader

from tests.helpers import ROOT, Terminal, sheetgen, sheetgen_json

pytestmark = pytest.mark.slow


def test_solve_gives_the_total_and_the_rows():
    solved = sheetgen_json("solve", "--rerolls", 1)
    assert solved["expected"] == pytest.approx(141.272285)
    assert solved["rows"] == pytest.approx([141.272285 / 5] * 5)
    assert re.search("Gesamt +157,456931", sheetgen("solve", "--lang", "de").stdout)


def test_solve_loads_no_library_but_numpy():
    imports = sheetgen("solve", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "numpy" in imports
    assert not re.search("matplotlib|reportlab|yaml", imports)


@pytest.mark.parametrize("call", ["solve", "simulate", "advise A --dice 364125"])
def test_without_numpy_a_command_says_what_to_install(call, tmp_path):
    Path("numpy.py").write_text("raise ModuleNotFoundError(name='numpy')")
    error = sheetgen(*call.split(), code=1, env={"PYTHONPATH": str(tmp_path)}).stderr
    assert "[coach]" in error and "pip install" in error


def test_advise_prices_each_choice():
    advice = sheetgen_json("advise", "A", "65432", "--dice", "schwarz 4", "--left", 1)
    assert (advice["reroll"], advice["exact"], advice["total"]) == (True, True, 35)
    assert advice["move"] == {"action": "strike", "colours": []}
    assert [other["cost"] for other in advice["others"]] == pytest.approx([7 / 6])


def test_advise_minds_the_other_players():
    call = ["advise", "A", *["+10"] * 4, "..1111", "--dice", "222222", "--left", 0, "--other"]
    assert len(sheetgen_json(*call, "B +10")["move"]["colours"]) == 2
    assert "B could beat you" in sheetgen_json(*call, "B +14 +14 +14 +14")["reason"]


def test_advise_takes_a_row_that_begins_with_a_dash():
    assert sheetgen_json("advise", "A", "-523-1", "--dice", "364125")["total"] == 17


def test_advise_uses_the_colours_of_a_manifest():
    sheetgen("generate", "--players", 8, "--seed", 5)
    last = yaml.safe_load(Path("output/sheets.yaml").read_text())["sheets"][7]["rows"][0][5]
    call = ["advise", "h", "65432", "--dice", f"{last} 1", "--from", "output/sheets.yaml"]
    assert sheetgen_json(*call)["move"]["colours"] == [last]


@pytest.mark.parametrize(
    ("call", "code", "reason"),
    [
        ("advise A --dice 364125 --lft 1", 2, "Did you mean --left?"),
        ("advise A --dice 364125 --left 2 --rerolls 1", 2, "from 0 to 1"),
        ("advise A --dice 364125 --other B --players 4", 2, "not both"),
        ("advise G --dice 364125", 1, "--from"),
        ("advise A --dice 3 --lang es", 1, "no es una tirada"),
        ("simulate --seats racer,clever", 1, 'no strategy "clever"'),
        ("simulate --seats racer,greedy --players 1", 2, "Leave --players out"),
        ("simulate --games 0", 1, "10 to"),
        ("simulate --plot games.doc", 2, "png, svg, pdf"),
    ],
)
def test_a_wrong_call_is_explained(call, code, reason):
    done = sheetgen(*call.split(), code=code)
    assert reason in done.stderr and not done.stdout


def test_the_last_strategy_fills_the_table_and_both_outputs_agree():
    call = ["simulate", "--seats", "Hard, greedy", "--players", 3, "--games", 60, "--seed", 4]
    played, table = sheetgen_json(*call), sheetgen(*call).stdout
    assert [seat["strategy"] for seat in played["seats"]] == ["hard", "greedy", "greedy"]
    assert sum(played["turns"]["counts"].values()) == 60
    for group, key in (("seats", "seat"), ("order", "order"), ("sheets", "sheet")):
        assert sum(line["wins"] for line in played[group]) == pytest.approx(60)
        for line in played[group]:
            assert re.search(f"(?m)^{line[key]} .* {line['win_rate']['mean']:.1%}", table)


def test_a_plot_is_written_beside_clean_json_and_replaces_nothing():
    call = ["simulate", "--games", 50, "--plot", "games.png"]
    assert json.loads(sheetgen(*call, "--json").stdout)["games"] == 50
    with Image.open("games.png") as picture:
        assert picture.size == (1100, 770)
    Path("games.png").write_text("mine")
    sheetgen(*call, code=1)
    assert Path("games.png").read_text() == "mine"


def test_a_layouts_name_stays_text_in_the_plot():
    Path("odd.yaml").write_text("name: '$\\frac{$ 大'\nrows: [[1, 2, 3, 4, 5, 6]]", "utf-8")
    call = ["--layout", "odd.yaml", "--players", 1, "--games", 10, "--lang", "de"]
    assert "Warning" not in sheetgen("simulate", *call, "--plot", "a.pdf").stderr
    text = PdfReader("a.pdf").pages[0].extract_text()
    assert "frac{$" in text and "Spieldauer" in text


@pytest.mark.posix
def test_a_long_simulation_shows_its_progress_and_stops_on_ctrl_c():
    with Terminal("simulate", "--games", 50_000_000) as terminal:
        assert re.search(r"Playing \[[#-]+\] \d+/50000000", terminal.wait_for("/50000000"))
        terminal.type("\x03")
        assert terminal.exit_code() == 130


def test_the_manuals_sessions_are_true():
    manual = (ROOT / "docs" / "coach.md").read_text("utf-8")
    sessions = re.findall(r"(?s)```console\n\$ sheetgen (.*?)\n(.*?)```", manual)
    assert len(sessions) >= 2
    for call, shown in sessions:
        assert sheetgen(*shlex.split(call)).stdout == shown


def test_advise_says_what_an_x_in_the_row_is():
    assert "x is a struck cell." in sheetgen("advise", "A", "x5", "--dice", "364125").stdout
