import pytest
from playwright.sync_api import expect

from tests.page.support import PHONE, axe_violations
from tests.support import open_blank
from tests.vocalizer.support import OUTPUTS, plain_text, untidy_text

VOCALIZE_ALL = """async ([texts, outputs]) => {
    const vocalizer = await (await import("./lafz.js")).loadVocalizer();
    return outputs.map((to) => texts.map((text) => vocalizer.vocalize(text, { to })));
}"""


@pytest.fixture
def opened(page, host, vocalizer_site):
    page.goto(host(vocalizer_site, "/a/b/").url + "vocalizer.html")
    return page


def expect_result(page, *lines):
    expect(page.locator("#result p")).to_have_text(list(lines))


def pick(page, word, reading):
    page.get_by_role("button", name=word, exact=True).click()
    page.get_by_role("menuitemradio").filter(has=page.get_by_text(reading, exact=True)).click()


def test_chromium_and_python_agree(page, host, vocalizer_site, vocalize):
    texts = [make(250, seed) for make in (plain_text, untidy_text) for seed in range(10, 14)] + [""]
    open_blank(page, host(vocalizer_site).url)
    for to, answers in zip(OUTPUTS, page.evaluate(VOCALIZE_ALL, [texts, OUTPUTS]), strict=True):
        for text, answer in zip(texts, answers, strict=True):
            assert answer.split(" ") == vocalize(text, to).split(" ")


def test_the_result_follows_typing_in_each_form_and_markup_stays_text(opened):
    opened.locator("#text").press_sequentially("کتاب من\n<b>رفت</b>")
    expect_result(opened, "کِتابِ مَن", "<b>رَفت</b>")
    opened.get_by_label("Latin").check()
    expect_result(opened, "ketābe man", "<b>raft</b>")
    opened.get_by_label("Tajik").check()
    expect_result(opened, "китоби ман", "<b>рафт</b>")
    opened.get_by_role("button", name="Clear").click()
    expect_result(opened)


def test_a_chosen_reading_outlives_edits_around_it_and_is_copied(opened):
    opened.context.grant_permissions(["clipboard-read", "clipboard-write"])
    field = opened.locator("#text")
    field.fill("او رفت")
    pick(opened, "رَفت", "رُفت")
    opened.get_by_label("Latin").check()
    field.fill("مادر او رفت")
    field.fill("مادر او\nرفت")
    field.fill("مادر او\nرفت.")
    expect(opened.locator("#result p").last).to_have_text("roft.")
    opened.get_by_role("button", name="Copy").click()
    expect(opened.locator("#copied")).to_have_text("Copied")
    assert opened.evaluate("navigator.clipboard.readText()").endswith(" u\nroft.")
    field.fill("مادر او\nرفتم.")
    expect(opened.locator("#result p").last).to_have_text("raftam.")


def test_readings_are_reached_by_keyboard_alone(opened):
    opened.locator("#text").fill("من کتاب")
    expect_result(opened, "مَن کِتاب")
    opened.locator("#result").focus()
    for key in ("ArrowLeft", "ArrowLeft", "Enter", "ArrowDown", "Enter"):
        opened.keyboard.press(key)
    expect_result(opened, "مَن کِتابِ")
    for key in ("Enter", "Escape"):
        opened.keyboard.press(key)
    expect(opened.get_by_role("menu")).to_be_hidden()
    expect(opened.get_by_role("button", name="کِتابِ")).to_be_focused()


def test_the_page_works_offline_and_keeps_its_text(page, host, vocalizer_site):
    server = host(vocalizer_site)
    page.goto(server.url)
    expect(page.locator("#status")).to_have_text("Works offline")
    requests = len(server.requests)
    page.locator("#text").fill("رفت")
    expect_result(page, "رَفت")
    assert len(server.requests) == requests
    server.stop()
    page.reload()
    expect_result(page, "رَفت")


def test_a_phone_shows_the_menu_within_its_screen_and_axe_finds_nothing(browser, host, vocalizer_site):
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.goto(host(vocalizer_site).url)
        page.get_by_role("button", name="Example").tap()
        page.get_by_role("button", name="دوست").tap()
        expect(page.get_by_role("menu")).to_be_in_viewport(ratio=1)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
        assert axe_violations(page) == []
