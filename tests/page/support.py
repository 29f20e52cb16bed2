"""Ways to use the page and the widget as a person would."""

import re
from pathlib import Path

from playwright.sync_api import expect

NODE_MODULES = Path(__file__).parents[2] / "node_modules"
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
# The page asks for this script only once the whole model has arrived and the suggestions are drawn from it.
SETTLED = "performance.getEntriesByType('resource').some(({ name }) => name.includes('offline-register'))"

expect.set_options(timeout=20_000)


class Writer:
    def __init__(self, page, field="#text"):
        self.page = page
        self.field = page.locator(field)
        self.options = page.locator("[role=option]")

    def ready(self):
        """Wait until nothing but the writer's own actions can change the page."""
        self.page.wait_for_function(SETTLED)
        expect(self.page.locator("#settings")).to_be_enabled()
        self.field.focus()
        return self

    @property
    def text(self):
        """The field's text, with ‸ at the caret."""
        return self.field.evaluate(
            "({ value, selectionStart, selectionEnd }) =>"
            " value.slice(0, selectionStart) + '‸' + value.slice(selectionEnd)"
        )

    def start_with(self, text):
        """Put text in the field, and the caret at its ‸."""
        self.field.fill(text.replace("‸", ""))
        self.field.evaluate("(field, caret) => field.setSelectionRange(caret, caret)", text.index("‸"))

    def type(self, text):
        self.page.keyboard.type(text)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def option(self, word):
        return self.options.filter(has_text=re.compile(f"^{re.escape(word)}$"))

    def accept(self, word):
        self.option(word).click()

    def words(self):
        return self.options.all_text_contents()

    def key(self, face):
        """An on-screen key, by what it shows or by its command."""
        keys = self.page.locator("#keyboard button")
        if face.isascii() and face.isalpha() and len(face) > 1:
            return keys.and_(self.page.locator(f"[data-command={face}]"))
        return keys.filter(has_text=re.compile(f"^{re.escape(face)}$")).first

    def tap(self, *faces):
        for face in faces:
            self.page.touchscreen.tap(*middle(self.key(face)))

    def open_settings(self):
        self.page.click("#settings")
        return self.page.get_by_role("dialog")


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def axe_violations(page):
    if page.evaluate("typeof axe") == "undefined":
        page.evaluate((NODE_MODULES / "axe-core" / "axe.min.js").read_text("utf-8"))
    found = page.evaluate(
        "axe.run({ resultTypes: ['violations'], rules: { 'target-size': { enabled: true } } })"
    )
    return [(rule["id"], [node["html"] for node in rule["nodes"]]) for rule in found["violations"]]
