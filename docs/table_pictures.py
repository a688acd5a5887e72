"""Take the manual's pictures of the table again: ``python -m docs.table_pictures``."""

import io
import tempfile

from PIL import Image
from playwright.sync_api import expect

from docs.pictures import save
from tests.scan.photos import photo_of
from tests.web.browsing import PHONE, add, begin, chromium, join, link_for_phones, tap
from tests.web.serving import Server

GAP = 24


def shot(page):
    page.wait_for_timeout(800)  # until the buttons take taps again
    expect(page.locator("#air > *")).to_have_count(0)  # no dice or confetti in flight
    return Image.open(io.BytesIO(page.screenshot()))


def side_by_side(name, *shots):
    width, height = shots[0].size
    picture = Image.new("RGB", (len(shots) * (width + GAP) + GAP, height + 2 * GAP), "#DDD2B8")
    for place, one in enumerate(shots):
        picture.paste(one, (GAP + place * (width + GAP), GAP))
    save(picture, name)


def on_paper(page):
    home = shot(page)
    begin(page, "Roll the dice")
    tap(page, "Players")
    add(page, "Ana, Ben")
    tap(page, "Dice")
    for button in ("Ana throws", "Keep the dice", "Ben throws"):
        tap(page, button)
    dice = shot(page)
    tap(page, "Start page")
    begin(page, "Tally a game")
    add(page, "Ana, Ben")
    page.get_by_role("link", name="Ana").click()
    page.locator("#keys").wait_for()
    page.keyboard.type("65x321x52")
    expect(page.locator("#total")).to_have_text("40")
    keypad = shot(page)
    page.keyboard.type("3x1542x21653x216543x1")
    tap(page, "Done")
    page.get_by_role("link", name="Ben").click()
    photo = {"name": "sheet.jpg", "mimeType": "image/jpeg", "buffer": photo_of(doubtful=[(1, 2)])}
    page.get_by_label("Photo").set_input_files(photo)
    page.locator("#question .shot").wait_for()
    tap(page, "2")
    page.locator("#compare").wait_for()
    proposal = shot(page)
    tap(page, "Confirm")
    side_by_side("table-tally.png", keypad, proposal, shot(page))
    return home, dice


def without_paper(page):
    begin(page, "Play without paper")
    join(page, "Ana")
    tap(page, "Hard")
    tap(page, "Start with 2 players")
    tap(page, "Keep the dice")
    tap(page, "Hint")
    page.locator("#hint").wait_for()
    for box in page.locator(".advised input").all():
        box.check()
    page.evaluate("scrollTo(0, 0)")
    return shot(page)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, chromium() as browser:
        size = {"viewport": {"width": 360, "height": 760}, "device_scale_factor": 1.25}
        phone = browser.new_context(**PHONE | size, locale="en-GB").new_page()
        phone.goto(link_for_phones(server))
        first, second = on_paper(phone)
        phone.goto(link_for_phones(server) + "/home")
        phone.emulate_media(color_scheme="dark")
        side_by_side("table-play.png", first, second, without_paper(phone))
