"""The tools, tabs, settings and panels around the text."""

import threading

from playwright.sync_api import expect

from tests.page.support import Writer, axe_violations
from tests.support import build_text, generated_text


def test_clear_can_be_undone(write):
    writer = write()
    writer.type("I want")
    writer.page.click("#clear")
    assert writer.text == "‸"
    writer.page.locator("#notice").get_by_role("button", name="Undo").click()
    assert writer.text == "I want‸"


def test_the_text_can_be_copied_shared_and_saved(write):
    sharing = "navigator.share = async ({ text }) => (window.shared = text)"
    writer = write("sd", script=sharing, permissions=["clipboard-read", "clipboard-write"])
    writer.type("سنڌي <b>")
    writer.page.click("#copy")
    expect(writer.page.locator("#notice [data-word=copied]")).to_be_visible()
    assert writer.page.evaluate("navigator.clipboard.readText()") == "سنڌي <b>"
    writer.page.click("#share")
    assert writer.page.evaluate("shared") == "سنڌي <b>"
    with writer.page.expect_download() as download:
        writer.page.click("#save")
    assert download.value.path().read_text("utf-8-sig") == "سنڌي <b>"


def test_the_number_of_suggestions_is_chosen_and_kept_and_fewer_show_where_they_do_not_fit(write):
    writer = write()
    expect(writer.options).to_have_count(5)
    writer.open_settings().get_by_label("Number of suggestions").select_option("10")
    writer.page.reload()
    expect(writer.options).to_have_count(10)
    writer.page.set_viewport_size({"width": 360, "height": 640})
    expect(writer.options).not_to_have_count(10)
    assert 3 <= len(writer.words()) <= 7
    expect(writer.options.last).to_be_in_viewport(ratio=1)


def test_the_interface_is_in_the_models_language_or_in_english(write):
    writer = write("sd")
    expect(writer.page.locator("#clear")).to_have_accessible_name("صاف")
    writer.open_settings().get_by_label("صفحي جي ٻولي").select_option(label="English")
    expect(writer.page.get_by_role("dialog")).to_have_accessible_name("Settings")
    expect(writer.page.locator("html")).to_have_attribute("dir", "ltr")
    expect(writer.field).to_have_attribute("dir", "rtl")


def test_tabs_switch_models_over_the_same_text(write):
    writer = write()
    writer.type("اسان ج")
    writer.page.get_by_role("tab", selected=True).focus()
    writer.press("ArrowRight")
    expect(writer.options.first).to_have_text("جي")
    expect(writer.page.get_by_role("tabpanel")).to_have_accessible_name("سنڌي")
    writer.page.reload()
    expect(writer.options.first).to_have_text("جي")


def test_the_panel_shows_tokens_history_and_probabilities_once_opened(write):
    writer = write()
    expect(writer.page.locator("#inspection")).to_be_hidden()
    writer.type("Zork 42 I want t")
    writer.page.click("#inspect")
    expect(writer.page.locator("#tokens bdi")).to_contain_text(["Zork", "<a number>", "I", "want", "t"])
    expect(writer.page.locator("#history bdi")).to_have_text(["I", "want"])
    expect(writer.page.locator("#chart th")).to_have_text(writer.words())
    widths = writer.page.locator("#chart div").evaluate_all("(bars) => bars.map((bar) => bar.offsetWidth)")
    assert widths[0] > widths[-1]


def test_text_typed_while_the_model_loads_is_kept_and_gets_suggestions(new_page, host, languages_host):
    site = host(languages_host.folder)
    site.faults["core-"] = [core := threading.Event()]
    writer = Writer(new_page())
    writer.page.goto(site.url, wait_until="domcontentloaded")
    writer.field.fill("I wa")
    expect(writer.page.locator("#status")).to_have_text("Loading…")
    core.set()
    expect(writer.page.locator("#status")).to_have_text("Ready")
    expect(writer.options.first).to_have_text("want")


def test_a_model_that_cannot_load_says_so_and_is_tried_again(new_page, languages_host):
    writer = Writer(new_page())
    writer.page.clock.install()
    writer.page.route("**/core-*", lambda route: route.fulfill(status=404))
    writer.page.goto(languages_host.url)
    while writer.page.locator("#status").text_content() != "Could not load":
        writer.page.clock.run_for(1000)
    writer.page.unroute("**/core-*")
    writer.page.clock.run_for(5000)
    expect(writer.options).to_have_count(5)


def test_a_model_fetched_on_demand_says_so(new_page, host, tmp_path, write):
    page = new_page(phone=True)
    page.goto(host(build_text(tmp_path, generated_text(2000), on_demand=True)).url)
    Writer(page).ready()
    expect(page.get_by_text("on demand as you type")).to_be_in_viewport()
    expect(write().page.get_by_text("on demand as you type")).to_be_hidden()


def test_suggestions_are_announced_after_a_pause_and_no_checker_sees_the_text(write):
    writer = write()
    writer.type("I wa")
    expect(writer.page.locator("[aria-live=polite]")).to_have_text(", ".join(writer.words()))
    assert writer.field.evaluate("(field) => [field.spellcheck, field.translate]") == [False, False]


def test_axe_finds_nothing_in_any_view(write):
    for language, options in [("en", {"color_scheme": "dark"}), ("sd", {"phone": True})]:
        writer = write(language, **options)
        writer.page.click("#inspect")
        writer.type("Zorblax سنڌو ")
        writer.press("ArrowDown")
        assert axe_violations(writer.page) == []
        settings = writer.open_settings()
        assert axe_violations(writer.page) == []
        settings.locator("[data-word=my_words]").click()
        expect(writer.page.locator(".word-lists li").first).to_be_visible()
        assert axe_violations(writer.page) == []
