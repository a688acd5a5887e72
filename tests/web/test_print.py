import asyncio
import io
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import unquote

import httpx
import pytest
from PIL import Image
from pypdf import PdfReader
from starlette.requests import Request

from sheetgen.files.manifest import parse_manifest
from sheetgen.game import CLASSIC
from sheetgen.history.store import Store
from sheetgen.table.open_tables import OpenTables
from sheetgen.web.app import application
from sheetgen.web.site import Site, layouts_on_offer
from sheetgen.web.visitor import admit
from tests.helpers import sheetgen

pytestmark = pytest.mark.slow

DICE = ["yellow", "blue", "white", "orange", "purple", "black"]


def test_the_form_gives_the_very_pdf_and_manifest_of_generate(shared):
    Path("class.csv").write_bytes("Name\nAna\nJürgen\nCy\n".encode("cp1252"))
    sheetgen(
        *("generate", "--names-file", "class.csv", "--players", 8, "--tables", 2, "--seed", 7),
        *("--layout", "short", "--paper", "letter", "--per-page", 4, "--style", "mono"),
        *("--copies", 2, "--only", "B,H", "--rules", "--no-marks", "--lang", "es"),
    )
    form = {"players": 8, "tables": 2, "seed": 7, "layout": "short", "paper": "letter"}
    form |= {"per_page": 4, "style": "mono", "copies": 2, "only": "B, H", "language": "es"}
    form |= {"rules": "on", "marks": "off"}
    phone, files = shared.phone(), {"class_list": Path("class.csv").read_bytes()}
    pdf = phone.post("/print", data=form, files=files)
    assert pdf.content == Path("output/sheets.pdf").read_bytes()
    manifest = phone.post("/print", data=form | {"want": "manifest"}, files=files).content
    assert manifest == Path("output/sheets.yaml").read_bytes()

    again = phone.post("/print", data={"only": "Jürgen"}, files={"manifest": manifest})
    assert "Jürgen" in PdfReader(io.BytesIO(again.content)).pages[0].extract_text()


def test_the_pickers_print_as_the_flag_does_and_leave_a_files_colours_alone(shared):
    sheetgen("generate", "--colours", ",".join(DICE))
    pdf = shared.phone().post("/print", data={"colour": DICE, "paper": "a4"})
    assert pdf.content == Path("output/sheets.pdf").read_bytes()
    untouched = {"colour": list(CLASSIC.colour_ids), "want": "manifest"}
    files = {"layout_file": ("Kitchen.yaml", f"colours: {DICE}".encode())}
    layout = parse_manifest(
        shared.phone().post("/print", data=untouched, files=files).content
    ).layout
    assert (layout.name, list(layout.colour_ids)) == ("Kitchen", DICE)


def test_a_phone_is_shown_the_pdf_which_it_may_not_download(shared):
    phone, wifi = shared.phone(), {"host": "192.168.1.20:2121"}
    assert phone.post("/print").headers["content-disposition"].startswith("attachment")
    assert phone.post("/print", headers=wifi).headers["content-disposition"].startswith("inline")


def test_typed_names_join_a_class_list(shared):
    form, files = {"names": "Guest, Ana", "want": "manifest"}, {"class_list": b"Ana\nBen"}
    manifest = shared.phone().post("/print", data=form, files=files).text
    assert re.findall("player: (.*)", manifest) == ["Ana", "Ben", "Guest", '"Ana (2)"']


def test_rounds_a_title_and_the_lists_tables_print_as_by_command(shared):
    Path("class.csv").write_text("Name,Table\nAna,2\nBen,1\nCy,2\nDora,1\n")
    sheetgen("generate", "--names-file", "class.csv", "--rounds", 2, "--title", "5b")
    form = {"rounds": 2, "title": "5b", "paper": "a4"}
    by_file = shared.phone().post(
        "/print", data=form, files={"class_list": Path("class.csv").read_bytes()}
    )
    box = {"names": "Ana\r\nBen\r\nCy\r\nDora", "listed": "Ana\r\nBen\r\nCy\r\nDora"}
    by_box = shared.phone().post("/print", data=form | box | {"listed_tables": "2 1 2 1"})
    assert by_file.content == by_box.content == Path("output/sheets.pdf").read_bytes()


