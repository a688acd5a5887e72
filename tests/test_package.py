import ast
import os
import re
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.helpers import ROOT, SAMPLES, sheetgen

PACKAGE = ROOT / "sheetgen"
LEVELS = [
    {"errors", "locales", "install"},
    {"game"},
    {"sets"},
    {"files"},
    {"tally"},
    {"paper", "coach"},
    {"history"},
    {"scan"},
    {"printing"},
    {"table", "api"},
    {"web"},
    {"server", "offline_app", "__init__"},
    {"cli"},
    {"__main__"},
]


def python(*arguments, **options):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, input="", **options)


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_imports_run_one_way():
    level = {part: number for number, parts in enumerate(LEVELS) for part in parts}
    for path in PACKAGE.rglob("*.py"):
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for top, other, *_ in (f"{name}.".split(".") for name in imports(path)):
            if top == "sheetgen" and other not in (part, "__version__"):
                assert level[other] < max(level[part], 1), f"{path} imports {other}"
            elif part == "game" and top != "sheetgen":
                assert top in sys.stdlib_module_names


@pytest.mark.parametrize(
    "call", [["roll"], ["rules"], ["score", SAMPLES / "tally-1.yaml"], ["--help"]]
)
def test_light_commands_load_no_heavy_library(call):
    done = python("-X", "importtime", "-m", "sheetgen", *call, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in loaded
    assert not loaded & {"reportlab", "numpy", "cv2", "starlette", "openpyxl", "matplotlib"}
    assert ("ftfy" in loaded) == (call[0] == "score")  # only a user's file needs it


@pytest.mark.parametrize(
    ("call", "extra"),
    [
        (["solve"], "coach"),
        (["simulate"], "coach"),
        (["scan", "photo.jpg"], "photo"),
        (["serve", "--host", "127.0.0.1"], "web"),
        (["generate", "--names-file", "class.xlsx"], "xlsx"),
    ],
)
def test_a_missing_extra_is_answered_with_the_line_that_installs_it(call, extra, tmp_path):
    (tmp_path / "class.xlsx").write_bytes(b"PK\x03\x04xl/")
    absent = ["numpy", "cv2", "zxingcpp", "starlette", "uvicorn", "jinja2", "openpyxl", "ifaddr"]
    script = f"import sys; sys.modules.update(dict.fromkeys({absent}))\n"
    script += "from sheetgen.cli import main; main()"
    done = python("-c", script, *call, timeout=60)
    assert done.returncode == 1
    assert f'This needs the optional part "{extra}"' in done.stderr
    assert f"[{extra}]" in done.stderr.partition("pip install")[2]


def test_a_wrong_command_gets_a_suggestion():
    assert "Did you mean generate?" in sheetgen("generat", code=2).stderr


@pytest.mark.slow
def test_the_wheel_holds_every_file_and_prints_outside_the_checkout(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    for folder in ("sheetgen", "layouts"):
        shutil.copytree(
            ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    wanted = {
        path.relative_to(source).as_posix().replace("layouts/", "sheetgen/layouts/")
        for path in source.rglob("*")
        if path.is_file()
    }
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    python("-m", "build", "--wheel", "--no-isolation", source, check=True)
    with zipfile.ZipFile(next((source / "dist").glob("*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == wanted
        credits = wheel.read("sheetgen/scan/CREDITS.txt").decode()
        wheel.extractall(site)
    fonts = re.findall(
        r"fonts-[\w-]+", (ROOT / "tools" / "training" / "fetch.sh").read_text("utf-8")
    )
    for credit in ("LeCun", "CC BY-SA 3.0", "Alimoglu", "Kaynak", "CC BY 4.0", *fonts):
        assert credit in credits
    env = {**os.environ, "PYTHONPATH": str(site)}
    script = "from sheetgen.files.layouts import built_in; print(built_in()['short'])"
    assert python("-c", script, env=env).stdout.startswith(str(site))
    assert "6 sheets" in sheetgen("generate", "--layout", "short", env=env).stdout


def test_the_bare_program_lists_its_commands_in_the_users_language():
    lines = sheetgen(env={"LANG": "de_DE.UTF-8"}).stdout.splitlines()
    assert ["roll", "würfeln"] in [line.split() for line in lines]
