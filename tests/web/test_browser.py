"""A player's jobs in Chromium at a phone's size, served and published."""

import os
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.browsers import CHROMIUM, chromium, hosted, phone, served, settled
from fleetforge.core.finished_game import read_result_code
from fleetforge.core.library import Library
from fleetforge.exports.formats import export
from fleetforge.web.publishing.runtime import npm_package
from fleetforge.web.publishing.site import publish_site
from support.contract import sample_cards, sample_lists
from support.paths import ROOT
from support.web import verdict_on

pytestmark = pytest.mark.slow

AXE = "axe-core@4.14.1"
NAME = "<b>Ebb</b> & 流"
RIVAL = ROOT / "examples" / "fleets" / "terran.toml"
TWICE = "(button) => { button.click(); button.click(); }"
FAULTS = """async () => {
  const found = (await axe.run({ resultTypes: ["violations"] })).violations
    .filter((each) => ["serious", "critical"].includes(each.impact))
    .map((each) => `${each.id}: ${each.nodes[0].html}`);
  if (document.documentElement.scrollWidth > innerWidth) found.push("it scrolls sideways");
  for (const each of document.querySelectorAll("a, button, select, input, textarea")) {
    const { width, height } = (each.closest("label") ?? each).getBoundingClientRect();
    if (width && Math.min(width, height) < 43.5) found.push(`too small: ${each.outerHTML}`);
  }
  return found;
}"""


@pytest.fixture
def browser():
    if not (CHROMIUM and shutil.which("npm")):
        assert not os.environ.get("FLEETFORGE_REQUIRE_BROWSER"), "Chromium and npm are required"
        pytest.skip("the browser tests need Chromium and npm on the PATH")
    with chromium() as started:
        yield started


