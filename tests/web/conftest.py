import pytest

from tests.web.browsing import PHONE, chromium, link_for_phones


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def scan_the_code(browser):
    """Opens a server's link on a new phone. No page may fail, or ask any other site."""
    contexts, errors = [], []

    def new_phone(server, link=None, **options):
        link = link or link_for_phones(server)
        own = (link, "blob:", "chrome-extension:", "chrome:")  # the last two are the PDF viewer
        contexts.append(browser.new_context(**{**PHONE, "locale": "en-GB", **options}))
        page = contexts[-1].new_page()
        page.on("pageerror", errors.append)
        page.on("dialog", lambda dialog: dialog.accept())
        page.on("request", lambda r: r.url.startswith(own) or errors.append(r.url))
        page.goto(link)
        return page

    yield new_phone
    for context in contexts:
        context.close()
    assert errors == []
