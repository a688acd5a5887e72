"""How the pages hand over a file, and what they say when they cannot."""

import pytest
from playwright.sync_api import expect

from tests.helpers import sheetgen
from tests.web.browsing import flaws, link_for_phones, tap

pytestmark = [pytest.mark.browser, pytest.mark.slow]

# As Chrome on Android: it says that it can share any file, and then refuses a workbook.
SHARE_SHEET = """
navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => {
  if (file.name.endsWith(".xlsx")) throw new DOMException("", "NotAllowedError");
  window.shared = [file.name, file.type, await file.text()];
};
"""


@pytest.fixture
def standings(server, scan_the_code, tmp_path):
    (tmp_path / "game.csv").write_text("name,total\nAna,50\nليلى,60\n", "utf-8")
    sheetgen("score", "game.csv", "--record", "--data", tmp_path / "data")
    page = scan_the_code(server)
    page.goto(link_for_phones(server) + "/standings")
    return page


def test_a_failed_download_shows_its_reason(standings):
    page, notice = standings, standings.locator("#notice")
    tap(page, "PDF to pin up")
    expect(notice).to_contain_text('"ليلى" cannot be printed')
    page.context.set_offline(True)
    page.locator("a[href*='history.csv']").click()
    expect(notice).to_contain_text("Check the Wi-Fi")
    page.context.set_offline(False)
    with page.expect_download() as download:
        page.locator("a[href*='history.csv']").click()
    assert "ليلى" in download.value.path().read_text("utf-8-sig")
    expect(notice).to_contain_text("blocks this download as not secure, choose Keep")


def test_a_file_can_be_shared_where_the_browser_accepts_it(standings):
    page = standings
    page.evaluate(f"() => {{ {SHARE_SHEET} }}")
    with page.expect_download() as download:
        page.locator("a[href*='history.csv']").click()
    expect(page.get_by_role("button", name="Share")).to_be_visible()
    assert flaws(page) == []
    tap(page, "Share")
    expect(page.locator("#notice")).to_be_empty()
    name, kind, text = page.evaluate("shared")
    assert (name, kind) == (download.value.suggested_filename, "text/csv")
    assert name.endswith(".csv") and "ليلى" in text
    page.locator("a[href*='history.xlsx']").click()
    tap(page, "Share")
    expect(page.locator("#notice")).to_contain_text("You will find it in your downloads")
