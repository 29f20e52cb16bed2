from playwright.sync_api import expect

REFUSE_STORAGE = """for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("Denied", "SecurityError"); } });
}"""


def wait_until_stored(writer, text):
    writer.page.wait_for_function("(text) => Object.values(localStorage).join().includes(text)", arg=text)


def with_stored_draft(writer, text):
    writer.type(text)
    wait_until_stored(writer, text)
    return writer


def test_the_draft_and_its_caret_survive_an_immediate_reload(write):
    writer = write()
    writer.start_with("I wa‸ </textarea>")
    writer.page.reload()
    assert writer.ready().text == "I wa‸ </textarea>"
    writer.page.click("#clear")
    writer.page.reload()
    assert writer.ready().text == "‸"


def test_a_caret_that_moves_after_the_text_was_saved_is_kept_too(write):
    writer = with_stored_draft(write(), "A letter")
    writer.press("ArrowLeft", "ArrowLeft")
    writer.page.reload()
    assert writer.ready().text == "A lett‸er"


def test_moving_the_caret_in_a_tab_left_behind_undoes_nothing(write):
    first = with_stored_draft(write(), "A letter")
    second = write(beside=first.page)
    second.type(" home")
    wait_until_stored(first, "A letter home")
    first.press("ArrowLeft")
    first.page.reload()
    assert first.ready().text == "A letter home‸"


def test_two_tabs_that_part_ways_each_keep_their_text(write):
    first = with_stored_draft(write(), "A letter")
    second = write(beside=first.page)
    assert second.text == "A letter‸"
    second.field.fill("A poem")
    wait_until_stored(first, "A poem")
    for writer, text in [(first, "A letter‸"), (second, "A poem‸")]:
        writer.page.reload()
        assert writer.ready().text == text
    first.page.close()
    second.open_settings().get_by_role("listitem").filter(has_text="A letter").get_by_role("button").click()
    assert second.text == "A letter‸"
    expect(second.open_settings().get_by_text("A poem")).to_be_visible()


def test_text_typed_before_the_scripts_arrive_does_not_replace_the_draft(write):
    first = with_stored_draft(write(), "A letter")
    early = "document.addEventListener('readystatechange', () => (text.value ||= 'Early'))"
    second = write(beside=first.page, script=early)
    assert second.field.input_value() == "Early"
    expect(second.open_settings().get_by_text("A letter")).to_be_visible()


def test_refused_storage_is_reported_and_does_not_stop_typing(write):
    writer = write(script=REFUSE_STORAGE)
    writer.type("I wa")
    writer.accept("want")
    assert writer.text == "I want ‸"
    expect(writer.page.get_by_role("alert")).to_contain_text("not keeping your draft")


def test_records_of_a_later_release_are_left_alone(write):
    later = '{"version":99,"text":"later","count":2}'
    names = ["lafz:/:draft:later", "lafz:/:preferences"]
    writer = write(script=f"for (const name of {names}) localStorage.setItem(name, '{later}')")
    writer.type("now")
    writer.page.click("#on_screen")
    wait_until_stored(writer, '"now"')
    assert writer.page.evaluate("(names) => names.map((name) => localStorage[name])", names) == [later, later]
