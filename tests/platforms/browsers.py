"""WebKit and Firefox, driven through WebDriver, since Playwright drives only its own builds."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.platforms.machines import conda, debian

_NOT_YET = (
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.JavascriptException,
    exceptions.StaleElementReferenceException,
)
_COLLECT_ERRORS = """
if (!window.watched) {
  window.watched = true;
  const keep = what => sessionStorage.errors = (sessionStorage.errors || "") + what + "\\n";
  addEventListener("error", event => keep(event.message));
  addEventListener("unhandledrejection", event => keep(event.reason));
}
return sessionStorage.errors || "";
"""


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = debian("firefox-esr", "firefox-esr")
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)  # it shall reach nothing but loopback
    driver = conda("geckodriver", "geckodriver") / "bin" / "geckodriver"
    with webdriver.Firefox(options, webdriver.FirefoxService(str(driver))) as browser:
        yield Page(browser)


@contextmanager
def webkit():
    driver = debian("WebKitWebDriver", "webkit2gtk-driver")
    with _display() as display:
        env = {**os.environ, "DISPLAY": display, "HOME": str(Path.cwd())}
        service = webdriver.WebKitGTKService(driver, env=env)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
            yield Page(browser)


@contextmanager
def _display():
    call = [debian("Xvfb", "xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(call, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield ":" + screen.stdout.readline().strip()
        finally:
            screen.terminate()


class Page:
    """Each step waits for what it needs, and fails if a script of the page has."""

    def __init__(self, browser):
        self.browser = browser
        browser.set_window_size(500, 900)

    def script(self, text, *arguments):
        return self.browser.execute_script(text, *arguments)

    def until(self, condition, what):
        try:
            found = WebDriverWait(self.browser, 90, 0.1, _NOT_YET).until(lambda _: condition())
        except exceptions.TimeoutException:
            picture = Path("failure.png").resolve()
            self.browser.save_screenshot(picture)
            raise AssertionError(f"no {what}; see {picture}") from None
        assert self.script(_COLLECT_ERRORS) == ""
        return found

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector):
        return self.until(lambda: self.all(selector), selector)[0]

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(e => e.innerText.trim())"
        return self.script(script, selector)

    def shows(self, selector, text):
        self.until(lambda: any(text in found for found in self.texts(selector)), text)

    def tap(self, selector):
        def tapped():
            for control in self.all(selector)[:1]:
                if control.is_enabled() and control.get_attribute("aria-disabled") != "true":
                    self.script("arguments[0].scrollIntoView({block: 'center'})", control)
                    control.click()
                    return True

        self.until(tapped, selector)

    def type(self, selector, text):
        self.one(selector).send_keys(text)

    def reload(self):
        """As a user does. The driver's own refresh goes past the service worker in Firefox."""
        self.script("window.old = true; location.reload()")
        self.until(lambda: self.script("return !window.old"), "new page")

    def fits(self):
        return self.script("return document.documentElement.scrollWidth <= innerWidth")