def test_a_name_corrected_in_the_box_takes_the_seat_that_became_free(shared):
    form = {"listed": "Anna\nBen\nCy\nDora", "listed_tables": "2 1 2 1", "rounds": 1}
    answer = shared.phone().post(
        "/print", data=form | {"names": "Ana, Ben, Cy, Dora", "want": "manifest"}
    )
    seats = {sheet.player: sheet.table for sheet in parse_manifest(answer.content).sheets}
    assert seats == {"Ana": 2, "Ben": 1, "Cy": 2, "Dora": 1}


def test_without_a_previewer_the_form_names_no_command_and_still_counts(tmp_path):
    site = Site(OpenTables(Store(tmp_path)), "/app", layouts_on_offer())

    async def admitted(scope, receive, send):
        admit(Request(scope), site, "phone", local=True)
        await application(site)(scope, receive, send)

    async def visit():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(admitted)) as client:
            form = await client.get("http://app.test/app/print")
            return form, await client.post(
                "http://app.test/app/print/preview.png", data={"names": "A,B"}
            )

    form, preview = asyncio.run(visit())
    site.tables.store.close()
    assert ("<img" in form.text, "sheetgen " in form.text) == (False, False)
    assert (preview.content, unquote(preview.headers["x-caption"])) == (
        b"",
        "2 sheets on 1 A4 page",
    )


def test_the_form_loads_neither_reportlab_nor_openpyxl():
    code = "import sys, sheetgen.web.app; assert not {'reportlab', 'openpyxl'} & set(sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_picture_follows_the_choices(shared):
    def picture(**form):
        answer = shared.phone().post("/print/preview.png", data={"paper": "a4", **form})
        image = Image.open(io.BytesIO(answer.content)).convert("HSV")
        coloured = image.getchannel("S").getextrema()[1] > 100
        return image.width > image.height, coloured, unquote(answer.headers["x-caption"])

    assert picture(copies=3) == (True, True, "18 sheets on 9 A4 pages")
    assert picture(style="mono", per_page=4, rules="on") == (False, False, "6 sheets on 3 A4 pages")


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        ({"data": {"copies": 167}}, "1 to 1000 sheets, and this would be 1002"),
        ({"data": {"copies": "9" * 30}}, "1 to 1000 sheets"),
        ({"data": {"players": "many"}}, 'Players cannot be "many"'),
        ({"data": {"players": 1, "names": "Ana, Ben"}}, "2 names for 1 player."),
        ({"data": {"players": 721}}, "721 players are too many"),
        ({"data": {"players": 13, "tables": 2}}, "For 13 players, choose 3 to 13 tables"),
        ({"data": {"names": "Ana, Ben, Cem\nDora, Emil"}}, "one name or several"),
        ({"data": {"players": 30, "rounds": 25}}, "Choose 1 to 24 rounds"),
        ({"files": {"class_list": b"Ana;Gil;Ulm\nBen;Ott;Bonn"}}, "Several columns"),
        ({"data": {"only": "Z"}}, "Make the same choices as for the first print"),
        ({"data": {"names": "A, B, 小明"}}, "our font lacks 小 明. Leave that out"),
        ({"data": {"colour": [*DICE[:5], "white"]}}, "white is listed twice"),
        ({"data": {"colour": [*DICE[:5], ""]}}, "Type a name for the colour"),
        ({"files": {"manifest": b"rerolls: 1"}}, "the wrong kind of file"),
        ({"data": {"layout": "output/mine.yaml"}}, "so that did nothing"),
        ({"files": {"layout_file": ("mine.yaml", b"rows: [[7]]")}}, "mine.yaml, line 1"),
    ],
)
def test_the_picture_refuses_what_the_pdf_would(shared, request_, message):
    for route in ("/print/preview.png", "/print"):
        answer = shared.phone().post(route, **request_)
        assert (answer.status_code, message in answer.text) == (400, True)


def test_the_dice_roll_while_a_large_job_prints(shared):
    host = shared.phone().open()
    with ThreadPoolExecutor(1) as pool:
        job = pool.submit(shared.phone().post, "/print", data={"players": 500, "copies": 2})
        for _ in range(10):
            host.tap("throw")
        assert not job.done()
        assert len(PdfReader(io.BytesIO(job.result().content)).pages) == 500
