"""What a person does on one device, whether its pages come from a server or from the app."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.web.browsing import add


def go_home(page):
    page.locator(".brand").click()
    expect(page.locator("#begin")).to_be_visible()


def follow(page, path):
    """Tap a link to one of our pages."""
    page.locator(f"a[href$='{path}']").first.click()


def begin(page, kind):
    page.locator(f"#begin button[value={kind}]").click()


def dice(page):
    """Each colour's face, as a screen reader hears it."""
    expect(page.locator("#dice:not(.idle)")).to_be_visible()
    heard = re.findall(r"([a-z]+)\s+(\d)", page.locator("#dice").text_content())
    return {colour: int(face) for colour, face in heard}


def throw(page, turn):
    """Keep the dice of the turn before, unless they stand by themselves, and throw."""
    page.locator("#keep, #throw").wait_for()
    if page.locator("#keep").count():
        page.locator("#keep").click()
    page.locator("#throw").click()
    at_turn(page, turn)
    return dice(page)


def at_turn(page, turn):
    expect(page.locator("#turn .count")).to_contain_text(f"Turn {turn}, throw 1")


def tally(page, sheets):
    """Name the players on a table's tally, and tap in their cells."""
    expect(page.locator(".tabs [aria-current]")).to_have_attribute("href", re.compile("/tally"))
    add(page, ", ".join(sheets))
    for name, keys in sheets.items():
        page.locator("#sheets").get_by_role("link", name=name).click()
        for key in keys.replace(" ", ""):
            page.locator(f"[data-key='{key}']").click()
        page.locator("#done button").click()
        expect(page.locator("#sheets")).to_be_visible()


def ranking(page):
    expect(page.locator("#ranking")).to_be_visible()
    names, totals = (page.locator(f"#ranking {p}").all_inner_texts() for p in (".who", ".points"))
    return dict(zip(names, map(int, totals), strict=True))


def downloaded(page, control):
    """The file that a tap on this gives, saved under its own name."""
    with page.expect_download() as download:
        control.click()
    path = Path("Downloads") / download.value.suggested_filename
    download.value.save_as(path)
    return path
