"""The browser front in Chromium at a phone's size: taps, first screens and the site's size.

The targets are a player's waits, so they are in time on the clock. Run it on an idle machine.
"""

import gzip
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Page

from benchmarks.browsers import CHROMIUM, chromium, hosted, phone, served, settled
from benchmarks.targets import reported
from fleetforge.files.limits import MB
from fleetforge.web.publishing.site import publish_site

_TAPS = 16
# From a click until the total in the header has changed, and a frame is due.
_TIMED_TAP = """(button) => new Promise((resolve) => {
  const began = performance.now();
  const watcher = new MutationObserver(() => {
    watcher.disconnect();
    requestAnimationFrame(() => resolve(performance.now() - began));
  });
  watcher.observe(document.getElementById("standing"), { childList: true, subtree: true });
  button.click();
})"""
_FIRST_PAINT = """() => new Promise((resolve) => new PerformanceObserver((list) => {
  for (const each of list.getEntriesByName("first-contentful-paint")) resolve(each.startTime);
}).observe({ type: "paint", buffered: true }))"""


def tap_milliseconds(page: Page) -> float:
    """The slower of two medians, in an 800-point list: of taking an option, and adding a ship."""
    page.get_by_role("link", name="Start from an example").click()
    page.locator("button[name=example]").last.click()
    medians = []
    for place, button in ((".fleet a.depth-0", "[aria-pressed]"), (".tabs [data-key=a]", ".round")):
        page.locator(place).first.click()
        taps = []
        for _ in range(_TAPS):
            settled(page)
            taps.append(page.locator(button).last.evaluate(_TIMED_TAP))
        medians.append(statistics.median(taps))
    return float(max(medians))


def first_screen(page: Page, address: str, showing: str) -> float:
    """The seconds until the first paint, which must show something while Python is starting."""
    began = time.perf_counter()
    page.goto(address, wait_until="domcontentloaded")
    painted = float(page.evaluate(_FIRST_PAINT)) / 1000
    assert page.locator(f"#page[aria-busy] {showing}").count(), "it was not shown at once"
    settled(page)
    print(f"Python was ready after {time.perf_counter() - began:.1f} s.")
    return painted


def main() -> int:
    if not CHROMIUM:
        print("This needs Chromium on the PATH.")
        return 1
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        os.environ["FLEETFORGE_HOME"], site = f"{scratch}/home", Path(scratch, "site")
        with served() as address:
            (page := phone(browser)).goto(address)
            results = [("a tap, served, ms", tap_milliseconds(page), 100.0)]
        publish_site(site, (), None, print)
        size = sum(len(gzip.compress(x.read_bytes())) for x in site.rglob("*") if x.is_file())
        with hosted(site) as address:
            page = phone(browser)
            results += [
                ("the site, compressed, MB", size / MB, 12),
                ("its first screen, s", first_screen(page, address, "[data-key=n]"), 1),
                ("a tap, published, ms", tap_milliseconds(page), 200),
            ]
            page.goto("about:blank")
            results += [("the last list on return, s", first_screen(page, address, ".fleet"), 1)]
    return reported(results)


if __name__ == "__main__":
    sys.exit(main())