class Phone:
    """A page that is used by its words, and that notes errors and requests to other sites."""

    def __init__(self, page, address):
        self.page, self.faults = page, []
        origin = address.removesuffix(urlsplit(address).path)
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("console", lambda x: "Content Security" in x.text and self.faults.append(x.text))
        page.context.on("request", lambda x: origin in x.url or self.faults.append(x.url))
        self.open(address)

    def open(self, address):
        self.page.goto("about:blank")
        self.page.goto(address)
        self.page.wait_for_url(lambda url: "#" in url)
        settled(self.page)

    def tap(self, *names):
        for name in names:
            found = self.page.get_by_role("button", name=name)
            found.or_(self.page.get_by_role("link", name=name)).first.tap()
            settled(self.page)

    def tab(self, name):
        self.page.locator(".tabs").get_by_text(name).tap()
        settled(self.page)

    def shows(self, text, within="#page"):
        expect(self.page.locator(within)).to_contain_text(text, timeout=30_000)

    def inspect(self):
        """Asserts that axe finds nothing serious, nothing overflows and every target is 44 px."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate((npm_package(AXE) / "axe.min.js").read_text(encoding="utf-8"))
        assert self.page.evaluate(FAULTS) + self.faults == []

    def download(self, name):
        with self.page.expect_download() as saved:
            self.tap(name)
        return saved.value.path()

    def upload(self, label, path):
        self.page.get_by_label(label).set_input_files(path)
        settled(self.page)


def build_and_share(user):
    """Returns the link of a new, legal list."""
    page = user.page
    user.inspect()
    user.tap("New list")
    page.get_by_role("textbox", name="Name").fill(NAME)
    user.inspect()
    user.tap("Start building")
    page.get_by_role("searchbox").press_sequentially("posei")
    expect(page.locator(".offer")).to_have_count(1, timeout=30_000)
    expect(page.get_by_role("searchbox")).to_be_focused()
    user.tap("Add Poseidon")
    user.shows("180 / 800", "#standing")
    user.inspect()
    page.locator(".offer a").tap()
    page.get_by_label("Compare with").select_option("hydra")
    user.shows("Hydra", ".compared")
    user.inspect()
    user.tab("Fleet")
    user.tap("Poseidon", "Options", "One more: Tuned Engines")
    user.shows("185 / 800", "#standing")
    user.inspect()
    user.tap("Undo")
    user.shows("180 / 800", "#standing")
    user.tap("Fill", "Use this")
    user.shows("Legal", "#standing")
    user.shows(NAME, "h1")
    user.inspect()
    user.tab("Share")
    user.inspect()
    assert NAME in user.download("Fleet file").read_text(encoding="utf-8")
    user.tap("Print the roster")
    expect(page.frame_locator("iframe").locator("body")).to_contain_text("Poseidon")
    return page.input_value("#link")


def paste_and_settle(user):
    user.tap("Back", "Back", "Open or paste")
    user.page.get_by_label("Paste a list").fill("Aquan, Open, MFV 600\n1 x Poseidon\n3 x Zzyzx")
    user.tap("Read the list")
    user.inspect()
    user.page.get_by_label("Leave it out").check()
    user.tap("Continue")
    user.shows("180 / 600")
    user.tap("Back", "Open or paste")
    user.upload("Choose a file", RIVAL)
    user.shows(verdict_on(RIVAL).seal)
    user.inspect()


def play(user, link):
    """Plays against a link, as the camera would open it, and returns the result."""
    rival = verdict_on(RIVAL)
    user.open(f"{link.partition('#')[0]}#{export(rival, 'code').strip()}")
    user.shows(rival.seal)
    user.tap("Play against it")
    user.tab("Their fleet")
    hull = user.page.get_by_role("button", name="One less: Hull Points of Pilgrim 8")
    for _ in range(2):  # Without waiting: the second tap must build on the first.
        hull.dispatch_event("click")
    user.shows("destroyed", ".shown .model.out")
    score = user.page.inner_text("#score")
    user.inspect()
    user.page.reload()
    settled(user.page)
    assert user.page.inner_text("#score") == score
    user.tab("My fleet")
    user.tap("Poseidon", "Attack")
    user.page.locator("main button").first.tap()
    user.shows("%", "main")
    user.inspect()
    user.tap("Cancel")
    user.tab("Game")
    user.tap("End Phase", "Cancel", "End the game now")
    user.inspect()
    result = read_result_code(user.page.input_value("#result"))
    assert result.sides[1].seal == rival.seal
    return result


def test_served(browser, home, run):
    with served() as address:
        user = Phone(phone(browser), address)
        link = build_and_share(user)
        [saved] = (home / "lists").glob("*.toml")
        assert verdict_on(saved).seal in run("check", link).output
        paste_and_settle(user)
        assert play(user, link).sides[0].score > 0
        user.open(link[:-5])
        user.shows("cut short")
        user.inspect()

        user.tap("My lists", "Copy", "Back")
        user.page.get_by_role("button", name="Delete").first.evaluate(TWICE)
        settled(user.page)
        assert list((home / "lists").glob("*.toml")) == [saved]

        user.page.set_viewport_size({"width": 1280, "height": 800})
        user.open(address)
        user.page.get_by_role("link", name=NAME).press("Enter")
        for key in ("a", "/", "ArrowDown", "Enter"):
            settled(user.page)
            user.page.keyboard.press(key)
        user.shows("Illegal", "#standing")
        user.inspect()
        user.page.keyboard.press("Control+z")
        user.shows("Legal", "#standing")


def test_published_offline_and_across_an_update(browser, home, tmp_path):
    site, page = tmp_path / "club", phone(browser)
    page.emulate_media(color_scheme="dark")
    cards = Library(home).install(sample_cards("star-wars-armada"))
    publish_site(site, ["house", cards.info.name], None, print)
    with hosted(site) as address:
        user = Phone(page, address)
        user.shows("works without a signal", "#toast")

    # The host is gone. The game's link loads the site afresh, from what the phone has kept.
    page.context.set_offline(True)
    link = build_and_share(user)
    assert link.startswith(f"{address}#FFlist")
    second_tab = Phone(page.context.new_page(), link)
    second_tab.tap("Save to my lists")
    second_tab.page.close()
    paste_and_settle(user)
    assert play(user, link).sides[0].score > 0
    [other_game] = sample_lists("star-wars-armada")
    user.tap("My lists", "Open or paste")
    page.get_by_label("Paste a list").fill(export(other_game, "text"))
    user.tap("Read the list")
    user.shows(other_game.seal)
    user.tap("Save to my lists")
    user.tab("Play")
    user.tap("Play against it")
    user.inspect()
    user.tap("My lists", other_game.fleet.title)
    user.inspect()

    (event := tmp_path / "event.toml").write_text('name = "Cup"\ngame = "open"\nmfv = 500\n')
    publish_site(site, [], event, print)
    page.context.set_offline(False)
    with hosted(site, urlsplit(address).port):
        page.goto("about:blank")
        page.goto(address)
        assert other_game.fleet.title in page.inner_text("#page[aria-busy] h1")
        page.evaluate("navigator.serviceWorker.ready.then((each) => each.update())")
        with page.expect_event("load"):
            page.get_by_role("button", name="Update").tap()
        user.tap("Back")
        user.shows("/ 500")
        expect(page.get_by_role("link", name=NAME)).to_have_count(2)
        user.tap("Settings")
        user.inspect()
        assert user.download("Save a backup").read_bytes().startswith(b"PK")
