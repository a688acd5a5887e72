"""A teacher with a class list at the print form, in a real browser."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from sheetgen.files.manifest import read_manifest
from tests.helpers import SAMPLES
from tests.web.browsing import flaws, tap

pytestmark = pytest.mark.browser


@pytest.fixture
def form(shared, scan_the_code):
    on_the_computer = shared.link.replace("127.0.0.1", "localhost")  # where downloads are allowed
    page = scan_the_code(shared, on_the_computer)
    page.get_by_role("link", name="Print sheets").click()
    return page


def load(form, content, name="class.csv"):
    Path(name).write_bytes(content)
    form.locator("#group").evaluate("part => (part.open = true)")
    form.locator("[name=class_list]").set_input_files(name)


def box(form):
    return form.locator("[name=names]")


def printed_text(form):
    with form.expect_download() as download:
        tap(form, "Download the PDF")
    return "".join(page.extract_text() for page in PdfReader(download.value.path()).pages)


def test_a_list_is_shown_corrected_and_printed_as_it_stands_in_the_box(form):
    box(form).fill("Guest, Zoë")
    expect(form.locator("#name-count")).to_have_text("2 names")
    load(form, (SAMPLES / "class-lists" / "gradebook.csv").read_bytes())
    expect(box(form)).to_have_value("Brook, Ada\nOtt, Ben\nPark, Cleo\nGuest\nZoë")
    expect(form.locator("#name-count")).to_have_text("5 names")
    expect(form.locator(".left-out small")).to_have_text(
        ["Line 1: headings", "Line 2: a title, note or sum", "Line 6: a test student"]
    )
    form.get_by_text("Wrong columns?").click()
    assert flaws(form) == []

    box(form).fill("Brook, Ada\nGuest")
    form.get_by_role("button", name="a test student").dblclick()
    expect(box(form)).to_have_value("Brook, Ada\nGuest\nStudent, Test")
    expect(form.locator("#caption")).to_contain_text("3 sheets on 2")
    text = printed_text(form)
    assert ("Student, Test" in text, "Brook, Ada" in text, "Ott" in text) == (True, True, False)


def test_unclear_columns_are_picked_from_the_files_own_lines(form):
    load(form, b"Gil;Ulm;<b>Ana\nOtt;Bonn;Ben\n")
    expect(form.locator("#reading")).to_contain_text("Several columns could hold the names")
    expect(form.locator(".columns td")).to_have_text(["Gil", "Ulm", "<b>Ana", "Ott", "Bonn", "Ben"])
    for column, names in [(3, "<b>Ana\nBen"), (1, "<b>Ana Gil\nBen Ott"), (3, "Gil\nOtt")]:
        tap(form, f"Column {column}")
        expect(box(form)).to_have_value(names)


def test_a_wrong_file_loses_nothing_and_another_list_takes_the_place_of_the_first(form):
    load(form, b"Ana\nBen")
    expect(box(form)).to_have_value("Ana\nBen")
    load(form, b"PK\x03\x04mimetypeapplication/vnd.oasis.opendocument.spreadsheet", "class.ods")
    expect(form.locator("#name-fault")).to_contain_text("save it as xlsx or CSV")
    expect(box(form)).to_have_value("Ana\nBen")
    load(form, b"Cy\nDora")
    expect(box(form)).to_have_value("Cy\nDora")
    expect(form.locator("#name-fault")).to_be_hidden()


def test_the_form_is_kept_over_a_change_of_language_until_it_is_started_again(form):
    box(form).fill("Ana, Ben")
    form.get_by_label("Add a rule card").check()
    expect(form.locator("#caption")).to_contain_text("2 sheets on 2")
    form.locator("#languages summary").click()
    tap(form, "Deutsch")
    expect(form.locator("#name-count")).to_have_text("2 Namen")
    expect(form.locator("#caption")).to_contain_text("2 Blätter auf 2")
    tap(form, "Neu anfangen")
    expect(form.locator("#caption")).to_contain_text("6 Blätter auf 3")
    expect(box(form)).to_have_value("")


def test_the_form_leads_on_to_tables_with_the_names_seated_and_back(form):
    load(form, b"Name,Table\nAna,2\nBen,1\nCy,2\nDora,1\n")
    expect(form.locator("#notes")).to_contain_text("choose 1 or more rounds")
    form.get_by_label("Title on the sheets").fill("5b")
    form.get_by_label("Rounds").fill("2")
    expect(form.locator("#notes")).to_contain_text("Round 1 is seated as the list says")
    tap(form, "On to the tables")
    expect(form.locator("h1")).to_contain_text("5b")
    expect(form.locator("main .line small").first).to_have_text("Ben · Dora")
    form.go_back()
    expect(box(form)).to_have_value("Ana\nBen\nCy\nDora")
    expect(form.locator("#notes")).to_contain_text("Round 1 is seated as the list says")


def test_another_list_leaves_no_name_of_the_first_even_a_corrected_one(form):
    box(form).fill("Guest")
    load(form, b"Anna\nBen\nBen")
    expect(box(form)).to_have_value("Anna\nBen\nBen (2)\nGuest")
    box(form).fill("Ana\nBen K.\nBen (2)\nGuest")
    load(form, b"Cy\nDora", "other.csv")
    expect(box(form)).to_have_value("Cy\nDora\nGuest")


def test_a_file_that_changed_on_disk_is_asked_for_again(form):
    variant, chooser = Path("mine.yaml"), form.locator("[name=layout_file]")
    variant.write_text("rerolls: 1")
    with form.expect_response("**/preview.png"):
        chooser.set_input_files(variant)
    expect(form.locator("#preview")).not_to_have_class("stale")
    variant.write_text("rerolls: 3\nname: Kitchen")
    os.utime(variant, (0, 86400))
    tap(form, "Download the PDF")
    expect(form.locator("#caption")).to_contain_text("mine.yaml has changed since you chose it")
    chooser.set_input_files(variant)
    expect(form.locator("#caption")).to_contain_text("6 sheets")
    assert "Kitchen" in printed_text(form)


def test_columns_can_be_picked_after_the_list_has_changed_on_disk(form):
    load(form, b"Gil;Ulm;Ana\nOtt;Bonn;Ben\n")
    expect(form.locator("#reading")).to_contain_text("Several columns")
    Path("class.csv").unlink()
    tap(form, "Column 3")
    expect(box(form)).to_have_value("Ana\nBen")


def test_the_marks_follow_the_class_until_somebody_chooses(form):
    marks = form.get_by_label("Corner marks and code")
    expect(form.locator("#caption")).to_contain_text("6 sheets")
    expect(marks).not_to_be_checked()
    load(form, b"Ana\nBen")
    expect(marks).to_be_checked()
    marks.uncheck()
    form.get_by_label("Tables").fill("2")
    form.get_by_label("Add a rule card").check()
    expect(form.locator("#caption")).to_contain_text("2 sheets on 3")
    expect(marks).not_to_be_checked()
    with form.expect_download() as download:
        tap(form, "Save this set for reprints")
    assert not read_manifest(download.value.path()).has_marks


def test_the_pickers_take_known_colours_and_any_other(form):
    form.get_by_text("Dice of other colours").click()
    form.get_by_label("Die 4", exact=True).select_option("orange")
    expect(form.get_by_label("Shade of die 4")).to_have_value("#f28118")
    form.get_by_label("Shade of die 5").fill("#b5f0d2")
    expect(form.locator("#caption")).to_contain_text("Type a name for the colour")
    form.get_by_role("textbox", name="Colour name").fill("mint")
    expect(form.locator("#caption")).to_contain_text("6 sheets")
    assert flaws(form) == []
    form.reload()
    expect(form.get_by_role("textbox", name="Colour name")).to_have_value("mint")
    words = set(printed_text(form).split())
    assert words & {"orange", "mint", "red", "green"} == {"orange", "mint"}
