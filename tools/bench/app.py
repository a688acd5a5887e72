"""The app against a bare Pyodide and the served table: python -m tools.bench.app [STARTS] [TAPS].

All times are taken inside the page, by one Chromium, which alternates between the two sides.
"""

import gzip
import shutil
import statistics
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.offline_app.hosting import Device, FileHost, running
from tests.web.browsing import add
from tests.web.serving import Server
from tools.app_builder.assemble import build
from tools.app_builder.libraries import libraries

# Pyodide as npm has it, in a worker, from a service worker's cache, as the app is.
BARE = {
    "index.html": """<script>
      navigator.serviceWorker.register("cache.js");
      window.took = new Promise((resolve) => {
        new Worker("bare.js", { type: "module" }).onmessage = () => resolve(performance.now());
      });
    </script>""",
    "bare.js": """import { loadPyodide } from "./pyodide.mjs";
      postMessage((await loadPyodide()).runPython("1"));""",
    "cache.js": """onfetch = (event) => event.respondWith(caches.open("bare").then(async (cache) =>
      (await cache.match(event.request)) ??
      cache.add(event.request).then(() => cache.match(event.request))));""",
}

# A finger that taps "Roll the dice" and then "Throw" the moment that each is there.
FIRST_THROW = """
const when = (selector) => new Promise((resolve) => {
  const look = () => document.querySelector(selector) && (watch.disconnect(), resolve(), true);
  const watch = new MutationObserver(look);
  look() || watch.observe(document, { subtree: true, childList: true, attributes: true });
}).then(() => document.querySelector(selector));
if (location.search === "?throw") window.took = (async () => {
  await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  (await when("button[value=paper]")).click();
  (await when("#throw:not([aria-disabled])")).click();
  await when("#dice:not(.idle)");
  return performance.now();
})();
"""

TAP = """async (selector) => {
  const control = () => document.querySelector(selector);
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  do await pause(150); while (!control() || control().matches("[aria-disabled]"));
  const drawn = new Promise((resolve) => new MutationObserver((_, watch) => {
    resolve(performance.now());
    watch.disconnect();
  }).observe(document.getElementById("main"), { subtree: true, childList: true, characterData: true }));
  const start = performance.now();
  control().click();
  return (await drawn) - start;
}"""  # noqa: E501


def took(device, link):
    page = device.open(link)
    milliseconds = page.evaluate("took")
    page.close()
    return milliseconds


def download(device, host, site):
    """Bytes on a first visit, from a host that uses gzip. The fetching for later use is off."""
    took(device, host.link + "?throw")
    paths = {path.partition("?")[0].lstrip("/") or "index.html" for path in host.asked}
    files = [(site / path).read_bytes() for path in paths]
    return sum(min(len(data), len(gzip.compress(data, 6))) for data in files)


def starts(device, app, bare, count):
    running(page := device.open(app.link), "offline-ready")
    page.close()
    links = (app.link + "?throw", bare.link)
    return [[took(device, link) for link in links] for _ in range(count + 3)][3:]


def taps(device, links, count):
    """Half of them throw the dice, and half are keys of the tally."""
    pages = [device.open(link) for link in links]

    def on_both(selector):
        return [page.bring_to_front() or page.evaluate(TAP, selector) for page in pages]

    for page in pages:
        page.bring_to_front()
        page.locator("button[value=paper]").click()
    times = [on_both("#reroll, #throw") for _ in range(count // 2)]
    for page in pages:
        page.bring_to_front()
        page.locator("a[href*='/tally']").first.click()
        page.locator(".tabs [aria-current][href*=tally]").wait_for()
        add(page, "Ana, Ben")
        page.locator("#sheets a").first.click()
    keys = ["1"] * 5 + ["Backspace"] * 5
    return times + [on_both(f"[data-key='{keys[n % 10]}']") for n in range(count // 2)]


def main(start_count=9, tap_count=200):
    with ExitStack() as stack:
        work = Path(stack.enter_context(TemporaryDirectory()))
        build(work / "site")
        shutil.copytree(libraries().pyodide, work / "bare")
        for name, text in BARE.items():
            (work / "bare" / name).write_text(text)
        app, bare = FileHost(work / "site"), FileHost(work / "bare")
        server = stack.enter_context(Server(work / "data"))
        playwright = stack.enter_context(sync_playwright())

        def device(name, **options):
            new = Device(playwright, work / name, **options)
            stack.callback(new.close)
            new.start()
            new.context.add_init_script(FIRST_THROW)
            return new

        first = device("first", service_workers="block")
        print(
            f"download before the first throw: {download(first, app, work / 'site') / 1e6:.2f} MB"
        )
        first.close()
        whole = sum(len(gzip.compress(p.read_bytes(), 6)) for p in work.glob("site/**/*.*"))
        print(f"download of the whole app: {whole / 1e6:.2f} MB")

        phone = device("phone")
        pairs = starts(phone, app, bare, start_count)
        ours, theirs = (statistics.median(side) / 1000 for side in zip(*pairs, strict=True))
        ratio = statistics.median(a / b for a, b in pairs)
        print(f"opening to first throw: {ours:.2f} s, bare {theirs:.2f} s, ratio {ratio:.2f}")

        if tap_count:
            served = server.link.replace("127.0.0.1", "localhost")
            sides = zip(*taps(phone, (app.link, served), tap_count), strict=True)
            ours, theirs = (statistics.quantiles(side, n=20)[-1] for side in sides)
            print(f"a tap, p95: {ours:.0f} ms, served {theirs:.0f} ms, ratio {ours / theirs:.2f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
