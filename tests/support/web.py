"""Using the web application as its script does, without a browser."""

from urllib.parse import urlencode

from lxml import html

from fleetforge.app.workspace import Workspace
from fleetforge.core.context import Context
from fleetforge.core.library import Library
from fleetforge.reading.loading import load
from fleetforge.web.application import create_app


def verdict_on(path):
    return load(path, Context()).report


class Tab:
    """The page in view, whose links can be followed and whose buttons pressed."""

    def __init__(self, home, cards=None, event=None):
        context = Context.of(cards, event, library=Library(home))
        self.client = create_app(Workspace(context)).test_client()
        self.go("/lists")

    def go(self, address):
        return self._show(self.client.get(address))

    def post(self, address, data):
        return self._show(self.client.post(address, data=data))

    def _show(self, response):
        self.response = response
        if response.mimetype == "text/html":
            self.page = html.fromstring(response.text)
        return self

    @property
    def address(self):
        return self.page.get("data-address")

    @property
    def text(self):
        return " ".join(" ".join(self.page.itertext()).split())

    def value(self, field_id):
        return self.page.get_element_by_id(field_id).text

    def links(self):
        return [each[1:] for each in self.page.xpath("//a/@href") if each.startswith("#")]

    def searches(self):
        forms = self.page.xpath("//form[not(@method)]")
        return [f"{each.get('action')}?{urlencode(each.form_values())}" for each in forms]

    def buttons(self):
        return self.page.xpath("//form[@method='post']//button[not(@disabled or @type)]")

    def request_of(self, button):
        form = next(button.iterancestors("form"))
        own = {button.get("name"): button.get("value", "")} if button.get("name") else {}
        firsts = {x.name: x.get("value") for x in reversed(form.xpath(".//input[@type='radio']"))}
        values = firsts | dict(form.form_values()) | own
        return button.get("formaction") or form.get("action"), values

    def tap(self, words, **fields):
        """Follows the first link, or presses the first button, that has these words."""
        for each in [*self.buttons(), *self.page.xpath("//a")]:
            if words in (each.get("aria-label") or " ".join(each.text_content().split())):
                if each.tag == "a":
                    return self.go(each.get("href")[1:])
                address, values = self.request_of(each)
                return self.post(address, values | fields)
        raise AssertionError(f"no {words!r} in: {self.text}")

    def keep(self, text):
        return self.post("/open", {"text": text}).tap("Save to my lists")
