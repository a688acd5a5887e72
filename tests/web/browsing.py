"""Real Chromium, as phones that reach the table over plain HTTP."""

import shutil
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

# Browsers trust localhost, and so hide what they withhold from a real phone.
HOST = "table.test"
# Chromium would start processes for an address bar and a spare page in every context, which costs
# nearly as much as the pages under test.
_NOT_NEEDED = "WebUIOmniboxPopup WebUIOmniboxAimPopup SpareRendererForSitePerProcess"
# Chromium heeds only the last --disable-features, so ours must repeat Playwright's.
_OFF_IN_PLAYWRIGHT = """
    AimEnabled AvoidCorsURLLoaderRestartOnRedirect AvoidUnnecessaryBeforeUnloadCheckSync
    DestroyProfileOnBrowserClose HttpsFirstBalancedModeAutoEnable HttpsUpgrades LensOverlay
    MediaRouter NetworkTimeServiceQuerying OptimizationHints PaintHolding PreconnectToSearch
    SuppressFullscreenFromUnfocusedView TcpPortRandomizationWin ThirdPartyStoragePartitioning
"""
FLAGS = [
    "--disable-features=" + ",".join(f"{_NOT_NEEDED} {_OFF_IN_PLAYWRIGHT}".split()),
    "--host-resolver-rules=MAP *.test 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}

expect.set_options(timeout=30_000)

_SMALL_TARGETS = """() => [...document.querySelectorAll('a,button,summary,select,textarea,input')]
    .filter(control => control.checkVisibility())
    .map(control => control.closest('label') || control)
    .filter(control => Math.min(control.offsetWidth, control.offsetHeight) < 44)
    .map(control => control.outerHTML.slice(0, 200))"""
_CUT_COLOURS = """() => [...document.querySelectorAll('.name')]
    .filter(name => name.scrollWidth > name.clientWidth).map(name => name.textContent)"""


@contextmanager
def chromium():
    """The one on PATH, or else Playwright's own."""
    paths = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    with sync_playwright() as playwright:
        path = next(filter(None, paths), None)
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


def link_for_phones(server):
    return server.link.replace("127.0.0.1", HOST)


def tap(page, name):
    """Tap the button or the link of this name, once it takes taps."""
    button = page.get_by_role("button", name=name, exact=True)
    button.or_(page.get_by_role("link", name=name, exact=True)).click()


def begin(page, choice):
    page.get_by_role("button", name=choice).click()


def join(page, name):
    page.locator("#name").fill(name)
    page.locator("#join button").click()
    expect(page.locator("#who")).to_have_count(0)


def add(page, names):
    page.locator("#names").fill(names)
    page.locator("#add button").click()
    expect(page.locator("#names")).to_have_value("")


def flaws(page):
    """What axe-core objects to, what is too small to tap or cut short, and a page too wide."""
    found = [
        (violation["id"], violation["impact"], violation["nodes"][0]["html"])
        for violation in Axe().run(page).response["violations"]
    ]
    found += page.evaluate(_SMALL_TARGETS) + page.evaluate(_CUT_COLOURS)
    width = page.evaluate("document.documentElement.scrollWidth")
    return found + [f"{width} px wide"] * (width > page.viewport_size["width"])
