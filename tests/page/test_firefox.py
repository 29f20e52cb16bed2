import pytest

from tests.page.firefox import CONTROL, TAB, running_firefox

OPTION = "[role=option]"
OFFLINE = "document.querySelector('[data-state=offline]') !== null"


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with running_firefox(tmp_path_factory.mktemp("firefox")) as browser:
        yield browser


def test_the_main_flow_works_in_firefox(firefox, host, languages_host):
    site = host(languages_host.folder)
    firefox.visit(site.url)
    firefox.wait_for(OFFLINE)
    firefox.click("#text")
    firefox.type("i wa")
    firefox.click(OPTION, "want")
    firefox.type("z", holding=CONTROL)
    assert firefox.evaluate("[text.value, text.selectionStart]") == ["i wa", 4]
    firefox.type("n" + TAB)
    firefox.click(OPTION, "to")
    firefox.type(". ")
    assert firefox.evaluate("text.value") == "i want to. "

    firefox.click("#tab-sd")
    for letter in "ڪتت":
        firefox.click(".key", letter)
    firefox.click("[data-command=backspace]")
    firefox.click(OPTION, "ڪتاب")
    site.stop()
    firefox.reload()
    firefox.wait_for(OFFLINE)
    firefox.click(OPTION, "آهي")
    assert firefox.evaluate("text.value") == "i want to. ڪتاب آهي "


def test_the_widget_works_in_firefox(firefox, host, languages_host, tmp_path):
    fields = (
        '<textarea data-lafz></textarea><div id="note" contenteditable data-lafz style="height: 9em"></div>'
    )
    script = f'<script type="module" src="{languages_host.url}embed.js"></script>'
    (tmp_path / "index.html").write_text(f"<!doctype html>{script}{fields}", "utf-8")
    firefox.visit(host(tmp_path).url)
    for field in ["textarea", "#note"]:
        firefox.click(f"{field}[aria-controls]")
        firefox.type("I wa")
        firefox.click(OPTION, "want")
        firefox.click(OPTION, "to")
        firefox.type("!")
    texts = firefox.evaluate("[document.querySelector('textarea').value, note.textContent]")
    assert texts == ["I want to!", "I want to!"]
