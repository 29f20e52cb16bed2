"""The on-screen keyboard, and a physical one mapped to its layout."""

from playwright.sync_api import expect

from lafz.text.profile import load_profile
from tests.page.support import middle

KEY_BOXES = """(keys) => keys.map((key) => {
  const { left, right, bottom, width, height } = key.getBoundingClientRect();
  const fits = left >= 0 && right <= 360 && bottom <= 640 && width >= 24 && height >= 44;
  return { face: key.textContent, fits };
})"""


def touch(devtools, kind, *points):
    fingers = [{"x": x, "y": y, "id": number} for number, (x, y) in points]
    devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})


def test_every_sindhi_letter_is_within_reach_on_a_small_phone(write):
    writer = write("sd", phone=True)
    keys = writer.page.locator("#keyboard button")
    boxes = keys.evaluate_all(KEY_BOXES)
    writer.tap("shift")
    boxes += keys.evaluate_all(KEY_BOXES)
    assert all(box["fits"] for box in boxes)
    assert {*load_profile("sd").letters, "جھ", "گھ", "۽", "۾"} <= {box["face"] for box in boxes}
    assert writer.page.evaluate("document.documentElement.scrollHeight") == 640


def test_keys_type_base_letters_through_shift_and_the_marks_layer(write):
    writer = write("sd", phone=True)
    writer.tap("س", "shift", "ڻ", "ي", "space", "۽", "marks", "1", "2", "space", "ڪ", "ت")
    writer.option("ڪتاب").tap()
    writer.tap("،", "enter")
    assert writer.text == "سڻي ۽12 ڪتاب،\n‸"


def test_shift_sets_itself_for_a_sentence_and_locks_on_a_double_tap(write):
    writer = write("tg", phone=True)
    writer.tap("Ҷ", "о", ".", "space", "Ғ")
    writer.key("shift").evaluate(
        "() => [1, 2].map(() => document.querySelector('[data-command=shift]').click())"
    )
    writer.field.focus()
    writer.tap("А", "Б", "shift", "в")
    assert writer.text == "Ҷо. ҒАБв‸"


def test_a_long_press_offers_rarer_letters_to_slide_over(write):
    writer = write("sd", phone=True)
    devtools = writer.page.context.new_cdp_session(writer.page)
    touch(devtools, "touchStart", (0, middle(writer.key("و"))))
    expect(writer.page.locator(".bubble .chosen")).to_have_text("ؤ")
    touch(devtools, "touchEnd")
    expect(writer.field).to_have_value("ؤ")
    touch(devtools, "touchStart", (0, middle(writer.key("ا"))))
    touch(devtools, "touchMove", (0, middle(writer.page.locator(".bubble span", has_text="أ"))))
    expect(writer.page.locator(".bubble .chosen")).to_have_text("أ")
    touch(devtools, "touchEnd")
    expect(writer.field).to_have_value("ؤأ")


def test_two_thumbs_that_overlap_type_in_the_order_they_landed(write):
    writer = write("sd", phone=True)
    devtools = writer.page.context.new_cdp_session(writer.page)
    first, second = (0, middle(writer.key("د"))), (1, middle(writer.key("ل")))
    touch(devtools, "touchStart", first)
    touch(devtools, "touchStart", first, second)
    touch(devtools, "touchEnd")
    expect(writer.field).to_have_value("دل")


def test_backspace_breaks_no_character_and_repeats_while_held(write):
    writer = write("sd", phone=True)
    writer.start_with("اسان لاءِ👩‍👩‍👧‸")
    for expected in ["اسان لاءِ‸", "اسان لاء‸"]:
        writer.tap("backspace")
        assert writer.text == expected
    touch(
        writer.page.context.new_cdp_session(writer.page), "touchStart", (0, middle(writer.key("backspace")))
    )
    expect(writer.field).to_have_value("")


def test_the_system_keyboard_and_ours_never_show_together(write):
    writer = write("sd", phone=True)
    keyboard = writer.page.locator("#keyboard")
    assert (keyboard.is_visible(), writer.field.get_attribute("inputmode")) == (True, "none")
    writer.page.tap("#on_screen")
    assert (keyboard.is_visible(), writer.field.get_attribute("inputmode")) == (False, "")
    expect(writer.field).to_be_focused()


def test_the_system_keyboard_takes_over_when_ours_cannot_be_fetched(new_page, languages_host):
    page = new_page(phone=True)
    page.route("**/*controls*", lambda route: route.abort())
    page.goto(f"{languages_host.url}#sd")
    expect(page.locator("#notice button")).to_be_visible()
    expect(page.locator("#keyboard")).to_be_hidden()
    expect(page.locator("#text")).to_have_attribute("inputmode", "")


def test_the_keys_can_be_worked_from_a_physical_keyboard(write):
    writer = write("sd")
    writer.key("ق").focus()
    writer.press("Enter", "ArrowDown", "Space", "ArrowRight", "Enter")
    assert writer.text == "قاس‸"


def test_a_qwerty_keyboard_types_the_layout_once_it_is_mapped(write):
    writer = write("sd")
    writer.type("a ")
    writer.page.click("#qwerty")
    writer.type("sn=e & ktab?")
    assert writer.text == "a سنڌي ۽ ڪتاب؟‸"
    writer.press("ControlOrMeta+a")
    writer.page.click("#tab-fa")
    expect(writer.field).to_have_attribute("lang", "fa")
    writer.press("l", "d", "Shift+Space")
    assert writer.text == "می\u200c‸"
